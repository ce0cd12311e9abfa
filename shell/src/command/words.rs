//! Expands a word as bash does: braces, then `~`, parameters and substitutions, then splitting, then globs.

use std::rc::Rc;

use brush_parser::word::{
    BraceExpressionMember, BraceExpressionOrText, TildeExpr, WordPiece, WordPieceWithSource,
};

use super::globs;
use super::interpreter::{Interpreter, Outcome};
use super::limits::MAX_STEPS;
use super::state::{Field, State, is_known, unknown};
use super::syntax::{self, Context};

/// A field before globbing.
#[derive(Default)]
struct Part {
    text: String,
    /// The same, with a backslash before each wildcard that was quoted.
    pattern: String,
    has_wildcard: bool,
}

/// The fields that a word has given so far.
#[derive(Default)]
struct Parts {
    done: Vec<Part>,
    current: Option<Part>,
    /// The characters at which unquoted values are split.
    separators: String,
}

impl Parts {
    fn push(&mut self, text: &str, is_quoted: bool) {
        let part = self.current.get_or_insert_default();
        part.text.push_str(text);
        part.has_wildcard |= !is_quoted && globs::has_wildcard(text);
        for c in text.chars() {
            if c == '\\' || is_quoted && matches!(c, '*' | '?' | '[' | '(') {
                part.pattern.push('\\');
            }
            part.pattern.push(c);
        }
    }

    fn end_field(&mut self) {
        self.done.extend(self.current.take());
    }

    /// Adds the result of an expansion, each of whose values starts a new field.
    fn push_values(&mut self, values: &[String], is_quoted: bool) {
        let separators = if is_quoted { String::new() } else { self.separators.clone() };
        for (at, piece) in values.iter().flat_map(|value| value.split(|c| separators.contains(c))).enumerate()
        {
            if at > 0 {
                self.end_field();
            }
            if is_quoted || !piece.is_empty() {
                self.push(piece, is_quoted);
            }
        }
    }
}

/// Most words are like this, and need no parsing.
fn is_literal(word: &str) -> bool {
    !word.contains(['$', '`', '\\', '\'', '"', '~', '{', '*', '?', '[', '('])
}

impl Interpreter<'_> {
    pub fn expand(&mut self, word: &str, state: &State) -> Outcome<Vec<Field>> {
        self.spend_on_bytes(word.len())?;
        let written: Rc<str> = word.into();
        let field = |text, is_swept_up| Field { text, written: written.clone(), is_swept_up };
        if is_literal(word) {
            return Ok(vec![field(word.to_owned(), false)]);
        }
        let alternatives = match syntax::parse_braces(word)? {
            Some(pieces) => self.expand_braces(&pieces)?,
            None => vec![word.to_owned()],
        };
        let mut fields = Vec::new();
        let sweeps = self.sweeps;
        for alternative in alternatives {
            let separators = state.variable("IFS").unwrap_or(" \t\n");
            for part in self.expand_to_parts(&alternative, Context::Word, separators, state)? {
                let is_glob = part.has_wildcard && is_known(&part.text);
                let matches = if is_glob { self.expand_glob(&part.pattern, state)? } else { Vec::new() };
                if matches.is_empty() {
                    fields.push(field(part.text, self.sweeps > sweeps));
                } else {
                    let takes_all =
                        matches!(crate::paths::file_name(&part.pattern), "*" | "**" | ".*" | "*.*");
                    fields.extend(matches.into_iter().map(|path| field(path, takes_all)));
                }
            }
        }
        Ok(fields)
    }

    /// Expands without braces, splitting or globs, as in an assignment.
    pub fn expand_to_text(&mut self, word: &str, context: Context, state: &State) -> Outcome<String> {
        let parts = self.expand_to_parts(word, context, "", state)?;
        Ok(parts.into_iter().map(|part| part.text).collect::<Vec<_>>().join(" "))
    }

    /// The pattern that a word stands for, if that is known.
    pub fn expand_to_pattern(&mut self, word: &str, state: &State) -> Outcome<Option<glob::Pattern>> {
        let parts = self.expand_to_parts(word, Context::Word, "", state)?;
        let pattern: String = parts.into_iter().map(|part| part.pattern).collect();
        Ok(is_known(&pattern).then(|| globs::compile(&pattern)).flatten())
    }

    pub fn matches_pattern(&mut self, text: &str, pattern: &str, state: &State) -> Outcome<Option<bool>> {
        self.spend_on_bytes(text.len().saturating_mul(pattern.len()))?;
        let pattern = self.expand_to_pattern(pattern, state)?;
        Ok(pattern.filter(|_| is_known(text)).map(|pattern| pattern.matches(text)))
    }

    fn expand_to_parts(
        &mut self,
        word: &str,
        context: Context,
        separators: &str,
        state: &State,
    ) -> Outcome<Vec<Part>> {
        let mut parts = Parts { separators: separators.to_owned(), ..Parts::default() };
        let is_quoted = context == Context::HereDocument;
        if is_literal(word) || is_quoted && !word.contains(['$', '`']) {
            parts.push_values(&[word.to_owned()], is_quoted);
        } else {
            let (pieces, work) = syntax::parse_word(word, context)?;
            self.spend_on_bytes(work)?;
            match pieces {
                Some(pieces) => self.nested(|this| this.add_pieces(&pieces, is_quoted, &mut parts, state))?,
                None => parts.push(&unknown(), true),
            }
        }
        parts.end_field();
        self.spend(parts.done.len())?;
        Ok(parts.done)
    }

    fn add_pieces(
        &mut self,
        pieces: &[WordPieceWithSource],
        is_quoted: bool,
        parts: &mut Parts,
        state: &State,
    ) -> Outcome {
        for WordPieceWithSource { piece, .. } in pieces {
            match piece {
                WordPiece::Text(text) => parts.push(text, is_quoted),
                WordPiece::SingleQuotedText(text) => parts.push(text, true),
                WordPiece::AnsiCQuotedText(text) => parts.push(&unescape(text), true),
                WordPiece::EscapeSequence(text) => parts.push(text[1..].trim_start_matches('\n'), true),
                WordPiece::DoubleQuotedSequence(inner) | WordPiece::GettextDoubleQuotedSequence(inner) => {
                    if inner.is_empty() {
                        parts.push("", true);
                    }
                    self.add_pieces(inner, true, parts, state)?;
                }
                WordPiece::TildeExpansion(tilde) => {
                    let name = match tilde {
                        TildeExpr::Home => "HOME",
                        TildeExpr::WorkingDir => "PWD",
                        TildeExpr::OldWorkingDir => "OLDPWD",
                        _ => "",
                    };
                    parts.push(&self.variable(name, state).unwrap_or_else(unknown), true);
                }
                WordPiece::ParameterExpansion(expression) => {
                    let values = self.expand_parameter(expression, state)?;
                    self.spend_on_bytes(values.iter().map(|value| value.len() + 8).sum())?;
                    parts.push_values(&values, is_quoted);
                }
                WordPiece::CommandSubstitution(script) | WordPiece::BackquotedCommandSubstitution(script) => {
                    let output = self.capture(state, |this, state| this.run_text(script, state))?;
                    parts.push_values(&[output.trim_end_matches('\n').to_owned()], is_quoted);
                }
                WordPiece::ArithmeticExpression(expression) => {
                    self.expand_to_text(&expression.value, Context::HereDocument, state)?;
                    parts.push(&unknown(), true);
                }
            }
        }
        Ok(())
    }

    fn expand_braces(&mut self, pieces: &[BraceExpressionOrText]) -> Outcome<Vec<String>> {
        let mut words = vec![String::new()];
        for piece in pieces {
            let mut endings = Vec::new();
            match piece {
                BraceExpressionOrText::Text(text) => endings.push(text.clone()),
                BraceExpressionOrText::Expr(members) => {
                    for member in members {
                        endings.extend(self.brace_member(member)?);
                    }
                }
            }
            let longest = |texts: &[String]| texts.iter().map(String::len).max().unwrap_or(0);
            let size = longest(&words) + longest(&endings) + 32;
            self.spend_on_bytes(words.len().saturating_mul(endings.len()).saturating_mul(size))?;
            words =
                words.iter().flat_map(|word| endings.iter().map(move |end| format!("{word}{end}"))).collect();
        }
        Ok(words)
    }

    fn brace_member(&mut self, member: &BraceExpressionMember) -> Outcome<Vec<String>> {
        let sequence = |start: i64, end: i64, step: i64| {
            let step = step.abs().max(1) * if end < start { -1 } else { 1 };
            (0..=(end - start) / step).take(MAX_STEPS + 1).map(move |count| start + count * step)
        };
        let words: Vec<String> = match *member {
            BraceExpressionMember::Child(ref pieces) => self.nested(|this| this.expand_braces(pieces))?,
            BraceExpressionMember::NumberSequence { start, end, increment } => {
                sequence(start, end, increment).map(|number| number.to_string()).collect()
            }
            BraceExpressionMember::CharSequence { start, end, increment } => {
                sequence(start as i64, end as i64, increment)
                    .map(|code| (code as u8 as char).to_string())
                    .collect()
            }
        };
        self.spend(words.len())?;
        Ok(words)
    }
}

/// Reads the backslash escapes of `$'…'`, `printf` and `echo -e`.
pub fn unescape(text: &str) -> String {
    String::from_utf8_lossy(&crate::escapes::unescape(text.as_bytes())).into_owned()
}
