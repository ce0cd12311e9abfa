//! Works out what simple programs print, for `$(…)` and for pipes into `xargs`, `read` or a shell.

use super::arguments::Arguments;
use super::interpreter::{Interpreter, Outcome};
use super::plain_search::PlainSearch;
use super::programs::{self, Role};
use super::state::{Field, State, is_known, unknown};
use super::trees::Filter;
use super::words::unescape;
use crate::facts::Kind;
use crate::paths;

impl Interpreter<'_> {
    /// `None` if it is not known.
    pub fn output_of(&mut self, name: &str, fields: &[Field], state: &State) -> Outcome<Option<String>> {
        let words: Vec<&str> = fields.iter().map(|field| field.text.as_str()).collect();
        let (flags, operands) = words.split_at(words.iter().take_while(|word| word.starts_with('-')).count());
        let line = match (name, operands) {
            ("echo", _) => {
                let has = |letter| flags.iter().any(|flag| flag.contains(letter));
                let text = if has('e') { unescape(&operands.join(" ")) } else { operands.join(" ") };
                return Ok(Some(if has('n') { text } else { text + "\n" }));
            }
            ("printf", [format, values @ ..]) => {
                self.spend_on_bytes(format.len().saturating_mul(values.len()))?;
                return Ok(printf(&unescape(format), values));
            }
            ("cat" | "sort" | "uniq", []) | ("tee", _) => return Ok(Some(state.input.to_string())),
            ("grep" | "egrep" | "fgrep" | "rg", _) => return self.grep_output(name, fields, state),
            // Which lines these keep depends on an order that is not known, so all may be.
            ("head" | "tail", []) => return Ok(Some(state.input.to_string())),
            ("head" | "tail", [_]) if flags == ["-n"] => return Ok(Some(state.input.to_string())),
            ("ls", _) => return self.ls_output(flags, operands, state),
            ("pwd", []) => Some(state.cwd.to_string()),
            ("realpath" | "readlink", [text]) if name == "realpath" || flags == ["-f"] => {
                self.path(text, state)
            }
            ("basename", [text, suffix @ ..]) if is_known(text) => {
                let name = paths::file_name(text);
                Some(suffix.first().and_then(|suffix| name.strip_suffix(suffix)).unwrap_or(name).to_owned())
            }
            ("dirname", [text]) if is_known(text) => {
                let start = text.trim_end_matches('/').rsplit_once('/').map_or(".", |(start, _)| start);
                Some(if start.is_empty() { "/" } else { start }.to_owned())
            }
            // The name of an object serves as well as its hash.
            ("git", ["rev-parse", object]) if object.contains(':') => Some(object.to_string()),
            ("git", ["rev-parse", "--show-toplevel"]) if is_known(&state.cwd) => {
                self.facts.git_top(&state.cwd)
            }
            ("git", _) => return self.git_listing(fields, state),
            _ => None,
        };
        Ok(line.map(|line| line + "\n"))
    }

    fn ls_output(&mut self, flags: &[&str], operands: &[&str], state: &State) -> Outcome<Option<String>> {
        let flags = flags.concat();
        if !flags.chars().all(|flag| "-1aAd".contains(flag)) {
            return Ok(None);
        }
        let mut output = String::new();
        for text in if operands.is_empty() { &["."] } else { operands } {
            let Some(path) = self.path(text, state) else { return Ok(None) };
            match self.facts.list(&path).filter(|_| !flags.contains('d')) {
                Some(listing) => {
                    self.spend(listing.entries.len())?;
                    self.sweeps += 1;
                    let shown = |name: &&String| flags.contains(['a', 'A']) || !name.starts_with('.');
                    listing
                        .entries
                        .iter()
                        .map(|entry| &entry.0)
                        .filter(shown)
                        .for_each(|name| output.extend([name, "\n"]));
                }
                None => output.extend([text, "\n"]),
            }
        }
        Ok(Some(output))
    }

    /// Knows a filter on its input, and `grep -rl`, each for a pattern that is plain text.
    fn grep_output(&mut self, name: &str, fields: &[Field], state: &State) -> Outcome<Option<String>> {
        let Some(grep) = programs::named(name) else { return Ok(None) };
        let arguments = Arguments::parse(grep, fields);
        let Some(search) = PlainSearch::of(&arguments, fields) else { return Ok(None) };
        if !arguments.has(Role::NamesOnly) {
            self.spend_on_bytes(state.input.len())?;
            let is_filter = arguments.operands.is_empty() && !arguments.has(Role::Recursive);
            let lines = state.input.lines().filter(|line| !is_known(line) || search.finds(line));
            return Ok(is_filter.then(|| lines.flat_map(|line| [line, "\n"]).collect()));
        }
        let filter = Filter::of(&arguments);
        let end = if arguments.has(Role::Nul) { "\0" } else { "\n" };
        let starts = arguments.operands.iter().map(|operand| operand.text.as_str());
        let mut output = String::new();
        for start in starts.chain(arguments.operands.is_empty().then_some(".")) {
            self.walk(start, state, &mut |this, entry| {
                let is_passed_over =
                    name == "rg" && entry.depth > 0 && paths::file_name(&entry.text).starts_with('.');
                let is_kept = filter.keeps(entry) && !is_passed_over;
                if is_kept
                    && entry.kind == Kind::File
                    && this.is_refused(&entry.path)
                    && search.finds_in_file(&entry.path, this.facts)
                {
                    output.extend([&entry.text, end]);
                }
                Ok(is_kept && this.may_walk_on() && (name == "rg" || arguments.has(Role::Recursive)))
            })?;
        }
        self.sweeps += 1;
        // Only the hidden files were searched, so more may be printed.
        Ok(Some(output + &unknown() + end))
    }

    fn is_refused(&mut self, path: &str) -> bool {
        self.facts.refusal(crate::facts::Action::Read, self.place.for_guard(path)).is_some()
    }
}

/// Knows only `%s`.
fn printf(format: &str, values: &[&str]) -> Option<String> {
    let pieces: Vec<&str> = format.split("%s").collect();
    if pieces.iter().any(|piece| piece.contains('%')) {
        return None;
    }
    let mut output = String::new();
    let mut values = values.iter().peekable();
    loop {
        output.push_str(pieces[0]);
        pieces[1..].iter().for_each(|piece| output.extend([*values.next().unwrap_or(&""), piece]));
        if pieces.len() == 1 || values.peek().is_none() {
            return Some(output);
        }
    }
}
