//! Follows a regex through a line that is too long to search at once, so that the work can pause anywhere.

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{Compiler, Config, WhichCaptures};
use regex_automata::util::start;
use regex_syntax::hir::Hir;

const NEVER_QUITS: &str = "the automaton has no quit bytes, and no limit on clearing its cache";

pub struct Stream {
    automaton: DFA,
    cache: Cache,
    state: LazyStateID,
}

impl Stream {
    /// `hir` must have been compiled once already, within a size limit.
    pub fn new(hir: &Hir) -> Self {
        let mut compiler = Compiler::new();
        compiler.configure(Config::new().utf8(false).which_captures(WhichCaptures::None));
        let program = compiler.build_from_hir(hir).expect("it has been compiled before");
        let config = DFA::config().skip_cache_capacity_check(true);
        let automaton = DFA::builder().configure(config).build_from_nfa(program).expect("its \\b is ASCII");
        Self { cache: automaton.create_cache(), automaton, state: LazyStateID::default() }
    }

    pub fn start_line(&mut self) {
        self.state = self.automaton.start_state(&mut self.cache, &start::Config::new()).expect(NEVER_QUITS);
    }

    /// Where in the line's next bytes a match ends. One is only seen a byte later, or at the file's end.
    pub fn find(&mut self, bytes: &[u8], ends_file: bool) -> Option<usize> {
        let Self { automaton, cache, state } = self;
        let found = bytes.iter().position(|&byte| {
            *state = automaton.next_state(cache, *state, byte).expect(NEVER_QUITS);
            state.is_match()
        });
        let mut matches_at_end = || automaton.next_eoi_state(cache, *state).expect(NEVER_QUITS).is_match();
        found.or_else(|| (ends_file && matches_at_end()).then_some(bytes.len()))
    }
}
