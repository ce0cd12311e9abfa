//! About what it takes to try a wildcard glob on a name, where comparing a literal takes 1.

use crate::rules::pattern::{Token, tokens};

/// What a glob costs at most, unless it is outside ASCII. One that is much longer than a name is screened out
/// by its length.
pub const MAX_ASCII_COST: u32 = 255;

pub fn wild_cost(glob: &str) -> u32 {
    let length = glob.len() as u32;
    // Outside ASCII a glob is built for more views, and a class grows with each of its members.
    if glob.is_ascii() {
        (4 + length + state_count(glob)).min(MAX_ASCII_COST)
    } else {
        16 + length + state_count(glob)
    }
}

/// After a star, each `?` or class before the next star may double the states of the crate's automaton.
pub fn state_count(glob: &str) -> u32 {
    let (mut most, mut since_star) = (0, None);
    for token in tokens(glob) {
        since_star = match token {
            Token::Star => Some(0),
            Token::Any | Token::Class(_) => since_star.map(|count| count + 1),
            Token::Literal(_) => since_star,
        };
        most = most.max(since_star.unwrap_or(0));
    }
    1 << most.min(MAX_ASCII_COST.ilog2() + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_follows_a_star_adds_states() {
        assert_eq!(["????*", "*.sw?", "*a?[b]?*?", "*a????????????"].map(state_count), [1, 2, 8, 256]);
    }
}
