use wasm_bindgen::prelude::*;

use agentsignore::search;

#[wasm_bindgen]
pub struct Searcher(search::Searcher);

#[wasm_bindgen]
impl Searcher {
    /// Throws a string on a query that cannot be run.
    #[wasm_bindgen(constructor)]
    pub fn new(query: &str, is_regex: bool) -> Result<Searcher, String> {
        search::Searcher::new(query, is_regex).map(Self)
    }

    #[wasm_bindgen(js_name = bytesAtOnce)]
    pub fn bytes_at_once(&self) -> usize {
        self.0.bytes_at_once()
    }

    #[wasm_bindgen(js_name = startFile)]
    pub fn start_file(&mut self, max_hits: usize) {
        self.0.start_file(max_hits);
    }

    /// The address to write the next `length` bytes to.
    pub fn room(&mut self, length: usize) -> *mut u8 {
        self.0.room(length).as_mut_ptr()
    }

    pub fn search(&mut self, length: usize) -> bool {
        self.0.search(length)
    }

    /// A `line:text` and a line feed for each hit; `null` if the file is binary.
    #[wasm_bindgen(js_name = finishFile, unchecked_return_type = "string | null | undefined")]
    pub fn finish_file(&mut self) -> JsValue {
        match self.0.finish_file() {
            None => JsValue::NULL,
            Some(hits) if hits.is_empty() => JsValue::UNDEFINED,
            Some(hits) => {
                hits.iter().map(|hit| format!("{}:{}\n", hit.line, hit.text)).collect::<String>().into()
            }
        }
    }
}
