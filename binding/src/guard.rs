//! Making a guard, changing its layout, and saving what a new one would need to take its place.

use std::rc::Rc;

use js_sys::{Array, Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::inbox::with_strings;
use crate::{Options, thrown};
use agentsignore::disk::{Item, LayoutChange};
use agentsignore::project::{self, Session};

#[wasm_bindgen]
pub struct Guard(project::Guard);

impl Guard {
    /// `now` is in milliseconds since 1970.
    pub(crate) fn session(&self, now: f64) -> Session {
        self.0.session(now)
    }
}

#[wasm_bindgen]
impl Guard {
    /// `last_contents` is what a guard that this one replaces gave, if any.
    #[wasm_bindgen(js_name = onHost)]
    pub fn on_host(
        options: &Options,
        extra_rules: Option<Vec<u8>>,
        last_contents: &Array,
    ) -> Result<Guard, JsValue> {
        let guard = project::Guard::on_host(&options.for_guard(), extra_rules.as_deref()).map_err(thrown)?;
        for at in (0..last_contents.length()).step_by(2) {
            let bytes = last_contents.get(at + 1).unchecked_into::<Uint8Array>().to_vec();
            guard.cache().borrow_mut().restore(last_contents.get(at).as_string().unwrap_or_default(), &bytes);
        }
        Ok(Self(guard))
    }

    /// Its layout is empty until [`Self::update`]. `read` gives a file's bytes by its number.
    #[wasm_bindgen(js_name = onLayout)]
    pub fn on_layout(
        options: &Options,
        extra_rules: Option<Vec<u8>>,
        capacity: usize,
        read: Function,
    ) -> Result<Guard, JsValue> {
        let guard = project::Guard::on_host(&options.for_guard(), extra_rules.as_deref()).map_err(thrown)?;
        // A NUL makes the rules unreadable, which is the safe end for a read that fails.
        let contents = move |file: u32| {
            read.call1(&JsValue::NULL, &file.into())
                .map_or(vec![0], |it| it.unchecked_into::<Uint8Array>().to_vec())
        };
        Ok(Self(guard.with_layout(capacity, Rc::new(contents))))
    }

    /// The inbox has the removed keys, the files, the directories, and then each link followed by its target.
    /// The files are numbered from `first_file`.
    pub fn update(
        &mut self,
        removed: usize,
        files: usize,
        directories: usize,
        first_file: u32,
    ) -> Result<(), JsValue> {
        with_strings(|mut keys| {
            let removed = keys.by_ref().take(removed).collect();
            let mut added = Vec::with_capacity(files + directories);
            added.extend(keys.by_ref().take(files).zip((first_file..).map(Item::File)));
            added.extend(keys.by_ref().take(directories).map(|key| (key, Item::Directory)));
            while let Some((key, target)) = keys.next().zip(keys.next()) {
                added.push((key, Item::Link(target.into())));
            }
            self.0.update(LayoutChange { removed, added }).map_err(thrown)
        })
    }

    /// Each key of the layout, followed by a file's number, a link's target, or `null` for a directory.
    #[wasm_bindgen(js_name = layoutKeys)]
    pub fn layout_keys(&self) -> Array {
        let list = Array::new();
        for (key, item) in self.0.layout_keys() {
            list.push(&key.into());
            list.push(&match item {
                Item::File(number) => number.into(),
                Item::Link(target) => (*target).into(),
                Item::Directory => JsValue::NULL,
            });
        }
        list
    }

    /// Paths and contents in turn.
    #[wasm_bindgen(js_name = lastContents)]
    pub fn last_contents(&self) -> Array {
        let list = Array::new();
        for (path, bytes) in self.0.cache().borrow().last_contents() {
            list.push(&path.into());
            list.push(&Uint8Array::from(bytes));
        }
        list
    }
}
