//! Writes the enums that TypeScript shares with Rust, and fails if the committed file was out of date.

use agentsignore::access::TOOLS;
use agentsignore::disk::{Kind, Question};
use agentsignore::error::Code;
use agentsignore::matching::DiagnosticCode;
use agentsignore::policy::Visibility;
use agentsignore_reports::audit::FindingCode;
use agentsignore_reports::catalog::agents::{BLOCK_BEGIN, BLOCK_END, RULE_COPIES};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../pkg/src/api/enums.ts");

/// A list of the names, in the order in which they are numbered, and their union.
fn declare(list: &str, union: &str, names: impl Iterator<Item = &'static str>) -> String {
    let names: String = names.map(|name| format!("  '{name}',\n")).collect();
    format!("\nexport const {list} = [\n{names}] as const;\nexport type {union} = (typeof {list})[number];\n")
}

macro_rules! declare {
    ($list:literal, $union:literal, $enum:ty) => {
        declare($list, $union, <$enum>::ALL.iter().map(|variant| variant.name()))
    };
}

#[test]
fn typescript_has_the_enums_that_rust_has() {
    let text = [
        "// Written from Rust's enums by `cargo test --workspace --test enums`.\n".to_owned(),
        declare("OPERATIONS", "Operation", TOOLS.iter().map(|tool| tool.name)),
        declare!("DIAGNOSTIC_CODES", "DiagnosticCode", DiagnosticCode),
        declare!("ERROR_CODES", "ErrorCode", Code),
        declare!("KINDS", "Kind", Kind),
        declare!("QUESTIONS", "Question", Question),
        declare!("VISIBILITIES", "Visibility", Visibility),
        declare!("FINDING_CODES", "FindingCode", FindingCode),
        declare("RULE_COPY_AGENTS", "RuleCopyAgent", RULE_COPIES.iter().map(|copy| copy.0)),
        declare("RULE_COPY_FILES", "RuleCopyFile", RULE_COPIES.iter().map(|copy| copy.1)),
        declare("BLOCK_MARKERS", "BlockMarker", [BLOCK_BEGIN, BLOCK_END].into_iter()),
    ]
    .concat();
    if std::fs::read_to_string(FILE).ok().as_ref() != Some(&text) {
        std::fs::write(FILE, text).unwrap();
        panic!("{FILE} was out of date and has been written anew; commit it");
    }
}
