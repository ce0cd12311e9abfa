//! Bracket expressions, as git's wildmatch reads them.

/// The members of a `[…]`: bytes to git, characters to a person.
pub struct Class {
    pub negated: bool,
    /// Inclusive, and not sorted.
    pub ranges: Vec<(u32, u32)>,
}

impl Class {
    /// Reads the class that `units` starts with, and says how many units it takes. `None` when it is not
    /// closed or has an unknown `[:name:]`, either of which makes git match nothing.
    pub fn parse<U: Copy + Into<u32>>(units: &[U]) -> Option<(Self, usize)> {
        let unit = |at: usize| units.get(at).map(|&unit| unit.into());
        let is = |at: usize, byte: u8| unit(at) == Some(byte.into());
        let negated = is(1, b'!') || is(1, b'^');
        let first = 1 + usize::from(negated);
        let mut ranges = Vec::new();
        let mut range_start = None;
        let mut next_bracket = 0;
        let mut at = first;
        while at == first || !is(at, b']') {
            if let Some(low) = range_start.filter(|_| is(at, b'-') && !is(at + 1, b']')) {
                at += 1 + usize::from(is(at + 1, b'\\'));
                let high = unit(at)?;
                ranges.extend((low <= high).then_some((low, high)));
                range_start = None;
                at += 1;
                continue;
            }
            if is(at, b'[') && is(at + 1, b':') {
                if next_bracket < at + 2 {
                    next_bracket = (at + 2..units.len()).find(|&close| is(close, b']'))?;
                }
                if next_bracket > at + 2 && is(next_bracket - 1, b':') {
                    ranges.extend(named(&units[at + 2..next_bracket - 1])?);
                    range_start = None;
                    at = next_bracket + 1;
                    continue;
                }
            }
            at += usize::from(is(at, b'\\'));
            let member = unit(at)?;
            ranges.push((member, member));
            range_start = Some(member);
            at += 1;
        }
        Some((Self { negated, ranges }, at + 1))
    }

    pub fn lists(&self, byte: u8) -> bool {
        self.ranges.iter().any(|&(low, high)| (low..=high).contains(&byte.into()))
    }

    /// A bit for each.
    fn ascii_members(&self) -> u128 {
        let bits =
            |&(low, high): &(u32, u32)| u128::MAX.unbounded_shl(low) & u128::MAX >> (127 - high.min(127));
        self.ranges.iter().map(bits).fold(0, |members, range| members | range)
    }

    /// Whether each capital that it lists is listed in lower case too.
    pub fn lists_lower_case(&self) -> bool {
        let letters = |first: u8| (self.ascii_members() >> first) as u32 & ((1 << 26) - 1);
        letters(b'A') & !letters(b'a') == 0
    }

    /// The members in lower case, if they are few and all ASCII.
    pub fn few_members(&self, limit: usize) -> Option<Vec<u8>> {
        if self.negated || self.ranges.iter().any(|&(_, high)| high > 0x7f) {
            return None;
        }
        const CAPITALS: u128 = ((1 << 26) - 1) << b'A';
        let members = self.ascii_members();
        let set = members & !CAPITALS | (members & CAPITALS) << (b'a' - b'A');
        let without_lowest = |&rest: &u128| Some(rest & rest.wrapping_sub(1));
        let lowest = std::iter::successors(Some(set), without_lowest).map(|rest| rest.trailing_zeros() as u8);
        (set.count_ones() as usize <= limit).then(|| lowest.take(set.count_ones() as usize).collect())
    }
}

/// Each name with the first and last byte of each of its ranges.
const NAMED: [(&str, &[u8]); 12] = [
    ("alnum", b"09AZaz"),
    ("alpha", b"AZaz"),
    ("blank", b"  \t\t"),
    ("cntrl", b"\0\x1f\x7f\x7f"),
    ("digit", b"09"),
    ("graph", b"!~"),
    ("lower", b"az"),
    ("print", b" ~"),
    ("punct", b"!/:@[`{~"),
    ("space", b"  \t\n\r\r"),
    ("upper", b"AZ"),
    ("xdigit", b"09AFaf"),
];

fn named<U: Copy + Into<u32>>(name: &[U]) -> Option<impl Iterator<Item = (u32, u32)>> {
    let spelled = || name.iter().map(|&unit| unit.into());
    let (_, bounds) = NAMED.iter().find(|(known, _)| known.bytes().map(u32::from).eq(spelled()))?;
    Some(bounds.chunks(2).map(|range| (range[0].into(), range[1].into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn members(text: &str) -> Option<String> {
        let (class, length) = Class::parse(text.as_bytes())?;
        assert_eq!(length, text.len());
        Some((0..128).filter(|&byte| class.lists(byte)).map(char::from).collect())
    }

    #[test]
    fn a_class_has_ranges_names_and_escapes() {
        assert_eq!(members("[a-c[:digit:]]").unwrap(), "0123456789abc");
        assert_eq!(members(r"[]a\-c-]").unwrap(), "-]ac");
        assert_eq!(members("[c-a]").unwrap(), "c");
    }

    #[test]
    fn an_open_class_or_an_unknown_name_is_no_class() {
        assert_eq!(["[]", "[a-", "[[:nope:]]"].map(members), [None, None, None]);
    }
}
