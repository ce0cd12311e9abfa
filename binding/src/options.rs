//! Reads options, whose types TypeScript has checked. Getters take 12 KB less wasm than deserialising.

use wasm_bindgen::prelude::*;

use agentsignore::matching::MatcherOptions;
use agentsignore::paths::Platform;
use agentsignore::project::GuardOptions;
use agentsignore::rules::Syntax;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    pub type Options;

    #[wasm_bindgen(method, indexing_getter)]
    fn text(this: &Options, name: &str) -> Option<String>;

    #[wasm_bindgen(method, indexing_getter)]
    fn texts(this: &Options, name: &str) -> Option<Vec<String>>;

    #[wasm_bindgen(method, indexing_getter)]
    fn flag(this: &Options, name: &str) -> Option<bool>;
}

impl Options {
    fn platform(&self) -> Option<Platform> {
        self.text("platform").map(|name| if name == "windows" { Platform::Windows } else { Platform::Posix })
    }

    pub(crate) fn for_matcher(&self) -> MatcherOptions {
        MatcherOptions {
            syntax: self.text("syntax").filter(|name| name == "gitignore").map(|_| Syntax::Gitignore),
            ignore_case: self.flag("ignoreCase"),
            platform: self.platform(),
            root: self.text("root"),
        }
    }

    pub(crate) fn for_guard(&self) -> GuardOptions {
        GuardOptions {
            cwd: self.text("cwd"),
            ceiling: self.text("ceiling"),
            ignore_vcs: self.flag("ignoreVcs"),
            ignore_case: self.flag("ignoreCase"),
            platform: self.platform(),
            home: self.text("home"),
            inherit: self.flag("inherit"),
            file_names: self.texts("fileNames"),
            roots: self.texts("roots"),
            virtual_root: self.flag("virtualRoot"),
            host_cwd: self.text("hostCwd"),
            host_probes_case: self.flag("hostProbesCase"),
            host_tells_real: self.flag("hostTellsReal"),
        }
    }
}
