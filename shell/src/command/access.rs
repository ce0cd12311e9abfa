//! One thing that a command does to a path, and what the model is told if the guard refuses it.

use std::rc::Rc;

use crate::facts::{Action, Facts};
use crate::paths::Place;

const MAX_QUOTED_CHARS: usize = 200;

#[derive(Debug, PartialEq, Eq)]
pub struct Refusal {
    /// One of the guard's codes.
    pub code: String,
    /// As it was written. Empty if the command as a whole is at fault.
    pub word: String,
    pub message: String,
}

pub struct Access {
    pub action: Action,
    /// Absolute.
    pub path: String,
    /// The word that led to the path.
    pub written: Rc<str>,
    /// If that word is in a script that was handed to a shell, the word that held the script.
    pub script: Option<Rc<str>>,
}

impl Access {
    /// The guard's code, if it refuses.
    pub fn ask_guard(&self, place: &Place, facts: &mut Facts) -> Option<Rc<str>> {
        let action = match &self.action {
            Action::MoveTo(to) => Action::MoveTo(place.for_guard(to)),
            Action::CopyTo(to) => Action::CopyTo(place.for_guard(to)),
            other => other.clone(),
        };
        facts.refusal(action, place.for_guard(&self.path))
    }

    /// The guard's own message is not used, since it would show what the word expanded to.
    pub fn refusal(&self, code: &str, command: &str) -> Refusal {
        let word =
            self.script.as_ref().filter(|_| !command.contains(&*self.written)).unwrap_or(&self.written);
        let cause = match (code, &self.action) {
            ("ignored", Action::Read) => {
                "leads to a path that is hidden by .agentsignore. Leave it out, or ask the user for what you need \
                 from it. Programs that use it can still be run"
            }
            ("ignored", _) => {
                "leads to a path that is hidden by .agentsignore. Use another path, or ask the user to do this"
            }
            ("holds-hidden", _) => {
                "is a directory that holds, or would hold, paths hidden by .agentsignore. Name the visible files \
                 in it instead, or ask the user to do this"
            }
            ("protected", _) => {
                "is in a repository's own directory, which only git may change. Use a git command"
            }
            ("outside-roots", _) => "leads outside the directories that you may use. Stay inside them",
            ("rules-unreadable", _) => {
                "is under an ignore file that cannot be read. Ask the user to repair that"
            }
            _ => {
                "leads to a path that cannot be resolved, so it may be hidden. Check its spelling and its links"
            }
        };
        let message = format!("The command was not run: \"{}\" {cause}.", printable(word));
        Refusal { code: code.to_owned(), word: word.to_string(), message }
    }
}

fn printable(word: &str) -> String {
    let mut shown = String::new();
    for (count, c) in word.chars().enumerate() {
        match c {
            _ if count == MAX_QUOTED_CHARS => return shown + "…",
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                shown.extend(c.escape_default());
            }
            _ => shown.push(c),
        }
    }
    shown
}
