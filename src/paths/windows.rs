//! How Windows reads a path.

use super::spelling::{Spelling, Start};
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

/// Finds the volume, and leaves the names as they were typed.
pub fn split(path: &str) -> Result<Spelling<'_>, Error> {
    let is_separator = |byte: u8| byte == b'/' || byte == b'\\';
    match *path.as_bytes() {
        [a, b, b'?' | b'.', d, ..] if [a, b, d].into_iter().all(is_separator) => device(&path[4..]),
        [a, b'?', b'?', d, ..] if is_separator(a) && is_separator(d) => device(&path[4..]),
        [a, b, ..] if is_separator(a) && is_separator(b) => share(&path[2..]),
        // A drive as a URI's path spells it.
        [b'/', letter, b':'] | [b'/', letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic() => {
            Ok(on(Start::Volume(path[1..3].to_owned()), &path[3..]))
        }
        _ if Spelling::starts_with_drive(path) => Ok(on(Start::Volume(path[..2].to_owned()), &path[2..])),
        _ if path.get(..2).is_some_and(is_drive) => Ok(on(Start::HereOn(path[..2].to_owned()), &path[2..])),
        _ => Ok(Spelling::split(path, SEPARATORS)),
    }
}

fn on(start: Start, rest: &str) -> Spelling<'_> {
    Spelling { start, ..Spelling::split(rest, SEPARATORS) }
}

/// What follows `\\?\`. Any device but a drive or a share is a route that no rule can name.
fn device(path: &str) -> Result<Spelling<'_>, Error> {
    let (first, rest) = path.split_once(SEPARATORS).unwrap_or((path, ""));
    if Spelling::starts_with_drive(path) {
        Ok(on(Start::Volume(first.to_owned()), rest))
    } else if first.eq_ignore_ascii_case("UNC") {
        share(rest)
    } else {
        Err(Error::unresolvable("it names a device"))
    }
}

fn share(path: &str) -> Result<Spelling<'_>, Error> {
    let mut spelling = Spelling::split(path, SEPARATORS);
    let [server, share, ..] = spelling.names[..] else {
        return Err(Error::unresolvable("it names no share"));
    };
    if [server, share].iter().any(|name| matches!(*name, ".." | "?")) {
        return Err(Error::unresolvable("it names no share"));
    }
    spelling.start = Start::Volume(format!("\\\\{server}\\{share}"));
    spelling.names.drain(..2);
    Ok(spelling)
}

/// Drops what Windows drops from a name: a stream, then trailing dots and spaces.
pub fn clean(mut spelling: Spelling<'_>) -> Result<Spelling<'_>, Error> {
    for name in &mut spelling.names {
        let (file, stream) = name.split_at(name.find(':').unwrap_or(name.len()));
        spelling.stream = stream;
        if *name != ".." {
            *name = file.trim_end_matches(['.', ' ']);
        }
        if name.is_empty() {
            return Err(Error::invalid_path("it has a name that is only dots, spaces or a stream"));
        }
    }
    Ok(spelling)
}

/// `\\localhost\C$\x` is `C:\x`, and any server's name may be this machine's.
pub fn behind_drive_share<'a>(spelling: &Spelling<'a>) -> Option<Spelling<'a>> {
    let (_, share) = spelling.start.volume()?.rsplit_once('\\')?;
    let drive = share.strip_suffix('$')?.to_owned() + ":";
    is_drive(&drive).then(|| Spelling { start: Start::Volume(drive), ..spelling.clone() })
}
