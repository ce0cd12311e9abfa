//! How the owner's queries go through a project, and read the files that other files name.

use std::rc::Rc;

use agentsignore::catalog::generated::{is_generated_directory, is_generated_file};
use agentsignore::disk::{Kind, NodeId, Route, resolve};
use agentsignore::error::Error;
use agentsignore::paths::Spelling;
use agentsignore::policy::{Place, Policy};
use agentsignore::project::{GIT, Project};
use agentsignore::query::traversal::Traversal;

/// From the root, into hidden directories too, but not into `.git`, dependencies or build output.
pub async fn own_files(policy: &Policy) -> Traversal {
    let opens = |name: &str, _: &_, _| name != GIT && !is_generated_directory(name);
    Traversal::run(policy, Place::real(policy.project.root), &opens).await
}

/// Whether a path is of a log, a lock file, a dependency or build output.
pub fn is_generated(path: &str) -> bool {
    let mut names = path.rsplit('/');
    names.next().is_some_and(is_generated_file) || names.any(is_generated_directory)
}

/// Where a path leads from a real directory. Its kind is `None` if it leads nowhere.
pub async fn follow(project: &Project, directory: NodeId, path: &str) -> Route {
    let Ok(spelling) = Spelling::parse(path, project.config.platform) else { return Route::default() };
    let start = project.disk.start(&spelling.start, directory);
    resolve(&project.disk, start, &spelling.names, project.config.trusting()).await
}

/// The contents of the file that a route leads to, or `None` if it leads to none.
pub async fn read_whole(project: &Project, route: &Route) -> Result<Option<Rc<[u8]>>, Error> {
    if route.kind != Some(Kind::File) {
        return Ok(None);
    }
    let contents = project.disk.whole_contents(route.landing).await;
    contents.map(Some).map_err(|error| cannot_read(project, route.landing, &error))
}

pub fn cannot_read(project: &Project, file: NodeId, cause: &Error) -> Error {
    cause.about(&format!("cannot read {}", project.disk.relative(project.cwd, file)))
}
