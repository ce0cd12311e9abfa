//! Lines that say what another says.

use rustc_hash::FxHashMap;

use crate::rules::Rules;

/// Of two equal lines, the one that can go without changing a verdict, with the one that stays.
pub fn spare_lines(rules: &Rules) -> FxHashMap<u32, u32> {
    let mut spare = FxHashMap::default();
    let mut kept = FxHashMap::default();
    // By whether the line re-includes.
    let mut last_line = [0; 2];
    for readings in rules.lines() {
        let line = readings[0].line;
        let earlier = kept.entry(rules.typed(&readings[0])).or_insert(line);
        if *earlier != line {
            // With a line of the other kind in between, it is the later one that counts.
            if readings.iter().any(|reading| last_line[usize::from(!reading.negated)] > *earlier) {
                spare.insert(std::mem::replace(earlier, line), line);
            } else {
                spare.insert(line, *earlier);
            }
        }
        readings.iter().for_each(|reading| last_line[usize::from(reading.negated)] = line);
    }
    spare
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Location, Syntax};

    #[test]
    fn the_line_that_decides_is_kept() {
        let rules = Rules::read(b"a\na\nb\n!b\nb", Syntax::Agentsignore, &Location::default()).unwrap();
        assert_eq!(spare_lines(&rules), FxHashMap::from_iter([(2, 1), (3, 5)]));
    }
}
