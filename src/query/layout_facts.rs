//! A layout's answers to what a host would be asked, for the parts of the package that need an unguarded disk.

use std::rc::Rc;

use crate::disk::{Entry, Listing, Route, resolve};
use crate::error::Error;
use crate::paths::Spelling;
use crate::project::Session;

/// What is at an absolute path, without following a last link. A file's version is its number.
pub async fn stat(session: &Session, path: &str) -> Result<Option<Rc<Entry>>, Error> {
    match follow(session, path).await?.entry {
        Some(entry) => session.disk.entry(entry).await,
        None => Ok(None),
    }
}

pub async fn list(session: &Session, path: &str) -> Result<Rc<Listing>, Error> {
    let route = follow(session, path).await?;
    route.failure.map_or(Ok(()), |failure| Err(failure.into_error()))?;
    session.disk.listing(route.landing).await
}

async fn follow(session: &Session, path: &str) -> Result<Route, Error> {
    let (volume, names) = Spelling::parse_absolute(path, session.config.platform)?;
    Ok(resolve(&session.disk, session.disk.volume(&volume), &names, session.config.trusting()).await)
}
