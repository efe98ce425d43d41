//! Enumerates a move's arguments and applies its effects.

use std::ops::ControlFlow;

use gamespec_diagnostic::message;
use smallvec::SmallVec;

use super::lists::{CONTINUE, Flow};
use super::{Evaluator, check_item_count};
use crate::value::schema::flatten_value;
use crate::{BinaryOp, Cells, Change, Clause, Domain, Effect, Expr, ExprId, Pattern, Stop, Target, Value};

impl Evaluator<'_> {
    /// Calls `visit` on each combination of values of `parameters`, appended to `arguments`, with the variables
    /// bound.
    pub(crate) fn for_each_choice(
        &mut self,
        parameters: &[(Pattern, Expr)],
        arguments: &mut Vec<Value>,
        visit: &mut dyn FnMut(&mut Self, &[Value]) -> Flow,
    ) -> Flow {
        let Some(((pattern, list), rest)) = parameters.split_first() else {
            let live_items = self.live_items;
            let flow = visit(self, arguments);
            self.live_items = live_items;
            return flow;
        };
        let values = self.eval(list)?;
        let flow = self.for_each_value(&values, &mut |this, value| {
            // Moves are compared and displayed, so their arguments must have bounded size.
            let live_items = this.live_items;
            arguments.push(if value.is_list() { this.resolve_value(&value)? } else { value.clone() });
            this.live_items = live_items;
            let flow = this.bind(pattern, value).and_then(|()| this.for_each_choice(rest, arguments, visit));
            arguments.pop();
            flow
        });
        flow.map_err(|stop| self.locate(stop, list.id))
    }

    /// Returns the cells after `effects`, and leaves the current position unchanged.
    pub(crate) fn apply_effects(&mut self, effects: &[Effect]) -> Result<Cells, Stop> {
        let before = self.cells.clone();
        self.step_count += before.len() as u64 / 8;
        let mut written = SmallVec::<[(usize, ExprId); 4]>::new();
        let result =
            effects.iter().try_for_each(|effect| self.run_effect(effect, &mut written)).and_then(|()| {
                written.iter().rev().try_for_each(|&(cell, expr_id)| self.check_range(cell, expr_id))
            });
        self.out_of_domain_values.clear();
        let after = std::mem::replace(&mut self.cells, before);
        result.map(|()| after)
    }

    fn run_effect(
        &mut self,
        effect: &Effect,
        written: &mut impl Extend<(usize, ExprId)>,
    ) -> Result<(), Stop> {
        let (targets, source) = match &effect.change {
            Change::Let(pattern, source) => {
                let value = self.eval(source)?;
                return self.bind(pattern, value).map_err(|stop| self.locate(stop, source.id));
            }
            Change::Update(target, op, amount) => {
                return self.run_update(&effect.clauses, target, *op, amount, written);
            }
            Change::Assign(targets, source) => (targets, source),
        };
        let mut writes = SmallVec::<[(usize, i64, ExprId); 4]>::new();
        let _: ControlFlow<()> = self.for_each_binding(&effect.clauses, None, &mut |this, _| {
            let live_items = this.live_items;
            let value = this.eval(source)?;
            this.live_items = live_items;
            if let [target] = &targets[..] {
                this.plan_write(target, &value, &mut writes)?;
            } else {
                check_item_count(&value, targets.len()).map_err(|stop| this.locate(stop, source.id))?;
                for (target, item) in targets.iter().zip(value.iter_items()?) {
                    this.plan_write(target, &item, &mut writes)?;
                }
            }
            CONTINUE
        })?;
        for (cell, encoded, expr_id) in writes {
            self.cells[cell] = encoded;
            written.extend([(cell, expr_id)]);
        }
        Ok(())
    }

    fn run_update(
        &mut self,
        clauses: &[Clause],
        target: &Target,
        op: BinaryOp,
        amount: &Expr,
        written: &mut impl Extend<(usize, ExprId)>,
    ) -> Result<(), Stop> {
        let mut amounts = SmallVec::<[(usize, Value); 4]>::new();
        let _: ControlFlow<()> = self.for_each_binding(clauses, None, &mut |this, _| {
            let live_items = this.live_items;
            amounts.push((this.find_first_cell(target)?, this.eval(amount)?));
            this.live_items = live_items;
            this.reserve_items(1).and(CONTINUE)
        })?;
        let domain = &self.require_schema()?.state_schema.fields[target.field].domain;
        for (cell, amount) in amounts {
            let value = match self.decode_cell(domain, cell) {
                Value::Bool(old) if op == BinaryOp::BitAnd => Value::Bool(old && amount.as_bool()?),
                Value::Bool(old) => Value::Bool(old || amount.as_bool()?),
                old => {
                    self.apply_binary(op, &old, &amount).map_err(|stop| self.locate(stop, target.expr_id))?
                }
            };
            self.cells[cell] = self.encode_cell(domain, &value)?;
            written.extend([(cell, target.expr_id)]);
        }
        Ok(())
    }

    fn find_first_cell(&mut self, target: &Target) -> Result<usize, Stop> {
        let field = &self.require_schema()?.state_schema.fields[target.field];
        let mut cell = field.cells.start;
        for (axis, index) in target.indices.iter().enumerate() {
            cell += self.eval_cell_offset(&field.shape[axis..], index)?;
        }
        Ok(cell)
    }

    /// Encodes `value` even if it is outside `domain`, which is checked after the last effect of the move.
    fn encode_cell(&mut self, domain: &Domain, value: &Value) -> Result<i64, Stop> {
        match (domain, domain.encode(value)) {
            (_, Some(encoded)) => Ok(encoded),
            (Domain::Set(_), None) => {
                self.out_of_domain_values.push(value.clone());
                Ok(-(self.out_of_domain_values.len() as i64))
            }
            (_, None) => value.as_int(),
        }
    }

    #[inline]
    pub(super) fn decode_cell(&self, domain: &Domain, cell: usize) -> Value {
        match self.cells[cell] {
            negative @ ..0 if matches!(domain, Domain::Set(_)) => {
                self.out_of_domain_values[!negative as usize].clone()
            }
            encoded => domain.decode(encoded),
        }
    }

    fn plan_write(
        &mut self,
        target: &Target,
        value: &Value,
        writes: &mut impl Extend<(usize, i64, ExprId)>,
    ) -> Result<(), Stop> {
        let schema = self.require_schema()?;
        let field = &schema.state_schema.fields[target.field];
        let mut cell = self.find_first_cell(target)?;
        let shape = &field.shape[target.indices.len()..];
        let result = flatten_value(shape, value, &schema.field_names[target.field], &mut |value| {
            writes.extend([(cell, self.encode_cell(&field.domain, value)?, target.expr_id)]);
            cell += 1;
            self.reserve_items(1)
        });
        result.map_err(|stop| self.locate(stop, target.expr_id))
    }

    fn check_range(&self, cell: usize, expr_id: ExprId) -> Result<(), Stop> {
        let schema = self.require_schema()?;
        let domain = &schema.state_schema.fields[schema.state_schema.find_field_index(cell)].domain;
        let encoded = self.cells[cell];
        let value = match domain {
            _ if domain.get_bounds().is_none_or(|(low, high)| (low..=high).contains(&encoded)) => {
                return Ok(());
            }
            Domain::Set(_) => self.out_of_domain_values[!encoded as usize].clone(),
            _ => Value::Int(encoded),
        };
        let help = message!("out-of-domain-help");
        Err(self.locate(schema.make_out_of_domain_fault(cell, &value).with_help(help).into(), expr_id))
    }
}
