//! Small questions about a path, so that no caller has to take one apart.

use crate::disk::{Kind, resolve};
use crate::error::Error;
use crate::paths::{Absolute, Spelling};
use crate::project::Session;
use crate::rules::Location;
use crate::rules::pattern::line_at;

/// The directories to make, from the top down, before something can be put at an allowed, resolved path.
pub async fn missing_directories(session: &Session, resolved: &str) -> Result<Vec<String>, Error> {
    let (disk, config) = (&session.disk, &session.config);
    let (volume, mut names) = Spelling::parse_absolute(resolved, config.platform)?;
    names.pop();
    let route = resolve(disk, disk.volume(&volume), &names, config.trusting()).await;
    route.failure.map_or(Ok(()), |failure| Err(failure.into_error()))?;
    let mut missing = Vec::new();
    for node in disk.downwards(route.landing) {
        if disk.kind(node).await? != Some(Kind::Directory) {
            missing.push(disk.path(node));
        }
    }
    Ok(missing)
}

/// Whether a path ends in a separator, `.` or `..`, and so cannot be meant for a file.
pub fn spells_directory(session: &Session, path: &str) -> bool {
    Spelling::readings(path, session.config.platform).is_ok_and(|readings| readings[0].marks_directory)
}

/// The line that, in the ignore file of `directory`, hides `path` as it is spelled and nothing else.
pub async fn rule_for(session: &Session, directory: &str, path: &str) -> Result<String, Error> {
    let (disk, config) = (&session.disk, &session.config);
    let locate = |path| config.cwd.join(path, config.platform).map(Absolute::without_dots);
    let (top, whole) = (locate(directory)?, locate(path)?);
    let names: Vec<&str> = whole.names.iter().map(String::as_str).collect();
    let is_below = top.volume.eq_ignore_ascii_case(&whole.volume)
        && top.names.len() < names.len()
        && top.names.iter().zip(&names).all(|(one, other)| config.may_be_same_name(one, other));
    if !is_below {
        return Err(Error::invalid_path(format!("path \"{path}\" is not below \"{directory}\"")));
    }
    let route = resolve(disk, disk.volume(&whole.volume), &names, config.trusting()).await;
    // To git a link is never a directory.
    let is_directory = match route.kind {
        Some(kind) => kind == Kind::Directory && route.entry == Some(route.landing),
        None => route.failure.is_none() && spells_directory(session, path),
    };
    let location = Location { directories: vec![top.with_slashes()], home: None };
    Ok(line_at(&location, &names[top.names.len()..], is_directory))
}
