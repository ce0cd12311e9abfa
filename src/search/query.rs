//! A search's query → a regex that cannot match across lines.
//!
//! As in Go and JavaScript, `\w`, `\d`, `\s` and `\b` know only ASCII. Unicode's tables for them would be a
//! seventh of the wasm, and its `\b` puts the regex engine on its slowest path.

use regex_syntax::ast::parse::ParserBuilder;
use regex_syntax::ast::{
    AssertionKind, Ast, ClassAscii, ClassAsciiKind, ClassBracketed, ClassPerl, ClassPerlKind, ClassSet,
    ClassSetItem, ErrorKind, Flag, Flags, RepetitionKind, RepetitionRange,
};
use regex_syntax::hir::translate::Translator;
use regex_syntax::hir::{
    Class, ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look, Repetition,
};

use crate::text::unicode::add_other_cases;

/// Keeps the recursion of this module and of the compiler well within wasm's stack.
const MAX_NESTING: u32 = 60;
const MAX_QUERY_BYTES: usize = 64 << 10;

/// Stands in the text for a byte that is not UTF-8, which is shown as U+FFFD and matches as that does.
pub const NOT_TEXT: u8 = 0xff;

pub const TOO_LARGE: &str = "The query is too large. Shorten it, or lower its counted repetitions.";
const LINE_BREAK: &str = "The search goes line by line, so the query cannot hold a line break.";
const UNSUPPORTED: &str = "Lookaround, backreferences and \\p{…} are not supported.";
const ESCAPE: &str =
    "To find one of ( ) [ ] { } * + ? | . - as it is, put \\ before it, or leave out is_regex.";

pub fn parse(query: &str, is_regex: bool) -> Result<Hir, String> {
    if query.len() > MAX_QUERY_BYTES {
        return Err(TOO_LARGE.to_owned());
    }
    if !is_regex {
        return if query.contains('\n') {
            Err(LINE_BREAK.to_owned())
        } else {
            Ok(Hir::literal(query.as_bytes()))
        };
    }
    let ast = ParserBuilder::new().nest_limit(MAX_NESTING).build().parse(query).map_err(|error| {
        let is_unsupported =
            matches!(error.kind(), ErrorKind::UnsupportedLookAround | ErrorKind::UnsupportedBackreference);
        format!("{error}\n{}", if is_unsupported { UNSUPPORTED } else { ESCAPE })
    })?;
    Reader { query, ignores_case: false }.read(&ast).map_err(str::to_owned)
}

struct Reader<'a> {
    query: &'a str,
    ignores_case: bool,
}

impl Reader<'_> {
    fn read(&mut self, ast: &Ast) -> Result<Hir, &'static str> {
        let mut all = |parts: &[Ast]| parts.iter().map(|part| self.read(part)).collect::<Result<Vec<_>, _>>();
        Ok(match ast {
            Ast::Concat(concat) => Hir::concat(all(&concat.asts)?),
            Ast::Alternation(alternation) => Hir::alternation(all(&alternation.asts)?),
            Ast::Empty(_) => Hir::empty(),
            Ast::Flags(set) => {
                self.set(&set.flags);
                Hir::empty()
            }
            Ast::Group(group) => {
                let mut inner = Reader { ..*self };
                group.flags().into_iter().for_each(|flags| inner.set(flags));
                inner.read(&group.ast)?
            }
            Ast::Repetition(repetition) => {
                let (min, max) = bounds(&repetition.op.kind);
                Hir::repetition(Repetition {
                    min,
                    max,
                    greedy: true,
                    sub: Box::new(self.read(&repetition.ast)?),
                })
            }
            Ast::Assertion(assertion) => asserted(&assertion.kind),
            Ast::Literal(literal) if literal.c == '\n' => return Err(LINE_BREAK),
            Ast::Literal(literal) => self.one_of(only(literal.c), false),
            Ast::Dot(_) => self.one_of(ClassUnicode::empty(), true),
            Ast::ClassPerl(class) => self.one_of(self.members(ClassSet::Item(in_ascii(class)))?, false),
            Ast::ClassBracketed(class) => self.one_of(self.members(class.kind.clone())?, class.negated),
            Ast::ClassUnicode(_) => return Err(UNSUPPORTED),
        })
    }

    /// No other flag changes which lines match.
    fn set(&mut self, flags: &Flags) {
        self.ignores_case = flags.flag_state(Flag::CaseInsensitive).unwrap_or(self.ignores_case);
    }

    fn members(&self, mut set: ClassSet) -> Result<ClassUnicode, &'static str> {
        keep_to_ascii(&mut set);
        let class = Ast::class_bracketed(ClassBracketed { span: *set.span(), negated: false, kind: set });
        Ok(match Translator::new().translate(self.query, &class).map_err(|_| UNSUPPORTED)?.into_kind() {
            HirKind::Class(Class::Unicode(class)) => class,
            HirKind::Literal(bytes) => {
                String::from_utf8_lossy(&bytes.0).chars().next().map_or_else(ClassUnicode::empty, only)
            }
            _ => ClassUnicode::empty(),
        })
    }

    fn one_of(&self, mut class: ClassUnicode, negated: bool) -> Hir {
        if self.ignores_case {
            let was_ascii = class.is_ascii();
            add_other_cases(&mut class);
            // Without the Kelvin sign and the long s, an ASCII word stays one needle.
            if was_ascii {
                class.intersect(&ClassUnicode::new([ClassUnicodeRange::new('\0', '\x7f')]));
            }
        }
        if negated {
            class.negate();
        }
        ['\n', '\r'].into_iter().for_each(|line_end| class.difference(&only(line_end)));
        let takes_damage =
            class.iter().any(|range| (range.start()..=range.end()).contains(&char::REPLACEMENT_CHARACTER));
        let damage =
            takes_damage.then(|| Class::Bytes(ClassBytes::new([ClassBytesRange::new(NOT_TEXT, NOT_TEXT)])));
        Hir::alternation([Class::Unicode(class)].into_iter().chain(damage).map(Hir::class).collect())
    }
}

fn only(character: char) -> ClassUnicode {
    ClassUnicode::new([ClassUnicodeRange::new(character, character)])
}

fn in_ascii(class: &ClassPerl) -> ClassSetItem {
    let kind = match class.kind {
        ClassPerlKind::Digit => ClassAsciiKind::Digit,
        ClassPerlKind::Space => ClassAsciiKind::Space,
        ClassPerlKind::Word => ClassAsciiKind::Word,
    };
    ClassSetItem::Ascii(ClassAscii { span: class.span, kind, negated: class.negated })
}

fn keep_to_ascii(set: &mut ClassSet) {
    fn in_item(item: &mut ClassSetItem) {
        match item {
            ClassSetItem::Perl(class) => *item = in_ascii(class),
            ClassSetItem::Bracketed(class) => keep_to_ascii(&mut class.kind),
            ClassSetItem::Union(union) => union.items.iter_mut().for_each(in_item),
            _ => {}
        }
    }
    match set {
        ClassSet::Item(item) => in_item(item),
        ClassSet::BinaryOp(both) => [&mut *both.lhs, &mut *both.rhs].into_iter().for_each(keep_to_ascii),
    }
}

fn bounds(kind: &RepetitionKind) -> (u32, Option<u32>) {
    match *kind {
        RepetitionKind::ZeroOrOne => (0, Some(1)),
        RepetitionKind::ZeroOrMore => (0, None),
        RepetitionKind::OneOrMore => (1, None),
        RepetitionKind::Range(RepetitionRange::Exactly(count)) => (count, Some(count)),
        RepetitionKind::Range(RepetitionRange::AtLeast(min)) => (min, None),
        RepetitionKind::Range(RepetitionRange::Bounded(min, max)) => (min, Some(max)),
    }
}

fn asserted(kind: &AssertionKind) -> Hir {
    Hir::look(match kind {
        AssertionKind::StartLine | AssertionKind::StartText => Look::StartCRLF,
        AssertionKind::EndLine | AssertionKind::EndText => Look::EndCRLF,
        AssertionKind::WordBoundary => Look::WordAscii,
        AssertionKind::NotWordBoundary => Look::WordAsciiNegate,
        AssertionKind::WordBoundaryStart => Look::WordStartAscii,
        AssertionKind::WordBoundaryEnd => Look::WordEndAscii,
        AssertionKind::WordBoundaryStartHalf => Look::WordStartHalfAscii,
        AssertionKind::WordBoundaryEndHalf => Look::WordEndHalfAscii,
        // As in Go, JavaScript and Python, `List\<T\>` has plain brackets.
        AssertionKind::WordBoundaryStartAngle => return Hir::literal(*b"<"),
        AssertionKind::WordBoundaryEndAngle => return Hir::literal(*b">"),
    })
}
