//! Runs lists, pipelines, branches and loops.

use std::rc::Rc;

use brush_parser::ast::{self, CommandPrefixOrSuffixItem as Item, CompoundCommand};

use super::interpreter::{Interpreter, Outcome, after_subshell};
use super::programs;
use super::state::{Flow, State, States, is_known, merge, split_by_status, unknown};
use super::syntax::Context;

impl Interpreter<'_> {
    pub fn list(&mut self, list: &ast::CompoundList, mut states: States) -> Outcome<States> {
        for ast::CompoundListItem(chain, separator) in &list.0 {
            match separator {
                ast::SeparatorOperator::Sequence => states = self.chain(chain, states)?,
                ast::SeparatorOperator::Async => drop(self.chain(chain, states.clone())?),
            }
        }
        Ok(states)
    }

    pub fn subshell(&mut self, list: &ast::CompoundList, state: &State) -> Outcome<State> {
        Ok(after_subshell(state, &self.list(list, vec![state.clone()])?))
    }

    /// Runs `work` on each state that is running, and passes the others on.
    pub fn on_each(
        &mut self,
        states: States,
        work: &mut dyn FnMut(&mut Self, State) -> Outcome<States>,
    ) -> Outcome<States> {
        let mut after = States::new();
        for state in states {
            // Copying and comparing states costs in step with what they hold.
            self.spend(
                1 + state.cwd.len() / 256
                    + state.variables.len() / 8
                    + state.output.as_ref().map_or(0, |text| text.len() >> 12),
            )?;
            if state.flow == Flow::Running {
                after.extend(work(self, state)?);
            } else {
                after.push(state);
            }
        }
        Ok(merge(after))
    }

    /// Pipelines joined by `&&` and `||`.
    fn chain(&mut self, chain: &ast::AndOrList, states: States) -> Outcome<States> {
        let mut states = self.on_each(states, &mut |this, state| this.pipeline(&chain.first, state))?;
        for link in &chain.additional {
            let (ast::AndOr::And(pipeline) | ast::AndOr::Or(pipeline)) = link;
            let (going_on, skipping) = split_by_status(states, matches!(link, ast::AndOr::And(_)));
            states = self.on_each(going_on, &mut |this, state| this.pipeline(pipeline, state))?;
            states.extend(skipping);
            states = merge(states);
        }
        Ok(states)
    }

    fn pipeline(&mut self, pipeline: &ast::Pipeline, state: State) -> Outcome<States> {
        let mut states = match &pipeline.seq[..] {
            [] => vec![state],
            [only] => self.command(only, state)?,
            [earlier @ .., last] => {
                // Working out what `find` or `ls` prints takes I/O, so it is done only for a reader that matters.
                let last_reader = pipeline.seq.iter().rposition(may_act_on_input).unwrap_or(0);
                let mut stage = state.clone();
                for (at, command) in earlier.iter().enumerate() {
                    let output = if at < last_reader || state.output.is_some() {
                        self.capture(&stage, |this, state| this.command(command, state))?
                    } else {
                        self.command(command, stage.clone()).map(|_| unknown())?
                    };
                    stage.input = output.into();
                }
                vec![after_subshell(&state, &self.command(last, stage)?)]
            }
        };
        for state in states.iter_mut().filter(|_| pipeline.bang) {
            state.succeeded = state.succeeded.map(|succeeded| !succeeded);
        }
        Ok(states)
    }

    fn command(&mut self, command: &ast::Command, mut state: State) -> Outcome<States> {
        match command {
            ast::Command::Simple(simple) => return self.simple_command(simple, state),
            ast::Command::Compound(compound, redirections) => {
                return self.compound_command(compound, redirections.as_ref(), state);
            }
            ast::Command::Function(function) => {
                self.spend(100)?;
                self.functions.insert(function.fname.value.clone(), Rc::new(function.body.clone()));
            }
            ast::Command::ExtendedTest(test, redirections) => {
                self.redirect(redirections.iter().flat_map(|list| &list.0), &mut state)?.restore(&mut state);
                state.succeeded = self.extended_test(&test.expr, &state)?;
            }
        }
        Ok(vec![state])
    }

    pub fn compound_command(
        &mut self,
        command: &CompoundCommand,
        redirections: Option<&ast::RedirectList>,
        mut state: State,
    ) -> Outcome<States> {
        let streams = self.redirect(redirections.iter().flat_map(|list| &list.0), &mut state)?;
        let mut states = self.nested(|this| match command {
            CompoundCommand::BraceGroup(group) => this.list(&group.list, vec![state]),
            CompoundCommand::Subshell(subshell) => Ok(vec![this.subshell(&subshell.list, &state)?]),
            CompoundCommand::Coprocess(coprocess) => {
                this.command(&coprocess.body, state.clone()).map(|_| vec![state])
            }
            CompoundCommand::IfClause(clause) => this.if_clause(clause, state),
            CompoundCommand::CaseClause(clause) => this.case_clause(clause, state),
            CompoundCommand::ForClause(clause) => this.for_loop(clause, state),
            CompoundCommand::WhileClause(clause) => this.while_loop(clause, true, state),
            CompoundCommand::UntilClause(clause) => this.while_loop(clause, false, state),
            CompoundCommand::Arithmetic(arithmetic) => Ok(vec![this.arithmetic(&arithmetic.expr, state)?]),
            CompoundCommand::ArithmeticForClause(clause) => {
                let state = clause
                    .initializer
                    .iter()
                    .try_fold(state, |state, start| this.arithmetic(start, state))?;
                Ok(leave_loop(this.list(&clause.body.list, vec![state])?))
            }
        })?;
        states.iter_mut().for_each(|state| streams.restore(state));
        Ok(states)
    }

    /// Nothing is computed, so each variable that it names becomes unknown.
    fn arithmetic(&mut self, expression: &ast::UnexpandedArithmeticExpr, mut state: State) -> Outcome<State> {
        self.expand_to_text(&expression.value, Context::HereDocument, &state)?;
        for name in expression.value.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            if state.array(name).is_some() {
                state.set(name, vec![unknown()]);
            }
        }
        Ok(State { succeeded: None, ..state })
    }

    fn if_clause(&mut self, clause: &ast::IfClauseCommand, state: State) -> Outcome<States> {
        let elses = clause.elses.iter().flatten().map(|branch| (branch.condition.as_ref(), &branch.body));
        let (mut undecided, mut done) = (vec![state], States::new());
        for (condition, body) in [(Some(&clause.condition), &clause.then)].into_iter().chain(elses) {
            let taken;
            (taken, undecided) = match condition {
                Some(condition) => split_by_status(self.list(condition, undecided)?, true),
                None => (undecided, States::new()),
            };
            done.extend(self.list(body, taken)?);
        }
        done.extend(undecided.into_iter().map(|state| State { succeeded: None, ..state }));
        Ok(merge(done))
    }

    fn case_clause(&mut self, clause: &ast::CaseClauseCommand, state: State) -> Outcome<States> {
        let value = self.expand_to_text(&clause.value.value, Context::Word, &state)?;
        let mut done = States::new();
        let mut falls_through = false;
        for case in &clause.cases {
            let mut matches = vec![Some(falls_through)];
            for pattern in &case.patterns {
                matches.push(self.matches_pattern(&value, &pattern.value, &state)?);
            }
            if matches.iter().all(|matches| *matches == Some(false)) {
                continue;
            }
            match &case.cmd {
                Some(body) => done.extend(self.list(body, vec![state.clone()])?),
                None => done.push(state.clone()),
            }
            falls_through = !matches!(case.post_action, ast::CaseItemPostAction::ExitCase);
            if matches.contains(&Some(true)) && !falls_through {
                return Ok(merge(done));
            }
        }
        done.push(state);
        Ok(merge(done))
    }

    fn for_loop(&mut self, clause: &ast::ForClauseCommand, state: State) -> Outcome<States> {
        let mut values = Vec::new();
        for word in clause.values.as_deref().unwrap_or(&["\"$@\"".to_owned().into()]) {
            values.extend(self.expand(&word.value, &state)?);
        }
        let mut states = vec![state];
        for value in values {
            states = self.on_each(states, &mut |_, mut state| {
                state.set(&clause.variable_name, vec![value.text.clone()]);
                Ok(vec![state])
            })?;
            states = next_turn(self.list(&clause.body.list, states)?);
        }
        Ok(leave_loop(states))
    }

    /// Goes round for as long as each turn reads from a known input, and otherwise once.
    fn while_loop(
        &mut self,
        clause: &ast::WhileOrUntilClauseCommand,
        status: bool,
        state: State,
    ) -> Outcome<States> {
        let (mut states, mut done) = (vec![state], States::new());
        while let Some(unread) = states.iter().map(|state| state.input.len()).max() {
            let (going_on, ended) = split_by_status(self.list(&clause.0, states)?, status);
            let has_read = |state: &State| state.input.len() < unread && is_known(&state.input);
            let stopped;
            (states, stopped) =
                next_turn(self.list(&clause.1.list, going_on)?).into_iter().partition(has_read);
            done = merge([done, ended, stopped].concat());
        }
        Ok(leave_loop(done))
    }
}

fn resume(mut states: States, flows: &[Flow]) -> States {
    for state in states.iter_mut().filter(|state| flows.contains(&state.flow)) {
        state.flow = Flow::Running;
        state.succeeded = None;
    }
    merge(states)
}

fn next_turn(states: States) -> States {
    resume(states, &[Flow::Continue])
}

fn leave_loop(states: States) -> States {
    resume(states, &[Flow::Running, Flow::Continue, Flow::Break])
}

/// Whether a stage of a pipeline may take what it reads for paths or for commands.
fn may_act_on_input(command: &ast::Command) -> bool {
    let ast::Command::Simple(simple) = command else { return true };
    let arguments = simple.suffix.iter().flat_map(|suffix| &suffix.0);
    let words = arguments.filter_map(|item| if let Item::Word(word) = item { Some(word) } else { None });
    let words: Vec<&str> = simple.word_or_name.iter().chain(words).map(|word| word.value.as_str()).collect();
    match words.iter().position(|word| word.ends_with("xargs")) {
        Some(at) => words[at..].iter().any(|word| programs::judges_found_paths(word)),
        None => words.iter().any(|word| word.ends_with("sh") || word.ends_with("patch") || *word == "apply"),
    }
}
