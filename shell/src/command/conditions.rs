//! Works out `test`, `[` and `[[` where it can, so that a loop which skips the hidden files is allowed.
//!
//! `None` means that the result is not known.

use brush_parser::ast::{BinaryPredicate, ExtendedTestExpr};

use super::interpreter::{Interpreter, Outcome};
use super::state::{State, is_known};
use super::syntax::Context;

impl Interpreter<'_> {
    pub fn test(&mut self, words: &[&str], state: &State) -> Option<bool> {
        if words.len() > 4 || !words.iter().all(|word| is_known(word)) {
            return None;
        }
        match *words {
            [left, "=" | "==", right] => Some(left == right),
            [left, "!=", right] => Some(left != right),
            ["!", ref rest @ ..] => self.test(rest, state).map(|holds| !holds),
            ["-z", text] => Some(text.is_empty()),
            ["-n", text] => Some(!text.is_empty()),
            [flag @ ("-d" | "-f"), text] if !self.may_have_changed_disk => {
                // What is absent now may be made by a redirection.
                let path = self.path(text, state).filter(|path| self.facts.stat(path).is_some())?;
                Some(self.facts.is_directory(&path) == (flag == "-d"))
            }
            _ => None,
        }
    }

    pub fn extended_test(&mut self, test: &ExtendedTestExpr, state: &State) -> Outcome<Option<bool>> {
        self.nested(|this| {
            Ok(match test {
                ExtendedTestExpr::And(left, right) | ExtendedTestExpr::Or(left, right) => {
                    let decisive = Some(matches!(test, ExtendedTestExpr::Or(..)));
                    let sides = [this.extended_test(left, state)?, this.extended_test(right, state)?];
                    if sides.contains(&decisive) { decisive } else { sides[0].and(sides[1]) }
                }
                ExtendedTestExpr::Not(inner) => this.extended_test(inner, state)?.map(|holds| !holds),
                ExtendedTestExpr::Parenthesized(inner) => this.extended_test(inner, state)?,
                ExtendedTestExpr::UnaryTest(predicate, word) => {
                    let operand = this.expand_to_text(&word.value, Context::Word, state)?;
                    this.test(&[&predicate.to_string(), &operand], state)
                }
                ExtendedTestExpr::BinaryTest(predicate, left, right) => {
                    let left = this.expand_to_text(&left.value, Context::Word, state)?;
                    let matches = this.matches_pattern(&left, &right.value, state)?;
                    match predicate {
                        BinaryPredicate::StringExactlyMatchesPattern => matches,
                        BinaryPredicate::StringDoesNotExactlyMatchPattern => matches.map(|matches| !matches),
                        _ => None,
                    }
                }
            })
        })
    }
}
