//! Reads and sets variables: `$name`, `${name…}` and `name=value`.

use brush_parser::ast::{Assignment, AssignmentName, AssignmentValue};
use brush_parser::word::{Parameter, ParameterExpr, ParameterTestType, SpecialParameter, SubstringMatchKind};

use super::globs::has_wildcard;
use super::interpreter::{Interpreter, Outcome};
use super::state::{State, is_known, unknown};
use super::syntax::Context;

#[derive(Clone, Copy)]
enum Trim {
    ShortestPrefix,
    LongestPrefix,
    ShortestSuffix,
    LongestSuffix,
}

impl Interpreter<'_> {
    /// `None` if it is left to the environment, which is not known.
    pub fn variable(&self, name: &str, state: &State) -> Option<String> {
        match (name, state.variable(name)) {
            ("PWD", _) => Some(state.cwd.to_string()),
            ("HOME", None) => self.place.home.clone(),
            (_, value) => value.map(str::to_owned),
        }
    }

    /// Gives the variable's name.
    pub fn assign<'n>(&mut self, assignment: &'n Assignment, state: &mut State) -> Outcome<&'n str> {
        let (AssignmentName::VariableName(name) | AssignmentName::ArrayElementName(name, _)) =
            &assignment.name;
        let is_element = matches!(assignment.name, AssignmentName::ArrayElementName(..));
        let keeps = assignment.append || is_element;
        let mut values = state.array(name).filter(|_| keeps).unwrap_or_default().to_vec();
        match &assignment.value {
            AssignmentValue::Scalar(word) => {
                let text = self.expand_to_text(&word.value, Context::Word, state)?;
                match values.first_mut().filter(|_| !is_element) {
                    Some(first) => first.push_str(&text),
                    None => values.push(text),
                }
            }
            AssignmentValue::Array(elements) => {
                for (_, word) in elements {
                    values.extend(self.expand(&word.value, state)?.into_iter().map(|field| field.text));
                }
            }
        }
        self.spend_on_bytes(values.iter().map(|value| value.len() + 8).sum())?;
        state.set(name, values);
        Ok(name)
    }

    fn parameter(&self, parameter: &Parameter, state: &State) -> Option<Vec<String>> {
        let element = |name, at: usize| Some(vec![state.array(name)?.get(at).cloned().unwrap_or_default()]);
        let all = |name, joins: bool| {
            state.array(name).map(|all| if joins { vec![all.join(" ")] } else { all.to_vec() })
        };
        match parameter {
            Parameter::Named(name) => self.variable(name, state).map(|value| vec![value]),
            Parameter::NamedWithIndex { name, index } => element(name, index.parse().ok()?),
            Parameter::NamedWithAllIndices { name, concatenate } => all(name, *concatenate),
            Parameter::Positional(number) => element("@", (*number as usize).checked_sub(1)?),
            Parameter::Special(SpecialParameter::AllPositionalParameters { concatenate }) => {
                all("@", *concatenate)
            }
            Parameter::Special(SpecialParameter::ShellName) => element("0", 0),
            Parameter::Special(_) => None,
        }
    }

    pub fn expand_parameter(&mut self, expression: &ParameterExpr, state: &State) -> Outcome<Vec<String>> {
        use ParameterExpr as E;
        let values = match expression {
            E::Parameter { parameter, indirect: false }
            | E::IndicateErrorIfNullOrUnset { parameter, indirect: false, .. } => {
                self.parameter(parameter, state)
            }
            E::UseDefaultValues { parameter, indirect: false, test_type, default_value }
            | E::AssignDefaultValues { parameter, indirect: false, test_type, default_value } => {
                let takes_empty = matches!(test_type, ParameterTestType::Unset);
                match self
                    .parameter(parameter, state)
                    .filter(|values| takes_empty || !values.concat().is_empty())
                {
                    None => Some(vec![self.optional_text(default_value, state)?]),
                    set => set,
                }
            }
            E::UseAlternativeValue { alternative_value, .. } => {
                self.optional_text(alternative_value, state).map(|_| None)?
            }
            E::RemoveSmallestPrefixPattern { parameter, indirect: false, pattern } => {
                self.trim(parameter, pattern, Trim::ShortestPrefix, state)?
            }
            E::RemoveLargestPrefixPattern { parameter, indirect: false, pattern } => {
                self.trim(parameter, pattern, Trim::LongestPrefix, state)?
            }
            E::RemoveSmallestSuffixPattern { parameter, indirect: false, pattern } => {
                self.trim(parameter, pattern, Trim::ShortestSuffix, state)?
            }
            E::RemoveLargestSuffixPattern { parameter, indirect: false, pattern } => {
                self.trim(parameter, pattern, Trim::LongestSuffix, state)?
            }
            E::ReplaceSubstring { parameter, indirect: false, pattern, replacement, match_kind } => {
                let old = self.expand_to_text(pattern, Context::Word, state)?;
                let new = self.optional_text(replacement, state)?;
                let value = self.parameter(parameter, state).map_or_else(unknown, |values| values.join(" "));
                self.spend_on_bytes(value.len().saturating_mul(new.len()))?;
                match match_kind {
                    _ if old.is_empty() || has_wildcard(&old) || !is_known(&old) => None,
                    SubstringMatchKind::FirstOccurrence => Some(vec![value.replacen(&old, &new, 1)]),
                    SubstringMatchKind::Anywhere => Some(vec![value.replace(&old, &new)]),
                    SubstringMatchKind::Prefix | SubstringMatchKind::Suffix => None,
                }
            }
            _ => None,
        };
        Ok(values.unwrap_or_else(|| vec![unknown()]))
    }

    fn optional_text(&mut self, word: &Option<String>, state: &State) -> Outcome<String> {
        self.expand_to_text(word.as_deref().unwrap_or_default(), Context::Word, state)
    }

    fn trim(
        &mut self,
        parameter: &Parameter,
        word: &Option<String>,
        trim: Trim,
        state: &State,
    ) -> Outcome<Option<Vec<String>>> {
        let pattern = self.expand_to_pattern(word.as_deref().unwrap_or_default(), state)?;
        let values =
            self.parameter(parameter, state).filter(|values| values.iter().all(|value| is_known(value)));
        let (Some(pattern), Some(values)) = (pattern, values) else { return Ok(None) };
        let mut trimmed = Vec::new();
        for value in values {
            // Matching at each position takes time in step with the square of the length.
            if value.len() > 1024 {
                return Ok(None);
            }
            self.spend_on_bytes(value.len() * value.len() / 8)?;
            let cuts = (0..=value.len()).filter_map(|at| value.split_at_checked(at));
            let mut after_prefix = cuts.clone().filter(|cut| pattern.matches(cut.0)).map(|cut| cut.1);
            let mut before_suffix = cuts.filter(|cut| pattern.matches(cut.1)).map(|cut| cut.0);
            let kept = match trim {
                Trim::ShortestPrefix => after_prefix.next(),
                Trim::LongestPrefix => after_prefix.next_back(),
                Trim::ShortestSuffix => before_suffix.next_back(),
                Trim::LongestSuffix => before_suffix.next(),
            };
            trimmed.push(kept.unwrap_or(&value).to_owned());
        }
        Ok(Some(trimmed))
    }
}
