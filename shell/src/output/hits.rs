//! Recognises search hits that quote a hidden file, as grep, ripgrep and `git grep` print them.
//!
//! A compiler's message or a stack trace can start with `path:12:` too. What tells a hit from those is that its
//! text is in the file.

use memchr::memmem;

use super::edit::Edit;
use super::names::{Names, is_separator, quoted_name};

/// A larger file is not read, and lines that name it are judged by their shape.
const MAX_COMPARED_BYTES: usize = 4 << 20;
const JSON_STARTS: [&[u8]; 2] =
    [br#"{"type":"match","data":{"path":{"text":"#, br#"{"type":"context","data":{"path":{"text":"#];

#[derive(Clone, Default)]
pub struct Hits {
    /// The hidden file whose name was alone on a line, with no blank line since.
    heading: Option<Heading>,
    /// Where in its file the last hit was. The next is likely soon after it.
    offset: usize,
}

#[derive(Clone)]
struct Heading {
    path: String,
    /// It is of a revision, so the file on disk may not hold its lines.
    is_of_revision: bool,
}

/// How much it takes to count a line as a hit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    /// The file holds its text.
    Contents,
    /// That, or it has the shape of one.
    Shape,
    /// It has any text.
    Name,
}

impl Proof {
    /// Messages and traces often name dependencies and build output, and seldom a secret.
    fn for_file(path: &str, names: &Names) -> Self {
        if names.place.is_generated(path) { Self::Contents } else { Self::Shape }
    }
}

impl Hits {
    pub fn edit(&mut self, line: &[u8], names: &mut Names) -> Edit {
        if line.is_empty() {
            self.heading = None;
            return Edit::Keep;
        }
        if self.is_under_heading(line, names) || is_json_hit(line, names) {
            return Edit::Withhold(Vec::new());
        }
        if memchr::memchr(b':', line).is_some_and(|colon| names.visible.contains(&line[..colon])) {
            return Edit::Keep;
        }
        let length = self.hit_on_disk(line, names).or_else(|| self.hit_elsewhere(line, names));
        match length.or_else(|| self.hit_in_revision(line, names)) {
            Some(length) => Edit::Withhold([&line[..length], b":"].concat()),
            None => Edit::Keep,
        }
    }

    fn is_under_heading(&mut self, line: &[u8], names: &mut Names) -> bool {
        let Some(Heading { path, is_of_revision }) = self.heading.take() else { return false };
        let is_numbered = after_number(line).is_some();
        // In a listing each name follows another, so none of those may cost a read.
        let is_hit = (is_numbered || !names.place.is_generated(&path))
            && names.existing(line).is_none_or(|named| named.length < line.len())
            && (line == b"--"
                || is_numbered && is_of_revision
                || self.quotes(&path, b'-', line, names).unwrap_or(is_numbered)
                || after_number(line) == Some(b""));
        if is_hit {
            self.heading = Some(Heading { path, is_of_revision });
        }
        is_hit
    }

    /// The length of the name, if the line is a hit in an existing hidden file. So for the next two.
    fn hit_on_disk(&mut self, line: &[u8], names: &mut Names) -> Option<usize> {
        let (path, length) = match quoted_name(line) {
            Some((name, length)) if line[..length].contains(&b'\\') => {
                (names.place.join(&names.place.cwd, &name), length)
            }
            _ => names
                .existing(line)
                .filter(|named| !named.is_directory)
                .map(|named| (named.path, named.length))?,
        };
        if names.is_hidden(&path) {
            let proof = Proof::for_file(&path, names);
            return self.is_hit(path, &line[length..], proof, names).then_some(length);
        }
        if line.get(length) == Some(&b':') && !names.sources.may_end_path(&line[..length]) {
            names.visible.insert(line[..length].into());
        }
        None
    }

    /// The command may have changed directory, so a name may be only the end of a hidden file's path.
    fn hit_elsewhere(&mut self, line: &[u8], names: &mut Names) -> Option<usize> {
        let sources = names.sources;
        for length in name_ends(line).filter(|&length| sources.may_end_path(&line[..length])) {
            for path in sources.ending_in(&String::from_utf8_lossy(&line[..length])).take(16) {
                let is_visible = length == line.len() && names.existing(line).is_some();
                if !is_visible && self.is_hit(path.to_owned(), &line[length..], Proof::Contents, names) {
                    return Some(length);
                }
            }
        }
        None
    }

    /// `REVISION:path:text`, or `path:12:text` for a file that is only in git's index.
    fn hit_in_revision(&mut self, line: &[u8], names: &mut Names) -> Option<usize> {
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-/@{}~^".contains(byte);
        let colon = line
            .iter()
            .take(200)
            .position(|byte| !is_in_name(byte))
            .filter(|&at| at > 0 && line[at] == b':')?;
        let (revision, rest) = (&line[..colon], &line[colon + 1..]);
        if let Some(text) = after_number(rest) {
            let path = names.place.join(&names.place.cwd, absent_file_name(revision)?);
            let is_absent =
                !text.starts_with(b" ") && names.existing(line).is_none() && !names.place.is_generated(&path);
            return (is_absent && has_shape_of_hit(b':', rest) && names.is_hidden(&path)).then_some(colon);
        }
        if rest.starts_with(b"/") || rest.starts_with(b" ") {
            return None;
        }
        let in_cwd = |name: &str| names.place.join(&names.place.cwd, name);
        let candidates: Vec<(String, usize)> =
            match quoted_name(rest).filter(|(_, length)| rest[..*length].contains(&b'\\')) {
                Some((name, length)) => vec![(in_cwd(&name), length)],
                None => {
                    let absent = name_ends(rest)
                        .filter_map(|end| Some((in_cwd(absent_file_name(&rest[..end])?), end)))
                        .collect();
                    names
                        .existing(rest)
                        .filter(|named| !named.is_directory)
                        .map_or(absent, |named| vec![(named.path, named.length)])
                }
            };
        let is_surely_revision = revision.starts_with(b"HEAD")
            || revision.len() >= 7 && revision.iter().all(u8::is_ascii_hexdigit);
        for (path, length) in candidates {
            let proof = if is_surely_revision || names.sources.is_hidden_file(&path) {
                Proof::Name
            } else {
                Proof::for_file(&path, names)
            };
            let is_hidden = names.is_hidden(&path)
                || names.facts.stat(&path).is_none()
                    && names.sources.ending_in(&String::from_utf8_lossy(&rest[..length])).next().is_some();
            if is_hidden && self.is_hit(path, &rest[length..], proof, names) {
                return Some(colon + 1 + length);
            }
        }
        None
    }

    /// `rest` is what follows the hidden file's name. If that is nothing, the line is a heading.
    fn is_hit(&mut self, path: String, rest: &[u8], proof: Proof, names: &mut Names) -> bool {
        let Some((&separator, text)) = rest.split_first() else {
            self.heading.get_or_insert(Heading { path, is_of_revision: proof == Proof::Name });
            return false;
        };
        let has_shape = has_shape_of_hit(separator, text);
        match proof {
            _ if text.is_empty() || !is_separator(separator) => false,
            Proof::Name => !is_position(text) || self.quotes(&path, separator, text, names) == Some(true),
            Proof::Shape if has_shape => true,
            _ => self
                .quotes(&path, separator, text, names)
                .unwrap_or_else(|| has_shape && names.facts.stat(&path).is_some()),
        }
    }

    /// Whether the file holds `text`, with or without the numbers before it. `None` if it cannot be read.
    fn quotes(&mut self, path: &str, separator: u8, text: &[u8], names: &mut Names) -> Option<bool> {
        let contents = names.facts.contents(path, MAX_COMPARED_BYTES)?;
        let mut readings: Vec<&[u8]> =
            std::iter::successors(Some(text), |text| after_number(text)).take(4).collect();
        readings.retain(|reading| !reading.trim_ascii().is_empty());
        let found = readings.into_iter().rev().find_map(|reading| {
            // `grep -o` prints part of a line. A message starts with a space, and a count or position is digits.
            let is_position = is_position(reading);
            let may_be_part = separator != b'-' && !reading.starts_with(b" ") && !is_position;
            let fits = |&at: &usize| {
                let starts_line = at == 0 || contents[at - 1] == b'\n';
                let ends_line = matches!(contents.get(at + reading.len()), None | Some(b'\r' | b'\n'));
                may_be_part || starts_line && (ends_line || !is_position && reading.len() >= 8)
            };
            let search =
                |from: usize| memmem::find_iter(&contents[from..], reading).map(|at| from + at).find(fits);
            search(self.offset.min(contents.len())).or_else(|| search(0))
        });
        self.offset = found.unwrap_or(0);
        Some(found.is_some())
    }
}

/// The places where a file's name that starts `line` may end.
fn name_ends(line: &[u8]) -> impl Iterator<Item = usize> {
    let window = &line[..line.len().min(512)];
    let last = memchr::memchr2(b':', 0, window).unwrap_or(window.len());
    std::iter::once(last).chain(memchr::memchr_iter(b'-', &window[..last]).take(6))
}

/// `text`, if it is enough like a file's name to be taken for one that is not on the disk.
fn absent_file_name(text: &[u8]) -> Option<&str> {
    let is_like = !text.first()?.is_ascii_digit() && text.iter().any(|byte| b"./_".contains(byte));
    str::from_utf8(text).ok().filter(|name| is_like && !name.contains([' ', '=', '"', '(', ',']))
}

/// What follows a line's or column's number and its separator.
fn after_number(text: &[u8]) -> Option<&[u8]> {
    // `grep -T` pads the number, and puts a tab after it.
    let padding = text.iter().take(8).take_while(|byte| **byte == b' ').count();
    let text = &text[padding..];
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let rest = (digits > 0 && is_separator(*text.get(digits)?)).then(|| &text[digits + 1..])?;
    if padding > 0 { rest.strip_prefix(b"\t") } else { Some(rest) }
}

fn is_position(text: &[u8]) -> bool {
    text.iter().all(|byte| byte.is_ascii_digit() || b":)".contains(byte))
}

/// Whether what follows a name and a separator is neither a count, a position nor a message.
fn has_shape_of_hit(separator: u8, text: &[u8]) -> bool {
    let quoted = std::iter::successors(Some(text), |text| after_number(text)).take(4).last().unwrap_or(text);
    let is_message = quoted.starts_with(b" ") && !quoted.starts_with(b"  ");
    let has_column =
        quoted.split(|&byte| byte == b' ').next().is_some_and(|word| !word.is_empty() && is_position(word));
    (separator == b':' || quoted.len() < text.len()) && !quoted.is_empty() && !is_message && !has_column
}

/// A record of `rg --json`.
fn is_json_hit(line: &[u8], names: &mut Names) -> bool {
    let Some((name, _)) = JSON_STARTS.iter().find_map(|start| quoted_name(line.strip_prefix(*start)?)) else {
        return false;
    };
    let path = names.place.join(&names.place.cwd, &name);
    names.is_hidden(&path)
        || names.facts.stat(&path).is_none() && names.sources.ending_in(&name).next().is_some()
}
