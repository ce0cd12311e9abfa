//! What must hold for any input. The fuzzers search for inputs that break it.

use agentsignore_shell::Verdict;

use super::project::{check, redact};

const SECRET: &[u8] = b"tok_Zq7xR2m9Vb4Lp0";

/// A check ends, and a refusal neither shows what was not written nor holds a control character.
pub fn of_check(input: &[u8]) {
    let command = String::from_utf8_lossy(input);
    if let Verdict::Refused(refusal) = check(&command) {
        assert!(!refusal.message.contains(char::is_control), "{refusal:?}");
        assert!(!refusal.word.contains("prod.json") || command.contains("prod.json"), "{refusal:?}");
    }
    assert_ne!(check(&format!("cat .env\n{command}")), Verdict::Allowed);
}

/// A secret never survives, wherever it is put, and the size of the chunks makes no difference.
pub fn of_redact(input: &[u8]) {
    let [size, place, text @ ..] = input else { return };
    let (before, after) = text.split_at(text.len() * usize::from(*place) / 255);
    let output = [before, b" ", SECRET, after].concat();
    let whole = redact(&output, output.len());
    assert!(!whole.windows(SECRET.len()).any(|window| window == SECRET), "{}", whole.escape_ascii());
    assert_eq!(
        redact(&output, usize::from(*size) + 1).escape_ascii().to_string(),
        whole.escape_ascii().to_string()
    );
}
