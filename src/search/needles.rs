//! Finds the lines worth giving to the regex, by the words of which each match must hold one.
//!
//! The regex engine has a fast search for several words on native processors only.

use memchr::memmem::Finder;
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::text::bytes::copy_lowered;

/// Each needle is one pass over the text.
const MAX_NEEDLES: usize = 16;
/// A shorter one is in too many lines to help.
const MIN_LENGTH: usize = 3;

pub struct Needles {
    /// Each in lower case, with where it next is in the text, once that has been looked for.
    needles: Vec<(Finder<'static>, Option<usize>)>,
    lowered: Vec<u8>,
}

impl Needles {
    pub fn of(hir: &Hir) -> Option<Self> {
        let needles = required(hir)?.iter().map(|word| (Finder::new(word).into_owned(), None)).collect();
        Some(Self { needles, lowered: Vec::new() })
    }

    pub fn load(&mut self, text: &[u8]) {
        copy_lowered(text, &mut self.lowered);
        self.needles.iter_mut().for_each(|(_, next)| *next = None);
    }

    /// The first place at or after `from` where a needle is. `from` may not go back until the next load.
    pub fn find(&mut self, from: usize) -> Option<usize> {
        let text = &self.lowered;
        let places = self.needles.iter_mut().map(|(finder, next)| {
            let search = || finder.find(&text[from..]).map_or(text.len(), |at| from + at);
            *next.insert(next.filter(|&next| next >= from).unwrap_or_else(search))
        });
        places.min().filter(|&place| place < text.len())
    }
}

fn required(hir: &Hir) -> Option<Vec<Vec<u8>>> {
    let words = match hir.kind() {
        HirKind::Repetition(repetition) if repetition.min > 0 => required(&repetition.sub)?,
        HirKind::Alternation(parts) => parts.iter().map(required).collect::<Option<Vec<_>>>()?.concat(),
        HirKind::Concat(parts) => {
            let runs = parts.split(|part| spelled(part).is_none());
            let words = runs.map(|run| vec![run.iter().filter_map(spelled).flatten().collect()]);
            words.chain(parts.iter().filter_map(required)).max_by_key(|words| worth(words))?
        }
        _ => vec![spelled(hir)?],
    };
    Some(words).filter(|words| worth(words) > 0)
}

/// Higher for fewer and longer words; 0 if they do not help.
fn worth(words: &[Vec<u8>]) -> usize {
    let shortest = words.iter().map(Vec::len).min().unwrap_or(0);
    if shortest < MIN_LENGTH || words.len() > MAX_NEEDLES {
        0
    } else {
        shortest.min(8) * MAX_NEEDLES - words.len()
    }
}

/// The one text in lower case that a part matches, if there is only one.
fn spelled(hir: &Hir) -> Option<Vec<u8>> {
    match hir.kind() {
        HirKind::Literal(literal) => Some(literal.0.to_ascii_lowercase()),
        HirKind::Class(Class::Unicode(class)) => {
            let mut lowered =
                class.iter().flat_map(|range| range.start()..=range.end()).map(|it| it.to_ascii_lowercase());
            let first = lowered.next()?;
            lowered.all(|other| other == first).then(|| first.to_string().into_bytes())
        }
        _ => None,
    }
}
