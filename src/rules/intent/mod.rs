//! What the author of a line plainly meant, where git reads something else.
//!
//! A line goes through a series of [`stages`], each of which looks for one kind of [`Slip`]. Every pattern met on
//! the way becomes a reading of the line, and those that are left at the end make up its fix.

mod absolute;
mod blanks;
mod braces;
mod brackets;
mod budget;
mod foreign;
mod lists;
mod separators;
mod slip;
mod stages;

pub use absolute::is_absolute;
pub use blanks::{comment_of, without_comment};
pub use budget::{Budget, TooMany};
pub use lists::protect;
pub use slip::Slip;

use super::escapes::without_trailing_spaces;
use super::location::Location;
use slip::Correction;
use stages::{Context, STAGES, Stage, marks_of};

/// How far a line is read as it was meant. The later one holds for a line with several slips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    #[default]
    ReadAsMeant,
    /// The meaning would reveal something, and is too doubtful for that.
    Withheld,
    /// The meaning is not known, so there is no fix.
    Unclear,
}

#[derive(Default)]
pub struct Intent {
    /// Further readings of the line, each with whether it re-includes.
    pub readings: Vec<(bool, String)>,
    pub slips: Vec<Slip>,
    pub outcome: Outcome,
    /// The lines that say to git what was meant, if there are slips.
    pub fix: Vec<String>,
}

/// A quick test that lets most lines skip [`read`].
pub fn may_slip(line: &str, location: &Location) -> bool {
    marks_of(line, location) != 0
}

pub fn read(line: &str, location: &Location, budget: &mut Budget) -> Result<Intent, TooMany> {
    let mut intent = Intent::default();
    let pieces = blanks::split_at_carriage_returns(line);
    if pieces.len() > 1 {
        intent.note(Slip::LineEnd);
    }
    for piece in &pieces {
        budget.spend(piece)?;
        intent.read_piece(piece, location, budget)?;
    }
    if pieces.len() > 1 {
        intent.readings.retain(|(negated, _)| !negated);
    }
    Ok(intent)
}

/// One pattern that a line may stand for.
struct Guess {
    pattern: String,
    negated: bool,
    /// It counts as a reading.
    is_trusted: bool,
    /// No stage so far has corrected it or what it comes from.
    is_best: bool,
}

impl Intent {
    fn note(&mut self, slip: Slip) {
        if !self.slips.contains(&slip) {
            self.slips.push(slip);
        }
    }

    fn read_piece(&mut self, piece: &str, location: &Location, budget: &mut Budget) -> Result<(), TooMany> {
        let line = blanks::trim(piece);
        if line != without_trailing_spaces(piece) && !piece.starts_with('#') {
            self.note(Slip::Whitespace);
        }
        if line.is_empty() || line.starts_with('#') {
            self.fix.push(line.to_owned());
            return Ok(());
        }
        if foreign::is_include(line) {
            self.note(Slip::Include);
            self.outcome = Outcome::Unclear;
            return Ok(());
        }
        let negated = line.starts_with('!');
        let pattern = &line[usize::from(negated)..];
        let mut guesses =
            vec![Guess { pattern: pattern.to_owned(), negated, is_trusted: true, is_best: true }];
        let (marks, mut context) = (marks_of(line, location), Context { location, budget, negated });
        for (_, stage) in STAGES.into_iter().filter(|(needed, _)| marks & needed != 0) {
            self.apply(stage, &mut guesses, &mut context)?;
        }
        if !self.slips.is_empty() {
            self.fix.extend(comment_of(line).map(str::to_owned));
            self.fix.extend(guesses.iter().filter(|guess| guess.is_best).map(as_line));
        }
        for guess in guesses {
            if guess.is_trusted {
                let literal = brackets::all_as_literals(&guess.pattern).filter(|_| !guess.negated);
                self.readings.extend(literal.map(|pattern| (false, pattern)));
                self.readings.push((guess.negated, guess.pattern));
            }
        }
        Ok(())
    }

    /// Puts after each guess what the stage makes of it.
    fn apply(
        &mut self,
        stage: Stage,
        guesses: &mut Vec<Guess>,
        context: &mut Context,
    ) -> Result<(), TooMany> {
        for guess in std::mem::take(guesses) {
            let Some(Correction { slip, meant }) = stage(&guess.pattern, context)? else {
                guesses.push(guess);
                continue;
            };
            let Guess { negated, is_trusted, is_best, .. } = guess;
            guesses.push(Guess { is_best: false, ..guess });
            if is_best {
                self.note(slip);
                // Does the `!` of `!a, b` cover `b`?
                if meant.is_empty() || negated && slip == Slip::List {
                    self.outcome = Outcome::Unclear;
                }
            }
            for mut pattern in meant {
                context.budget.spend(&pattern)?;
                let gains_mark =
                    matches!(slip, Slip::Bullet | Slip::List | Slip::Quotes) && pattern.starts_with('!');
                if gains_mark {
                    pattern.remove(0);
                }
                let negated = negated || gains_mark;
                let is_trusted = is_trusted && (!negated || slip.may_reveal());
                if is_best && !is_trusted {
                    self.outcome = self.outcome.max(Outcome::Withheld);
                }
                guesses.push(Guess { pattern, negated, is_trusted, is_best });
            }
        }
        Ok(())
    }
}

fn as_line(Guess { pattern, negated, .. }: &Guess) -> String {
    let mark = match negated {
        true => "!",
        false if pattern.starts_with(['!', '#']) => "\\",
        false => "",
    };
    format!("{mark}{}", protect(pattern))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn intent(line: &str) -> Intent {
        read(line, &Location::default(), &mut Budget::default()).unwrap()
    }

    #[test]
    fn slips_combine() {
        let found = intent(r#"  - ".\a\*.{b,c}", '!d' # why"#);
        assert_eq!(found.fix, ["# why", "/a/*.b", "/a/*.c", "!d"]);
        assert!(found.readings.contains(&(false, "/a/*.c".to_owned())));
    }

    #[test]
    fn a_guess_never_reveals() {
        for line in ["\"!a\"", "- !a", "!'a'", "!{a,b}", "!a #b", "b\r!a"] {
            assert!(!intent(line).readings.contains(&(true, "a".to_owned())), "{line}");
        }
        assert!(intent(" !./a # b").readings.contains(&(true, "/a".to_owned())));
    }
}
