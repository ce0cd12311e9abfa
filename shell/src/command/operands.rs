//! Notes what a program does to the files that it is given, by its row in the table.

use super::arguments::Arguments;
use super::interpreter::{Interpreter, Outcome, after_subshell, ran_unknown};
use super::programs::{self, Operands, Program, Role};
use super::state::{Field, State, States, is_known, unknown};
use super::trees::Filter;
use super::wrappers::joined;
use crate::facts::Action;
use crate::paths;

impl Interpreter<'_> {
    pub fn program(&mut self, fields: &[Field], mut state: State) -> Outcome<States> {
        let name = paths::file_name(&fields[0].text).trim_end_matches(".exe");
        let printed = match state.output {
            Some(_) => self.output_of(name, &fields[1..], &state)?,
            None => None,
        };
        let before = state.clone();
        let mut after = match programs::named(name) {
            // These two run a builtin in the shell itself.
            Some(_)
                if matches!(name, "builtin" | "command")
                    && fields.get(1).is_some_and(|next| next.text == "cd") =>
            {
                return self.call(&fields[1..], state);
            }
            Some(program) => after_subshell(&before, &self.known_program(name, program, fields, state)?),
            None => {
                self.may_have_changed_disk |= !matches!(name, "echo" | "printf" | "ls" | "pwd" | "wc");
                ran_unknown(state)
            }
        };
        if let Some(printed) = printed {
            state = before;
            state.print(&printed);
            after.output = state.output;
        }
        Ok(vec![after])
    }

    /// `fields` starts with the program's name.
    fn known_program(
        &mut self,
        name: &str,
        program: &Program,
        fields: &[Field],
        mut state: State,
    ) -> Outcome<States> {
        if program.operands == Operands::Find {
            return Ok(vec![self.find(fields, state)?]);
        }
        let arguments = Arguments::parse(program, &with_dash(program, &fields[1..]));
        if arguments.has(Role::DryRun) && !arguments.has(Role::InPlace) {
            return Ok(vec![ran_unknown(state)]);
        }
        self.note_options(&arguments, &mut state)?;
        let operands = &arguments.operands[..];
        let files = operands.iter().filter(|operand| operand.text != "-");
        let kind = match program.operands {
            Operands::Read | Operands::Unjudged if arguments.has(Role::InPlace) => Operands::Write,
            Operands::Unjudged if arguments.has(Role::Enables) => Operands::Read,
            kind => kind,
        };
        self.may_have_changed_disk |= !matches!(kind, Operands::Read | Operands::Search);
        match kind {
            Operands::Unjudged | Operands::Find => {}
            // awk takes `name=value` among its files.
            Operands::Read => files
                .filter(|file| !(name.ends_with("awk") && file.text.contains('=')))
                .for_each(|file| self.note(Action::Read, file, &state)),
            Operands::Search => {
                files.filter(|file| !file.is_swept_up).for_each(|file| self.note(Action::Read, file, &state));
                if operands.is_empty() && arguments.has(Role::Recursive) {
                    self.note(Action::Read, &fields[0].with_text("."), &state);
                }
            }
            Operands::ReadThenWrite => {
                files
                    .zip([Action::Read, Action::Write])
                    .for_each(|(file, action)| self.note(action, file, &state));
            }
            Operands::Write => files.for_each(|file| self.note(Action::Write, file, &state)),
            Operands::Delete => files.for_each(|file| self.note(Action::Delete, file, &state)),
            Operands::Copy | Operands::Move | Operands::Link | Operands::Sync => {
                self.transfer(kind, &arguments, &state)?
            }
            Operands::Zip => {
                files.clone().take(1).for_each(|archive| self.note(Action::Write, archive, &state));
                self.note_trees(Action::Read, operands.get(1..).unwrap_or_default(), &arguments, &state)?;
            }
            Operands::Tar if arguments.has(Role::Enables) => {
                let action = if arguments.has(Role::InPlace) { Action::Delete } else { Action::Read };
                self.note_trees(action, operands, &arguments, &state)?;
            }
            Operands::Tar => arguments
                .values(Role::Directory)
                .for_each(|into| self.note(Action::Write, &into.with_text("."), &state)),
            Operands::MakeDirectory => {
                let made: Vec<String> = files.filter_map(|file| self.path(&file.text, &state)).collect();
                self.directories.extend(made.iter().map(|path| paths::without_dots(path)));
                self.directories.truncate(256);
            }
            Operands::Compress if arguments.has(Role::Recursive) => {
                self.note_trees(Action::Read, operands, &arguments, &state)?
            }
            Operands::Compress => files.for_each(|file| self.note(Action::Read, file, &state)),
            Operands::Patch => {
                files.for_each(|file| self.note(Action::Write, file, &state));
                self.note_patched_files(&fields[0], &state)?;
            }
            Operands::ApplyPatch => self.note_patched_files(&fields[0], &state)?,
            Operands::Dd => {
                for (start, action) in [("if=", Action::Read), ("of=", Action::Write)] {
                    let file = operands
                        .iter()
                        .find_map(|field| Some(field.with_text(field.text.strip_prefix(start)?)));
                    file.iter().for_each(|file| self.note(action.clone(), file, &state));
                }
            }
            Operands::Urls => {
                let local =
                    operands.iter().filter_map(|url| Some(url.with_text(url.text.strip_prefix("file://")?)));
                local.for_each(|file| self.note(Action::Read, &file, &state));
            }
            Operands::OtherShell => {
                let script = joined(operands);
                self.within_script(&script, |this| this.note_loose_words(&script.text, &state))?;
            }
            Operands::GitRead => self.git_paths(Action::Read, &arguments, &state),
            Operands::GitWrite => {
                self.git_paths(Action::Write, &arguments, &state);
                self.note_discarded(operands, &state)?;
            }
            Operands::GitReset => {
                if is_known(&state.cwd)
                    && let Some(top) = self.facts.git_top(&state.cwd)
                {
                    state.cwd = top.into();
                }
                let whole_tree = arguments.values(Role::Enables).map(|option| option.with_text("."));
                self.note_discarded(&whole_tree.collect::<Vec<_>>(), &state)?;
            }
            Operands::GitClean => self.git_clean(&fields[0], &arguments, &state)?,
            Operands::Command => return self.wrapped_command(operands, state),
            Operands::Script if !operands.is_empty() => return self.run_script(&joined(operands), state),
            Operands::Script => {}
            Operands::Shell => return self.shell(&fields[0], &arguments, state),
            Operands::Xargs => return self.xargs(fields, &arguments, state),
            Operands::Subcommand => {
                let name = format!("{name} {}", operands.first().map_or("", |first| &first.text));
                if let Some(program) = programs::named(&name) {
                    return self.known_program(&name, program, operands, state);
                }
            }
        }
        Ok(vec![ran_unknown(state)])
    }

    fn note_options(&mut self, arguments: &Arguments, state: &mut State) -> Outcome {
        let archive = if arguments.has(Role::Enables) { Action::Write } else { Action::Read };
        let roles = [(Role::Reads, Action::Read), (Role::Writes, Action::Write), (Role::Archive, archive)];
        for (role, action) in roles {
            let files = arguments.values(role).filter(|file| file.text != "-");
            files.for_each(|file| self.note(action.clone(), file, state));
        }
        for value in arguments.values(Role::Uploads) {
            let file = value.text.strip_prefix('@').or_else(|| Some(value.text.split_once("=@")?.1));
            if let Some(file) = file.and_then(|file| file.split(';').next()) {
                self.note(Action::Read, &value.with_text(file), state);
            }
        }
        for directory in arguments.values(Role::Directory) {
            state.cwd = self.path(&directory.text, state).unwrap_or_else(unknown).into();
        }
        arguments.values(Role::Runs).try_for_each(|script| self.run_script(script, state.clone()).map(drop))
    }

    /// A copy, move or link of some sources to a destination.
    fn transfer(&mut self, kind: Operands, arguments: &Arguments, state: &State) -> Outcome {
        let (destination, sources) = match (arguments.values(Role::Target).next(), &arguments.operands[..]) {
            (Some(target), sources) => (target, sources),
            (None, [sources @ .., last]) => (last, sources),
            (None, []) => return Ok(()),
        };
        let is_remote = |field: &Field| {
            kind == Operands::Sync
                && field.text.split('/').next().is_some_and(|host| host.len() > 2 && host.contains(':'))
        };
        let to = self.path(&destination.text, state).filter(|_| !is_remote(destination));
        let is_into = !arguments.has(Role::NoTarget)
            && (sources.len() > 1
                || destination.text.ends_with('/')
                || to.as_ref().is_some_and(|to| self.facts.is_directory(to)));
        for source in sources {
            let name = paths::file_name(&source.text);
            let gives_contents = name == ".." || kind == Operands::Sync && source.text.ends_with('/');
            let to = to
                .as_ref()
                .map(|to| if is_into && !gives_contents { self.place.join(to, name) } else { to.clone() });
            let to = to.filter(|to| is_known(to));
            let from = self.path(&source.text, state).filter(|_| !is_remote(source));
            if kind == Operands::Link {
                self.link(source, to.zip(Some(destination)), arguments.has(Role::Enables), state);
                continue;
            }
            // Each end is judged on its own first, so that a refusal quotes the word that is at fault.
            from.iter().for_each(|from| self.note_path(Action::Read, from.clone(), &source.written));
            if let Some(to) = &to {
                let mirrors = arguments.has(Role::Mirrors) && !arguments.has(Role::Exclude);
                self.note_path(
                    if mirrors { Action::Delete } else { Action::Write },
                    to.clone(),
                    &destination.written,
                );
            }
            match (from, to) {
                (Some(from), Some(to)) if kind == Operands::Move => {
                    self.note_path(Action::MoveTo(to), from, &source.written)
                }
                (Some(from), None) if kind == Operands::Move => {
                    self.note_path(Action::Delete, from, &source.written)
                }
                (Some(from), Some(to)) if !arguments.has(Role::Exclude) => {
                    self.note_path(Action::CopyTo(to), from, &source.written);
                }
                (Some(_), _) => self.note_tree(Action::Read, source, &Filter::of(arguments), state)?,
                (None, _) => {}
            }
        }
        Ok(())
    }

    /// A symbolic link shows nothing by itself, so it is remembered for the commands that go through it.
    fn link(&mut self, source: &Field, link: Option<(String, &Field)>, is_symbolic: bool, state: &State) {
        if !is_symbolic {
            self.note(Action::Read, source, state);
        }
        let Some((link, word)) = link else { return };
        self.note_path(Action::Write, link.clone(), &word.written);
        if is_symbolic && self.links.len() < 64 {
            let target = self.place.join(paths::parent(&link).unwrap_or("/"), &source.text);
            self.links.push((link, target));
        }
    }
}

/// tar's first argument is options even without a dash, and their values follow in order.
fn with_dash(program: &Program, fields: &[Field]) -> Vec<Field> {
    let Some((first, rest)) = fields.split_first().filter(|_| program.operands == Operands::Tar) else {
        return fields.to_vec();
    };
    if first.text.starts_with('-') {
        return fields.to_vec();
    }
    let mut rest = rest.iter().cloned();
    let mut spelled = Vec::new();
    for option in first.text.chars().take(32).map(|letter| format!("-{letter}")) {
        let takes_value = program.role_of(&option).is_some_and(Role::takes_value);
        spelled.push(first.with_text(option));
        spelled.extend(rest.by_ref().take(usize::from(takes_value)));
    }
    spelled.extend(rest);
    spelled
}
