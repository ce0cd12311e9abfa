//! Tells the values that every project has, which output must be free to show, from those that may be secret.

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "true", "false", "yes", "no", "on", "off", "null", "none", "undefined", "enabled", "disabled", "default",
    "required", "optional", "automatic", "standard", "internal", "external", "readonly", "function",
    "dev", "development", "develop", "prod", "production", "test", "testing", "staging", "local", "preview",
    "integration", "debug", "info", "information", "warn", "warning", "error", "critical", "verbose",
    "postgres", "postgresql", "mysql", "mariadb", "mongodb", "sqlite", "sqlite3", "redis", "memcached", "rabbitmq",
    "elasticsearch", "dynamodb", "database", "filesystem", "application", "frontend", "backend", "username",
    "password", "changeme", "localhost", "service_account", "authorized_user", "client_credentials",
    "authorization_code", "googleapis.com", "utf-8", "en_us.utf-8",
];
#[rustfmt::skip]
const LOCAL_HOSTS: &[&str] = &["localhost", "127.0.0.1", "0.0.0.0", "[::1]", "host.docker.internal", "example.com"];
#[rustfmt::skip]
const STARTS: &[&str] = &[
    // Media types, time zones and the system's directories
    "application/", "text/", "image/", "america/", "europe/", "asia/", "africa/", "australia/", "pacific/", "etc/",
    "/usr/", "/bin/", "/var/", "/tmp/", "/etc/", "/opt/", "/dev/",
    // Cloud regions
    "us-east", "us-west", "us-central", "eu-west", "eu-central", "eu-north", "europe-west", "ap-south", "ap-northeast",
];
/// The last words of keys whose values are a choice from a list.
#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "env", "environment", "stage", "mode", "level", "region", "tz", "timezone", "locale", "lang", "language", "driver",
    "dialect", "adapter", "provider", "format", "encoding", "charset", "type", "version", "model", "timeout", "ttl",
];
const SECRET_KEYS: &[&str] =
    &["pass", "pwd", "secret", "token", "key", "pin", "auth", "credential", "salt", "code", "cvv"];

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn is_secret_key(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    SECRET_KEYS.iter().any(|word| key.contains(word))
}

/// Whether the value says nothing about the project, whatever its key.
pub fn is_ordinary_value(value: &str) -> bool {
    let has_start =
        |start: &&str| value.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start));
    let is_reference = value.starts_with("${") && value.ends_with('}') && !value.contains(['-', '=', ' ']);
    let is_plain = || {
        value.len() <= 64
            && !value.contains(['@', '?', '=', ' '])
            && !value.split(['/', ':']).any(|part| is_random(part.as_bytes()))
    };
    is_among(value, WORDS)
        || is_reference
        || (is_local_address(value) || STARTS.iter().any(has_start)) && is_plain()
}

fn is_local_address(value: &str) -> bool {
    let address = value.split_once("://").map_or(value, |(_, address)| address);
    let host = address.split('/').next().unwrap_or(address);
    let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    is_among(without_port.map_or(host, |(host, _)| host), LOCAL_HOSTS)
}

/// Whether the key and the value together say nothing, as `PORT=3000` does and `PIN=3000` does not.
pub fn is_ordinary_setting(key: &str, value: &str) -> bool {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
    let is_choice = is_among(key.rsplit(['_', '.', '-']).next().unwrap_or(key), SETTINGS)
        && value.len() <= 32
        && value.bytes().all(is_in_word)
        && !is_random(value.as_bytes());
    let is_small_number = value.len() <= 5 && value.bytes().all(|byte| byte.is_ascii_digit());
    let is_name = !key.is_empty() && key.bytes().all(is_in_word);
    is_name && (is_choice || is_small_number || is_ordinary_value(value)) && !is_secret_key(key)
}

pub fn is_word_or_date(text: &str) -> bool {
    let is_date = matches!(text.as_bytes(), [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _]);
    is_date || text.chars().all(|c| c.is_alphabetic() || c == '_')
}

/// Whether letters and digits alternate in it as they do in keys, and not in words, dates or versions.
pub fn is_random(word: &[u8]) -> bool {
    let (mut digit_changes, mut case_changes) = (0, 0);
    for [a, b] in word.array_windows() {
        let are_mixed = a.is_ascii_alphanumeric()
            && b.is_ascii_alphanumeric()
            && a.is_ascii_digit() != b.is_ascii_digit();
        digit_changes += usize::from(are_mixed);
        case_changes += usize::from(a.is_ascii_lowercase() && b.is_ascii_uppercase());
    }
    let has_both_cases = word.iter().any(u8::is_ascii_lowercase) && word.iter().any(u8::is_ascii_uppercase);
    digit_changes >= 4 || digit_changes >= 2 && has_both_cases || case_changes * 4 > word.len()
}

/// Whether a random word of `text` ends at `end`.
pub fn ends_random_word(text: &[u8], end: usize) -> bool {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_+/".contains(byte);
    let word = text[..end].rsplit(|byte| !is_in_word(byte)).next().unwrap_or_default();
    !text.get(end).is_some_and(is_in_word) && word.len() >= 8 && is_random(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_every_project_has_is_ordinary() {
        for value in [
            "Production",
            "localhost:3000",
            "redis://127.0.0.1:6379/0",
            "us-east-1",
            "Europe/Paris",
            "${HOST}",
        ] {
            assert!(is_ordinary_value(value), "{value}");
        }
    }

    #[test]
    fn an_ordinary_start_does_not_excuse_a_secret() {
        for value in
            ["http://localhost/a8Kd93Lq0Z", "http://u:pw@localhost", "localhost.corp.io", "${A:-hunter22}"]
        {
            assert!(!is_ordinary_value(value), "{value}");
        }
        assert!(!is_ordinary_setting("PIN", "3000") && !is_ordinary_setting("SECRET_MODE", "swordfish"));
    }
}
