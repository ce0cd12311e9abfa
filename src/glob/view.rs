//! The spellings in which a glob and a name are compared.

use std::borrow::Cow;

use super::name::Name;
use crate::text::unicode::{Form, fold, normalize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Units {
    /// The bytes as given, which is all that git sees.
    Raw,
    ComposedBytes,
    DecomposedBytes,
    /// `?` and a class take a whole character, as their author expects.
    Characters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub units: Units,
    pub folded: bool,
}

impl View {
    pub const fn exact(units: Units) -> Self {
        Self { units, folded: false }
    }

    pub const fn folded(units: Units) -> Self {
        Self { units, folded: true }
    }

    pub fn spell(self, text: &str) -> Cow<'_, str> {
        let form = if self.units == Units::DecomposedBytes { Form::Decomposed } else { Form::Composed };
        if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
            text.into()
        } else if self.folded {
            normalize(&fold(text), form).into_owned().into()
        } else if self.units == Units::Raw {
            text.into()
        } else {
            normalize(text, form)
        }
    }

    /// As [`Self::spell`], and quicker.
    #[inline]
    pub fn spell_name<'a>(self, name: &Name<'a>) -> Cow<'a, str> {
        match (name.is_ascii, self.folded) {
            (true, false) => name.text.into(),
            (true, true) => str::from_utf8(name.skeleton).unwrap_or_default().into(),
            (false, _) => self.spell(name.text),
        }
    }

    /// Distinct for each view, and below 8.
    pub fn number(self) -> u32 {
        self.units as u32 * 2 + u32::from(self.folded)
    }
}
