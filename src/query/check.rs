//! The verdict on one access to one path.

use super::relocate::check_removal;
use super::verdict::{Verdict, blame};
use crate::access::Access;
use crate::disk::Kind;
use crate::error::Error;
use crate::policy::Policy;
use crate::project::Session;

pub async fn check(session: &Session, access: Access, path: &str) -> Verdict {
    let blame = blame(0, path);
    let policy = Policy::open(session, path).await.map_err(blame)?;
    if access.removes() {
        return Box::pin(check_removal(&policy, access, path)).await.map_err(blame);
    }
    let judgement = policy.judge(policy.project.cwd, path, access).await.allowed().map_err(blame)?;
    if matches!(access, Access::List | Access::Search)
        && let Some(error) = policy.inside(judgement.landing()).await.scope.failure()
    {
        return Err(blame(judgement.discreet(error.clone())));
    }
    Ok(vec![session.disk.path(judgement.landing()) + &judgement.stream])
}

/// Checks that a guard can work at all. Says whether any ignore file applies to `cwd`, and gives the real `cwd`.
pub async fn open(session: &Session) -> Result<(bool, String), Error> {
    let project = Policy::open(session, "").await?.project;
    let cwd = session.disk.path(project.cwd);
    if session.disk.kind(project.cwd).await? != Some(Kind::Directory) {
        return Err(Error::unresolvable(format!("cwd {cwd} is not a directory")));
    }
    Ok((!project.files.is_empty(), cwd))
}
