//! One pattern → globs that together match every plain spelling of what it hides.

use agentsignore::rules::pattern::{Part, Pattern, Token, is_special, tokens};

/// Each `**` doubles the globs, so past this many it is widened to `*`.
const MAX_FORKS: usize = 4;

#[derive(Clone)]
pub struct DenyGlob {
    pub text: String,
    /// It matches nothing that the pattern does not hide, unless `is_directory_only`.
    pub is_exact: bool,
    /// It also matches a file of the name, which the pattern leaves alone.
    pub is_directory_only: bool,
}

/// A directory in which a pattern is under way, seen from the anchor.
pub struct Origin<'a> {
    /// How many directories it is above the anchor.
    pub climb: usize,
    /// Or the names that lead to it.
    pub way_there: &'a [String],
    /// It is the directory of the rules.
    pub holds_rules: bool,
}

/// Adds the globs for what a pattern hides from its part `from` on.
pub fn push_deny_globs(pattern: &Pattern, from: usize, origin: &Origin, globs: &mut Vec<DenyGlob>) {
    let is_unanchored = matches!(pattern.parts[..], [Part::AnyDirectories, _]);
    // An unanchored pattern's `*/` form covers `../` too.
    if is_unanchored && origin.climb > 0 {
        return;
    }
    let mut start = DenyGlob { text: "../".repeat(origin.climb), is_exact: true, is_directory_only: false };
    for name in origin.way_there {
        start.push_literal(name);
        start.text.push('/');
    }
    let first = globs.len();
    translate(&pattern.parts[from..], pattern.directory_only, start, globs);
    // A leading star also matches `../`, which leads out of where this part of the pattern applies.
    if !origin.holds_rules && !is_unanchored {
        for glob in &mut globs[first..] {
            glob.is_exact &= !glob.text[3 * origin.climb..].starts_with('*');
        }
    }
}

fn translate(parts: &[Part], directory_only: bool, start: DenyGlob, globs: &mut Vec<DenyGlob>) {
    let mut forms = vec![start];
    let mut forks = 0;
    for (at, part) in parts.iter().enumerate() {
        let is_last = at + 1 == parts.len();
        match *part {
            Part::AnyDirectories if matches!(parts[at + 1], Part::Name(glob) if glob.starts_with('*')) => {}
            Part::AnyDirectories if forks == MAX_FORKS => {
                forms.iter_mut().for_each(|form| form.push_star(false))
            }
            Part::AnyDirectories => {
                forks += 1;
                let deeper: Vec<_> =
                    forms.iter().map(|form| DenyGlob { text: form.text.clone() + "*/", ..*form }).collect();
                forms.extend(deeper);
            }
            Part::Name(glob) => {
                let follows_any = at > 0 && parts[at - 1] == Part::AnyDirectories;
                forms.iter_mut().for_each(|form| form.push_name(glob, follows_any, is_last));
            }
        }
    }
    for form in forms {
        let below = (directory_only || !form.text.ends_with('*'))
            .then(|| DenyGlob { text: form.text.clone() + "/*", ..form });
        globs.push(DenyGlob { is_directory_only: directory_only, ..form });
        globs.extend(below);
    }
}

impl DenyGlob {
    /// For when the anchor itself is hidden.
    pub fn everything() -> Self {
        Self { text: "*".to_owned(), is_exact: false, is_directory_only: false }
    }

    fn push_name(&mut self, glob: &str, follows_any: bool, is_last: bool) {
        // Such a glob also matches the `.` of `./a`, the `..` of `../a` or the nothing that ends `a/`.
        self.is_exact &= !matches!(glob.replace('*', "").as_str(), "" | "." | "..");
        let mut tokens = tokens(glob).enumerate().peekable();
        while let Some((at, token)) = tokens.next() {
            match token {
                Token::Literal(text) => self.push_literal(text),
                // Crossing `/` does no harm where any directories may come before, or all below is hidden.
                Token::Star => self.push_star(at == 0 && follows_any || is_last && tokens.peek().is_none()),
                Token::Any | Token::Class(_) => self.push_star(false),
            }
        }
        self.text.extend((!is_last).then_some('/'));
    }

    /// Permission systems differ on escapes, so a special character is widened to `*`.
    fn push_literal(&mut self, text: &str) {
        for character in text.chars() {
            if character.is_ascii() && is_special(character as u8) {
                self.push_star(false)
            } else {
                self.text.push(character)
            }
        }
    }

    fn push_star(&mut self, is_exact: bool) {
        self.is_exact &= is_exact;
        self.text.extend((!self.text.ends_with('*')).then_some('*'));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn globs(pattern: &str, from: usize, climb: usize) -> Vec<(String, bool)> {
        let (origin, mut globs) = (Origin { climb, way_there: &[], holds_rules: from == 0 }, Vec::new());
        push_deny_globs(&Pattern::parse(pattern).unwrap(), from, &origin, &mut globs);
        globs.into_iter().map(|glob| (glob.text, glob.is_exact)).collect()
    }

    #[test]
    fn a_star_is_exact_only_where_crossing_a_slash_does_no_harm() {
        assert_eq!(globs("a/b*", 0, 0), [("a/b*".to_owned(), true)]);
        assert_eq!(globs("a?/b*", 0, 0), [("a*/b*".to_owned(), false)]);
    }

    #[test]
    fn the_rest_of_a_pattern_is_spelled_from_the_anchor() {
        assert_eq!(globs("a/b*", 1, 2), [("../../b*".to_owned(), true)]);
    }
}
