//! The two passes together. tests/node/shell*.test.mjs has what git, grep and ripgrep really print.

use super::{MAX_LINE_BYTES, PLACEHOLDER};
use crate::{project, properties};

fn redacted(output: &str) -> String {
    let whole = project::redact(output.as_bytes(), output.len());
    assert_eq!(whole, project::redact(output.as_bytes(), 3), "in chunks");
    String::from_utf8(whole).unwrap().replace(PLACEHOLDER, "#")
}

#[test]
fn hits_in_one_file_become_one_placeholder() {
    assert_eq!(redacted("./.env:2:PIN=12\r\n./.env-3-N\r\na.txt:1:the\r\n"), "./.env:#\r\na.txt:1:the\r\n");
}

#[test]
fn a_message_or_a_count_is_no_hit() {
    for line in [
        ".env:2",
        ".env: ASCII text",
        "/p/node_modules/d/i.js:1",
        "node_modules/d/i.js:1: TypeError",
        "tls.key: x",
    ] {
        assert_eq!(redacted(line), line);
    }
}

#[test]
fn what_follows_a_hidden_hunk_is_kept() {
    let header = "diff --git a/.env b/.env\n";
    assert_eq!(
        redacted(&format!("{header}@@ -1 +1 @@\n-a\n+b\n-rw-r--r--\n")),
        format!("{header}#\n-rw-r--r--\n")
    );
    assert_eq!(
        redacted(&format!("{header}@@ -1,9 +1,9 @@\n-a\ncut short\n")),
        format!("{header}#\ncut short\n")
    );
}

#[test]
fn what_a_visible_file_holds_is_spared() {
    assert_eq!(redacted("storefront APP=storefront"), "storefront #");
}

#[test]
fn a_secret_is_found_wherever_a_long_line_is_cut() {
    let line = "é tok_Zq7xR2m9Vb4Lp0".repeat(MAX_LINE_BYTES / 8);
    let output = String::from_utf8(project::redact(line.as_bytes(), 65_537)).unwrap();
    assert!(output == line.replace("tok_Zq7xR2m9Vb4Lp0", PLACEHOLDER));
}

#[test]
fn inputs_that_once_broke_a_property_hold() {
    for input in [&b"\x01\xffdiff --git \"a/\\"[..], b"\x00\x00\n.env\n", b"\xff\xe0\x1b]8;;\x07"] {
        properties::of_redact(input);
    }
}
