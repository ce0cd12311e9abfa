//! Several wildcard globs that the crate matches against a name in one pass.

use super::engine::{Engine, Member};
use super::name::Query;
use super::policy::{Content, Role, Views, views};

/// Building a set takes time in step with its size, and is wasted on the globs that no name comes near.
const MAX_MEMBERS: usize = 32;

/// ASCII globs of one role, for ASCII names.
pub struct GlobSet {
    members: Vec<Member>,
    role: Role,
    content: Content,
}

impl GlobSet {
    pub fn new(role: Role) -> Self {
        Self { members: Vec::new(), role, content: Content::Ascii }
    }

    pub fn is_full(&self) -> bool {
        self.members.len() >= MAX_MEMBERS
    }

    /// The member's glob must be one that [`super::Glob::fits_a_set`].
    pub fn add(&mut self, member: Member) {
        if Content::of_glob(&member.glob) != Content::Ascii {
            self.content = Content::AsciiWithNegatedClass;
        }
        self.members.insert(self.members.partition_point(|other| other.rank < member.rank), member);
    }

    /// The highest rank of a member that matches an ASCII name. `id` stands for this set in `engine`.
    pub fn last_match(&self, query: &Query, engine: &Engine, id: u32) -> Option<u32> {
        query.under_case(|case| {
            let (Views::AnyOf(views) | Views::AllOf(views)) = views(self.role, case, self.content);
            let in_doubt = || self.members.last().filter(|_| self.role.hides()).map(|member| member.rank);
            let ranks = views.iter().map(|&view| {
                engine.last_match(id, &self.members, view, query).unwrap_or_else(|_| in_doubt())
            });
            ranks.max().flatten()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glob::{Case, Name};

    #[test]
    fn the_highest_rank_that_applies_wins() {
        let mut set = GlobSet::new(Role::Hides);
        for (glob, directory_only, rank) in [("?b", false, 5), ("a?", true, 9), ("??", false, 2)] {
            set.add(Member { glob: glob.into(), directory_only, rank });
        }
        let engine = Engine::default();
        let rank = |name, is_directory, case| {
            set.last_match(&Query::new(Name::new(name, &mut Vec::new()), is_directory, case), &engine, 0)
        };
        assert_eq!(rank("ab", true, Case::Sensitive), Some(9));
        assert_eq!(rank("ab", false, Case::Sensitive), Some(5));
        assert_eq!(rank("AB", false, Case::Sensitive), Some(2));
        assert_eq!(rank("AB", false, Case::Unknown), Some(5));
        assert_eq!(rank("abc", false, Case::Unknown), None);
    }
}
