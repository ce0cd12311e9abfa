//! Redirections, here-documents and here-strings.

use std::rc::Rc;

use brush_parser::ast::{self, IoFileRedirectKind, IoFileRedirectTarget};

use super::interpreter::{Interpreter, Outcome};
use super::state::{State, unknown};
use super::syntax::Context;
use crate::facts::Action;

/// The streams that redirections replaced.
#[derive(Default)]
pub struct SavedStreams {
    input: Option<Rc<str>>,
    output: Option<Rc<String>>,
}

impl SavedStreams {
    pub fn restore(&self, state: &mut State) {
        if let Some(input) = &self.input {
            state.input = input.clone();
        }
        if self.output.is_some() {
            state.output.clone_from(&self.output);
        }
    }
}

impl Interpreter<'_> {
    /// Notes the files that are opened, and changes the state's streams.
    pub fn redirect<'r>(
        &mut self,
        redirections: impl IntoIterator<Item = &'r ast::IoRedirect>,
        state: &mut State,
    ) -> Outcome<SavedStreams> {
        use IoFileRedirectKind::{DuplicateInput, Read};
        let mut saved = SavedStreams::default();
        for redirection in redirections {
            let (descriptor, input) = match redirection {
                ast::IoRedirect::File(descriptor, kind, target) => {
                    let reads = matches!(kind, Read | DuplicateInput);
                    let action = if reads { Action::Read } else { Action::Write };
                    let input = self.open(target, action, state)?;
                    (descriptor.unwrap_or(i32::from(!reads)), input)
                }
                ast::IoRedirect::OutputAndError(word, _) => {
                    (1, self.open(&IoFileRedirectTarget::Filename(word.clone()), Action::Write, state)?)
                }
                ast::IoRedirect::HereString(descriptor, word) => {
                    (descriptor.unwrap_or(0), self.expand_to_text(&word.value, Context::Word, state)? + "\n")
                }
                ast::IoRedirect::HereDocument(descriptor, here) if here.requires_expansion => (
                    descriptor.unwrap_or(0),
                    self.expand_to_text(&here.doc.value, Context::HereDocument, state)?,
                ),
                ast::IoRedirect::HereDocument(descriptor, here) => {
                    (descriptor.unwrap_or(0), here.doc.value.clone())
                }
            };
            self.spend_on_bytes(input.len())?;
            if descriptor == 0 {
                saved.input.get_or_insert(std::mem::replace(&mut state.input, input.into()));
            } else if descriptor == 1 && state.output.is_some() {
                saved.output = state.output.take();
            }
        }
        Ok(saved)
    }

    /// What reading the target gives.
    fn open(&mut self, target: &IoFileRedirectTarget, action: Action, state: &State) -> Outcome<String> {
        match target {
            IoFileRedirectTarget::ProcessSubstitution(_, subshell) => {
                return self.capture(state, |this, state| this.list(&subshell.list, vec![state]));
            }
            IoFileRedirectTarget::Duplicate(word)
                if word.value.bytes().all(|b| b.is_ascii_digit() || b == b'-') => {}
            IoFileRedirectTarget::Filename(word) | IoFileRedirectTarget::Duplicate(word) => {
                for field in self.expand(&word.value, state)? {
                    self.note(action.clone(), &field, state);
                }
            }
            IoFileRedirectTarget::Fd(_) => {}
        }
        Ok(unknown())
    }
}
