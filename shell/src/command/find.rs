//! Works out which paths `find` would print, remove or hand to a command.

use glob::{MatchOptions, Pattern};

use super::globs;
use super::interpreter::{Interpreter, Outcome, ran_unknown};
use super::programs;
use super::state::{Field, State, is_known};
use super::trees::Entry;
use super::wrappers::joined;
use crate::facts::{Action, Kind};
use crate::paths;

const MAYBE_TESTS: &str = "-mtime -mmin -atime -amin -ctime -cmin -size -perm -user -group -uid -gid";

enum Expression<'f> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Name(Pattern, MatchOptions),
    Path(Pattern, MatchOptions),
    Type(Kind),
    Always,
    /// A test of age, size or owner, which a hidden file is as likely to pass as any other.
    Maybe,
    /// A test, such as `-regex`, that is not worked out.
    Unknown,
    Prune,
    Print(char),
    Delete,
    Run {
        command: &'f [Field],
        in_own_directory: bool,
    },
}

#[derive(Default)]
struct Parser<'f> {
    rest: &'f [Field],
    min_depth: usize,
    max_depth: Option<usize>,
    prints: bool,
    acts: bool,
}

impl<'f> Parser<'f> {
    fn next(&mut self) -> &'f str {
        self.rest.split_off_first().map_or("", |field| &field.text)
    }

    fn any(&mut self) -> Expression<'f> {
        let mut alternatives = Vec::new();
        let mut terms = Vec::new();
        while !self.rest.is_empty() {
            match self.next() {
                ")" => break,
                "-o" | "-or" => alternatives.push(Expression::All(std::mem::take(&mut terms))),
                word => terms.push(self.term(word)),
            }
        }
        alternatives.push(Expression::All(terms));
        Expression::Any(alternatives)
    }

    fn term(&mut self, word: &str) -> Expression<'f> {
        match word {
            "(" => self.any(),
            "!" | "-not" => {
                let word = self.next();
                match self.term(word) {
                    Expression::Maybe => Expression::Maybe,
                    term => Expression::Not(term.into()),
                }
            }
            "-name" | "-iname" | "-path" | "-ipath" | "-wholename" => {
                let options = MatchOptions { case_sensitive: !word.starts_with("-i"), ..MatchOptions::new() };
                let test =
                    if matches!(word, "-name" | "-iname") { Expression::Name } else { Expression::Path };
                let pattern = Some(self.next()).filter(|text| is_known(text)).and_then(globs::compile);
                pattern.map_or(Expression::Unknown, |pattern| test(pattern, options))
            }
            "-type" => match self.next() {
                "f" => Expression::Type(Kind::File),
                "d" => Expression::Type(Kind::Directory),
                "l" => Expression::Type(Kind::Symlink),
                _ => Expression::Unknown,
            },
            "-maxdepth" | "-mindepth" => {
                let depth = self.next().parse().ok();
                if word == "-maxdepth" {
                    self.max_depth = depth;
                } else {
                    self.min_depth = depth.unwrap_or(0);
                }
                Expression::Always
            }
            "-a" | "-and" | "-depth" | "-xdev" | "-mount" | "-follow" | "-true" => Expression::Always,
            "-prune" => Expression::Prune,
            "-print" | "-print0" => {
                self.prints = true;
                Expression::Print(if word == "-print" { '\n' } else { '\0' })
            }
            "-delete" => {
                self.acts = true;
                Expression::Delete
            }
            "-exec" | "-execdir" | "-ok" | "-okdir" => {
                self.acts = true;
                let end = self.rest.iter().position(|field| matches!(field.text.as_str(), ";" | "+"));
                let command;
                (command, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
                self.next();
                Expression::Run { command, in_own_directory: word.ends_with("dir") }
            }
            _ if word.starts_with("-newer") || MAYBE_TESTS.split(' ').any(|test| test == word) => {
                self.next();
                Expression::Maybe
            }
            _ => Expression::Unknown,
        }
    }
}

/// One run of an expression over a tree.
struct Search<'s> {
    /// Stands for each path found.
    found: Field,
    state: &'s State,
    output: String,
    /// Some paths may have been printed that are not in `output`.
    is_unsure: bool,
    prunes: bool,
    /// This path has passed a [`Expression::Maybe`]. What would be done to it is still noted, since a removal
    /// cannot be redacted afterwards.
    is_in_doubt: bool,
}

impl Search<'_> {
    /// `None` if it is not known. What follows such a test is not sure to be done, so it is not noted.
    fn evaluate(
        &mut self,
        shell: &mut Interpreter,
        expression: &Expression,
        entry: &Entry,
    ) -> Outcome<Option<bool>> {
        match expression {
            Expression::All(terms) | Expression::Any(terms) => {
                let goes_on = Some(matches!(expression, Expression::All(_)));
                shell.spend(terms.len() / 8)?;
                for term in terms {
                    let holds = self.evaluate(shell, term, entry)?;
                    if holds != goes_on {
                        return Ok(holds);
                    }
                }
                return Ok(goes_on);
            }
            Expression::Not(inner) => return Ok(self.evaluate(shell, inner, entry)?.map(|holds| !holds)),
            Expression::Name(pattern, options) => {
                return Ok(Some(pattern.matches_with(paths::file_name(&entry.text), *options)));
            }
            Expression::Path(pattern, options) => {
                return Ok(Some(pattern.matches_with(&entry.text, *options)));
            }
            Expression::Type(kind) => return Ok(Some(entry.kind == *kind)),
            Expression::Unknown => {
                self.is_unsure = true;
                return Ok(None);
            }
            Expression::Maybe => (self.is_unsure, self.is_in_doubt) = (true, true),
            Expression::Prune if self.is_in_doubt => {}
            Expression::Always => {}
            Expression::Prune => self.prunes = true,
            Expression::Print(end) => self.output.extend(entry.text.chars().chain([*end])),
            Expression::Delete => {
                // A directory goes only once it is empty.
                let action = if entry.kind == Kind::Directory { Action::Write } else { Action::Delete };
                shell.note_path(action, entry.path.clone(), &self.found.written);
            }
            Expression::Run { command, in_own_directory: false } => {
                shell.call_with(command, "{}", &self.found.with_text(&entry.text), self.state)?;
            }
            Expression::Run { command, in_own_directory: true } => {
                let state =
                    State { cwd: paths::parent(&entry.path).unwrap_or("/").into(), ..self.state.clone() };
                shell.call_with(command, "{}", &self.found.with_text(&entry.path), &state)?;
            }
        }
        Ok(Some(true))
    }
}

impl Interpreter<'_> {
    /// `fields` starts with the program's name.
    pub fn find(&mut self, fields: &[Field], mut state: State) -> Outcome<State> {
        let flags =
            fields[1..].iter().take_while(|field| matches!(field.text.as_str(), "-H" | "-L" | "-P")).count();
        let arguments = &fields[1 + flags..];
        let (starts, rest) = arguments.split_at(
            arguments
                .iter()
                .position(|field| field.text.starts_with(['-', '(', '!']))
                .unwrap_or(arguments.len()),
        );
        // The parser recurses at these.
        if rest.iter().filter(|field| matches!(field.text.as_str(), "(" | "!" | "-not")).count() > 200 {
            return Err(super::limits::Limit::Nesting);
        }
        let mut parser = Parser { rest, ..Parser::default() };
        let mut expression = parser.any();
        if state.output.is_none() && only_looks(&expression) {
            return Ok(ran_unknown(state));
        }
        if !parser.acts && !parser.prints {
            expression = Expression::All(vec![expression, Expression::Print('\n')]);
        }
        let found = Field { is_swept_up: true, ..joined(fields) };
        let is_unsure = parser.acts || starts.iter().any(|start| !is_known(&start.text));
        let mut search = Search {
            found,
            state: &state,
            output: String::new(),
            is_unsure,
            prunes: false,
            is_in_doubt: false,
        };
        for start in starts.iter().map(|start| start.text.as_str()).chain(starts.is_empty().then_some(".")) {
            self.walk(start, &state, &mut |this, entry| {
                (search.prunes, search.is_in_doubt) = (false, false);
                if entry.depth >= parser.min_depth {
                    search.evaluate(this, &expression, entry)?;
                }
                let gives_up = !parser.acts && !this.may_walk_on();
                search.is_unsure |= gives_up;
                Ok(!gives_up && !search.prunes && parser.max_depth.is_none_or(|max| entry.depth < max))
            })?;
        }
        let Search { output, is_unsure, .. } = search;
        self.sweeps += 1;
        state.print(&output);
        Ok(if is_unsure { ran_unknown(state) } else { State { succeeded: None, ..state } })
    }
}

/// Whether all that it runs are programs that may be given any path that was found, so no walk is needed.
fn only_looks(expression: &Expression) -> bool {
    match expression {
        Expression::All(terms) | Expression::Any(terms) => terms.iter().all(only_looks),
        Expression::Not(inner) => only_looks(inner),
        Expression::Delete => false,
        Expression::Run { command, .. } => {
            command.first().is_some_and(|name| !programs::judges_found_paths(&name.text))
        }
        _ => true,
    }
}
