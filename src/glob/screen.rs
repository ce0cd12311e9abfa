//! A quick test by a glob's literals, which most names that do not match fail.

use super::literals::{Anchor, Literal, literals};
use super::name::Name;
use crate::rules::class::Class;
use crate::rules::pattern::{Token, tokens};

const MAX_KEYS: usize = 16;
const MAX_LITERALS: usize = 6;
/// No folding or decomposing makes a name more times longer than this.
const MAX_GROWTH: usize = 12;

pub struct Screen {
    /// In the glob's order. None is empty.
    pub literals: Vec<Literal>,
    /// Of an ASCII name.
    min_length: usize,
    /// Case apart, the glob asks an ASCII name only for a start and an end, or for one literal: `*.[ch]`,
    /// `*-old.*`, `a*b`.
    pub is_sufficient: bool,
    /// The glob matches its keys as they are spelled, in lower case.
    takes_lower_case: bool,
}

impl Screen {
    pub fn new(glob: &str) -> Self {
        let (mut literals, is_complete) = literals(glob, MAX_KEYS);
        literals.retain(|literal| literal.length > 0);
        let is_sufficient = is_complete
            && (literals.len() == 1 || literals.iter().all(|literal| literal.anchor != Anchor::Anywhere));
        if literals.len() > MAX_LITERALS {
            literals.drain(MAX_LITERALS - 1..literals.len() - 1);
        }
        literals.shrink_to_fit();
        let (mut min_length, mut takes_lower_case) = (0, true);
        for token in tokens(glob) {
            match token {
                Token::Literal(text) => {
                    min_length += text.bytes().filter(u8::is_ascii).count();
                    takes_lower_case &= !text.bytes().any(|byte| byte.is_ascii_uppercase());
                }
                Token::Class(text) => {
                    min_length += 1;
                    takes_lower_case &=
                        Class::parse(text.as_bytes()).is_some_and(|(class, _)| class.lists_lower_case());
                }
                Token::Any => min_length += 1,
                Token::Star => {}
            }
        }
        Self { literals, min_length, is_sufficient, takes_lower_case }
    }

    /// False only if the glob matches the name in no view.
    #[inline]
    pub fn admits(&self, name: &Name) -> bool {
        let growth = if name.is_ascii { 1 } else { MAX_GROWTH };
        name.text.len().saturating_mul(growth) >= self.min_length
            && self.literals.iter().try_fold(name.skeleton, after_first).is_some()
    }

    /// Whether an ASCII glob is sure to match an ASCII name that its screen admits.
    #[inline]
    pub fn settles(&self, name: &Name, folds: bool) -> bool {
        self.is_sufficient && (folds || self.takes_lower_case && name.text.as_bytes() == name.skeleton)
    }

    /// About the bytes of memory that it points to.
    pub fn weight(&self) -> usize {
        self.literals
            .iter()
            .map(|literal| size_of::<Literal>() + 16 + literal.keys().len() * literal.length)
            .sum()
    }
}

/// What follows the first place in `text` where the literal is.
#[inline]
fn after_first<'a>(text: &'a [u8], literal: &Literal) -> Option<&'a [u8]> {
    let last_start = text.len().checked_sub(literal.length)?;
    let (from, to) = match literal.anchor {
        Anchor::Whole => (last_start, 0),
        Anchor::Start => (0, 0),
        Anchor::End => (last_start, last_start),
        Anchor::Anywhere => (0, last_start),
    };
    let is_at = |start: usize| {
        literal.may_start_with(text[start])
            && literal.keys().any(|key| key.iter().zip(&text[start..]).all(|(one, other)| one == other))
    };
    (from..to + 1).find(|&start| is_at(start)).map(|start| &text[start + literal.length..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(glob: &str, name: &str) -> bool {
        Screen::new(glob).admits(&Name::new(name, &mut Vec::new()))
    }

    #[test]
    fn a_name_needs_each_literal_in_order_in_any_case_and_with_any_accent() {
        assert!(admits("*cred*.y*ml", "my-CRÉD.yaml"));
        assert!(!admits("*cred*.y*ml", "a.y-cred.ml"));
        assert!(!admits("ab*ba", "aba"));
        assert!(!admits("a???", "abc"));
    }

    #[test]
    fn only_the_simplest_globs_are_settled() {
        let is_sufficient =
            ["*.[ch]", "*-old.*", "a*b", "a*b*c", "*.sw?", "*[a-z]"].map(|it| Screen::new(it).is_sufficient);
        assert_eq!(is_sufficient, [true, true, true, false, false, false]);
    }
}
