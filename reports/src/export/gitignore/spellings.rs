//! One rule → the lines that make git, which compares bytes, treat case and accents as the guard does.

use std::cell::OnceCell;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use agentsignore::glob::Case;
use agentsignore::text::unicode::{Form, add_other_cases, fold, normalize};

use super::line::{ALL_BEYOND_ASCII, Item, Line, push};

/// The most mixtures of composed and decomposed accents that are written out for one rule.
const MAX_MIXTURES: usize = 16;
/// Past this many places where a rule may meet an accent, one wide line stands for them all.
const MAX_PLACES: usize = 32;
const LOWER_CASE: u128 = ((1 << 26) - 1) << b'a';
const LETTERS: u128 = LOWER_CASE | LOWER_CASE >> 32;
/// Each combining accent starts with the first byte of one of these.
const COMBINING: &str = "\u{300}\u{345}";

#[derive(Default)]
pub struct Speller {
    /// The accented Latin letters, each with its bare letter.
    accented: OnceCell<Vec<(char, u8)>>,
}

impl Speller {
    /// `pattern` is without its `!`. Keep the lines in their order.
    pub fn lines(&self, pattern: &str, negated: bool, case: Case) -> Vec<Line> {
        let folds = case == Case::Insensitive || case == Case::Unknown && !negated;
        let mut lines = Vec::new();
        let mut accent_lines = Vec::new();
        for text in accent_forms(pattern, negated, folds) {
            let Some(mut line) = Line::parse(&text, negated) else { continue };
            if folds {
                // For readers that compare characters, which the byte classes of `in_any_case` would mislead.
                lines.extend((!text.is_ascii()).then(|| line.clone()));
                line = map_names(&line, &mut |name| in_any_case(name, negated));
            }
            accent_lines.extend(self.where_wildcards_meet_accents(&line));
            lines.push(line);
        }
        lines.append(&mut accent_lines);
        lines.dedup();
        lines
    }

    /// Exclusions for the names on which git and the guard differ: to the guard `?` is also a whole character,
    /// `e*` hides `é` however that is stored, and `!e*` brings back neither form. They match no ASCII name.
    fn where_wildcards_meet_accents(&self, line: &Line) -> Vec<Line> {
        let mut count = 0;
        map_places(line, &mut |_, _| count += 1);
        let mut lines = Vec::new();
        for chosen in 0..if count > MAX_PLACES { 1 } else { count } {
            let mut place = 0;
            let variant = map_places(line, &mut |item, name| {
                if count > MAX_PLACES || place > chosen {
                    push(name, Item::Many);
                } else if place < chosen {
                    name.push(item.clone());
                } else {
                    name.extend(self.with_accent(item, line.negated));
                }
                place += 1;
            });
            lines.push(Line { negated: false, ..variant });
        }
        lines
    }

    /// What takes the place of `item` in a name that has an accent there.
    fn with_accent(&self, item: &Item, negated: bool) -> Vec<Item> {
        if negated {
            return vec![item.clone(), Item::one_of(0, COMBINING), Item::Many];
        }
        if reaches_beyond_ascii(item) {
            return vec![Item::any_byte(), Item::one_of(0, ALL_BEYOND_ASCII), Item::Many];
        }
        let accented = self.accented.get_or_init(accented_letters).iter();
        let letters: String =
            accented.filter(|(_, bare)| item.ascii() >> bare & 1 == 1).map(|pair| pair.0).collect();
        let is_one_letter = item.ascii().count_ones() <= 2 && !letters.is_empty();
        vec![Item::one_of(0, if is_one_letter { &letters } else { ALL_BEYOND_ASCII }), Item::Many]
    }
}

fn accented_letters() -> Vec<(char, u8)> {
    let with_bare =
        |letter: char| (letter, normalize(letter.encode_utf8(&mut [0; 4]), Form::Decomposed).as_bytes()[0]);
    ('À'..='ȳ').chain('Ḁ'..='ỹ').map(with_bare).filter(|(_, bare)| bare.is_ascii()).collect()
}

fn reaches_beyond_ascii(item: &Item) -> bool {
    matches!(item, Item::OneOf(members) if members.beyond_ascii == ALL_BEYOND_ASCII)
}

fn map_names(line: &Line, change: &mut dyn FnMut(&[Item]) -> Vec<Item>) -> Line {
    let path = line
        .path
        .iter()
        .map(|item| if let Item::Name(name) = item { Item::Name(change(name)) } else { item.clone() });
    Line { path: path.collect(), ..*line }
}

/// Lets `replace` write each item that may meet an accent: a `?` or the like, and a letter before a wildcard.
fn map_places(line: &Line, replace: &mut dyn FnMut(&Item, &mut Vec<Item>)) -> Line {
    map_names(line, &mut |items| {
        let mut name = Vec::new();
        for (at, item) in items.iter().enumerate() {
            let precedes_wildcard =
                items.get(at + 1).is_some_and(|next| *next == Item::Many || reaches_beyond_ascii(next));
            if reaches_beyond_ascii(item) || item.ascii() & LETTERS != 0 && precedes_wildcard {
                replace(item, &mut name);
            } else {
                push(&mut name, item.clone());
            }
        }
        name
    })
}

/// The pattern with its accents composed, decomposed, and some of each.
fn accent_forms(pattern: &str, negated: bool, folds: bool) -> Vec<String> {
    let composed = normalize(pattern, Form::Composed);
    // Decomposing a class adds bare letters to it, which a `!` line must not bring back.
    if pattern.is_ascii() || negated && pattern.contains('[') {
        return vec![composed.into_owned()];
    }
    let mut forms = vec![String::new()];
    for character in composed.chars().map(String::from) {
        let decomposed = normalize(&character, Form::Decomposed);
        let count = forms.len();
        if decomposed != character && count < MAX_MIXTURES {
            forms.extend_from_within(..);
        }
        for (at, form) in forms.iter_mut().enumerate() {
            form.push_str(if at < count { &character } else { &decomposed });
        }
    }
    let folded = (folds && !negated).then(|| fold(pattern));
    for form in
        [normalize(pattern, Form::Decomposed).into_owned(), pattern.to_owned()].into_iter().chain(folded)
    {
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    forms
}

/// A letter beyond ASCII becomes one class for each of its bytes. That matches a little more than its cases, so
/// a `!` line keeps such letters as they are.
fn in_any_case(items: &[Item], negated: bool) -> Vec<Item> {
    let mut name = Vec::new();
    while let Some(item) = items.get(name.len()) {
        let letters = item.ascii() & LETTERS;
        let both_cases = (letters | letters << 32 | letters >> 32) & LETTERS;
        match item {
            Item::OneOf(members) if members.is_complement => {
                let listed = !letters & LETTERS;
                let taken = if negated { (listed << 32 | listed >> 32) & LETTERS } else { 0 };
                name.push(Item::one_of(members.ascii & !taken, &members.beyond_ascii));
            }
            Item::OneOf(members) => {
                name.push(Item::one_of(members.ascii | both_cases, &members.beyond_ascii))
            }
            _ if letters != 0 => name.push(Item::one_of(both_cases, "")),
            _ => match cases_of_first(&items[name.len()..]).filter(|_| !negated) {
                Some((cases, length)) => name.resize(name.len() + length, Item::one_of(0, &cases)),
                None => name.push(item.clone()),
            },
        }
    }
    name
}

/// If `items` starts with a letter beyond ASCII that has other cases: all of them, and the length of each.
fn cases_of_first(items: &[Item]) -> Option<(String, usize)> {
    let bytes: Vec<u8> = items
        .iter()
        .take(4)
        .map_while(|item| if let Item::Byte(byte) = item { Some(*byte) } else { None })
        .collect();
    let letter = bytes.utf8_chunks().next()?.valid().chars().next().filter(|letter| !letter.is_ascii())?;
    let mut set = ClassUnicode::new([ClassUnicodeRange::new(letter, letter)]);
    add_other_cases(&mut set);
    let members = set.ranges().iter().flat_map(|range| range.start()..=range.end());
    let cases: String = members.filter(|case| case.len_utf8() == letter.len_utf8()).collect();
    (cases.len() > letter.len_utf8()).then_some((cases, letter.len_utf8()))
}
