//! Whether one name's glob matches a name, given what is known of case and accents.

use super::engine::Engine;
use super::name::{Case, Name, Query};
use super::screen::{Anchor, Screen};
use super::view::{Units, View};
use crate::rules::Syntax;
use crate::rules::pattern::is_special;

/// What a match does, which settles how a doubt is resolved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Hides,
    Reveals,
}

pub enum Shape {
    /// `name`, `name*` or `*name`, for which the index's literal is the whole story.
    Literal(Anchor),
    Wild(Screen),
}

pub struct Glob {
    /// Without its star, if the shape is literal.
    pub text: Box<str>,
    pub shape: Shape,
    effect: Effect,
    syntax: Syntax,
    is_ascii: bool,
}

impl Glob {
    pub fn new(glob: &str, effect: Effect, syntax: Syntax) -> Self {
        let (anchor, literal) = match (glob.strip_suffix('*'), glob.strip_prefix('*')) {
            (Some(start), _) => (Anchor::Start, start),
            (_, Some(end)) => (Anchor::End, end),
            _ => (Anchor::Whole, glob),
        };
        let is_wild = literal.bytes().any(is_special);
        let (text, shape) =
            if is_wild { (glob, Shape::Wild(Screen::new(glob))) } else { (literal, Shape::Literal(anchor)) };
        Self { text: text.into(), shape, effect, syntax, is_ascii: glob.is_ascii() }
    }

    /// `id` stands for this glob in `engine`.
    pub fn matches(&self, query: &Query, engine: &Engine, id: u32) -> bool {
        let name = &query.name;
        if let Shape::Wild(screen) = &self.shape
            && !screen.admits(name)
        {
            return false;
        }
        let comparison = Comparison { glob: self, name, engine, id };
        match query.case {
            Case::Unprobed => {
                let exactly = comparison.under(Case::Sensitive);
                if exactly != comparison.under(Case::Insensitive) {
                    query.needs_case.set(true);
                }
                exactly
            }
            case => comparison.under(case),
        }
    }
}

/// Whether an exclusion's glob matches a name. It builds the glob anew each time.
pub fn glob_matches(glob: &str, name: &str, case: Case) -> bool {
    let mut scratch = Vec::new();
    let query = Query::new(Name::new(name, &mut scratch), true, case);
    Glob::new(glob, Effect::Hides, Syntax::Agentsignore).matches(&query, &Engine::default(), 0)
}

struct Comparison<'a> {
    glob: &'a Glob,
    name: &'a Name<'a>,
    engine: &'a Engine,
    id: u32,
}

impl Comparison<'_> {
    fn under(&self, case: Case) -> bool {
        let Self { glob, name, .. } = self;
        let is_generous = glob.effect == Effect::Hides && glob.syntax == Syntax::Agentsignore;
        let folds = case == Case::Insensitive || case == Case::Unknown && is_generous;
        let is_ascii = glob.is_ascii && name.is_ascii;
        if let Shape::Literal(anchor) = glob.shape {
            let literal = glob.text.as_bytes();
            let window = anchor.window(name.text.as_bytes(), literal.len());
            let found = window.is_some_and(|window| {
                if folds { window.eq_ignore_ascii_case(literal) } else { window == literal }
            });
            if is_ascii || found && (is_generous || anchor != Anchor::Start) {
                return found;
            }
        }
        if is_ascii {
            if matches!(&glob.shape, Shape::Wild(screen) if screen.settles(name, folds)) {
                return true;
            }
            // Only a negated class can match exactly and yet not when folded.
            let may_differ =
                || case == Case::Unknown && (glob.text.contains("[!") || glob.text.contains("[^"));
            return folds && self.seen(View::folded(Units::Raw))
                || (!folds || may_differ()) && self.seen(View::GIT);
        }
        if is_generous {
            let all_units = [Units::Raw, Units::ComposedBytes, Units::DecomposedBytes, Units::Characters];
            return all_units.into_iter().any(|units| {
                self.seen(View::exact(units))
                    || folds && units != Units::Raw && self.seen(View::folded(units))
            });
        }
        if folds {
            self.seen(View::folded(Units::ComposedBytes))
        } else if glob.syntax == Syntax::Gitignore {
            self.seen(View::GIT)
        } else {
            // A `!` line with no accent of its own reveals no more than it does to git.
            self.seen(View::exact(Units::ComposedBytes)) && (!glob.is_ascii || self.seen(View::GIT))
        }
    }

    fn seen(&self, view: View) -> bool {
        let Self { glob, name, engine, id } = self;
        match glob.shape {
            Shape::Literal(anchor) => {
                let literal = view.spell(&glob.text);
                anchor.window(view.spell(name.text).as_bytes(), literal.len()) == Some(literal.as_bytes())
            }
            Shape::Wild(_) => {
                engine.matches(*id, &glob.text, view, name.text).unwrap_or(glob.effect == Effect::Hides)
            }
        }
    }
}
