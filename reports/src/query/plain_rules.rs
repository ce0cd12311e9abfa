//! A project's rules for programs that read only git's syntax, and know nothing of links.

use std::rc::Rc;

use agentsignore::disk::Kind;
use agentsignore::error::Error;
use agentsignore::matching::RuleSet;
use agentsignore::policy::{Decision, Policy};
use agentsignore::project::Session;
use agentsignore::rules::pattern::escape;
use agentsignore::waiting::Task;

use super::files::is_generated;
use super::inventory::Inventory;
use crate::audit::RuleWalk;
use crate::export::gitignore;
use crate::export::placed::Placed;

/// One file in git's plain syntax, anchored at the root.
pub fn to_gitignore(session: &Session) -> Task<'_, Result<String, Error>> {
    Box::pin(async move { Ok(gitignore::render(&rules_at_root(&Policy::open(session, "").await?).await)) })
}

/// The project's rules, and a line for each link that is hidden only by where it leads.
pub async fn rules_at_root(policy: &Policy) -> Vec<Placed> {
    let inventory = Inventory::take(policy).await;
    let mut rules = inventory.placed(&policy.project, policy.project.root).await;
    let (case, mut lines) = (rules[0].case, Vec::new());
    let mut by_name = RuleWalk::new(&rules, case);
    inventory.traversals[0].visit(&mut |visit| {
        let is_hidden_link = visit.kind == Kind::Symlink && matches!(visit.decision, Decision::Hidden(_));
        if is_hidden_link || visit.kind == Kind::Directory {
            let is_said = by_name.visit(visit.path, visit.name, visit.level as usize).is_some();
            // Links among dependencies differ from one machine to the next, and a team shares the result.
            if is_hidden_link && !is_said && !is_generated(visit.path) {
                lines.push(["/", &escape(visit.path)].concat());
            }
        }
    });
    rules.push(Placed {
        rules: Rc::new(RuleSet::built_in(lines)),
        file: None,
        way_down: Vec::new(),
        way_there: Vec::new(),
        case,
    });
    rules
}
