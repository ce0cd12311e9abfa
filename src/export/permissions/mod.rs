//! Rules → deny rules for a runtime's permission system, whose globs know only a `*` that crosses `/`.

mod holes;
mod translate;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Placed;
use crate::access::TOOLS;
use holes::Exceptions;
use translate::{DenyGlob, deny_globs};

/// A glob to deny. It stands for one rule for each of the tools.
#[derive(Debug, Serialize)]
pub struct Permission {
    pub glob: String,
    /// The later `!` patterns that may punch a hole in it. The globs of one line share the list.
    #[serde(skip)]
    pub except: Rc<[String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceLine>,
    #[serde(skip)]
    exact_for_files: bool,
    #[serde(skip)]
    exact_for_directories: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
}

/// What a [`Permission`] has of its own for one tool.
#[derive(Debug, Serialize)]
pub struct DenyRule {
    pub rule: String,
    pub tool: &'static str,
    /// It denies nothing that the guard allows.
    pub exact: bool,
}

impl Permission {
    pub fn rules(&self) -> impl Iterator<Item = DenyRule> {
        TOOLS.iter().map(|tool| DenyRule {
            rule: format!("{}:{}={}", tool.name, tool.argument, self.glob),
            tool: tool.name,
            exact: if tool.access.takes_only_directories() {
                self.exact_for_directories
            } else {
                self.exact_for_files
            },
        })
    }

    fn exactness(&self) -> u8 {
        u8::from(self.exact_for_files) + u8::from(self.exact_for_directories)
    }
}

/// In the order of the files and their lines. Of lines that give one glob, the most exact stands for all.
pub fn derive(files: &[Placed]) -> Vec<Permission> {
    let mut permissions: Vec<Permission> = Vec::new();
    let mut places = FxHashMap::default();
    for placed in files {
        let rules = &placed.rules.rules;
        let exceptions = Exceptions::of(rules);
        for (number, reading) in rules.readings.iter().enumerate().filter(|(_, reading)| !reading.negated) {
            let Ok(pattern) = rules.pattern(reading) else { continue };
            let except = exceptions.after(number, &pattern);
            for DenyGlob { text, is_exact, is_directory_only } in deny_globs(&pattern, placed) {
                let exact_for_directories = is_exact && except.is_empty();
                let exact_for_files = exact_for_directories && !is_directory_only;
                let source = placed.file.clone().map(|file| SourceLine { file, line: reading.line });
                let permission = Permission {
                    glob: text.clone(),
                    except: except.clone(),
                    source,
                    exact_for_files,
                    exact_for_directories,
                };
                let place = *places.entry(text).or_insert(permissions.len());
                match permissions.get_mut(place) {
                    Some(earlier) if earlier.exactness() < permission.exactness() => *earlier = permission,
                    Some(_) => {}
                    None => permissions.push(permission),
                }
            }
        }
    }
    permissions
}
