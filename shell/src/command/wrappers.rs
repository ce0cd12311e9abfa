//! Programs that run another command: `sudo` and its like, shells, and `xargs`.

use super::arguments::Arguments;
use super::interpreter::{Interpreter, Outcome, ran_unknown};
use super::programs::Role;
use super::state::{Field, State, States};
use super::words::unescape;

/// The fields as one, with spaces between them.
pub fn joined(fields: &[Field]) -> Field {
    let text = fields.iter().map(|field| field.text.as_str()).collect::<Vec<_>>().join(" ");
    let mut words: Vec<&str> = fields.iter().map(|field| &*field.written).collect();
    words.dedup();
    Field { text, written: words.join(" ").into(), is_swept_up: false }
}

impl Interpreter<'_> {
    /// `fields` may start with `NAME=value` words.
    pub fn wrapped_command(&mut self, mut fields: &[Field], mut state: State) -> Outcome<States> {
        while let Some((name, value)) = fields.first().and_then(|first| first.text.split_once('=')) {
            state.set(name, vec![value.to_owned()]);
            fields = &fields[1..];
        }
        if fields.is_empty() { Ok(vec![ran_unknown(state)]) } else { self.call(fields, state) }
    }

    /// A script in a file is a program like any other, and is not read.
    pub fn shell(&mut self, name: &Field, arguments: &Arguments, mut state: State) -> Outcome<States> {
        match &arguments.operands[..] {
            [script, parameters @ ..] if arguments.has(Role::Enables) => {
                let mut texts = parameters.iter().map(|field| field.text.clone());
                state.set("0", texts.next().into_iter().collect());
                state.set("@", texts.collect());
                self.run_script(script, state)
            }
            [] => {
                let script = name.with_text(&*std::mem::replace(&mut state.input, "".into()));
                self.run_script(&script, state)
            }
            _ => Ok(vec![ran_unknown(state)]),
        }
    }

    pub fn xargs(&mut self, fields: &[Field], arguments: &Arguments, state: State) -> Outcome<States> {
        let input = state.input.clone();
        self.spend_on_bytes(input.len())?;
        let options = &fields[..fields.len() - arguments.operands.len()];
        let has_old_placeholder = options.iter().any(|field| field.text == "-i" || field.text == "--replace");
        let placeholder = arguments.values(Role::Placeholder).next().map(|field| field.text.as_str());
        let placeholder = placeholder.or(has_old_placeholder.then_some("{}"));
        let delimiter =
            arguments.values(Role::Delimiter).next().and_then(|field| unescape(&field.text).chars().next());
        let delimiter = delimiter.or(arguments.has(Role::Nul).then_some('\0')).or(placeholder.map(|_| '\n'));
        let item = Field { is_swept_up: true, ..joined(fields) };
        let items: Vec<Field> = input
            .split(|c: char| delimiter.map_or(c.is_ascii_whitespace(), |delimiter| c == delimiter))
            .filter(|text| !text.is_empty())
            .map(|text| item.with_text(text.trim_matches(['"', '\''])))
            .collect();
        match placeholder {
            _ if arguments.operands.is_empty() => {}
            Some(placeholder) => {
                items
                    .iter()
                    .try_for_each(|item| self.call_with(&arguments.operands, placeholder, item, &state))?;
            }
            None => drop(self.call(&[&arguments.operands[..], &items].concat(), state.clone())?),
        }
        Ok(vec![ran_unknown(state)])
    }

    /// Runs `command` with `item` in the place of each `placeholder`.
    pub fn call_with(
        &mut self,
        command: &[Field],
        placeholder: &str,
        item: &Field,
        state: &State,
    ) -> Outcome {
        let mut fields = Vec::new();
        for field in command {
            let count = if placeholder.is_empty() { 0 } else { field.text.matches(placeholder).count() };
            self.spend_on_bytes(field.text.len() + count.saturating_mul(item.text.len()))?;
            fields.push(if count == 0 {
                field.clone()
            } else {
                item.with_text(field.text.replace(placeholder, &item.text))
            });
        }
        self.wrapped_command(&fields, State { output: None, ..state.clone() }).map(drop)
    }
}
