//! How Windows reads a path.

use super::start::Start;
use crate::error::Error;

const SEPARATORS: &[char] = &['/', '\\'];

pub fn is_drive(name: &str) -> bool {
    matches!(name.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic())
}

/// Whether a name could be the 8.3 alias of a longer one, like `SECRET~1.ENV`.
pub fn looks_short(name: &str) -> bool {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let is_numbered =
        |(_, number): (&str, &str)| !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    stem.rsplit_once('~').is_some_and(is_numbered)
        && stem.chars().count() <= 8
        && extension.chars().count() <= 3
}

pub fn starts_with_drive(path: &str) -> bool {
    path.get(..2).is_some_and(is_drive) && path[2..].starts_with(SEPARATORS)
}

/// The volume that a path names, if it names one, and what follows that.
pub fn volume_and_rest(path: &str) -> Result<Option<(Start, &str)>, Error> {
    let is_separator = |byte: u8| byte == b'/' || byte == b'\\';
    Ok(Some(match *path.as_bytes() {
        [a, b, b'?' | b'.', d, ..] if [a, b, d].into_iter().all(is_separator) => device(&path[4..])?,
        [a, b'?', b'?', d, ..] if is_separator(a) && is_separator(d) => device(&path[4..])?,
        [a, b, ..] if is_separator(a) && is_separator(b) => share(&path[2..])?,
        // A drive as a URI's path spells it.
        [b'/', letter, b':'] | [b'/', letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic() => {
            drive(&path[1..])
        }
        _ if starts_with_drive(path) => drive(path),
        _ if path.get(..2).is_some_and(is_drive) => (Start::HereOn(path[..2].to_owned()), &path[2..]),
        _ => return Ok(None),
    }))
}

fn drive(path: &str) -> (Start, &str) {
    (Start::Volume(path[..2].to_owned()), &path[2..])
}

/// What follows `\\?\`. Any device but a drive or a share is a route that no rule can name.
fn device(path: &str) -> Result<(Start, &str), Error> {
    match path.split_once(SEPARATORS) {
        _ if starts_with_drive(path) => Ok(drive(path)),
        Some((first, rest)) if first.eq_ignore_ascii_case("UNC") => share(rest),
        _ => Err(Error::unresolvable("it names a device")),
    }
}

/// What follows `\\`.
fn share(mut rest: &str) -> Result<(Start, &str), Error> {
    let mut volume = String::from("\\");
    for _server_then_share in 0..2 {
        let mut name = "";
        while matches!(name, "" | ".") && !rest.is_empty() {
            (name, rest) = rest.split_once(SEPARATORS).unwrap_or((rest, ""));
        }
        if matches!(name, "" | "." | ".." | "?") {
            return Err(Error::unresolvable("it names no share"));
        }
        volume.extend(["\\", name]);
    }
    Ok((Start::Volume(volume), rest))
}

/// A name without what Windows drops from it, a stream and then trailing dots and spaces, and that stream.
pub fn name_and_stream(name: &str) -> Result<(&str, &str), Error> {
    let (file, stream) = name.split_at(name.find(':').unwrap_or(name.len()));
    match if name == ".." { name } else { file.trim_end_matches(['.', ' ']) } {
        "" => Err(Error::invalid_path("it has a name that is only dots, spaces or a stream")),
        file => Ok((file, stream)),
    }
}

/// `\\localhost\C$` is `C:`, and any server's name may be this machine's.
pub fn drive_behind_share(volume: &str) -> Option<String> {
    let (_, share) = volume.rsplit_once('\\')?;
    Some(share.strip_suffix('$')?.to_owned() + ":").filter(|drive| is_drive(drive))
}
