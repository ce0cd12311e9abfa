//! Two lines → lines that match just the paths that both match.

use super::line::{ALL_BEYOND_ASCII, Item, Line, push};

/// The steps spent on `!` lines in all. Once they are used up, such lines of later files are left out.
pub const MERGE_BUDGET: usize = 20_000_000;
/// What a line that is found costs of the budget, which so bounds the output too.
const STEPS_FOR_A_LINE: usize = 400;
/// The most work for one pair of lines, which also bounds the depth of recursion.
const MAX_STEPS: usize = 4000;
const MAX_RESULTS: usize = 32;

/// The overlap would take too long to find, or too many lines to say.
pub struct TooComplex;

/// The lines that must follow `line` so that it undoes nothing of `earlier`.
pub fn repeated_after(line: &Line, earlier: &[Line], budget: &mut usize) -> Result<Vec<Line>, TooComplex> {
    let mut repeated = Vec::new();
    for other in earlier.iter().take_while(|_| line.negated) {
        if !other.negated || !repeated.is_empty() {
            repeated.append(&mut overlap(other, line, budget)?);
        }
    }
    Ok(repeated)
}

/// The results are exclusions or `!` lines as `line` is. The work done is taken from `budget`.
pub fn overlap(line: &Line, other: &Line, budget: &mut usize) -> Result<Vec<Line>, TooComplex> {
    let allowed = MAX_STEPS.min(*budget);
    let mut search = Search { steps_left: allowed };
    let mut paths = Vec::new();
    let outcome = search.sequences(&line.path, &other.path, &mut Vec::new(), &mut paths);
    *budget = budget.saturating_sub(allowed - search.steps_left + paths.len() * STEPS_FOR_A_LINE);
    outcome?;
    let directory_only = line.directory_only || other.directory_only;
    Ok(paths.into_iter().map(|path| Line { path, directory_only, negated: line.negated }).collect())
}

struct Search {
    steps_left: usize,
}

impl Search {
    /// Adds to `found` each way to go on from `start` that satisfies both. It serves paths and names alike.
    fn sequences(
        &mut self,
        one: &[Item],
        other: &[Item],
        start: &mut Vec<Item>,
        found: &mut Vec<Vec<Item>>,
    ) -> Result<(), TooComplex> {
        self.steps_left =
            self.steps_left.checked_sub(1).filter(|_| found.len() <= MAX_RESULTS).ok_or(TooComplex)?;
        let length = start.len();
        match (one, other) {
            ([], []) if !found.contains(start) => found.push(start.clone()),
            ([Item::Many, one_rest @ ..], [Item::Many, other_rest @ ..]) => {
                push(start, Item::Many);
                self.sequences(one_rest, other, start, found)?;
                self.sequences(one, other_rest, start, found)?;
            }
            (wild @ [Item::Many, after_wild @ ..], fixed) | (fixed, wild @ [Item::Many, after_wild @ ..]) => {
                self.sequences(after_wild, fixed, start, found)?;
                if let [first, rest @ ..] = fixed {
                    start.push(first.clone());
                    self.sequences(wild, rest, start, found)?;
                }
            }
            ([first, one_rest @ ..], [second, other_rest @ ..]) => {
                for item in self.items(first, second)? {
                    start.truncate(length);
                    start.push(item);
                    self.sequences(one_rest, other_rest, start, found)?;
                }
            }
            _ => {}
        }
        start.truncate(length);
        Ok(())
    }

    fn items(&mut self, one: &Item, other: &Item) -> Result<Vec<Item>, TooComplex> {
        if let (Item::Name(one), Item::Name(other)) = (one, other) {
            let mut names = Vec::new();
            self.sequences(one, other, &mut Vec::new(), &mut names)?;
            return Ok(names.into_iter().map(Item::Name).collect());
        }
        Ok(common_bytes(one, other).into_iter().collect())
    }
}

fn common_bytes(one: &Item, other: &Item) -> Option<Item> {
    let ascii = one.ascii() & other.ascii();
    match (one, other) {
        (Item::OneOf(one), Item::OneOf(other)) => {
            let (one, other) = (&one.beyond_ascii, &other.beyond_ascii);
            // Of two lists of characters one is kept whole. Only exclusions have them, so that hides more.
            let beyond = if one == ALL_BEYOND_ASCII || other.is_empty() { other } else { one };
            (ascii != 0 || !beyond.is_empty()).then(|| Item::one_of(ascii, beyond))
        }
        (&Item::Byte(byte), Item::OneOf(members)) | (Item::OneOf(members), &Item::Byte(byte)) => {
            let beyond = &members.beyond_ascii;
            let is_listed = beyond == ALL_BEYOND_ASCII || beyond.as_bytes().contains(&byte);
            (ascii != 0 || !byte.is_ascii() && is_listed).then_some(Item::Byte(byte))
        }
        _ => (one == other).then(|| one.clone()),
    }
}
