//! How secrets are usually named, and how the well-known ones look. This is no secret scanner: an entry belongs
//! here only if it is nearly always right.

use memchr::memmem;

/// What `init` starts a file with, and what `audit` knows secrets by.
pub const USUAL_SECRETS: &str = "\
# Environment files
.env
.env.*
!.env.example
!.env.sample
!.env.template
!.env.dist
*.env
!*example.env
!*sample.env
!*template.env
.dev.vars

# Keys
*.key
*.pem
*.p12
*.pfx
*.ppk
*.jks
*.kdbx
id_rsa
id_dsa
id_ecdsa
id_ed25519

# Credentials
.netrc
.pgpass
.pypirc
.htpasswd
.git-credentials
**/.aws/credentials
credentials.json
secrets.json
secrets.toml
secrets.yaml
secrets.yml
*.tfstate
*.tfstate.backup
";

/// Whether a name says that the file is no secret after all, as `.env.local.example` and `public.key` do.
pub fn is_named_harmless(name: &str) -> bool {
    name.starts_with("public.")
        || [".example", ".sample", ".template", ".dist"].iter().any(|ending| name.ends_with(ending))
}

/// Whether a `.envrc` or a `*.tfvars` spells out a secret. As many hold only settings, so the name is not enough.
pub fn sets_secret_variable(name: &str, contents: &[u8]) -> bool {
    const ENDINGS: [&[u8]; 8] = [
        b"SECRET",
        b"PASSWORD",
        b"PASS",
        b"TOKEN",
        b"API_KEY",
        b"ACCESS_KEY",
        b"SECRET_KEY",
        b"SECRET_KEY_BASE",
    ];
    let has = |word: &str| memmem::find(name.as_bytes(), word.as_bytes()).is_some();
    let is_template = ["example", "sample", "template"].into_iter().any(has);
    let is_secret = |line: &[u8]| {
        let Some(equals) = memchr::memchr(b'=', line) else { return false };
        let variable = line[..equals].trim_ascii().to_ascii_uppercase();
        let mut value = line[equals + 1..].trim_ascii().iter().filter(|byte| !b"\"'".contains(byte));
        // `$(pass show db)` and `$OTHER` only say where the secret is.
        let is_literal = value.next().is_some_and(|first| !b"$`<".contains(first))
            && value.take_while(|byte| !byte.is_ascii_whitespace()).count() >= 5;
        is_literal && ENDINGS.iter().any(|ending| variable.ends_with(ending)) || has_password_in_url(line)
    };
    (name == ".envrc" || name.ends_with(".tfvars"))
        && !is_template
        && contents.split(|&byte| byte == b'\n').any(is_secret)
}

/// As `postgres://app:hunter2@db/app` has.
fn has_password_in_url(line: &[u8]) -> bool {
    let Some(scheme_end) = memmem::find(line, b"://") else { return false };
    let rest = &line[scheme_end + 3..];
    let user = &rest[..memchr::memchr(b'@', rest).unwrap_or(0)];
    user.contains(&b':') && !user.iter().any(|byte| b"/$ ".contains(byte))
}

/// Whether a file starts as a certificate or a public key does. Look for a private key in it first.
pub fn is_public_material(contents: &[u8]) -> bool {
    let start = &contents[..contents.len().min(16 << 10)];
    memmem::find(start, b"-----BEGIN ").is_some() || contents.starts_with(b"ssh-")
}

struct Token {
    prefix: &'static str,
    /// The least and the most characters after the prefix.
    length: (u8, u8),
    /// The characters that may follow the prefix, besides letters and digits.
    punctuation: &'static str,
    kind: &'static str,
}

const fn token(
    prefix: &'static str,
    length: (u8, u8),
    punctuation: &'static str,
    kind: &'static str,
) -> Token {
    Token { prefix, length, punctuation, kind }
}

const TOKENS: [Token; 17] = [
    token("AKIA", (16, 16), "", "an AWS access key"),
    token("AIza", (35, 35), "_-", "a Google API key"),
    token("ghp_", (36, 40), "", "a GitHub token"),
    token("gho_", (36, 40), "", "a GitHub token"),
    token("ghs_", (36, 40), "", "a GitHub token"),
    token("github_pat_", (60, 255), "_", "a GitHub token"),
    token("glpat-", (20, 255), "_-", "a GitLab token"),
    token("npm_", (36, 36), "", "an npm token"),
    token(":_authToken=", (32, 255), "_-", "an npm token"),
    token("pypi-AgE", (50, 255), "_-", "a PyPI token"),
    token("xoxb-", (24, 255), "-", "a Slack token"),
    token("xoxp-", (24, 255), "-", "a Slack token"),
    token("sk_live_", (24, 255), "", "a Stripe key"),
    token("rk_live_", (24, 255), "", "a Stripe key"),
    token("sk-ant-", (40, 255), "_-", "an Anthropic API key"),
    token("sk-proj-", (40, 255), "_-", "an OpenAI API key"),
    token("AGE-SECRET-KEY-1", (58, 58), "", "a private key"),
];

/// What documentation writes in a token's place.
const PLACEHOLDERS: [&[u8]; 5] = [b"EXAMPLE", b"xxxxx", b"XXXXX", b"00000000", b"your"];

/// The kind of a secret in a file, such as "a private key", and the offset at which it starts.
pub fn find_secret(contents: &[u8]) -> Option<(&'static str, usize)> {
    let key = memmem::find_iter(contents, b"-----BEGIN ").find(|&at| is_private_key(contents, at));
    key.map(|at| ("a private key", at)).or_else(|| {
        TOKENS.iter().find_map(|token| {
            let at =
                memmem::find_iter(contents, token.prefix.as_bytes()).find(|&at| token.is_at(contents, at))?;
            Some((token.kind, at))
        })
    })
}

impl Token {
    fn is_at(&self, contents: &[u8], at: usize) -> bool {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || self.punctuation.as_bytes().contains(byte);
        let rest = &contents[at + self.prefix.len()..];
        let body = &rest[..rest.iter().take(255).take_while(|byte| is_part(byte)).count()];
        // Base64 holds any short prefix by chance.
        let is_inside_word = at > 0 && !self.prefix.starts_with(':') && is_base64(contents[at - 1]);
        let is_in_url = at > 0 && contents[at - 1] == b'/' && self.prefix.contains('_');
        (!is_inside_word || is_in_url)
            && (self.length.0..=self.length.1).contains(&(body.len() as u8))
            && !PLACEHOLDERS.iter().any(|placeholder| memmem::find(body, placeholder).is_some())
    }
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'+' || byte == b'/'
}

/// Code and documentation name the header too, so unless it starts the file, a line of the key must follow.
fn is_private_key(contents: &[u8], at: usize) -> bool {
    let block = &contents[at..contents.len().min(at + 320)];
    let Some(header) = memmem::find(&block[..block.len().min(40)], b"PRIVATE KEY") else { return false };
    let end = memmem::find(block, b"-----END").unwrap_or(block.len()).max(header);
    let is_key_line = |run: &[u8]| run.len() >= 48 && run.iter().any(u8::is_ascii_digit);
    contents[..at].trim_ascii_end().is_empty()
        || block[header..end].split(|&byte| !is_base64(byte)).any(is_key_line)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Built here, so that this file holds nothing that looks like a secret.
    fn characters(count: usize) -> String {
        "Q7M2".chars().cycle().take(count).collect()
    }

    fn kind_in(text: &str) -> Option<&'static str> {
        find_secret(text.as_bytes()).map(|(kind, _)| kind)
    }

    #[test]
    fn each_token_is_found_at_its_length_and_not_when_shorter() {
        for Token { prefix, length, kind, .. } in TOKENS {
            assert_eq!(kind_in(&format!("a = '{prefix}{}'", characters(length.0.into()))), Some(kind));
            assert_eq!(kind_in(&format!("a = '{prefix}{}'", characters(usize::from(length.0) - 1))), None);
        }
    }

    #[test]
    fn placeholders_and_chance_prefixes_are_no_tokens() {
        assert_eq!(kind_in(&format!("AKIA{}EXAMPLE", characters(9))), None);
        assert_eq!(kind_in(&format!("ghp_{}", "x".repeat(36))), None);
        assert_eq!(kind_in(&format!("R0lG/AKIA{}+", characters(16))), None);
        assert_eq!(kind_in(&format!("https://ghp_{}@host", characters(36))), Some("a GitHub token"));
    }

    #[test]
    fn a_file_of_variables_counts_only_if_it_spells_out_a_secret() {
        for line in ["export DB_PASSWORD='hunter2'", "api_key = \"hunter2\"\r", "URL=pg://app:hunter2@db/app"]
        {
            assert!(sets_secret_variable(".envrc", line.as_bytes()), "{line}");
            assert!(!sets_secret_variable("example.tfvars", line.as_bytes()), "{line}");
        }
        for line in ["use flake", "TOKEN=$(gh auth token)", "password = \"\" # set it", "use_token = false"] {
            assert!(!sets_secret_variable("prod.tfvars", line.as_bytes()), "{line}");
        }
    }

    #[test]
    fn a_private_key_needs_more_than_its_header() {
        let header = "-----BEGIN RSA PRIVATE KEY-----";
        assert_eq!(kind_in(&format!("\n{header}\nshort")), Some("a private key"));
        assert_eq!(
            kind_in(&format!("{{\"key\": \"{header}\\n{}\"}}", characters(64))),
            Some("a private key")
        );
        assert_eq!(kind_in(&format!("if (text.startsWith('{header}')) return;")), None);
        assert_eq!(kind_in(&format!("-----BEGIN CERTIFICATE-----\n{}", characters(64))), None);
    }
}
