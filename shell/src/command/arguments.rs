//! Sorts a program's arguments into options and operands, as `getopt` does.

use super::programs::{Operands, Program, Role};
use super::state::Field;

#[derive(Default)]
pub struct Arguments {
    /// The options that the table lists, each with its value or else itself.
    options: Vec<(Role, Field)>,
    /// Without the first, where that is no file.
    pub operands: Vec<Field>,
    /// The first, where that is no file.
    pub first: Option<Field>,
    /// How many operands came before a `--`.
    pub before_dashes: Option<usize>,
}

impl Arguments {
    pub fn parse(program: &Program, fields: &[Field]) -> Self {
        use Operands::{Command, Script, Shell, Subcommand, Xargs};
        // What follows belongs to the command that it runs.
        let stops_at_operand = matches!(program.operands, Command | Script | Shell | Subcommand | Xargs);
        let mut parsed = Self::default();
        let mut fields = fields.iter();
        while let Some(field) = fields.next() {
            let text = field.text.as_str();
            let is_past_options =
                stops_at_operand && parsed.operands.len() > usize::from(program.skips_first);
            if is_past_options || parsed.before_dashes.is_some() {
                parsed.operands.push(field.clone());
            } else if text == "--" {
                parsed.before_dashes = Some(parsed.operands.len());
            } else if text.starts_with('-') && text != "-" {
                parsed.add_options(program, field, &mut fields);
            } else if program.operands == Operands::Zip && parsed.has(Role::Exclude) {
                // zip's `-x` takes all the words after it.
                parsed.options.push((Role::Exclude, field.clone()));
            } else {
                parsed.operands.push(field.clone());
            }
        }
        let has_pattern =
            [Role::Pattern, Role::PatternFile, Role::Mode].into_iter().any(|role| parsed.has(role));
        if program.skips_first && !has_pattern && !parsed.operands.is_empty() {
            parsed.first = Some(parsed.operands.remove(0));
            parsed.before_dashes = parsed.before_dashes.map(|count| count.saturating_sub(1));
        }
        parsed
    }

    /// `field` is one long option or a run of short ones.
    fn add_options(&mut self, program: &Program, field: &Field, rest: &mut std::slice::Iter<Field>) {
        let text = field.text.as_str();
        let (name, value) = match text.split_once('=') {
            Some((name, value)) if text.starts_with("--") => (name, Some(value)),
            _ => (text, None),
        };
        if let Some(role) = program.role_of(name) {
            return self.add_option(role, field, value, rest);
        }
        for (at, letter) in
            text.char_indices().skip(1).take_while(|(at, c)| c.is_ascii_alphanumeric() && *at < 32)
        {
            let Some(role) = program.role_of(&format!("-{letter}")) else { continue };
            self.add_option(role, field, Some(&text[at + 1..]).filter(|value| !value.is_empty()), rest);
            // The rest of `-i.bak` is a suffix.
            if role.takes_value() || role == Role::InPlace {
                break;
            }
        }
    }

    fn add_option(
        &mut self,
        role: Role,
        field: &Field,
        attached: Option<&str>,
        rest: &mut std::slice::Iter<Field>,
    ) {
        let value = match attached {
            _ if !role.takes_value() => Some(field.clone()),
            Some(value) => Some(field.with_text(value)),
            None => rest.next().cloned(),
        };
        // BSD's sed takes an empty suffix as a word of its own.
        let has_empty_suffix =
            role == Role::InPlace && rest.as_slice().first().is_some_and(|next| next.text.is_empty());
        if role == Role::TwoValues || has_empty_suffix {
            rest.next();
        }
        self.options.extend(value.map(|value| (role, value)));
    }

    pub fn values(&self, role: Role) -> impl Iterator<Item = &Field> {
        self.options.iter().filter(move |(found, _)| *found == role).map(|(_, value)| value)
    }

    pub fn has(&self, role: Role) -> bool {
        self.values(role).next().is_some()
    }
}
