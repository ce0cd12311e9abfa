//! One pattern → globs that together match every plain spelling of what it hides.

use crate::export::Placed;
use crate::glob::{Case, glob_matches};
use crate::rules::pattern::{Part, Pattern, Token, is_special, tokens};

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

pub fn deny_globs(pattern: &Pattern, placed: &Placed) -> Vec<DenyGlob> {
    let parts = &pattern.parts[..];
    let is_unanchored = matches!(parts, [Part::AnyDirectories, _]);
    let mut globs = Vec::new();
    // The parts at which the pattern may go on, in each directory from the rules' down to `cwd`.
    let mut positions = vec![0];
    for level in 0..=placed.way_down.len() {
        let climb = placed.way_down.len() - level;
        // An unanchored pattern's `*/` form covers `../` too.
        for &position in positions.iter().filter(|_| climb == 0 || !is_unanchored) {
            let mut start = DenyGlob { text: "../".repeat(climb), is_exact: true, is_directory_only: false };
            placed.way_there.iter().for_each(|name| start.push_literal(&format!("{name}/")));
            let first = globs.len();
            translate(&parts[position..], pattern.directory_only, start, &mut globs);
            // A leading star also matches `../`, which leads out of where this part of the pattern applies.
            let may_escape =
                |glob: &DenyGlob| level > 0 && !is_unanchored && glob.text[3 * climb..].starts_with('*');
            globs[first..].iter_mut().for_each(|glob| glob.is_exact &= !may_escape(glob));
        }
        if let Some(name) = placed.way_down.get(level) {
            positions = advance(parts, &positions, name);
        }
        if positions.contains(&parts.len()) {
            // `cwd` itself is hidden.
            globs.push(DenyGlob { text: "*".to_owned(), is_exact: false, is_directory_only: false });
            positions.retain(|&position| position < parts.len());
        }
    }
    globs
}

fn advance(parts: &[Part], positions: &[usize], name: &str) -> Vec<usize> {
    let mut next = Vec::new();
    for &position in positions {
        let skips = usize::from(parts[position] == Part::AnyDirectories);
        let matches =
            matches!(parts[position + skips], Part::Name(glob) if glob_matches(glob, name, Case::Sensitive));
        for reached in
            [(skips == 1).then_some(position), matches.then_some(position + skips + 1)].into_iter().flatten()
        {
            next.extend((!next.contains(&reached)).then_some(reached));
        }
    }
    next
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
                    forms.iter().map(|form| DenyGlob { text: format!("{}*/", form.text), ..*form }).collect();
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
            .then(|| DenyGlob { text: format!("{}/*", form.text), ..form });
        globs.push(DenyGlob { is_directory_only: directory_only, ..form });
        globs.extend(below);
    }
}

impl DenyGlob {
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
