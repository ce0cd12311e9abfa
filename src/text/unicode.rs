//! The ways in which two different strings can be one name on a disk.

use std::borrow::Cow;
use std::cell::RefCell;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::bytes::BLOCK;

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
    let start = skeleton.len();
    let end = write_skeleton(text, skeleton, start);
    skeleton.truncate(end);
}

/// The skeleton of `text`, at the start of `scratch`, which never shrinks.
#[inline]
pub fn skeleton_in<'a>(text: &str, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let end = write_skeleton(text, scratch, 0);
    &scratch[..end]
}

/// The first two and the last two bytes of the skeleton, if the two characters at each end tell them.
#[inline]
pub fn skeleton_ends(text: &str, scratch: &mut Vec<u8>) -> Option<[[u8; 2]; 2]> {
    let mut middle = text.chars();
    middle.nth(1)?;
    let first = *skeleton_in(&text[..text.len() - middle.as_str().len()], scratch).first_chunk()?;
    let mut middle = text.chars();
    middle.nth_back(1)?;
    Some([first, *skeleton_in(&text[middle.as_str().len()..], scratch).last_chunk()?])
}

/// Gives where the skeleton ends. Each character is copied as a whole block, which is one instruction.
fn write_skeleton(text: &str, buffer: &mut Vec<u8>, mut at: usize) -> usize {
    SKELETONS.with_borrow_mut(|pages| {
        for character in text.chars() {
            if buffer.len() < at + BLOCK {
                buffer.resize(at + text.len() + BLOCK, 0);
            }
            let Some(place) = buffer[at..].first_chunk_mut::<BLOCK>() else { break };
            if character.is_ascii() {
                place[0] = character.to_ascii_lowercase() as u8;
                at += 1;
            } else {
                let (bytes, length) = skeleton_of(character, pages);
                *place = bytes;
                at += length;
            }
        }
        at
    })
}

const PAGE: usize = 128;
/// For each character its skeleton, and in the last byte one more than the length; all 0 until it is needed.
type Pages = Vec<Option<Box<[[u8; BLOCK]; PAGE]>>>;

// A call into the runtime costs more than a whole verdict, so each character's skeleton is kept.
thread_local!(static SKELETONS: RefCell<Pages> = const { RefCell::new(Vec::new()) });

#[inline(always)]
fn skeleton_of(character: char, pages: &mut Pages) -> ([u8; BLOCK], usize) {
    let known =
        pages.get(character as usize / PAGE).and_then(|page| Some(page.as_ref()?[character as usize % PAGE]));
    let entry =
        known.filter(|entry| entry[BLOCK - 1] != 0).unwrap_or_else(|| learn_skeleton(character, pages));
    (entry, usize::from(entry[BLOCK - 1]) - 1)
}

#[cold]
fn learn_skeleton(character: char, pages: &mut Pages) -> [u8; BLOCK] {
    let mut text = character.to_string();
    let is_ideograph = ('\u{4e00}'..='\u{9fff}').contains(&character);
    if !is_ideograph {
        text = fold(&text);
        text.retain(|part| !is_combining(part));
    }
    let mut entry = [0; BLOCK];
    let length = text.len().min(BLOCK - 1);
    entry[..length].copy_from_slice(&text.as_bytes()[..length]);
    entry[BLOCK - 1] = length as u8 + 1;
    let page = character as usize / PAGE;
    pages.resize(pages.len().max(page + 1), None);
    pages[page].get_or_insert_with(|| Box::new([[0; BLOCK]; PAGE]))[character as usize % PAGE] = entry;
    entry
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
    fn a_long_name_has_the_skeletons_of_its_characters() {
        assert_eq!(
            skeleton("The-Long-Name-Of-Éß-Résumé-And-So-On-Å.TXT"),
            b"the-long-name-of-ess-resume-and-so-on-a.txt"
        );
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
