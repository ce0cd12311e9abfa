//! Recognises a hidden file's part of a diff: unified, combined, context, plain, by words or binary.
//!
//! The diff may have been cut short or filtered on its way, and other output may follow it at once.

use memchr::memmem;

use super::edit::Edit;
use super::names::{Names, quoted_name};

const RED: &[u8] = b"\x1b[31m";
const GREEN: &[u8] = b"\x1b[32m";
#[rustfmt::skip]
const GIT_HEADERS: [&str; 11] = [
    "index ", "old mode ", "new mode ", "mode ", "new file mode ", "deleted file mode ", "similarity index ",
    "dissimilarity index ", "rename ", "copy ", "Binary files ",
];

#[derive(Clone, Default)]
pub struct Diffs {
    section: Section,
    /// The width of what stands before each line, such as the graph of `git log --graph`.
    margin: usize,
    /// The section began with a `diff` line, so the next file will too.
    has_diff_line: bool,
    /// The name in the line before, if that was a `---` header.
    old_name: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    Outside,
    Visible,
    /// A hidden file's headers, or lines of it whose number is not known.
    Hidden,
    Hunk(Hunk),
    /// After a hunk's last line.
    BetweenHunks {
        is_by_words: bool,
    },
    /// A binary patch, with the number of blank lines that it still has.
    Binary(u8),
}

/// How many lines of each side of a hidden file's hunk are still to come.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Hunk {
    old: usize,
    new: usize,
    has_signs: bool,
    is_by_words: bool,
}

impl Diffs {
    /// `None` if the line is no part of a diff. `raw` is the line with its colours.
    pub fn edit(&mut self, raw: &[u8], line: &[u8], names: &mut Names) -> Option<Edit> {
        let indent = line.iter().take(80).take_while(|byte| b" |/\\*_\t0123456789".contains(byte)).count();
        // In a hunk, a header with one more space before it is a line of the file.
        let is_context = self.section != Section::Outside && indent == self.margin + 1;
        if let Some(header) =
            line[indent..].strip_prefix(b"diff ").filter(|header| header.starts_with(b"-") && !is_context)
        {
            self.has_diff_line = true;
            self.margin = indent;
            self.section = if names_hidden_file(header, names) { Section::Hidden } else { Section::Visible };
            return Some(Edit::Keep);
        }
        let line = &line[self.margin.min(indent)..];
        let old_name = self.old_name.take();
        let may_start_file = match self.section {
            Section::Hunk(_) | Section::Binary(_) => false,
            Section::Hidden => !self.has_diff_line,
            _ => true,
        };
        if may_start_file && self.starts_file(line, old_name, names) {
            return Some(Edit::Keep);
        }
        let is_withheld = match self.section {
            Section::Outside => {
                return names.sources.secrets.old_value_in(line).map(|label| Edit::Withhold(label.to_vec()));
            }
            Section::Visible if is_diff_line(line) => return Some(Edit::Keep),
            Section::Visible => false,
            _ if line.starts_with(b"@@") => {
                self.section = Hunk::parse(line).map_or(Section::Hidden, Section::Hunk);
                true
            }
            Section::Hidden if line == b"GIT binary patch" => {
                self.section = Section::Binary(2);
                true
            }
            Section::Hidden => is_diff_line(line),
            Section::Binary(blanks) => {
                let left = blanks - u8::from(line.is_empty());
                self.section = if left == 0 {
                    Section::BetweenHunks { is_by_words: false }
                } else {
                    Section::Binary(left)
                };
                !line.contains(&b' ') || line.starts_with(b"literal ") || line.starts_with(b"delta ")
            }
            // `--word-diff=porcelain` ends each line of the file with this, and its counts do not add up.
            Section::Hunk(_) | Section::BetweenHunks { .. } if line == b"~" => {
                self.section = Section::Hidden;
                true
            }
            Section::BetweenHunks { is_by_words: false } => line.starts_with(b"\\ "),
            Section::BetweenHunks { is_by_words: true } => {
                line.starts_with(b"-") || WordChanges::in_line(raw, line).is_any()
            }
            Section::Hunk(mut hunk) => {
                let is_withheld = hunk.take(raw, line);
                let is_over = hunk.new == 0 && (hunk.old == 0 || hunk.is_by_words);
                self.section = if is_over {
                    Section::BetweenHunks { is_by_words: hunk.is_by_words || !hunk.has_signs }
                } else {
                    Section::Hunk(hunk)
                };
                if !is_withheld && !is_over && !line.starts_with(b"commit ") {
                    return None;
                }
                is_withheld
            }
        };
        if !is_withheld {
            *self = Self { old_name: self.old_name.take(), ..Self::default() };
        }
        is_withheld.then(|| Edit::Withhold(Vec::new()))
    }

    /// Follows `---` and `+++` headers, which are all that some diffs have, and says whether the line is one.
    fn starts_file(&mut self, line: &[u8], old_name: Option<String>, names: &mut Names) -> bool {
        let (sign, name) = match line {
            [sign @ (b'-' | b'+'), second, third, b' ', name @ ..] if second == sign && third == sign => {
                (*sign, name)
            }
            _ => return false,
        };
        let name = name.split(|&byte| byte == b'\t').next().unwrap_or(name);
        let name =
            quoted_name(name).map_or_else(|| String::from_utf8_lossy(name).into_owned(), |(name, _)| name);
        let is_from_git = without_prefix(&name).is_some() || name == "/dev/null";
        // Where hunks are not counted, this may be a line of the file that starts with `-- ` or `++ `.
        if self.section == Section::Hidden && !is_from_git && old_name.is_none() {
            return false;
        }
        if sign == b'-' {
            self.old_name = Some(name);
        } else if old_name.iter().chain([&name]).any(|name| is_hidden_name(name, names)) {
            self.section = Section::Hidden;
        } else if old_name.is_some() {
            self.section = Section::Visible;
        }
        true
    }
}

impl Hunk {
    /// From `@@ -1,3 +1,4 @@`. A combined diff's has more ranges, and gives `None`.
    fn parse(line: &[u8]) -> Option<Self> {
        let mut ranges = line.strip_prefix(b"@@ ")?.split(|&byte| byte == b' ');
        let mut count = || {
            str::from_utf8(ranges.next()?)
                .ok()?
                .split_once(',')
                .map_or(Some(1), |(_, count)| count.parse().ok())
        };
        Some(Self { old: count()?, new: count()?, has_signs: false, is_by_words: false })
    }

    /// Counts a line, and says whether it belongs to the hunk.
    fn take(&mut self, raw: &[u8], line: &[u8]) -> bool {
        let changes = WordChanges::in_line(raw, line);
        self.is_by_words |= changes.is_any();
        let (old, new) = match line.first() {
            // A file may hold what looks like those marks, so a `-` may still be a sign.
            Some(b'-') if self.is_by_words => (0, 0),
            _ if self.is_by_words => (0, usize::from(changes.adds || !changes.removes)),
            Some(b'-') => (1, 0),
            Some(b'+') => (0, 1),
            Some(b'\\') => (0, 0),
            Some(b' ') | None => (1, 1),
            // The diff was cut short, unless this is the context of a diff by words.
            Some(_) if self.has_signs => return false,
            Some(_) => (1, 1),
        };
        self.has_signs |= old != new;
        self.old = self.old.saturating_sub(old);
        self.new = self.new.saturating_sub(new);
        true
    }
}

/// The marks of `--word-diff` and `--color-words` in a line.
struct WordChanges {
    removes: bool,
    adds: bool,
}

impl WordChanges {
    fn in_line(raw: &[u8], line: &[u8]) -> Self {
        let has = |text, mark: &[u8]| memmem::find(text, mark).is_some();
        let is_signed = matches!(line.first(), Some(b'-' | b'+'));
        // A graph's lines are coloured too, so only a colour right before the text's own bytes counts.
        let is_coloured = |colour: &[u8]| {
            memmem::find_iter(raw, colour)
                .any(|at| !matches!(raw.get(at + colour.len()), Some(b'|' | b'/' | b'\\')))
        };
        Self {
            removes: !is_signed && (has(line, b"[-") && has(line, b"-]") || is_coloured(RED)),
            adds: !is_signed && (has(line, b"{+") && has(line, b"+}") || is_coloured(GREEN)),
        }
    }

    fn is_any(&self) -> bool {
        self.removes || self.adds
    }
}

/// Whether the line could be part of a diff of any format.
fn is_diff_line(line: &[u8]) -> bool {
    let is_command = |line: &[u8]| line.iter().all(|byte| b"0123456789,acd".contains(byte));
    match line {
        [] => false,
        [b' ' | b'+' | b'-' | b'\\' | b'~', ..] | [b'<' | b'>' | b'!', b' ', ..] | [b'@', b'@', ..] => true,
        [b'*', b'*', b'*', ..] => true,
        [b'0'..=b'9', .., b'0'..=b'9'] if is_command(line) => true,
        _ => GIT_HEADERS.iter().any(|header| line.starts_with(header.as_bytes())),
    }
}

/// A name without the `a/`, `b/`, `i/`, `w/` and so on that git puts before it.
fn without_prefix(name: &str) -> Option<&str> {
    name.split_once('/')
        .filter(|(prefix, _)| prefix.len() == 1 && "abciow12".contains(prefix))
        .map(|(_, rest)| rest)
}

fn is_hidden_name(name: &str, names: &mut Names) -> bool {
    // Without prefixes, `a/` may be a real directory.
    let is_real = |names: &mut Names| names.facts.stat(&names.place.join(&names.place.cwd, name)).is_some();
    match without_prefix(name) {
        Some(rest) => names.is_hidden_in_diff(rest) || is_real(names) && names.is_hidden_in_diff(name),
        None => names.is_hidden_in_diff(name),
    }
}

/// `header` is what follows `diff `: options, and then one name or two.
fn names_hidden_file(header: &[u8], names: &mut Names) -> bool {
    let header = String::from_utf8_lossy(&header[..header.len().min(8192)]);
    let mut found: Vec<String> = Vec::new();
    if let Some(only) = header.strip_prefix("--cc ").or(header.strip_prefix("--combined ")) {
        found.push(quoted_name(only.as_bytes()).map_or_else(|| only.to_owned(), |(name, _)| name));
    } else if let Some((old, new)) = header.strip_prefix("--git ").and_then(halves) {
        found.extend([old, new].map(str::to_owned));
        // They may have prefixes of the user's choosing.
        let tails = old.split_once('/').zip(new.split_once('/'));
        let tails = tails.filter(|(old, new)| old.0 != new.0 && old.0.len() > 1 && old.1 == new.1);
        found.extend(tails.map(|(old, _)| old.1.to_owned()));
    } else {
        let mut rest = header.trim_start();
        while !rest.is_empty() {
            let bare = rest.split(' ').next().unwrap_or(rest);
            let (name, length) =
                quoted_name(rest.as_bytes()).unwrap_or_else(|| (bare.to_owned(), bare.len()));
            found.push(name);
            rest = rest.get(length..).unwrap_or_default().trim_start_matches(' ');
        }
        found.drain(..found.len().saturating_sub(2));
    }
    found.iter().any(|name| is_hidden_name(name, names))
}

/// The two names of a `diff --git` line, which may hold spaces. `None` if either is in quotes.
fn halves(both: &str) -> Option<(&str, &str)> {
    let mut splits = both.match_indices(' ').take(64).map(|(at, _)| (&both[..at], &both[at + 1..]));
    let tail = |name: &str| name.split_once('/').map_or(name, |(_, tail)| tail).to_owned();
    let alike = splits.clone().find(|(old, new)| tail(old) == tail(new));
    alike.or_else(|| splits.find(|(_, new)| without_prefix(new).is_some())).filter(|_| !both.contains('"'))
}
