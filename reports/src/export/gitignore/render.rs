//! Puts the files' lines in one order, each as seen from the export's directory.

use agentsignore::glob::{Case, Name, Query};

use super::line::{Item, Line, moved_up};
use super::overlap::{MERGE_BUDGET, TooComplex, overlap, repeated_after};
use super::print::print;
use super::spellings::Speller;
use crate::export::placed::Placed;

/// `files` are placed relative to the directory that the result is for. Each line ends in `\n`.
pub fn render(files: &[Placed]) -> String {
    let speller = Speller::default();
    let has_negation = |file: &&Placed| file.rules.rules.readings.iter().any(|reading| reading.negated);
    let mut text = String::new();
    let mut write = |line: &Line| text.extend(print(line).map(|line| line + "\n"));

    let mut budget = MERGE_BUDGET;
    let mut merged = Vec::new();
    let mut with_negations = files.iter().filter(has_negation).peekable();
    while let Some(file) = with_negations.next() {
        let earlier = merged.len();
        let is_last = with_negations.peek().is_none();
        for_each_line(file, &speller, &mut |line| {
            let Ok(repeated) = repeated_after(&line, &merged[..earlier], &mut budget) else { return };
            for line in [line].into_iter().chain(repeated) {
                write(&line);
                merged.extend((!is_last).then_some(line));
            }
        });
    }
    // These come last, where no `!` line can undo them.
    for file in files.iter().filter(|file| !has_negation(file)) {
        for_each_line(file, &speller, &mut |line| write(&line));
    }
    text
}

/// Gives a file's lines in their order, as seen from the export's directory.
fn for_each_line(file: &Placed, speller: &Speller, visit: &mut dyn FnMut(Line)) {
    let everything = |mut path: Vec<Item>| {
        path.extend([Item::Many, Item::Name(vec![Item::Many])]);
        Line { path, directory_only: false, negated: false }
    };
    // A worktree repeats the files above its checkout, which so have both a way down and a way there.
    let there = || file.way_there.iter().map(|name| Item::name(name));
    if state_after_way_down(file, file.case).is_none() {
        return visit(everything(there().collect()));
    }
    let inside = everything(file.way_down.iter().map(|name| Item::name(name)).collect());
    let directory = if file.way_down.is_empty() { file.way_there.join("/") } else { String::new() };
    let rules = &file.rules.rules;
    for reading in &rules.readings {
        for line in
            speller.lines(&moved_up(rules.pattern_text(reading), &directory), reading.negated, file.case)
        {
            if file.way_down.is_empty() {
                visit(line);
                continue;
            }
            match overlap(&line, &inside, &mut { usize::MAX }) {
                Ok(lines) => {
                    for line in lines {
                        let path = there().chain(line.path[file.way_down.len()..].iter().cloned()).collect();
                        visit(Line { path, ..line });
                    }
                }
                Err(TooComplex) if line.negated => {}
                Err(TooComplex) => visit(everything(there().collect())),
            }
        }
    }
}

/// The state of a file's rules at the end of its way down. `None` if they hide a directory on that way.
pub fn state_after_way_down(file: &Placed, case: Case) -> Option<Vec<u32>> {
    let mut state = file.rules.start();
    let mut scratch = Vec::new();
    for name in &file.way_down {
        let above = std::mem::take(&mut state);
        let query = Query::new(Name::new(name, &mut scratch), true, case);
        let decided = file.rules.step(&above, &query, Some(&mut state));
        decided.is_none_or(|number| file.rules.reading(number).negated).then_some(())?;
    }
    Some(state)
}
