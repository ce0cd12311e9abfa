//! Picks the secrets out of a hidden file: its lines, the values in them, and anything that looks random.

use std::borrow::Cow;

use super::grams::GRAM;
use super::ordinary;
use crate::escapes::unescape;

/// A longer one is split into pieces.
pub const MAX_SECRET_BYTES: usize = 1024;
/// Of a random word that is not the value of anything.
const MIN_TOKEN_BYTES: usize = 12;

type Found<'f> = dyn FnMut(&str) + 'f;

/// `None` for a binary file, as git tells one.
pub fn text_of(contents: &[u8]) -> Option<Cow<'_, str>> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).into()
    };
    match contents {
        [0xff, 0xfe, rest @ ..] => Some(utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => Some(utf16(rest, u16::from_be_bytes)),
        _ if contents[..contents.len().min(8000)].contains(&0) => None,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => Some(String::from_utf8_lossy(rest)),
    }
}

/// The parts of `export KEY="value"` or `"key": "value",`.
pub fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(['=', ':'])?;
    let key = key.trim_end_matches([' ', '\t', '"', '\'']).rsplit([' ', '\t', '"', '\'', '#']).next()?;
    let value = value.trim_start();
    let bare = || value.split(" #").next().unwrap_or(value).trim_end_matches([',', ';', ' ', '\t']);
    Some((key, quoted(value).unwrap_or_else(bare)))
}

/// What is inside the quotes that `text` starts with.
fn quoted(text: &str) -> Option<&str> {
    let quote = text.bytes().next().filter(|byte| b"\"'`".contains(byte))?;
    let mut at = 1;
    loop {
        match text.as_bytes()[at.min(text.len())..] {
            // A value of several lines has no end on its first.
            [] => return Some(&text[1..]),
            [b'\\', _, _, ..] => at += 2,
            // YAML, SQL and CSV write a quote as two.
            [first, second, ..] if first == quote && second == quote => at += 2,
            [first, ..] if first == quote => return Some(&text[1..at]),
            _ => at += 1,
        }
    }
}

pub fn secrets_in(line: &str, found: &mut Found) {
    let line = line.trim();
    if line.len() < GRAM || !line.contains(char::is_alphanumeric) {
        return;
    }
    // `https:` is no key.
    let setting = key_and_value(line).filter(|(_, value)| !value.starts_with("//"));
    let is_one_setting = |value: &str| line.len() <= line.find(['=', ':']).unwrap_or(0) + value.len() + 6;
    match setting {
        Some((key, value)) if ordinary::is_ordinary_setting(key, value) && is_one_setting(value) => return,
        Some((key, value)) => add_value(key, value, found),
        None if ordinary::is_ordinary_value(line) => return,
        None => {}
    }
    add(line, found);
    add_later_values(line, found);
    add_url_passwords(line, found);
    add_unnamed_values(line, found);
    let words = line.split(|c: char| c.is_whitespace() || "\"'`,;|<>()[]{}=:&\\".contains(c));
    let is_token = |word: &&str| {
        word.len() >= MIN_TOKEN_BYTES && word.len() < line.len() && ordinary::is_random(word.as_bytes())
    };
    words.filter(is_token).for_each(|word| add(word, found));
}

/// The value after each `=` or `:`, for a line of JSON, a connection string or a query.
fn add_later_values(line: &str, found: &mut Found) {
    let mut rest = line;
    while let Some((before, after)) = rest.split_once(['=', ':']) {
        let key = before
            .trim_end_matches([' ', '"', '\''])
            .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
            .next();
        let after = after.trim_start_matches([' ', '\t', '>']);
        let ends = |c: char| c.is_whitespace() || ",;&\"'{}[]".contains(c);
        // A search to the end of the line from each separator would take quadratic time.
        let word = || after[..after.floor_char_boundary(2 * MAX_SECRET_BYTES)].split(ends).next();
        let url = after.starts_with("//").then(word).flatten();
        let bare = after.split(|c| ends(c) || c == '=' || c == ':').next().unwrap_or(after);
        match (quoted(after), url) {
            // Its host and port are no values of their own, but those in its query are.
            (_, Some(url)) => rest = &after[url.find('?').unwrap_or(url.len())..],
            (value, None) => {
                let is_scheme = value.is_none() && after[bare.len()..].starts_with("://");
                let whole_url = || is_scheme.then(word).flatten();
                add_value(key.unwrap_or_default(), value.or_else(whole_url).unwrap_or(bare), found);
                rest = after;
            }
        }
    }
}

/// The values that follow no `=` or `:`.
fn add_unnamed_values(line: &str, found: &mut Found) {
    let mut add_item = |item: &str| add_value("", quoted(item.trim()).unwrap_or(item.trim()), found);
    // An item of a list in YAML, and the last line of a value in quotes.
    line.strip_prefix("- ").filter(|item| !item.contains(": ")).into_iter().for_each(&mut add_item);
    let last_line = line.trim_end_matches([',', ';']).strip_suffix(['"', '\'', '`']);
    last_line
        .filter(|text| !text.contains(&line[text.len()..=text.len()]))
        .into_iter()
        .for_each(&mut add_item);
    // The text of an XML element, and the word after `password` in a .netrc.
    line.split('>').skip(1).filter_map(|text| Some(text.split_once("</")?.0)).for_each(&mut add_item);
    line.split("password ")
        .skip(1)
        .filter_map(|rest| {
            rest.split_whitespace().next().filter(|word| rest.trim() == *word || line.starts_with("machine "))
        })
        .for_each(&mut add_item);
    // The items of a list in brackets or quotes, and the fields of a table.
    let (mut rest, mut is_in_list) = (line, false);
    while !rest.is_empty() {
        let start = rest.trim_start_matches(' ');
        let in_quotes = quoted(start).map_or(0, |inner| (inner.len() + 2).min(start.len()));
        let end =
            start[in_quotes..].find([',', ';', '\t', '|', '[', ']']).map_or(start.len(), |at| in_quotes + at);
        let (item, after) = start.split_at(end);
        let is_whole =
            if in_quotes > 0 { item[in_quotes..].trim().is_empty() } else { !item.contains([':', '=']) };
        // In a table, a lone word or a date may as well be a heading or a status. Prose has a space after its commas.
        let is_field = start.len() == rest.len()
            && !after.starts_with(", ")
            && !ordinary::is_word_or_date(item.trim_matches('"'));
        if is_whole && (is_in_list || is_field || in_quotes > 0 && item.len() + 1 >= line.len()) {
            add_item(item);
        }
        is_in_list = after.starts_with('[') && end > 0 && item.trim_end().ends_with([':', '='])
            || is_in_list && !after.starts_with(']');
        rest = after.get(1..).unwrap_or_default();
    }
}

fn add_url_passwords(line: &str, found: &mut Found) {
    for url in line.split("://").skip(1) {
        let url = url.split([' ', '"', '\'']).next().unwrap_or(url);
        let Some((user, _)) =
            url.split('/').next().and_then(|host| host.rsplit_once('@')).or(url.split_once('@'))
        else {
            continue;
        };
        let Some((_, password)) = user.split_once(':') else { continue };
        add_value("password", password, found);
        if password.contains('%') {
            add_value(
                "password",
                &String::from_utf8_lossy(&unescape(password.replace('%', "\\x").as_bytes())),
                found,
            );
        }
    }
}

/// Adds it as it is written and, if it has escapes, as a program would print it.
fn add_value(key: &str, value: &str, found: &mut Found) {
    let is_spared = |value| ordinary::is_ordinary_value(value) || ordinary::is_ordinary_setting(key, value);
    if value.len() < GRAM || is_spared(value) {
        return;
    }
    add(value, found);
    if value.contains(['\\', '"', '\'']) {
        add_other_spellings(value, found);
    }
    if let Some(credential) =
        ["Bearer ", "Basic ", "Token "].iter().find_map(|scheme| value.strip_prefix(scheme))
    {
        add(credential, found);
    }
}

/// The value with its escapes read as JSON, a shell or YAML does, and each of those as a program would quote it.
fn add_other_spellings(value: &str, found: &mut Found) {
    let as_json = String::from_utf8_lossy(&unescape(value.as_bytes())).into_owned();
    let as_shell = value.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\");
    let as_yaml = value.replace("''", "'").replace("\"\"", "\"");
    for line in [as_json, as_shell, as_yaml].iter().flat_map(|reading| reading.lines()).map(str::trim) {
        if !ordinary::is_ordinary_value(line) {
            let escaped = line.replace('\\', "\\\\");
            [line, &escaped, &escaped.replace('"', "\\\""), &escaped.replace('\'', "\\'")]
                .into_iter()
                .for_each(|spelling| add(spelling, found));
        }
    }
}

fn add(mut secret: &str, found: &mut Found) {
    while secret.len() > MAX_SECRET_BYTES {
        let (piece, rest) = secret.split_at(secret.floor_char_boundary(MAX_SECRET_BYTES / 2));
        found(piece);
        secret = rest;
    }
    if secret.len() >= GRAM && (secret.is_ascii() || secret.chars().count() >= GRAM) {
        found(secret);
    }
}

#[cfg(test)]
mod tests {
    fn secrets(line: &str) -> Vec<String> {
        let mut found = Vec::new();
        super::secrets_in(line, &mut |secret| found.push(secret.to_owned()));
        found
    }

    #[test]
    fn values_are_found_however_they_are_written() {
        for (line, value) in [
            ("export PASS='correct horse' # old", "correct horse"),
            ("pass = correct horse # old", "correct horse"),
            (r#"{"a":1,"b":{"pass":"correct horse"}}"#, "correct horse"),
            (r#""key": "BEGIN\nsecond line\nEND","#, "second line"),
            ("URL=postgres://app:p%40ssword!@db:5432/app", "p@ssword!"),
            ("URL=https://a.example/?x=1&sig=opensesame", "opensesame"),
            ("DB=Server=db;Password=opensesame;", "opensesame"),
            ("db:5432:app:admin:opensesame", "opensesame"),
            ("'password' => 'opensesame',", "opensesame"),
            ("7,card-Zq7x-8830-1177,paid", "card-Zq7x-8830-1177"),
            (r#"{"keys":["abc","correct, horse"]}"#, "correct, horse"),
            (r#""opensesame","#, "opensesame"),
            ("keys: [abc, opensesame]", "opensesame"),
            ("- opensesame", "opensesame"),
            (r#"the last line""#, "the last line"),
            (r#"A="hunter two\$x9""#, "hunter two$x9"),
            ("a: 'open''sesame'", "open'sesame"),
            (r#""a": "open\"se\\same""#, r#"open"se\\same"#),
            ("Alice Smith,alice@example.org,123-45-6789", "123-45-6789"),
            ("<a><pass>opensesame</pass></a>", "opensesame"),
            ("machine a password opensesame login b", "opensesame"),
            ("DB_PASSWORD=postgres", "DB_PASSWORD=postgres"),
        ] {
            assert!(secrets(line).iter().any(|secret| secret == value), "{line}: {:?}", secrets(line));
        }
    }

    #[test]
    fn headings_dates_and_prose_are_not_taken_apart() {
        for line in [
            "customer,first_name,2024-01-01,cancelled",
            "However it goes, in the morning, we leave",
            "[database]",
        ] {
            assert!(secrets(line).iter().all(|secret| secret == line), "{:?}", secrets(line));
        }
    }

    #[test]
    fn ordinary_settings_and_bare_punctuation_are_no_secrets() {
        for line in
            ["NODE_ENV=development", "PORT=3000", r#""url": "http://localhost:3000/api","#, "# ----------"]
        {
            assert_eq!(secrets(line), [""; 0], "{line}");
        }
        assert!(
            secrets("DB=postgres://app:x@localhost:5432/app").iter().all(|secret| secret.contains("app:x"))
        );
    }
}
