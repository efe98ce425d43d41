//! Lowers `end` and `move` lines.

use gamespec_model::{Anchor, Expr, ExprKind, Pattern, ResultExpr, TerminalResult};

use super::iteration::{EMPTY_ACCUMULATOR, IterationOptions};
use super::symbolic_value::SymbolicValue;
use super::{Lowered, Lowerer};
use crate::{BinaryOpcode, Body, Emit, FALSE, Id, Op, Stmt, TRUE, ZERO};

/// A move of up to this many nodes is computed unconditionally, which saves a branch.
const MAX_BRANCHLESS_NODES: usize = 24;
/// The least number of statements whose common conditions are hoisted into one branch.
const MIN_HOISTED_STATEMENTS: usize = 3;
/// A longer range of the last parameter becomes a loop, which may become a strided move.
const MAX_UNROLLED_RANGE: u64 = 32;

impl Lowerer<'_> {
    pub(super) fn lower_body(&mut self, turn: u8) -> Lowered<Body> {
        self.turn = turn;
        let rules = self.rules;
        let ((), ends) = self.lower_block(TRUE, |this| {
            for (index, end) in rules.ends.iter().enumerate() {
                this.line = Anchor::End(index);
                let holds = this.lower_scalar(&end.condition)?;
                this.lower_end(holds, &end.result, Some(index))?;
            }
            Ok(())
        })?;
        let ((), moves) = self.lower_block(TRUE, |this| {
            rules.moves.iter().enumerate().try_for_each(|(index, rule)| {
                this.line = Anchor::Move(index);
                let mut conditions = Vec::new();
                rule.guard.iter().for_each(|guard| collect_conjuncts(guard, &mut conditions));
                this.lower_parameters(index, &rule.parameters, &conditions, TRUE)
            })
        })?;
        self.line = Anchor::Stuck;
        let ((), stuck) = self.lower_block(TRUE, |this| this.lower_end(TRUE, &rules.stuck, None))?;
        Ok(Body { ends, moves, stuck })
    }

    fn lower_end(&mut self, when: Id, result_expr: &ResultExpr, end: Option<usize>) -> Lowered<()> {
        if when == FALSE {
            return Ok(());
        }
        let result = self.with_condition(when, |this| match result_expr {
            ResultExpr::Draw => Ok(this.dag.build_constant((this.result)(TerminalResult::Draw, this.turn))),
            ResultExpr::Wins(player_expr) => this.lower_player_result(player_expr, TerminalResult::Wins),
            ResultExpr::Loses(player_expr) => this.lower_player_result(player_expr, TerminalResult::Loses),
        })?;
        self.push(Stmt::End { when, result, end });
        Ok(())
    }

    fn lower_player_result(
        &mut self,
        player_expr: &Expr,
        to_result: fn(u8) -> TerminalResult,
    ) -> Lowered<Id> {
        let player_expr = self.lower_expr(player_expr)?;
        let (mut result, mut found) = (ZERO, FALSE);
        for player in 0..self.rules.state_schema.players.len() as u8 {
            let name = self.lower_constant(&self.rules.state_schema.get_player(player))?;
            let (same, value) = (
                self.lower_equal(&player_expr, &name)?,
                self.dag.build_constant((self.result)(to_result(player), self.turn)),
            );
            (result, found) = (self.dag.build_select(same, value, result), self.dag.build_or(found, same));
        }
        let is_not_a_player = self.dag.build_not(found);
        self.fall_back_if(is_not_a_player);
        Ok(result)
    }

    /// Lowers the enumeration of `parameters` under `guard`. `conditions` are the conjuncts of the `when` clause that
    /// are not yet tested.
    fn lower_parameters(
        &mut self,
        rule: usize,
        parameters: &[(Pattern, Expr)],
        conditions: &[&Expr],
        guard: Id,
    ) -> Lowered<()> {
        // Leading conditions that read none of `parameters` are hoisted out of the enumeration.
        let early = match parameters.iter().all(|(_, list)| is_constant(list)) {
            true => conditions.iter().take_while(|condition| !reads_any(condition, parameters)).count(),
            false => 0,
        };
        if early > 0 {
            // The interpreter evaluates the lists first, so their faults must not depend on the hoisted conditions.
            parameters.iter().try_for_each(|(_, list)| self.lower_expr(list).map(drop))?;
        }
        let legal = conditions[..early]
            .iter()
            .try_fold(guard, |all, condition| self.lower_and(all, |this| this.lower_scalar(condition)))?;
        self.lower_branch(legal, |this| {
            let Some(((pattern, list), later)) = parameters.split_first() else {
                return this.emit_move(rule);
            };
            let conditions = &conditions[early..];
            let max_unrolled =
                if later.is_empty() { this.unrolling.last_parameter } else { this.unrolling.outer_parameter };
            let mut options = IterationOptions {
                max_unrolled: Some(max_unrolled),
                accumulator_range: None,
                stop_value: None,
            };
            let visit = &mut |this: &mut Self, guard, item, accumulator| {
                this.bind(pattern, item)?;
                this.lower_parameters(rule, later, conditions, guard).map(|()| accumulator)
            };
            if matches!(list.kind, ExprKind::ListOf(_) | ExprKind::Generator(_)) && !this.is_symbolic() {
                return this.iterate_expr(list, options, TRUE, EMPTY_ACCUMULATOR, visit).map(drop);
            }
            let mut list = this.lower_expr(list)?;
            if let (SymbolicValue::Range(from, to), []) = (&list, later) {
                options.max_unrolled = Some(max_unrolled.min(MAX_UNROLLED_RANGE));
                if this.is_looped(&list, options)? {
                    list = this.tighten_range(pattern, *from, *to, conditions)?;
                }
            }
            this.iterate_value(&list, options, TRUE, EMPTY_ACCUMULATOR, visit).map(drop)
        })
    }

    /// Returns `from..to`, narrowed by each of `conditions` that bounds the parameter, such as `k <= n`.
    fn tighten_range(
        &mut self,
        pattern: &Pattern,
        mut from: Id,
        mut to: Id,
        conditions: &[&Expr],
    ) -> Lowered<SymbolicValue> {
        let variable = self.dag.create_loop_variable(from, to);
        self.bind(pattern, SymbolicValue::Scalar(variable))?;
        let mut tests = Vec::new();
        for condition in conditions {
            let (holds, statements) = self.lower_block(TRUE, |this| this.lower_scalar(condition))?;
            if !statements.is_empty() {
                break;
            }
            self.dag.collect_conjuncts(holds, &mut tests);
        }
        for test in tests {
            let Op::Binary(BinaryOpcode::Less, terms, limit) = *self.dag.get_op(test) else { continue };
            let (weight, rest) = self.dag.get_linear_form(terms).split_term(variable);
            let rest = self.dag.build_linear(rest);
            if ![terms, rest, limit].iter().all(|&id| self.is_overflow_safe(id))
                || ![rest, limit].iter().all(|&id| self.dag.is_invariant(id, variable))
            {
                continue;
            }
            let upper_bound = self.dag.build_difference(limit, rest);
            let upper_bound = self.dag.add_constant(upper_bound, -1);
            match weight {
                1 => to = self.dag.build_min_max(BinaryOpcode::Min, to, upper_bound),
                -1 => {
                    let min_value = self.dag.build_difference(ZERO, upper_bound);
                    from = self.dag.build_min_max(BinaryOpcode::Max, from, min_value);
                }
                _ => {}
            }
        }
        Ok(SymbolicValue::Range(from, to))
    }

    fn lower_branch(&mut self, condition: Id, lower: impl FnOnce(&mut Self) -> Lowered<()>) -> Lowered<()> {
        if condition == FALSE {
            return Ok(());
        }
        let before = self.dag.len();
        let ((), mut body) = self.lower_block(condition, lower)?;
        let is_cheap = self.dag.len() - before <= MAX_BRANCHLESS_NODES;
        match &mut body[..] {
            [] => {}
            _ if condition == TRUE && self.is_symbolic() => self.output.append(&mut body),
            _ if condition == TRUE => self.push_behind_shared_test(body),
            [Stmt::Emit(Emit { when, .. })] if is_cheap => {
                *when = self.dag.build_and(condition, *when);
                self.output.append(&mut body);
            }
            _ => self.push(Stmt::If(condition, body)),
        }
        Ok(())
    }

    /// Pushes `statements` behind one test of the conjuncts that all of their conditions share.
    fn push_behind_shared_test(&mut self, mut statements: Vec<Stmt>) {
        let mut requirements = statements.iter().map(|statement| {
            let mut conjuncts = Vec::new();
            self.dag.collect_conjuncts(statement.get_condition(), &mut conjuncts);
            conjuncts
        });
        let mut shared =
            requirements.next().filter(|_| statements.len() >= MIN_HOISTED_STATEMENTS).unwrap_or_default();
        while !shared.is_empty()
            && let Some(required) = requirements.next()
        {
            shared.retain(|test| required.contains(test));
        }
        match self.dag.build_conjunction(shared) {
            TRUE => self.output.append(&mut statements),
            test => self.push(Stmt::If(test, statements)),
        }
    }
}

fn collect_conjuncts<'e>(condition: &'e Expr, out: &mut Vec<&'e Expr>) {
    if let ExprKind::And(left, right) = &condition.kind {
        collect_conjuncts(left, out);
        collect_conjuncts(right, out);
    } else {
        out.push(condition);
    }
}

fn is_constant(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(expr.kind, Const(_) | Binary(..) | Range(..) | Tuple(_) | List(_) | Distinct(_))
        && expr.list_children().into_iter().all(is_constant)
}

fn reads_any(expr: &Expr, parameters: &[(Pattern, Expr)]) -> bool {
    fn binds(pattern: &Pattern, expected: usize) -> bool {
        match pattern {
            Pattern::Bind { slot, .. } => *slot == expected,
            Pattern::Tuple(patterns) => patterns.iter().any(|pattern| binds(pattern, expected)),
        }
    }
    match expr.kind {
        ExprKind::Local(slot) => parameters.iter().any(|(pattern, _)| binds(pattern, slot)),
        _ => expr.list_children().into_iter().any(|child| reads_any(child, parameters)),
    }
}
