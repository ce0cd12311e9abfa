//! What an audit looks for, given names and contents. [`crate::query::audit`] takes it through a project.

mod finding;
pub mod git_index;
mod near_miss;
mod rule_walk;

pub use finding::{Finding, FindingCode, Fix};
pub use near_miss::{may_hold_rules, near_miss_of};
pub use rule_walk::RuleWalk;

use agentsignore::glob::Case;
use agentsignore::rules::decode;

use crate::catalog::agents::find_block;
use crate::catalog::secrets::{find_secret, is_named_harmless, is_public_material, sets_secret_variable};
use crate::export::gitignore;
use crate::export::placed::Placed;

/// Why a file is likely a secret, if it is. `contents` is empty for a file that was not read.
pub fn why_secret(name: &str, has_secret_name: bool, contents: &[u8]) -> Option<(FindingCode, String)> {
    let is_utf16 = matches!(contents, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let text = if is_utf16 { decode::decode(contents) } else { "".into() };
    let contents = if is_utf16 { text.as_bytes() } else { contents };
    if let Some((kind, at)) = find_secret(contents) {
        let line = 1 + contents[..at].iter().filter(|&&byte| byte == b'\n').count();
        return Some((FindingCode::SecretContents, format!("an agent can read {kind} on line {line}")));
    }
    if sets_secret_variable(name, contents) {
        return Some((FindingCode::SecretContents, "an agent can read a secret that it sets".to_owned()));
    }
    (has_secret_name && !is_named_harmless(name) && !is_public_material(contents)).then(|| {
        (FindingCode::SecretName, "an agent can read it, and files of this name hold secrets".to_owned())
    })
}

/// Whether another agent's ignore file has a block that the rules no longer give. A team shares the block, so it
/// may have been written on a disk that treats case otherwise.
pub fn is_stale_copy(contents: &[u8], rules: &mut [Placed]) -> bool {
    let text = decode::decode(contents);
    let lines: Vec<&str> = decode::lines(&text).collect();
    let Some(block) = find_block(&lines) else { return false };
    let copy = lines.get(block.start + 1..block.end - 1).unwrap_or_default();
    [Case::Sensitive, Case::Insensitive, Case::Unknown].into_iter().all(|case| {
        rules.iter_mut().for_each(|placed| placed.case = case);
        !gitignore::render(rules).split_terminator('\n').eq(copy.iter().copied())
    })
}
