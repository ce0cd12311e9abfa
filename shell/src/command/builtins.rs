//! The builtins that change the shell's state.

use super::interpreter::{Interpreter, Outcome};
use super::state::{Field, Flow, State, States, is_known, unknown};
use crate::paths;

impl Interpreter<'_> {
    pub fn builtin_or_program(&mut self, fields: &[Field], mut state: State) -> Outcome<States> {
        let name = fields[0].text.as_str();
        let words: Vec<&str> = fields[1..].iter().map(|field| field.text.as_str()).collect();
        let mut operands = words.iter().copied().filter(|word| *word == "-" || !word.starts_with('-'));
        match name {
            "cd" | "pushd" | "popd" => return Ok(self.change_directory(name, operands.next(), state)),
            "true" | ":" | "false" => state.succeeded = Some(name != "false"),
            "test" | "[" => state.succeeded = self.test(words.strip_suffix(&["]"]).unwrap_or(&words), &state),
            "exit" => state.flow = Flow::Exit,
            "return" => state.flow = Flow::Return,
            "break" => state.flow = Flow::Break,
            "continue" => state.flow = Flow::Continue,
            "read" => {
                self.spend(state.input.len() >> 12)?;
                read(&words, &mut state);
            }
            "mapfile" | "readarray" => {
                self.spend_on_bytes(state.input.len())?;
                let lines = state.input.lines().map(str::to_owned).collect();
                state.set(operands.next_back().unwrap_or("MAPFILE"), lines);
            }
            "printf" if words.len() > 2 && words[0] == "-v" => {
                let text = self.output_of(name, &fields[3..], &state)?;
                state.set(words[1], vec![text.unwrap_or_else(unknown)]);
            }
            "unset" => operands.for_each(|name| state.set(name, Vec::new())),
            "set" => {
                let start = words.iter().position(|word| *word == "--").map(|at| at + 1);
                if let Some(start) =
                    start.or(words.first().filter(|word| !word.starts_with(['-', '+'])).map(|_| 0))
                {
                    state.set("@", words[start..].iter().map(|word| word.to_string()).collect());
                }
            }
            "shift" => {
                let count = operands.next().map_or(Some(1), |count| count.parse().ok());
                let rest = state.array("@").zip(count).and_then(|(all, count)| all.get(count..));
                let rest = rest.map_or_else(|| vec![unknown()], <[String]>::to_vec);
                self.spend(rest.len())?;
                state.set("@", rest);
            }
            "shopt" => {
                let options = &mut self.glob_options;
                for operand in operands {
                    *match operand {
                        "dotglob" => &mut options.dotglob,
                        "globstar" => &mut options.globstar,
                        "nocaseglob" => &mut options.nocaseglob,
                        _ => continue,
                    } = words.contains(&"-s");
                }
            }
            "eval" if !words.is_empty() => {
                return self.run_script(&super::wrappers::joined(&fields[1..]), state);
            }
            "trap" if words.len() > 1 => drop(self.run_script(&fields[1], state.clone())?),
            _ => return self.program(fields, state),
        }
        Ok(vec![state])
    }

    fn change_directory(&mut self, builtin: &str, operand: Option<&str>, mut state: State) -> States {
        let mut stack = state.array("DIRSTACK").unwrap_or_default().to_vec();
        let target = match (builtin, operand) {
            ("popd", _) => stack.pop(),
            (_, Some("-")) => self.variable("OLDPWD", &state),
            (_, Some(operand)) => Some(operand.to_owned()),
            (_, None) => self.variable("HOME", &state),
        };
        let path = target.and_then(|target| self.path(&target, &state));
        let path =
            path.map(|path| paths::without_dots(&path)).filter(|path| path.len() <= paths::MAX_PATH_BYTES);
        // While answers are awaited, going on as if it worked gathers the questions of the commands after it.
        let is_absent = path.as_ref().is_some_and(|path| {
            let is_made = self.directories.iter().any(|made| paths::below(path, made).is_some());
            !is_made && !self.facts.is_directory(path) && self.facts.settled().is_ok()
        });
        let mut states = Vec::from_iter(is_absent.then(|| State { succeeded: Some(false), ..state.clone() }));
        if is_absent && !self.may_have_changed_disk {
            return states;
        }
        if builtin == "pushd" && stack.len() < 64 {
            stack.push(state.cwd.to_string());
        }
        if builtin != "cd" {
            state.set("DIRSTACK", stack);
        }
        state.set("OLDPWD", vec![state.cwd.to_string()]);
        state.cwd = path.unwrap_or_else(unknown).into();
        states.push(State { succeeded: Some(true), ..state });
        states
    }
}

fn read(words: &[&str], state: &mut State) {
    let mut names = Vec::new();
    let mut delimiter = '\n';
    let mut words = words.iter();
    while let Some(word) = words.next() {
        match word.strip_prefix('-').and_then(|flags| flags.chars().last()) {
            Some('d') => delimiter = words.next().and_then(|value| value.chars().next()).unwrap_or('\0'),
            Some('n' | 'N' | 'p' | 't' | 'u' | 'i') => drop(words.next()),
            Some(_) => {}
            None => names.push(*word),
        }
    }
    if names.is_empty() {
        names.push("REPLY");
    }
    let input = state.input.clone();
    let (line, rest) = input.split_once(delimiter).unwrap_or((&input, ""));
    if !is_known(line) {
        return names.into_iter().for_each(|name| state.set(name, vec![unknown()]));
    }
    let separators = state.variable("IFS").unwrap_or(" \t").to_owned();
    let mut values =
        line.trim_matches(|c| separators.contains(c)).splitn(names.len(), |c| separators.contains(c));
    names.into_iter().for_each(|name| state.set(name, vec![values.next().unwrap_or_default().to_owned()]));
    state.succeeded = Some(input.contains(delimiter));
    state.input = rest.into();
}
