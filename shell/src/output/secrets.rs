//! The texts that must not be shown, and the search for them.
//!
//! They are kept sorted rather than in an automaton, which would take too long to build for each call, and could
//! not find a token that was cut short.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::edit::PLACEHOLDER;
use super::extract::{self, MAX_SECRET_BYTES};
use super::grams::{GRAM, Grams};
use super::{colour, ordinary};

pub struct Secrets {
    /// Sorted, once `index` has run. Each has at least `GRAM` bytes.
    texts: Vec<Box<[u8]>>,
    /// The first bytes of each.
    starts: Grams,
    /// The names under which hidden files keep secrets, such as `API_TOKEN`.
    keys: FxHashSet<String>,
}

impl Default for Secrets {
    fn default() -> Self {
        Self { texts: Vec::new(), starts: Grams::with_room_for(0), keys: FxHashSet::default() }
    }
}

fn common_length(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

impl Secrets {
    /// Adds a hidden file's secrets. With a `screen`, it may leave out those that start with nothing in it.
    pub fn add_file(&mut self, contents: &[u8], screen: Option<&Grams>) {
        let Some(text) = extract::text_of(contents) else { return };
        let is_small = text.len() <= 1 << 16;
        // Printed as it is, UTF-16 has a NUL between its letters.
        let is_wide = matches!(contents, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let screen = screen.filter(|_| !is_wide);
        for line in text.split(['\n', '\r']) {
            if is_small {
                let key = extract::key_and_value(line)
                    .map(|(key, _)| key)
                    .filter(|key| ordinary::is_secret_key(key));
                self.keys.extend(key.map(str::to_owned));
            } else if screen.is_some_and(|screen| screen.find(line.as_bytes()).is_none()) {
                continue;
            }
            extract::secrets_in(line, &mut |secret| {
                if is_wide {
                    let spaced: Vec<u8> = secret.bytes().flat_map(|byte| [0, byte]).skip(1).collect();
                    self.texts.push(spaced.into());
                }
                let start = secret.as_bytes().first_chunk();
                if start.is_some_and(|start| screen.is_none_or(|screen| screen.may_hold(start))) {
                    self.texts.push(secret.as_bytes().into());
                }
            });
        }
    }

    /// Call it after adding files, and before searching.
    pub fn index(&mut self) {
        self.texts.sort_unstable();
        self.texts.dedup();
        self.starts = Grams::with_room_for(self.texts.len());
        self.texts.iter().filter_map(|text| text.first_chunk()).for_each(|start| self.starts.insert(start));
    }

    /// The positions of the secrets that `text` starts with, longest first.
    fn at_start<'s>(&'s self, mut text: &'s [u8]) -> impl Iterator<Item = usize> + 's {
        std::iter::from_fn(move || {
            while text.len() >= GRAM {
                let at = self.texts.partition_point(|secret| **secret <= *text).checked_sub(1)?;
                let common = common_length(&self.texts[at], text);
                if common == self.texts[at].len() {
                    text = &text[..common - 1];
                    return Some(at);
                }
                // Any secret that is a prefix of the text is a prefix of its neighbour in the order too.
                text = &text[..common];
            }
            None
        })
    }

    /// How much of the start of `text` must be withheld: a secret, or one that was cut short in a random word.
    fn length_at_start(&self, text: &[u8]) -> usize {
        let whole = self.at_start(text).next().map_or(0, |at| self.texts[at].len());
        let after = self.texts.partition_point(|secret| **secret <= *text);
        let neighbours = &self.texts[after.saturating_sub(1)..self.texts.len().min(after + 1)];
        let mut common = neighbours.iter().map(|secret| common_length(secret, text)).max().unwrap_or(0);
        while !is_char_boundary(text, common) {
            common -= 1;
        }
        let is_cut_token = common > whole && ordinary::ends_random_word(text, common);
        if is_cut_token { common } else { whole }
    }

    /// The stretches of `text` that are secret, in order and apart.
    fn find(&self, text: &[u8]) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        let mut at = 0;
        while let Some(skipped) = self.starts.find(&text[at..]) {
            at += skipped;
            let end = at + self.length_at_start(&text[at..]);
            match found.last_mut() {
                _ if end == at => {}
                Some(last) if last.end >= at => last.end = last.end.max(end),
                _ => found.push(at..end),
            }
            // Another secret may start inside this one and end after it.
            at = (at + 1).max(end.saturating_sub(4 * GRAM));
        }
        found
    }

    /// As `find`, looking through colour codes.
    fn find_in_coloured(&self, text: &[u8]) -> Vec<Range<usize>> {
        if self.texts.is_empty() {
            return Vec::new();
        }
        if !colour::is_in(text) {
            return self.find(text);
        }
        let mut stretches = colour::plain_ranges(text).into_iter();
        let (mut stretch, mut passed) = (0..0, 0);
        let mut place_in_text = |plain: usize| {
            while plain >= passed + stretch.len() {
                passed += stretch.len();
                stretch = stretches.next().expect("the stretches add up to the plain text");
            }
            stretch.start + plain - passed
        };
        let found = self.find(&colour::strip(text));
        let mut found: Vec<_> = found
            .into_iter()
            .map(|range| place_in_text(range.start)..place_in_text(range.end - 1) + 1)
            .collect();
        // A secret may also be inside a code, as the target of a hyperlink.
        found.extend(self.find(text));
        found.sort_by_key(|range| range.start);
        found.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            if touches {
                last.end = last.end.max(next.end);
            }
            touches
        });
        found
    }

    /// `None` if `text` holds no secret.
    pub fn redact(&self, text: &[u8]) -> Option<Vec<u8>> {
        let mut output = Vec::new();
        let mut copied = 0;
        for range in self.find_in_coloured(text) {
            output.extend_from_slice(&text[copied..range.start]);
            output.extend_from_slice(PLACEHOLDER.as_bytes());
            copied = range.end;
            output.extend_from_slice(colour::last_colour(&text[range]));
        }
        (copied > 0).then(|| [&output, &text[copied..]].concat())
    }

    /// A place near the end of a long, unfinished line that is inside no secret and no character.
    pub fn safe_cut(&self, line: &[u8]) -> usize {
        let start = line.len() - 16 * MAX_SECRET_BYTES;
        let mut cut = line.len() - 8 * MAX_SECRET_BYTES;
        let found = self.find_in_coloured(&line[start..]);
        if let Some(secret) = found.iter().find(|range| range.contains(&(cut - start))) {
            cut = start + secret.start;
        }
        (cut - 3..=cut).rev().find(|&at| is_char_boundary(line, at)).unwrap_or(cut)
    }

    /// Marks in `is_held`, by position, the secrets that `text` holds.
    pub fn mark_held(&self, text: &[u8], is_held: &mut Vec<bool>) {
        is_held.resize(self.texts.len(), false);
        let mut at = 0;
        while let Some(skipped) = self.starts.find(&text[at..]) {
            at += skipped + 1;
            self.at_start(&text[at - 1..]).for_each(|position| is_held[position] = true);
        }
    }

    pub fn remove(&mut self, is_held: &[bool]) {
        let mut is_held = is_held.iter();
        self.texts.retain(|_| is_held.next() != Some(&true));
    }

    /// Takes `-API_TOKEN=…` with no diff around it for a line of an earlier revision, as `git diff | grep TOKEN`
    /// prints. Gives its sign.
    pub fn old_value_in<'l>(&self, line: &'l [u8]) -> Option<&'l [u8]> {
        let (sign, rest) = line.split_at_checked(1).filter(|(sign, _)| matches!(*sign, b"-" | b"+"))?;
        let (key, value) = extract::key_and_value(str::from_utf8(rest).ok()?)?;
        let is_secret = value.len() >= GRAM
            && !value.contains([' ', '(', '$', '<'])
            && value.contains(|c: char| c.is_ascii_digit());
        (is_secret && self.keys.contains(key)).then_some(sign)
    }
}

fn is_char_boundary(text: &[u8], at: usize) -> bool {
    at == 0 || text.get(at).is_none_or(|byte| byte & 0xc0 != 0x80)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redacted(file: &str, text: &str) -> String {
        let mut secrets = Secrets::default();
        secrets.add_file(file.as_bytes(), None);
        secrets.index();
        let output = secrets.redact(text.as_bytes()).unwrap_or_else(|| text.into());
        String::from_utf8(output).unwrap().replace(PLACEHOLDER, "#")
    }

    #[test]
    fn the_longest_secret_is_found_among_those_with_one_start() {
        let file = "abcdefgh\nabcdefghij\nabcdefghz\nabcdefgha";
        assert_eq!(redacted(file, "abcdefghi abcdefghijk abcdefg"), "#i #k abcdefg");
    }

    #[test]
    fn overlapping_secrets_become_one_placeholder() {
        assert_eq!(redacted("abcdefghij\nghijklmnop", "<abcdefghijklmnop>"), "<#>");
    }

    #[test]
    fn a_token_that_was_cut_short_is_found_but_a_shared_prefix_is_not() {
        let file = "KEY=sk-proj-a8Kd93Lq0Zx7Wm2Rt5\nURL=https://internal.example.com/x";
        assert_eq!(
            redacted(file, "sk-proj-a8Kd93Lq... https://internal.other"),
            "#... https://internal.other"
        );
        assert_eq!(redacted(file, "sk-proj-a8Kd93LqOther"), "sk-proj-a8Kd93LqOther");
    }

    #[test]
    fn colour_inside_a_secret_does_not_hide_it_from_the_search() {
        assert_eq!(redacted("A=abcdefgh", "x \x1b[31mabc\x1b[mdefgh y"), "x \x1b[31m#\x1b[m y");
    }
}
