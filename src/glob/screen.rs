//! The literals that a name must hold for a glob to match it.

use super::name::Name;
use crate::rules::class::Class;
use crate::rules::pattern::{Token, tokens};
use crate::text::unicode::push_skeleton;

/// How far small classes are multiplied out, so that `*.[ch]` needs `.c` or `.h`.
const MAX_KEYS: usize = 16;
const MAX_NEEDS: usize = 4;
/// No folding or decomposing makes a name more times longer than this.
const MAX_GROWTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Whole,
    Start,
    End,
    Anywhere,
}

impl Anchor {
    fn of(at_start: bool, at_end: bool) -> Self {
        match (at_start, at_end) {
            (true, true) => Self::Whole,
            (true, false) => Self::Start,
            (false, true) => Self::End,
            (false, false) => Self::Anywhere,
        }
    }

    /// The bytes of `text` that a key of this length lies against, if there is only one place for it.
    #[inline]
    pub fn window(self, text: &[u8], length: usize) -> Option<&[u8]> {
        match self {
            Self::Whole => (text.len() == length).then_some(text),
            Self::Start => text.get(..length),
            Self::End => text.get(text.len().checked_sub(length)?..),
            Self::Anywhere => None,
        }
    }
}

/// A name's skeleton must hold one of the keys, which are all of one length and never empty.
pub struct Need {
    pub anchor: Anchor,
    pub keys: Vec<Vec<u8>>,
}

impl Need {
    /// Higher for a need that fewer names meet and that is quicker to look up.
    fn strength(&self) -> usize {
        let length = self.keys[0].len().min(6);
        2 * length + if self.anchor == Anchor::Anywhere { 0 } else { 3 * length.min(3) - 2 }
    }

    fn is_met_by(&self, skeleton: &[u8]) -> bool {
        self.keys.iter().any(|key| match self.anchor {
            Anchor::Anywhere => memchr::memmem::find(skeleton, key).is_some(),
            anchor => anchor.window(skeleton, key.len()) == Some(key),
        })
    }
}

pub struct Screen {
    /// The strongest first.
    pub needs: Vec<Need>,
    /// Of an ASCII name.
    min_length: usize,
    /// The glob asks nothing more of an ASCII name than its needs, case apart: `*.[ch]`, `*-old.*`, `a*b`.
    is_whole_story: bool,
    /// The glob takes each of its keys as it is spelled.
    takes_lower_case: bool,
}

impl Screen {
    pub fn new(glob: &str) -> Self {
        let mut screen =
            Self { needs: Vec::new(), min_length: 0, is_whole_story: true, takes_lower_case: true };
        let mut run = Run { keys: vec![Vec::new()], at_start: true };
        for token in tokens(glob) {
            let members = match token {
                Token::Literal(text) => {
                    screen.min_length += text.bytes().filter(u8::is_ascii).count();
                    screen.takes_lower_case &= !text.bytes().any(|byte| byte.is_ascii_uppercase());
                    run.keys.iter_mut().for_each(|key| push_skeleton(text, key));
                    continue;
                }
                Token::Class(text) => Class::parse(text.as_bytes()).and_then(|(class, _)| {
                    let members = class.few_members(MAX_KEYS)?;
                    screen.takes_lower_case &= members.iter().all(|&member| class.lists(member));
                    Some(members)
                }),
                Token::Star | Token::Any => None,
            };
            screen.min_length += usize::from(token != Token::Star);
            if members.as_ref().is_none_or(|members| members.len() * run.keys.len() > MAX_KEYS) {
                screen.is_whole_story &= token == Token::Star;
                screen.close(&mut run, false);
            }
            run.extend(&members.unwrap_or_default());
        }
        screen.close(&mut run, true);
        // With a need in the middle, the order of several would matter.
        screen.is_whole_story &=
            screen.needs.len() == 1 || screen.needs.iter().all(|need| need.anchor != Anchor::Anywhere);
        screen
    }

    fn close(&mut self, run: &mut Run, at_end: bool) {
        let Run { keys, at_start } = std::mem::replace(run, Run { keys: vec![Vec::new()], at_start: false });
        if !keys[0].is_empty() {
            let need = Need { anchor: Anchor::of(at_start, at_end), keys };
            let place = self.needs.partition_point(|other| other.strength() >= need.strength());
            self.needs.insert(place, need);
            self.needs.truncate(MAX_NEEDS);
        }
    }

    /// Whether an ASCII glob is sure to match an ASCII name that its screen admits.
    pub fn settles(&self, name: &Name, folds: bool) -> bool {
        self.is_whole_story && (folds || self.takes_lower_case && name.text.as_bytes() == name.skeleton)
    }

    pub fn admits(&self, name: &Name) -> bool {
        let growth = if name.is_ascii { 1 } else { MAX_GROWTH };
        name.text.len().saturating_mul(growth) >= self.min_length
            && self.needs.iter().all(|need| need.is_met_by(name.skeleton))
    }
}

/// Literals and small classes that follow one another.
struct Run {
    keys: Vec<Vec<u8>>,
    at_start: bool,
}

impl Run {
    fn extend(&mut self, members: &[u8]) {
        match members {
            [] => {}
            &[only] => self.keys.iter_mut().for_each(|key| key.push(only)),
            _ => {
                let longer = |key: &Vec<u8>| {
                    members.iter().map(|&member| [key, &[member][..]].concat()).collect::<Vec<_>>()
                };
                self.keys = self.keys.iter().flat_map(longer).collect();
            }
        }
    }
}
