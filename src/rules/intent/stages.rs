//! The stages that a line goes through, and the quick test of which of them it needs.

use super::budget::{Budget, TooMany};
use super::slip::{Correction, Slip};
use super::{absolute, blanks, braces, brackets, foreign, lists, separators};
use crate::rules::location::Location;

/// The kinds of character that a line has, a bit for each.
pub type Marks = u8;

/// Also any control character, and any that is not ASCII.
const BLANK: Marks = 1;
const BACKSLASH: Marks = 2;
const BRACKET: Marks = 4;
const PUNCTUATION: Marks = 8;
/// It starts with `./`, or as an absolute path does.
const PREFIX: Marks = 16;

/// 0 for a line that no stage would correct, as most are.
pub fn marks_of(line: &str, location: &Location) -> Marks {
    const BY_BYTE: [Marks; 256] = {
        let mut table = [BLANK; 256];
        let mut byte = b'!';
        while byte <= b'~' {
            table[byte as usize] = match byte {
                b'\\' => BACKSLASH,
                b'[' => BRACKET,
                b'{' | b'(' | b',' | b';' | b'|' | b'"' | b'\'' | b'`' | b'^' | b'$' | b'+' => PUNCTUATION,
                _ => 0,
            };
            byte += 1;
        }
        table
    };
    let pattern = line.strip_prefix('!').unwrap_or(line);
    let has_prefix =
        matches!(pattern.as_bytes(), [b'.', b'/', ..]) || absolute::is_absolute(pattern, location);
    line.bytes().fold(if has_prefix { PREFIX } else { 0 }, |marks, byte| marks | BY_BYTE[usize::from(byte)])
}

/// What a stage has besides the pattern.
pub struct Context<'a> {
    pub location: &'a Location,
    pub budget: &'a mut Budget,
    pub negated: bool,
}

pub type Stage = fn(&str, &mut Context) -> Result<Option<Correction>, TooMany>;

/// Any slip that can be inside another.
const WRAPPED: Marks = BLANK | PUNCTUATION;

/// Each stage with the marks of which a line must have one for the stage to find anything. What wraps a
/// pattern comes first, then what stands for several patterns, then what is wrong inside one.
pub const STAGES: [(Marks, Stage); 14] = [
    (BLANK, |pattern, _| {
        Ok(blanks::split_comment(pattern, Slip::Comment)
            .map(|(before, _)| Correction::to(Slip::Comment, before)))
    }),
    (BLANK, |pattern, context| Ok(blanks::without_tight_comment(pattern, context.negated))),
    (BLANK, |pattern, _| Ok(blanks::without_invisibles(pattern))),
    (BLANK, |pattern, _| Ok(lists::without_bullet(pattern))),
    (PUNCTUATION, |pattern, _| Ok(lists::split_at_commas(pattern))),
    (BLANK, |pattern, _| Ok(lists::split_at_spaces(pattern))),
    (WRAPPED, |pattern, _| Ok(lists::without_quotes(pattern))),
    (PUNCTUATION | BACKSLASH, |pattern, _| Ok(foreign::as_regex(pattern))),
    (PUNCTUATION, |pattern, _| Ok(foreign::as_braces(pattern))),
    (PUNCTUATION, |pattern, context| {
        let meant = braces::expand(pattern, context.budget)?;
        Ok((meant.len() > 1).then_some(Correction { slip: Slip::Braces, meant }))
    }),
    (WRAPPED | PREFIX, |pattern, context| Ok(absolute::from_directory(pattern, context.location))),
    (BACKSLASH, |pattern, _| Ok(separators::without_backslashes(pattern))),
    (WRAPPED | PREFIX | BACKSLASH, |pattern, _| Ok(separators::without_dot_slash(pattern))),
    (BRACKET, |pattern, _| Ok(brackets::routes_as_literals(pattern))),
];
