//! What the author of a line plainly meant, where git reads something else.

use super::braces::{self, TooMany};
use super::pattern::{bare_positions, ends_in_escape, escape, without_trailing_spaces};

/// A way of writing that git does not take as it was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    LineEnd,
    Whitespace,
    Comment,
    TightComment,
    Braces,
    Backslash,
    DotSlash,
    Brackets,
}

#[derive(Default)]
pub struct Intent {
    /// Further readings of the line, each with whether it re-includes.
    pub readings: Vec<(bool, String)>,
    pub slips: Vec<Slip>,
    /// The line re-includes, and has a slip that is too doubtful to reveal anything.
    pub withheld: bool,
    /// The lines that say the same to git.
    pub fix: Vec<String>,
}

/// A quick test that lets most lines skip [`read`].
pub fn may_slip(line: &str) -> bool {
    line.bytes().any(|byte| !byte.is_ascii_graphic() || matches!(byte, b'\\' | b'{' | b'['))
        || line.starts_with("./")
        || line.starts_with("!./")
}

pub fn read(line: &str, brace_budget: &mut usize) -> Result<Intent, TooMany> {
    let mut intent = Intent::default();
    let pieces = carriage_return_pieces(line);
    if pieces.len() > 1 {
        intent.note(Slip::LineEnd);
    }
    for piece in &pieces {
        intent.read_piece(piece, pieces.len() == 1, brace_budget)?;
    }
    Ok(intent)
}

/// One stage of rereading: the patterns that a pattern also stands for.
type Rewrite<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<String>, TooMany>;

impl Intent {
    fn note(&mut self, slip: Slip) {
        if !self.slips.contains(&slip) {
            self.slips.push(slip);
        }
    }

    fn read_piece(&mut self, piece: &str, is_whole: bool, brace_budget: &mut usize) -> Result<(), TooMany> {
        let trimmed = trim(piece);
        if trimmed != without_trailing_spaces(piece) && !piece.starts_with('#') {
            self.note(Slip::Whitespace);
        }
        if trimmed.is_empty() || trimmed.starts_with('#') {
            self.fix.push(trimmed.to_owned());
            return Ok(());
        }
        let negated = trimmed.starts_with('!');
        let mut rereading = Rereading::of(&trimmed[usize::from(negated)..]);
        let one = |text: Option<String>| Ok(Vec::from_iter(text));
        let stages: [(Slip, Rewrite); 6] = [
            (Slip::Comment, &mut |text| one(before_comment(text, Slip::Comment).map(str::to_owned))),
            (
                Slip::TightComment,
                &mut |text| one(before_comment(text, Slip::TightComment).map(str::to_owned)),
            ),
            (Slip::Braces, &mut |text| braces::expand(text, brace_budget)),
            (Slip::Backslash, &mut |text| one(with_slashes(text))),
            (Slip::DotSlash, &mut |text| one(anchored(text))),
            (Slip::Brackets, &mut |text| {
                one(with_literal_brackets(text, |inner| !looks_like_a_class(inner)))
            }),
        ];
        for (slip, rewrite) in stages {
            let is_trusted = !negated || matches!(slip, Slip::Comment | Slip::DotSlash);
            if rereading.apply(rewrite, is_trusted)? {
                self.note(slip);
                self.withheld |= !is_trusted;
            }
        }
        let mut readings = rereading.all;
        if !negated {
            // `[0-9].txt` deserves no diagnostic, but a file of that very name is still hidden.
            readings.extend(
                readings.iter().filter_map(|text| with_literal_brackets(text, |_| true)).collect::<Vec<_>>(),
            );
        }
        if is_whole || !negated {
            self.readings.extend(readings.into_iter().map(|text| (negated, text)));
        }
        // `a\.key` may as well be a regex habit, so its fix goes on hiding what git hides.
        if !negated
            && self.slips.contains(&Slip::Backslash)
            && has_escaped_extension(without_comment(trimmed))
        {
            self.fix.push(without_comment(trimmed).replace("\\.", "."));
        }
        // So may `Invoice #*.pdf` be one name.
        let comment = &trimmed[without_comment(trimmed).len()..];
        if !negated && self.slips.contains(&Slip::TightComment) && looks_like_a_name(comment) {
            self.fix.push(trimmed.replace(" #", " \\#"));
        }
        self.fix.extend(rereading.likeliest.iter().map(|text| as_line(text, negated)));
        Ok(())
    }
}

struct Rereading {
    /// Every reading that counts, those on the way included.
    all: Vec<String>,
    /// What is left when every stage is applied.
    likeliest: Vec<String>,
}

impl Rereading {
    fn of(text: &str) -> Self {
        Self { all: vec![text.to_owned()], likeliest: vec![text.to_owned()] }
    }

    /// Says whether the stage changed the likeliest reading.
    fn apply(&mut self, rewrite: Rewrite, counts: bool) -> Result<bool, TooMany> {
        let is_unchanged = self.all == self.likeliest;
        let mut likeliest = Vec::new();
        for text in &self.likeliest {
            let rewritten = rewrite(text)?;
            likeliest.extend(if rewritten.is_empty() { vec![text.clone()] } else { rewritten });
        }
        let changed = likeliest != self.likeliest;
        self.likeliest = likeliest;
        if counts && (changed || !is_unchanged) {
            for at in 0..self.all.len() {
                let mut rewritten = rewrite(&self.all[at])?;
                rewritten.retain(|text| *text != self.all[at]);
                self.all.extend(rewritten);
            }
        }
        Ok(changed)
    }
}

/// A CR that is neither in a class nor last ends a line in a file whose line ends were mixed.
fn carriage_return_pieces(line: &str) -> Vec<&str> {
    let content = line.trim_end_matches('\r');
    let mut pieces = Vec::new();
    let mut start = 0;
    for at in bare_positions(content).filter(|&at| content.as_bytes()[at] == b'\r') {
        pieces.push(&line[start..at]);
        start = at + 1;
    }
    pieces.push(&line[start..]);
    pieces
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

fn trim(text: &str) -> &str {
    // The one file whose name does end in a CR: a folder's icon on a Mac.
    if text == "Icon\r" {
        return text;
    }
    let text = text.trim_start_matches(is_blank);
    let kept = text.trim_end_matches(is_blank).len();
    &text[..kept + usize::from(ends_in_escape(&text[..kept]) && text[kept..].starts_with(' '))]
}

/// The part of a line that is not a comment of any kind.
pub fn without_comment(line: &str) -> &str {
    let line = trim(line);
    if line.starts_with('#') { "" } else { before_comment(line, Slip::TightComment).unwrap_or(line) }
}

fn before_comment(text: &str, kind: Slip) -> Option<&str> {
    let mut befores = text.match_indices('#').filter_map(|(at, _)| {
        let before = text[..at].strip_suffix(is_blank)?;
        let is_spaced = text[at + 1..].chars().next().is_none_or(is_blank);
        (is_spaced || kind == Slip::TightComment).then_some(before)
    });
    // `my\ #1.txt` is a name, but `certs\ # why` is a Windows directory with a comment.
    befores
        .find(|before| !ends_in_escape(before) || text[before.len()..].starts_with(" # "))
        .map(|before| if ends_in_escape(before) { before } else { trim(before) })
}

fn looks_like_a_name(comment: &str) -> bool {
    comment.strip_prefix(" #").is_some_and(|rest| {
        !rest.contains(" # ")
            && rest.trim_end_matches('.').contains(|it: char| "*?/.".contains(it) || it.is_ascii_digit())
    })
}

fn with_slashes(text: &str) -> Option<String> {
    // As in `\@scope`, `\+page`, `\$id` and `\(group)`, but not `c\+\+` or `\(1\)`.
    let is_marked_name = |rest: &str| {
        let name = rest.strip_prefix(['@', '+', '$']).or_else(|| {
            rest.strip_prefix('(')
                .filter(|name| name.find([')', '\\']).is_some_and(|end| name.as_bytes()[end] == b')'))
        });
        name.is_some_and(|name| name.starts_with(char::is_alphabetic))
    };
    let separates = |rest: &str| {
        rest.chars().next().is_none_or(|next| next.is_alphanumeric() || "._-*".contains(next))
            || is_marked_name(rest)
    };
    // `\[id]` opens a route's name, where `\[id\]` escapes it.
    let opens_route = |rest: &str| route_end(rest).is_some();
    let mut slashed = String::new();
    let mut copied = 0;
    for at in bare_positions(text).filter(|&at| at > 0 && text.as_bytes()[at] == b'\\') {
        let after = at + 1 + usize::from(text[at + 1..].starts_with('\\'));
        if separates(&text[after..]) || opens_route(&text[after..]) {
            slashed.extend([&text[copied..at], "/"]);
            copied = after;
        }
    }
    (copied > 0).then(|| slashed + &text[copied..])
}

fn has_escaped_extension(text: &str) -> bool {
    !text.starts_with(".\\") && text.split('\\').skip(1).all(|after| after.starts_with('.'))
}

fn anchored(text: &str) -> Option<String> {
    text.starts_with("./").then(|| format!("/{}", text.trim_start_matches("./")))
}

/// Where the `[id]` or `[[...slug]]` that `text` starts with ends, if it is a whole name or stem.
fn route_end(text: &str) -> Option<usize> {
    let depth = text.bytes().take_while(|&byte| byte == b'[').count();
    let inner = text[depth..].find(['[', ']', '/', '\\']).filter(|&length| length > 0 && depth > 0)?;
    let end = 2 * depth + inner;
    let is_closed = text.as_bytes().get(depth + inner..end)?.iter().all(|&byte| byte == b']');
    (is_closed && matches!(text.as_bytes().get(end), None | Some(b'.' | b'/' | b'\\'))).then_some(end)
}

fn with_literal_brackets(text: &str, is_route: impl Fn(&str) -> bool) -> Option<String> {
    let literal = |name: &str| match route_end(name).filter(|&end| is_route(&name[1..end - 1])) {
        Some(end) => escape(&name[..end]) + &name[end..],
        None => name.to_owned(),
    };
    Some(text.split('/').map(literal).collect::<Vec<_>>().join("/")).filter(|literal| literal != text)
}

/// `a-z0-9`, `!x`, `[:digit:]`, `12`, `Dd` and `abc` are what people put in a class, not in a route.
fn looks_like_a_class(inner: &str) -> bool {
    let bytes = inner.as_bytes();
    inner.starts_with(['!', '^'])
        || inner.starts_with("[:")
        || bytes.chunks(3).all(|range| matches!(range, [_, b'-', _]))
        || bytes.iter().all(u8::is_ascii_digit)
        || bytes.len() > 1
            && bytes.windows(2).all(|two| two[0] ^ two[1] == 0x20 || two[0].wrapping_add(1) == two[1])
}

fn as_line(pattern: &str, negated: bool) -> String {
    let mark = if negated {
        "!"
    } else if pattern.starts_with(['!', '#']) {
        "\\"
    } else {
        ""
    };
    format!("{mark}{pattern}")
}
