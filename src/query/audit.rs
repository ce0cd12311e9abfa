//! What a project's owner should look at.

use crate::error::Error;
use crate::policy::Policy;
use crate::project::Session;

pub async fn audit(session: &Session) -> Result<Vec<String>, Error> {
    Policy::open(session, "").await?;
    Ok(Vec::new())
}
