//! The words for a line that git misreads or cannot match.

use super::diagnostic::{Diagnostic, DiagnosticCode as Code};
use crate::rules::SlippedLine;
use crate::rules::intent::{Outcome, Slip};
use crate::rules::pattern::Flaw;

fn describe(slip: Slip) -> (Code, &'static str) {
    match slip {
        Slip::LineEnd => (Code::LineEnd, "git does not end a line at a lone CR"),
        Slip::Whitespace => (Code::Whitespace, "git takes the blanks around this line as part of the name"),
        Slip::Invisible => (Code::Whitespace, "git takes an invisible mark in this line as part of the name"),
        Slip::Comment | Slip::TightComment => {
            (Code::TrailingComment, "git takes a comment after a pattern as part of the name")
        }
        Slip::Bullet => (Code::Bullet, "git takes a bullet as part of the name"),
        Slip::List => (
            Code::List,
            "git takes a list as one name; put each pattern on a line of its own, or escape the spaces of a name",
        ),
        Slip::Quotes => (Code::Quotes, "git takes quotes as part of the name"),
        Slip::Alternatives => (Code::Regex, "git takes (a|b) literally"),
        Slip::Regex => {
            (Code::Regex, "this looks like a regular expression, but a rule is a glob such as *.pem")
        }
        Slip::Include => (Code::Include, "an ignore file cannot include another; copy its rules here"),
        Slip::Braces => (Code::Braces, "git takes braces literally"),
        Slip::Absolute => {
            (Code::AbsolutePath, "git takes an absolute path as starting at this file's directory")
        }
        Slip::Outside => (
            Code::AbsolutePath,
            "this looks like an absolute path, but a rule applies only below this file's directory; write it from there, as in config/key",
        ),
        Slip::Markdown => {
            (Code::Markdown, "git takes Markdown's \\* as a star in the name, not as a wildcard")
        }
        Slip::Backslash => (Code::Backslash, "git takes a backslash as an escape, not as a separator"),
        Slip::DotSlash => (Code::DotSlash, "git matches nothing with a leading ./"),
        Slip::Brackets => (Code::Brackets, "git takes brackets as a choice of one character"),
    }
}

pub fn of_slips(slipped: &SlippedLine) -> Diagnostic {
    let mut message = String::new();
    for &slip in &slipped.slips {
        message.extend([describe(slip).1, "; "]);
    }
    message += match slipped.outcome {
        Outcome::ReadAsMeant => "here it is also read as it was meant",
        Outcome::Withheld => "so does a ! line here, which reveals nothing on a guess",
        Outcome::Unclear => "as it stands, it may not do what it was meant to",
    };
    // An unclear meaning comes from the last slip, which then matters most.
    let main = if slipped.outcome == Outcome::Unclear { slipped.slips.len() - 1 } else { 0 };
    Diagnostic::new(slipped.line, describe(slipped.slips[main]).0, message, slipped.fix.clone())
}

pub fn of_flaw(line: u32, flaw: Flaw) -> Diagnostic {
    let cause = match flaw {
        Flaw::EmptyName => "it has an empty name",
        Flaw::DotName => "paths are matched without . and .., and only below this file's directory",
        Flaw::BadClass => "a [ is not closed or names an unknown class; write \\[ for the character",
        Flaw::DanglingBackslash => "it ends in a backslash that escapes nothing",
    };
    Diagnostic::new(line, Code::NeverMatches, format!("this pattern can match nothing: {cause}"), None)
}
