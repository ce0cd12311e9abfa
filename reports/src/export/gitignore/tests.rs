//! How the output reads. tests/node/export-gitignore.test.mjs holds it to git and ripgrep.

use std::rc::Rc;

use agentsignore::glob::Case;
use agentsignore::matching::RuleSet;
use agentsignore::rules::{Location, Syntax};

use super::render::render;
use crate::export::placed::Placed;

fn placed(directory: &str, rules: &str) -> Placed {
    let rules =
        Rc::new(RuleSet::compile(rules.as_bytes(), Syntax::Agentsignore, &Location::default()).unwrap());
    let way_there = directory.split_terminator('/').map(str::to_owned).collect();
    Placed { rules, file: None, way_down: Vec::new(), way_there, case: Case::Sensitive }
}

fn above(way_down: &str, rules: &str) -> Placed {
    let Placed { rules, way_there, case, .. } = placed(way_down, rules);
    Placed { rules, file: None, way_down: way_there, way_there: Vec::new(), case }
}

#[test]
fn plain_rules_stay_as_they_are() {
    let rules = ".env\n*.key\n!public.key\nvault/\n/config/*.json\n**/a/b\n\\#c\n";
    assert_eq!(render(&[placed("", rules)]), rules);
}

#[test]
fn what_a_line_meant_is_said_in_plain_syntax() {
    assert_eq!(render(&[placed("", "*.{pem,key}")]), "*.pem\n*.key\n*.\\{pem,key\\}\n");
    assert_eq!(render(&[placed("", "[[:digit:]-]x")]), "[0-9-]x\n");
}

#[test]
fn a_nested_file_applies_to_its_own_directory() {
    assert_eq!(render(&[placed("a/[b]", "x\n/y/")]), "/a/\\[b\\]/**/x\n/a/\\[b\\]/y/\n");
}

#[test]
fn a_negation_does_not_undo_another_file() {
    let files = [placed("", "*.key\n!a-1.key"), placed("a", "/*.*\n!/a-*")];
    assert_eq!(render(&files), "*.key\n!a-1.key\n/a/*.*\n!/a/a-*\n/a/a-*.key\n!/a/a-1.key\n");
}

#[test]
fn a_file_above_gives_what_reaches_inside() {
    assert_eq!(render(&[above("a/b", "/a/*/x\n/c/y\n*.key")]), "/x\n*.key\n");
    assert_eq!(render(&[above("a/b", "b/")]), "*\n");
    assert_eq!(render(&[above("a/b", "b/\n!/a/b/")]), "b/\n");
}

#[test]
fn case_is_spelled_out_where_the_guard_ignores_it() {
    let under = |case| render(&[Placed { case, ..placed("", "*.k\n!a.k") }]);
    assert_eq!(under(Case::Unknown), "*.[Kk]\n!a.k\n");
    assert_eq!(under(Case::Insensitive), "*.[Kk]\n![Aa].[Kk]\n");
}

#[test]
fn both_forms_of_an_accent_are_hidden() {
    assert_eq!(render(&[placed("", "caf\u{e9}")]), "caf\u{e9}\ncafe\u{301}\n");
}

#[test]
fn a_negation_that_is_too_intricate_to_merge_is_left_out() {
    let files = [placed("", "*0*1*2*3*4*5*\n!x"), placed("", "y\n!*6*7*8*9*_*-*")];
    assert_eq!(render(&files), "*0*1*2*3*4*5*\n!x\ny\n");
}
