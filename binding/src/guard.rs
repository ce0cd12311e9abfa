use std::rc::Rc;

use js_sys::{Array, Function, Int32Array, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::call::{Call, kinds_of};
use crate::inbox::with_strings;
use crate::{Options, thrown, to_js};
use agentsignore::disk::LayoutKeys;
use agentsignore::export::permissions::Permission;
use agentsignore::guard::{
    self, Filter, Inventory, Operation, Relocation, Verdict, Visibility, Walk, WalkOptions,
};

/// Each method but the constructors starts a [`Call`]. `now` is in milliseconds since 1970.
#[wasm_bindgen]
pub struct Guard(Rc<guard::Guard>);

#[wasm_bindgen]
impl Guard {
    /// `last_contents` is what a guard that this one replaces gave, if any.
    #[wasm_bindgen(js_name = onHost)]
    pub fn on_host(
        options: &Options,
        extra_rules: Option<Vec<u8>>,
        last_contents: &Array,
    ) -> Result<Guard, JsValue> {
        let guard = guard::Guard::on_host(&options.for_guard(), extra_rules.as_deref()).map_err(thrown)?;
        for at in (0..last_contents.length()).step_by(2) {
            let bytes = last_contents.get(at + 1).unchecked_into::<Uint8Array>().to_vec();
            guard.restore_contents(last_contents.get(at).as_string().unwrap_or_default(), &bytes);
        }
        Ok(Self(guard))
    }

    /// The inbox has the files, the directories, and then each link followed by its target.
    #[wasm_bindgen(js_name = onLayout)]
    pub fn on_layout(
        options: &Options,
        extra_rules: Option<Vec<u8>>,
        files: usize,
        directories: usize,
        read: &Function,
    ) -> Result<Guard, JsValue> {
        let options = options.for_guard();
        let mut read = |file: usize| {
            // A NUL makes the rules unreadable, which is the safe end for a read that fails.
            read.call1(&JsValue::NULL, &file.into())
                .map_or(vec![0], |bytes| bytes.unchecked_into::<Uint8Array>().to_vec())
        };
        with_strings(|mut strings| {
            let keys = LayoutKeys {
                files: strings.by_ref().take(files).collect(),
                directories: strings.by_ref().take(directories).collect(),
                symlinks: std::iter::from_fn(|| strings.next().zip(strings.next())).collect(),
            };
            guard::Guard::on_layout(&options, extra_rules.as_deref(), &keys, &mut read)
                .map(Self)
                .map_err(thrown)
        })
    }

    /// Paths and contents in turn.
    #[wasm_bindgen(js_name = lastContents)]
    pub fn last_contents(&self) -> Array {
        self.0
            .last_contents()
            .iter()
            .flat_map(|(path, bytes)| [JsValue::from(path), Uint8Array::from(&bytes[..]).into()])
            .collect()
    }

    pub fn open(&self, now: f64) -> Call {
        Call::new(&self.0, now, |session| Ok(session.open()?.into()))
    }

    pub fn check(&self, now: f64, operation: usize, path: String) -> Call {
        match Operation::ALL[operation].0 {
            Operation::RemoveDirectory => self.relocate(now, Relocation::remove_directory(path)),
            operation => {
                Call::new(&self.0, now, move |session| Ok(verdict_to_js(session.check(operation, &path)?)))
            }
        }
    }

    #[wasm_bindgen(js_name = checkDelete)]
    pub fn check_delete(&self, now: f64, path: String) -> Call {
        self.relocate(now, Relocation::delete(path))
    }

    #[wasm_bindgen(js_name = checkMove)]
    pub fn check_move(&self, now: f64, from: String, to: String) -> Call {
        self.relocate(now, Relocation::moving(from, to))
    }

    fn relocate(&self, now: f64, mut relocation: Relocation) -> Call {
        Call::new(&self.0, now, move |session| Ok(verdict_to_js(relocation.verdict(session)?)))
    }

    pub fn ignores(&self, now: f64, path: String) -> Call {
        Call::new(&self.0, now, move |session| Ok(session.ignores(&path)?.into()))
    }

    pub fn explain(&self, now: f64, path: String) -> Call {
        Call::new(&self.0, now, move |session| Ok(to_js(&session.explain(&path)?)))
    }

    /// Gives a byte for each path that is added to the call.
    pub fn filter(&self, now: f64) -> Call {
        Call::on_list(
            &self.0,
            now,
            Filter::default(),
            Box::new(|session, filter| Ok(bytes_of(filter.finish(session)?))),
        )
    }

    /// Gives those bytes, the number of each path's rule, and the rules.
    pub fn classify(&self, now: f64) -> Call {
        let task = |session: &mut _, filter: &mut Filter| {
            let classes = filter.classes(session)?;
            Ok(Array::of3(
                &bytes_of(&classes.visibilities),
                &Int32Array::from(&classes.rule_numbers[..]),
                &to_js(&classes.rules),
            )
            .into())
        };
        Call::on_list(&self.0, now, Filter::noting_rules(), Box::new(task))
    }

    /// The names are in the inbox.
    #[wasm_bindgen(js_name = filterEntries)]
    pub fn filter_entries(&self, now: f64, directory: String, kinds: &[u8]) -> Call {
        let entries: Vec<_> = with_strings(|names| names.map(str::to_owned).zip(kinds_of(kinds)).collect());
        Call::new(&self.0, now, move |session| Ok(bytes_of(&session.filter_entries(&directory, &entries)?)))
    }

    pub fn walk(
        &self,
        now: f64,
        directory: String,
        max_depth: Option<u32>,
        excludes: Option<String>,
    ) -> Call {
        let mut walk = Walk::new(directory, WalkOptions { max_depth, excludes });
        Call::new(&self.0, now, move |session| {
            let tree = walk.tree(session)?;
            let kinds: Vec<u8> = tree.kinds.iter().map(|&kind| kind as u8).collect();
            Ok(Array::of2(&to_js(&tree), &Uint8Array::from(&kinds[..])).into())
        })
    }

    #[wasm_bindgen(js_name = walkHidden)]
    pub fn walk_hidden(&self, now: f64, directory: String) -> Call {
        let mut walk = Walk::of_everything(directory);
        Call::new(&self.0, now, move |session| Ok(to_js(&walk.hidden(session)?)))
    }

    #[wasm_bindgen(js_name = missingDirectories)]
    pub fn missing_directories(&self, now: f64, resolved: String) -> Call {
        Call::new(&self.0, now, move |session| Ok(to_js(&session.missing_directories(&resolved)?)))
    }

    pub fn diagnostics(&self, now: f64) -> Call {
        let mut inventory = Inventory::default();
        Call::new(&self.0, now, move |session| Ok(to_js(&inventory.diagnostics(session)?)))
    }

    pub fn permissions(&self, now: f64) -> Call {
        let mut inventory = Inventory::default();
        Call::new(&self.0, now, move |session| Ok(permissions_to_js(&inventory.permissions(session)?)))
    }
}

/// An allowed path alone is a string, a move's ends an array of two, and a refusal `[error, argument]`.
fn verdict_to_js(verdict: Verdict) -> JsValue {
    match verdict {
        Verdict::Allowed(mut paths) if paths.len() == 1 => paths.swap_remove(0).into(),
        Verdict::Allowed(paths) => to_js(&paths),
        Verdict::Refused { error, argument } => Array::of2(&thrown(error), &argument.into()).into(),
    }
}

fn bytes_of(visibilities: &[Visibility]) -> JsValue {
    Uint8Array::from(&visibilities.iter().map(|&visibility| visibility as u8).collect::<Vec<_>>()[..]).into()
}

/// There are some forty rules for each line, so they share the values that they have alike.
fn permissions_to_js(permissions: &[Permission]) -> JsValue {
    let (rules, key) = (Array::new(), JsValue::from("except"));
    for alike in permissions.chunk_by(|one, other| Rc::ptr_eq(&one.except, &other.except)) {
        let except = to_js(&&*alike[0].except);
        for permission in alike {
            let common: Object = to_js(permission).unchecked_into();
            let _ = Reflect::set(&common, &key, &except);
            for rule in permission.rules() {
                rules.push(&Object::assign(to_js(&rule).unchecked_ref::<Object>(), &common));
            }
        }
    }
    rules.into()
}
