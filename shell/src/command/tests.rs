//! The dry run, against a stand-in for the guard. tests/node/shell*.test.mjs has the real guard and real bash.

use super::Verdict;
use crate::project::check;
use crate::properties;

fn refused_word(command: &str) -> String {
    match check(command) {
        Verdict::Refused(refusal) => refusal.word,
        Verdict::Allowed => panic!("allowed: {command}"),
    }
}

fn limit_message(command: &str) -> String {
    match check(command) {
        Verdict::Refused(refusal) if refusal.word.is_empty() => refusal.message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_refusal_quotes_the_word_as_it_was_written() {
    assert_eq!(refused_word("cat config/*.json"), "config/*.json");
    assert_eq!(refused_word("for f in config/*; do cat \"$f\"; done"), "\"$f\"");
    assert_eq!(refused_word("bash -c 'cat a.txt .env'"), ".env");
    assert_eq!(refused_word("bash -c \"cat $(echo config/p*)\""), "\"cat $(echo config/p*)\"");
    assert_eq!(refused_word("ls config/* | xargs cat"), "xargs cat");
    assert_eq!(refused_word("cp a.txt .env"), ".env");
}

#[test]
fn every_way_that_a_command_may_go_is_followed() {
    for command in [
        "f=a.txt; make && f=.env; cat $f",
        "make || cd config; cat prod.json",
        "if make; then d=src; else d=config; fi; cat $d/prod.json",
        "case $X in a) f=a.txt;; *) f=.env;; esac; cat $f",
        "cd nowhere; cat config/prod.json",
    ] {
        refused_word(command);
    }
}

#[test]
fn a_way_that_it_cannot_go_is_not() {
    for command in [
        "make && cd src && cat config/prod.json",
        "(cd src); cd config | cat; cat prod.json",
        "for f in *; do [ $f = a.key ] && continue; [ -f $f ] && cat $f; done",
        "for f in *; do case $f in *.key|node_*) ;; *) cat $f;; esac; done",
        "for f in *; do if [[ $f == *.txt ]]; then cat $f; fi; done",
        "f=a.txt; f=.env true; cat $f",
        "cd src || exit; cat config/prod.json",
    ] {
        assert_eq!(check(command), Verdict::Allowed, "{command}");
    }
}

#[test]
fn a_command_past_a_limit_is_refused_with_the_cause() {
    assert!(limit_message(&"a ".repeat(600_000)).contains("too long"));
    assert!(limit_message("echo \0").contains("NUL"));
    for command in ["echo {1..999999999}", &"{a,b}".repeat(40), &format!("a=x{}", ";a=$a$a".repeat(60))] {
        assert!(limit_message(command).contains("too many"), "{command}");
    }
    for (open, close) in [
        ("(", " )"),
        ("{ ", "; }"),
        ("\"$(a ", ")\""),
        ("${a:-", "}"),
        ("eval ", ""),
        ("sudo ", ""),
        ("case a in a) ", "; esac"),
    ] {
        let command = format!("{}a{}", open.repeat(100), close.repeat(100));
        assert!(limit_message(&command).contains("nested"), "{open}");
    }
}

#[test]
fn inputs_that_once_broke_a_property_hold() {
    for input in ["cat ~99999999999999999999999", "echo {1..99999999999999999999}", "f() { f; f; }; f"] {
        properties::of_check(input.as_bytes());
    }
}
