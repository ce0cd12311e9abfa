//! The ways in which two different strings can be one name on a disk.

use std::borrow::Cow;
use std::cell::RefCell;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Composed,
    Decomposed,
}

pub fn normalize(text: &str, form: Form) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(tables::normalize(text, form)) }
}

/// The runtime's own tables cost no bytes of wasm.
#[cfg(target_arch = "wasm32")]
mod tables {
    use js_sys::JsString;

    pub fn normalize(text: &str, form: super::Form) -> String {
        JsString::from(text).normalize(if form == super::Form::Composed { "NFC" } else { "NFD" }).into()
    }

    pub fn round_trip_case(text: &str) -> String {
        JsString::from(text).to_lower_case().to_upper_case().to_lower_case().into()
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod tables {
    use unicode_normalization::UnicodeNormalization;

    pub fn normalize(text: &str, form: super::Form) -> String {
        if form == super::Form::Composed { text.nfc().collect() } else { text.nfd().collect() }
    }

    pub fn round_trip_case(text: &str) -> String {
        text.to_lowercase().to_uppercase().to_lowercase()
    }
}

/// Full case folding, decomposed, without the code points that HFS+ skips.
pub fn fold(text: &str) -> String {
    let mut text = normalize(text, Form::Decomposed).into_owned();
    text.retain(|it| !matches!(it, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}'));
    fold_case(&text)
}

fn fold_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // The round trip would join `ı` to `i`, and keeps the two forms of a small sigma apart.
    text.split('ı').map(tables::round_trip_case).collect::<Vec<_>>().join("ı").replace('ς', "σ")
}

/// Adds each character that differs from a member only in case.
pub fn add_other_cases(set: &mut ClassUnicode) {
    thread_local!(static FOLDINGS: Vec<[char; 2]> = foldings());
    FOLDINGS.with(|foldings| {
        // From the members to what they fold to, and then back to all that fold to those.
        for (from, to) in [(0, 1), (1, 0)] {
            let holds = |character: char| {
                let next = set.ranges().partition_point(|range| range.end() < character);
                set.ranges().get(next).is_some_and(|range| range.start() <= character)
            };
            let reached = foldings.iter().filter(|pair| holds(pair[from]));
            set.union(&ClassUnicode::new(reached.map(|pair| ClassUnicodeRange::new(pair[to], pair[to]))));
        }
    });
}

/// Each character that folds to one other, with that.
fn foldings() -> Vec<[char; 2]> {
    // Only the first two planes have cases.
    const PAGES: u32 = 0x20000 / PAGE as u32;
    let mut foldings = Vec::new();
    for page in 0..PAGES {
        let characters: String = (page * PAGE as u32..).take(PAGE).filter_map(char::from_u32).collect();
        if fold_case(&characters) != characters {
            foldings.extend(characters.chars().filter_map(|character| {
                let folded = fold_case(&character.to_string()).parse().ok()?;
                (folded != character).then_some([character, folded])
            }));
        }
    }
    foldings
}

pub fn same_when_folded(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        one.eq_ignore_ascii_case(other)
    } else {
        fold(one) == fold(other)
    }
}

/// Appends `text` folded and without accents. Strings that are one name anywhere have one skeleton, and
/// the skeleton of a part is a part of the skeleton, so it can key an index.
pub fn push_skeleton(text: &str, skeleton: &mut Vec<u8>) {
    if text.is_ascii() {
        return skeleton.extend(text.bytes().map(|byte| byte.to_ascii_lowercase()));
    }
    SKELETONS.with_borrow_mut(|pages| {
        for character in text.chars() {
            if character.is_ascii() {
                skeleton.push(character.to_ascii_lowercase() as u8);
            } else {
                let part = skeleton_of(character, pages);
                let end = skeleton.len() + usize::from(part.length);
                // A copy of fixed size is one instruction.
                skeleton.extend_from_slice(&part.bytes);
                skeleton.truncate(end);
            }
        }
    });
}

/// One character's skeleton, remembered because a call into the runtime costs more than a whole verdict.
#[derive(Clone, Copy)]
struct CharacterSkeleton {
    length: u8,
    bytes: [u8; 16],
}

const PAGE: usize = 128;
type Pages = Vec<Option<Box<[Option<CharacterSkeleton>; PAGE]>>>;

thread_local!(static SKELETONS: RefCell<Pages> = const { RefCell::new(Vec::new()) });

fn skeleton_of(character: char, pages: &mut Pages) -> &CharacterSkeleton {
    let (page, slot) = (character as usize / PAGE, character as usize % PAGE);
    if pages.len() <= page {
        pages.resize(page + 1, None);
    }
    pages[page].get_or_insert_with(|| Box::new([None; PAGE]))[slot]
        .get_or_insert_with(|| new_skeleton(character))
}

#[cold]
fn new_skeleton(character: char) -> CharacterSkeleton {
    let mut text = character.to_string();
    let is_ideograph = ('\u{4e00}'..='\u{9fff}').contains(&character);
    if !is_ideograph {
        text = fold(&text);
        text.retain(|part| !is_combining(part));
    }
    let mut bytes = [0; 16];
    let length = text.len().min(bytes.len());
    bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
    CharacterSkeleton { length: length as u8, bytes }
}

/// Normalising sorts the highest and the lowest mark past each other only across another mark.
fn is_combining(character: char) -> bool {
    !character.is_ascii()
        && !normalize(&format!("\u{345}{character}\u{334}"), Form::Decomposed).starts_with('\u{345}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn skeleton(text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        push_skeleton(text, &mut bytes);
        bytes
    }

    #[test]
    fn folding_joins_what_a_mac_joins() {
        for (one, other) in [("ſ", "S"), ("ẞ", "ss"), ("ς", "Σ"), (".g\u{200c}it", ".GIT"), ("É", "e\u{301}")]
        {
            assert!(same_when_folded(one, other), "{one} and {other}");
        }
        assert!(!same_when_folded("ı", "i"));
        assert!(!same_when_folded("é", "e"));
    }

    #[test]
    fn a_character_keeps_its_skeleton_however_it_is_spelled() {
        for character in '\u{80}'..='\u{ffff}' {
            let text = character.to_string();
            for spelling in
                [normalize(&text, Form::Composed), normalize(&text, Form::Decomposed), fold(&text).into()]
            {
                assert_eq!(skeleton(&spelling), skeleton(&text), "U+{:04X}", character as u32);
            }
        }
    }
}
