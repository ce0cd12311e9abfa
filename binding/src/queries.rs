//! Starts each of the core's queries as a [`Call`], and converts its result. `now` is in milliseconds since 1970.

use std::rc::Rc;

use js_sys::{Array, Int32Array, Uint8Array, Uint32Array};
use wasm_bindgen::prelude::*;

use crate::call::{Call, kinds_of, strings_in_inbox};
use crate::guard::Guard;
use crate::{thrown, to_js};
use agentsignore::access::{Access, TOOLS, Tool};
use agentsignore::policy::Visibility;
use agentsignore::query::copy::Links;
use agentsignore::query::filter::FilterOptions;
use agentsignore::query::survey::Wanted;
use agentsignore::query::verdict::Verdict;
use agentsignore::query::walk::WalkOptions;
use agentsignore::query::{check, copy, explain, filter, layout_facts, paths, relocate, survey, walk};
use agentsignore_reports::export::permissions::Permission;
use agentsignore_reports::query::{audit, inventory, lint, plain_rules, watch};

/// Gives whether any ignore file applies, and the real `cwd`.
#[wasm_bindgen]
pub fn open(guard: &Guard, now: f64) -> Call {
    Call::new(guard.session(now), async |session| {
        let (has_ignore_file, cwd) = check::open(session).await?;
        Ok(list([has_ignore_file.into(), cwd.into()]))
    })
}

/// `tool` is a place in `OPERATIONS`.
#[wasm_bindgen]
pub fn check(guard: &Guard, now: f64, tool: usize, path: String) -> Call {
    check_access(guard, now, TOOLS[tool].access, path)
}

#[wasm_bindgen(js_name = checkDelete)]
pub fn check_delete(guard: &Guard, now: f64, path: String) -> Call {
    check_access(guard, now, Access::Remove, path)
}

#[wasm_bindgen(js_name = checkSee)]
pub fn check_see(guard: &Guard, now: f64, path: String) -> Call {
    check_access(guard, now, Access::See, path)
}

fn check_access(guard: &Guard, now: f64, access: Access, path: String) -> Call {
    Call::new(guard.session(now), async move |session| {
        Ok(verdict(check::check(session, access, &path).await))
    })
}

#[wasm_bindgen(js_name = checkMove)]
pub fn check_move(guard: &Guard, now: f64, from: String, to: String) -> Call {
    Call::new(guard.session(now), async move |session| {
        Ok(verdict(relocate::check_move(session, &from, &to).await))
    })
}

#[wasm_bindgen(js_name = checkCopy)]
pub fn check_copy(guard: &Guard, now: f64, from: String, to: String, dereference: bool) -> Call {
    let links = if dereference { Links::Followed } else { Links::Kept };
    Call::new(guard.session(now), async move |session| {
        Ok(verdict(copy::check_copy(session, &from, &to, links).await))
    })
}

#[wasm_bindgen]
pub fn explain(guard: &Guard, now: f64, path: String) -> Call {
    Call::new(guard.session(now), async move |session| Ok(to_js(&explain::explain(session, &path).await)))
}

/// Asks for the paths, plain_rules, and gives a visibility for each.
#[wasm_bindgen]
pub fn filter(guard: &Guard, now: f64, base: Option<String>, ignore_vcs: Option<bool>) -> Call {
    let options = FilterOptions { base, ignore_vcs, notes_rules: false };
    Call::new(guard.session(now), async move |session| {
        Ok(bytes(&filter::filter(session, &options).await?.1.visibilities))
    })
}

/// Gives the visibilities, the number of each path's rule, and the rules.
#[wasm_bindgen]
pub fn classify(guard: &Guard, now: f64) -> Call {
    Call::new(guard.session(now), async |session| {
        let classes = explain::classify(session).await?;
        let numbers = Int32Array::from(&classes.rule_numbers[..]);
        Ok(list([bytes(&classes.visibilities), numbers.into(), to_js(&classes.rules)]))
    })
}

/// The names are in the inbox.
#[wasm_bindgen(js_name = filterEntries)]
pub fn filter_entries(guard: &Guard, now: f64, directory: String, kinds: Vec<u8>) -> Call {
    let names = strings_in_inbox(kinds.len());
    Call::new(guard.session(now), async move |session| {
        Ok(bytes(&walk::filter_entries(session, &directory, &mut names.iter().zip(kinds_of(&kinds))).await?))
    })
}

/// Gives the fields of a `ShownTree` in their order, and then the separator.
#[wasm_bindgen]
pub fn walk(
    guard: &Guard,
    now: f64,
    directory: String,
    max_depth: Option<u32>,
    excludes: Option<String>,
    includes: Option<String>,
) -> Call {
    let options = WalkOptions { max_depth, excludes, includes };
    Call::new(guard.session(now), async move |session| {
        let tree = walk::walk(session, &directory, &options).await?;
        Ok(list([
            tree.paths.into(),
            Uint8Array::from(&tree.kinds[..]).into(),
            Uint32Array::from(&tree.levels[..]).into(),
            Uint32Array::from(&tree.prefix_lengths[..]).into(),
            tree.real_prefix.into(),
            tree.gitignored.into(),
            tree.unreadable.into(),
            session.disk.separator().to_string().into(),
        ]))
    })
}

#[wasm_bindgen(js_name = walkHidden)]
pub fn walk_hidden(guard: &Guard, now: f64, directory: String) -> Call {
    Call::new(guard.session(now), async move |session| {
        Ok(to_js(&explain::walk_hidden(session, &directory).await?))
    })
}

#[wasm_bindgen]
pub fn survey(guard: &Guard, now: f64, wants_hidden: bool) -> Call {
    let wanted = if wants_hidden { Wanted::Hidden } else { Wanted::Readable };
    Call::new(guard.session(now), async move |session| Ok(to_js(&survey::survey(session, wanted).await?)))
}

#[wasm_bindgen]
pub fn diagnostics(guard: &Guard, now: f64) -> Call {
    Call::new(guard.session(now), async |session| Ok(to_js(&lint::diagnostics(session).await?)))
}

#[wasm_bindgen]
pub fn audit(guard: &Guard, now: f64) -> Call {
    Call::new(guard.session(now), async |session| Ok(to_js(&audit::audit(session).await?)))
}

#[wasm_bindgen]
pub fn permissions(guard: &Guard, now: f64) -> Call {
    Call::new(guard.session(now), async |session| Ok(deny_rules(&inventory::permissions(session).await?)))
}

#[wasm_bindgen(js_name = toGitignore)]
pub fn to_gitignore(guard: &Guard, now: f64) -> Call {
    Call::new(guard.session(now), async |session| Ok(plain_rules::to_gitignore(session).await?.into()))
}

#[wasm_bindgen(js_name = isIgnoreFile)]
pub fn is_ignore_file(guard: &Guard, now: f64, path: String) -> Call {
    Call::new(guard.session(now), async move |session| Ok(watch::is_ignore_file(session, &path).await.into()))
}

#[wasm_bindgen(js_name = ruleFor)]
pub fn rule_for(guard: &Guard, now: f64, directory: String, path: String) -> Call {
    Call::new(guard.session(now), async move |session| {
        Ok(paths::rule_for(session, &directory, &path).await?.into())
    })
}

#[wasm_bindgen(js_name = missingDirectories)]
pub fn missing_directories(guard: &Guard, now: f64, resolved: String) -> Call {
    Call::new(guard.session(now), async move |session| {
        Ok(to_js(&paths::missing_directories(session, &resolved).await?))
    })
}

#[wasm_bindgen(js_name = spellsDirectory)]
pub fn spells_directory(guard: &Guard, now: f64, path: String) -> Call {
    Call::new(guard.session(now), async move |session| Ok(paths::spells_directory(session, &path).into()))
}

/// Gives `null`, or a kind with a link's target or a file's number.
#[wasm_bindgen(js_name = layoutStat)]
pub fn layout_stat(guard: &Guard, now: f64, path: String) -> Call {
    Call::new(guard.session(now), async move |session| {
        let Some(entry) = layout_facts::stat(session, &path).await? else { return Ok(JsValue::NULL) };
        Ok(list([entry.kind.name().into(), entry.target.as_deref().or(entry.version.as_deref()).into()]))
    })
}

/// Gives a name and a kind for each entry.
#[wasm_bindgen(js_name = layoutList)]
pub fn layout_list(guard: &Guard, now: f64, path: String) -> Call {
    Call::new(guard.session(now), async move |session| {
        let entries = Array::new();
        for (name, kind) in layout_facts::list(session, &path).await?.iter() {
            entries.push(&list([name.into(), kind.name().into()]));
        }
        Ok(entries.into())
    })
}

fn list<const N: usize>(values: [JsValue; N]) -> JsValue {
    values.iter().collect::<Array>().into()
}

/// An allowed path alone is a string, two ends an array of two, and a refusal `[error, argument]`.
fn verdict(verdict: Verdict) -> JsValue {
    match verdict {
        Ok(mut paths) if paths.len() == 1 => paths.swap_remove(0).into(),
        Ok(paths) => to_js(&paths),
        Err(refusal) => list([thrown(refusal.error), refusal.argument.into()]),
    }
}

pub(crate) fn bytes(visibilities: &[Visibility]) -> JsValue {
    Uint8Array::from(&visibilities.iter().map(|&visibility| visibility as u8).collect::<Vec<_>>()[..]).into()
}

/// Gives each tool's name and the start of its rules, and a record for each glob: the glob, a bit for each tool
/// for which it is exact, its exceptions and its source. The globs of one line share their exceptions.
fn deny_rules(permissions: &[Permission]) -> JsValue {
    let records = Array::new();
    for alike in permissions.chunk_by(|one, other| Rc::ptr_eq(&one.except, &other.except)) {
        let except = to_js(&&*alike[0].except);
        for permission in alike {
            let is_exact = |tool: &Tool| match tool.access.takes_only_directories() {
                true => permission.exact_for_directories,
                false => permission.exact_for_files,
            };
            let exact = TOOLS.iter().rev().fold(0u32, |bits, tool| bits << 1 | u32::from(is_exact(tool)));
            records.push(&list([
                (*permission.glob).into(),
                exact.into(),
                except.clone(),
                to_js(&permission.source),
            ]));
        }
    }
    let starts = TOOLS.iter().map(|tool| format!("{}:{}=", tool.name, tool.argument));
    list([to_js(&starts.collect::<Vec<_>>()), records.into()])
}
