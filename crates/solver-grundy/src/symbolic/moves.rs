//! Executes the IR statements once for all heaps of a region, and collects the moves as runs.

use gamespec_ir::{Body, Id, Interval, Loop, Stmt};

use super::Run;
use super::nodes::NodeEvaluator;
use super::region::SymbolicError::Unsupported;
use super::region::{Form, Span, SymbolicResult};

/// The number of times that a variable with an unbounded range may be pinned.
pub(super) const MAX_PIN_COUNT: usize = 48;

pub(super) struct MoveCollector<'e, 'a> {
    evaluator: &'e mut NodeEvaluator<'a>,
    /// The result of a `Stmt::End` is 1 if the player to move loses, and otherwise 0.
    body: &'e Body,
    /// The least heap that the `state` line allows.
    min_heap: Form,
    pub(super) runs: Vec<Run<Form>>,
    /// The indices of the legal `move` lines.
    pub(super) legal_rules: Vec<usize>,
}

impl<'e, 'a> MoveCollector<'e, 'a> {
    /// Fails unless every move leaves one or two smaller heaps or a lost terminal position. A heap below `domain`
    /// has no moves.
    pub(super) fn collect(
        evaluator: &'e mut NodeEvaluator<'a>,
        body: &'e Body,
        domain: Interval,
    ) -> SymbolicResult<Self> {
        let [min_heap, max_heap] = [domain.low, domain.high].map(|bound| Form::from_constant(bound.into()));
        if !evaluator.region.is_at_least(&max_heap, &evaluator.heap)? {
            return Err(Unsupported);
        }
        let is_in_domain = evaluator.region.is_at_least(&evaluator.heap, &min_heap)?;
        let mut collector = Self { evaluator, body, min_heap, runs: Vec::new(), legal_rules: Vec::new() };
        if is_in_domain && !collector.execute(&body.ends)? {
            collector.execute(&body.moves)?;
            if collector.runs.is_empty() {
                collector.execute(&body.stuck)?;
            }
            std::mem::take(&mut collector.runs).into_iter().try_for_each(|run| collector.merge_run(run))?;
            collector.legal_rules.dedup();
        }
        Ok(collector)
    }

    /// Returns whether the game ends. Fails if the player to move does not lose then.
    fn execute(&mut self, statements: &[Stmt]) -> SymbolicResult<bool> {
        for statement in statements {
            if let Stmt::Loop(repeated) = statement {
                self.execute_loop(repeated)?;
            } else if self.evaluator.test(statement.get_condition())? {
                match statement {
                    Stmt::End { result, .. } if self.evaluator.test(*result)? => return Ok(true),
                    Stmt::If(_, body) => _ = self.execute(body)?,
                    Stmt::Emit(emit) => {
                        let run = self.build_run(&emit.key)?;
                        self.runs.push(run);
                        self.legal_rules.push(emit.rule);
                    }
                    _ => return Err(Unsupported),
                }
            }
        }
        Ok(false)
    }

    fn execute_loop(&mut self, repeated: &Loop) -> SymbolicResult<()> {
        let mut accumulators = self.evaluate_all(repeated.carried.iter().map(|carried| carried.first))?;
        if self.evaluator.test(repeated.enter)? {
            let (low, high) =
                (self.evaluator.evaluate(repeated.from)?, self.evaluator.evaluate(repeated.to)?);
            if accumulators.is_empty() && self.evaluator.region.can_push_variable() {
                return self.execute_spans(repeated, low, &high);
            }
            let last_offset = self.evaluator.region.pin_form(high.add_scaled(-1, &low))?;
            self.evaluator.region.consume_fuel(last_offset.unsigned_abs())?;
            for offset in 0..=last_offset {
                let values = &mut self.evaluator.values;
                let outer_count = values.len();
                values.insert(repeated.variable, low.clone().add_constant(offset.into()));
                values.extend(repeated.carried.iter().map(|carried| carried.inside).zip(accumulators));
                self.execute(&repeated.body)?;
                accumulators = self.evaluate_all(repeated.carried.iter().map(|carried| carried.next))?;
                let should_stop = self.evaluator.test(repeated.stop)?;
                self.evaluator.values.truncate(outer_count);
                if should_stop {
                    break;
                }
            }
        }
        self.evaluator.values.extend(repeated.carried.iter().map(|carried| carried.after).zip(accumulators));
        Ok(())
    }

    /// Executes the body of a loop without accumulators once for each span of `low..=high` on which it is linear.
    fn execute_spans(&mut self, repeated: &Loop, mut low: Form, high: &Form) -> SymbolicResult<()> {
        let (is_bounded, mut pin_count) = (high.terms == low.terms, 0);
        while self.evaluator.region.is_at_least(high, &low)? {
            let (outer_value_count, outer_run_count) = (self.evaluator.values.len(), self.runs.len());
            let variable = self.evaluator.region.push_variable(low, high.clone())?;
            self.evaluator.values.insert(repeated.variable, Form::from_term(variable));
            self.execute(&repeated.body)?;
            self.evaluator.values.truncate(outer_value_count);

            let runs = &mut self.runs[outer_run_count..];
            if !runs.iter().all(|run| run.is_contiguous_over(variable)) {
                self.evaluator.region.pin_variable(variable);
            }
            let span = self.evaluator.region.pop_variable();
            runs.iter_mut().for_each(|run| run.extend_over(variable, &span));
            pin_count += usize::from(span.is_pinned);
            if pin_count > MAX_PIN_COUNT && !is_bounded {
                return Err(Unsupported);
            }
            low = span.high.add_constant(1);
        }
        Ok(())
    }

    fn evaluate_all(&mut self, ids: impl Iterator<Item = Id>) -> SymbolicResult<Vec<Form>> {
        ids.map(|id| self.evaluator.evaluate(id)).collect()
    }

    /// Returns the run of the single move that leaves the heaps `parts`.
    fn build_run(&mut self, parts: &[Id]) -> SymbolicResult<Run<Form>> {
        let (smaller, larger) = match *parts {
            [only] => self.evaluator.evaluate(only).map(|heap| (heap.clone(), heap))?,
            [a, b] => {
                let (a, b) = (self.evaluator.evaluate(a)?, self.evaluator.evaluate(b)?);
                self.evaluator.region.sort_pair(a, b)?
            }
            _ => return Err(Unsupported),
        };
        let NodeEvaluator { region, heap, .. } = &mut *self.evaluator;
        if !region.is_at_least(&smaller, &self.min_heap)? || region.is_at_least(&larger, heap)? {
            return Err(Unsupported);
        }
        match (region.is_at_least(&smaller, &Form::default())?, parts.len()) {
            (true, 1) => Ok(Run::Heaps { first: smaller, last: larger }),
            (true, _) => Ok(Run::Splits {
                total: smaller.add_scaled(1, &larger),
                first: smaller.clone(),
                last: smaller,
            }),
            (false, 1) if self.is_terminal(smaller)? => Ok(Run::Over),
            (false, _) => Err(Unsupported),
        }
    }

    /// Returns whether an `end` line applies to `heap`.
    fn is_terminal(&mut self, heap: Form) -> SymbolicResult<bool> {
        let outer_heap = std::mem::replace(&mut self.evaluator.heap, heap);
        let outer_values = std::mem::take(&mut self.evaluator.values);
        let is_terminal = self.execute(&self.body.ends);
        (self.evaluator.heap, self.evaluator.values) = (outer_heap, outer_values);
        is_terminal
    }

    /// Adds `run`, merged with each run of splits that it overlaps or adjoins. A proof requires all splits in one run.
    fn merge_run(&mut self, mut run: Run<Form>) -> SymbolicResult<()> {
        let region = &mut self.evaluator.region;
        if let Run::Splits { total, first, last } = &mut run {
            region.consume_fuel(self.runs.len() as u64 / 8)?;
            for index in (0..self.runs.len()).rev() {
                if let Run::Splits { total: other_total, first: other_first, last: other_last } =
                    &self.runs[index]
                    && other_total == total
                    && region.is_at_least(&other_last.clone().add_constant(1), first)?
                    && region.is_at_least(&last.clone().add_constant(1), other_first)?
                {
                    *first = region.sort_pair(first.clone(), other_first.clone())?.0;
                    *last = region.sort_pair(last.clone(), other_last.clone())?.1;
                    self.runs.remove(index);
                }
            }
        }
        self.runs.push(run);
        Ok(())
    }
}

impl Run<Form> {
    /// Returns whether the union of the runs for consecutive values of `variable` is one run.
    fn is_contiguous_over(&self, variable: Id) -> bool {
        let has_no_gap = |bound: &Form| bound.get_weight(variable).abs() <= 1;
        match self {
            Self::Over => true,
            Self::Heaps { first, last } => has_no_gap(first) && has_no_gap(last),
            Self::Splits { total, first, last } => {
                total.get_weight(variable) == 0 && has_no_gap(first) && has_no_gap(last)
            }
        }
    }

    /// Replaces the run by its union over `span`. Requires a single value or [`Self::is_contiguous_over`].
    fn extend_over(&mut self, variable: Id, Span { low, high, .. }: &Span) {
        if let Self::Splits { total, .. } = self {
            *total = total.substitute(variable, low);
        }
        if let Self::Heaps { first, last } | Self::Splits { first, last, .. } = self {
            *first = first.substitute(variable, if first.get_weight(variable) > 0 { low } else { high });
            *last = last.substitute(variable, if last.get_weight(variable) > 0 { high } else { low });
        }
    }
}
