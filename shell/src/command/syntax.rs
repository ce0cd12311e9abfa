//! Calls the bash parser, on text that it can parse in good time.
//!
//! Its grammars backtrack, so each level of nesting multiplies their work. That is estimated first.

use std::borrow::Cow;

use brush_parser::word::{self, BraceExpressionOrText, WordPieceWithSource};
use brush_parser::{ParserOptions, Token, ast};

use super::limits::{Limit, MAX_DEPTH};
use crate::paths::MAX_PATH_BYTES;

/// In characters that the word grammar looks at.
const MAX_WORD_WORK: usize = 4 << 20;
/// In tokens that the grammar of commands looks at.
const MAX_TOKEN_WORK: usize = 1 << 20;

/// `None` if it is not bash.
pub fn parse_script(script: &str) -> Result<Option<ast::Program>, Limit> {
    let options = ParserOptions::default();
    let Ok(tokens) = brush_parser::uncached_tokenize_str(script, &options.tokenizer_options()) else {
        return Ok(None);
    };
    check_nesting(&tokens)?;
    let is_long_descriptor = |[number, next]: &[Token; 2]| {
        next.to_str().starts_with(['<', '>'])
            && number.to_str().len() > 9
            && number.to_str().bytes().all(|byte| byte.is_ascii_digit())
            && number.location().end.index == next.location().start.index
    };
    if tokens.array_windows().any(is_long_descriptor) {
        return Ok(None);
    }
    Ok(brush_parser::parse_tokens(&tokens, &options).ok())
}

fn check_nesting(tokens: &[Token]) -> Result<(), Limit> {
    // For each construct that has begun, what ends it and how often its tokens may be parsed.
    let mut open: Vec<(&str, usize)> = Vec::new();
    let mut work = 0_usize;
    let mut starts_command = true;
    for token in tokens {
        let text = token.to_str();
        let (closer, repeats) = open.last().copied().unwrap_or(("", 1));
        match text {
            "(" => open.push((")", repeats * 2)),
            ")" if closer == ")" => drop(open.pop()),
            // The grammar tries each word that may be an assignment to an element.
            _ if text.contains('[') && !text.contains(['\n', ' ']) => work += word_work(text)? / 8,
            _ if !starts_command => {}
            "case" => open.push(("esac", repeats * 2)),
            "{" => open.push(("}", repeats)),
            "if" => open.push(("fi", repeats)),
            "while" | "until" | "for" => open.push(("done", repeats)),
            _ if text == closer => drop(open.pop()),
            _ => {}
        }
        work += repeats;
        if open.len() > MAX_DEPTH || work > MAX_TOKEN_WORK {
            return Err(Limit::Nesting);
        }
        starts_command = matches!(token, Token::Operator(..))
            || matches!(
                text,
                "{" | "if"
                    | "then"
                    | "else"
                    | "elif"
                    | "do"
                    | "while"
                    | "until"
                    | "!"
                    | "}"
                    | "fi"
                    | "done"
                    | "esac"
            );
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Word,
    HereDocument,
}

/// The pieces of a word, if it is bash, and the work that it took.
pub fn parse_word(text: &str, context: Context) -> Result<(Option<Vec<WordPieceWithSource>>, usize), Limit> {
    let options = ParserOptions::default();
    Ok(match context {
        Context::Word
            if text.contains('~')
                && text
                    .split('~')
                    .skip(1)
                    .any(|after| has_long_number(&after[..after.floor_char_boundary(11)], 9)) =>
        {
            (None, 0)
        }
        Context::Word => {
            let text = without_here_document(text);
            let work = word_work(&text)?;
            (word::parse(&text, &options).ok(), work)
        }
        Context::HereDocument => {
            let work = nested_work(text, vec![(b'\n', 1)])?;
            (word::parse_heredoc(text, &options).ok(), work)
        }
    })
}

pub fn parse_braces(text: &str) -> Result<Option<Vec<BraceExpressionOrText>>, Limit> {
    let may_have_braces = text.contains('{') && (text.contains(',') || text.contains(".."));

    if !may_have_braces || text.contains("<<") || text.contains("..") && has_long_number(text, 18) {
        return Ok(None);
    }
    word_work(text)?;
    Ok(word::parse_brace_expansions(text, &ParserOptions::default()).ok().flatten())
}

/// The parser panics on a number that does not fit its type.
fn has_long_number(text: &str, max_digits: usize) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > max_digits)
}

fn word_work(text: &str) -> Result<usize, Limit> {
    nested_work(text, Vec::new())
}

/// `open` holds, for each construct that has begun, what ends it and how often its text may be parsed.
/// A newline stands for a here-document, which never ends.
fn nested_work(text: &str, mut open: Vec<(u8, usize)>) -> Result<usize, Limit> {
    let bytes = text.as_bytes();
    let (mut at, mut work) = (0, 0_usize);
    while at < bytes.len() {
        let (closer, repeats) = open.last().copied().unwrap_or((0, 1));
        let is_quoted = matches!(closer, b'"' | b'\n');
        let (length, opened) = match bytes[at..] {
            [b'\\', ..] => (2, None),
            [b'$', b'{', ..] => (2, Some((b'}', 6))),
            [b'$', b'(', b'(', ..] => (2, Some((b')', 4))),
            [b'$', b'(', ..] => (2, Some((b')', 3))),
            [b'$', b'[', ..] => (2, Some((b']', 4))),
            [byte, ..] if byte == closer && byte != b'\n' => {
                open.pop();
                (1, None)
            }
            _ if is_quoted => (1, None),
            [b'\'', ..] => (memchr::memchr(b'\'', &bytes[at + 1..]).map_or(1, |length| length + 2), None),
            [b'"', ..] => (1, Some((b'"', 1))),
            [b'(', ..] => (1, Some((b')', 3))),
            [b'{', ..] => (1, Some((b'}', 3))),
            [b'[', ..] => (1, Some((b']', 2))),
            _ => (1, None),
        };
        open.extend(opened.map(|(closer, factor)| (closer, repeats.saturating_mul(factor))));
        work = work.saturating_add(repeats.saturating_mul(length));
        if work > MAX_WORD_WORK {
            return Err(Limit::Nesting);
        }
        at += length;
    }
    Ok(work)
}

/// Blanks the text in `"$(cat <<'END' … END)"`, which is prose that the word grammar would take for shell.
fn without_here_document(word: &str) -> Cow<'_, str> {
    let blanked = || {
        let (head, body) = word.split_once('\n')?;
        let (_, rest) = head
            .split_once("$(")?
            .1
            .split_once("<<")
            .filter(|(command, _)| !command.trim_end().ends_with("sh"))?;
        let delimiter = rest.trim_start_matches('-').split_whitespace().next()?;
        let name = delimiter.trim_matches(['\'', '"', '\\']);
        let end = body.find(&format!("\n{name}\n"))?;
        let is_prose = body[..end].contains(['\'', '"', '`', '(', ')', '{', '[', '$']);
        let runs_commands = name == delimiter && (body[..end].contains("$(") || body[..end].contains('`'));
        (is_prose && !runs_commands).then(|| format!("{head}\n{}{}", super::state::UNKNOWN, &body[end..]))
    };
    blanked().map_or(Cow::Borrowed(word), Cow::Owned)
}

/// The words of a command in some other language, with and without what is in quotes taken as one.
pub fn loose_words(command: &str) -> impl Iterator<Item = &str> {
    let is_quote = |c| matches!(c, '"' | '\'' | '`');
    let bare = command.split(move |c: char| c.is_whitespace() || is_quote(c) || ";|&<>(){}[],=".contains(c));
    let quoted = command.split(is_quote).skip(1).step_by(2);
    bare.chain(quoted).filter(|word| !word.is_empty() && word.len() <= MAX_PATH_BYTES)
}
