//! A search's query → a regex that cannot match across lines.

use regex_automata::meta::Regex;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look, Repetition};

/// Bounds the work for each byte searched, as well as the memory.
const MAX_PROGRAM_BYTES: usize = 2 << 20;
/// Keeps the recursion of this module and of the compiler well within wasm's stack.
const MAX_NESTING: u32 = 60;

pub fn compile(query: &str, is_regex: bool) -> Result<Regex, String> {
    let hir = if is_regex {
        let mut parser = ParserBuilder::new().multi_line(true).crlf(true).nest_limit(MAX_NESTING).build();
        parser
            .parse(query)
            .map_err(|error| format!("{error}\nLookaround, backreferences and \\p{{…}} are not supported."))?
    } else {
        Hir::literal(query.as_bytes())
    };
    let config = Regex::config().utf8_empty(false).nfa_size_limit(Some(MAX_PROGRAM_BYTES));
    let built = Regex::builder().configure(config).build_from_hir(&within_a_line(hir)?);
    built.map_err(|_| "The query is too large. Shorten it, or lower its counted repetitions.".to_owned())
}

fn within_a_line(hir: Hir) -> Result<Hir, String> {
    let all = |parts: Vec<Hir>| parts.into_iter().map(within_a_line).collect::<Result<Vec<_>, _>>();
    Ok(match hir.into_kind() {
        HirKind::Literal(literal) if literal.0.contains(&b'\n') => {
            return Err("The search goes line by line, so the query cannot hold a line break.".to_owned());
        }
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Class(class) => {
            let mut class = match class {
                Class::Unicode(class) => class,
                Class::Bytes(class) => class.to_unicode_class().unwrap_or_else(ClassUnicode::empty),
            };
            class.difference(&ClassUnicode::new(['\n', '\r'].map(|end| ClassUnicodeRange::new(end, end))));
            Hir::class(Class::Unicode(class))
        }
        HirKind::Look(Look::Start | Look::StartLF) => Hir::look(Look::StartCRLF),
        HirKind::Look(Look::End | Look::EndLF) => Hir::look(Look::EndCRLF),
        HirKind::Look(look) => Hir::look(look),
        HirKind::Empty => Hir::empty(),
        HirKind::Repetition(repetition) => {
            Hir::repetition(Repetition { sub: Box::new(within_a_line(*repetition.sub)?), ..repetition })
        }
        HirKind::Capture(capture) => within_a_line(*capture.sub)?,
        HirKind::Concat(parts) => Hir::concat(all(parts)?),
        HirKind::Alternation(parts) => Hir::alternation(all(parts)?),
    })
}
