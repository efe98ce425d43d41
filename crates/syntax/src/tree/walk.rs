//! Generic traversal of the tree.

use super::expr::{Clause, Expr, ExprKind};
use super::rule::{Action, Effect, EffectKind, GameResult, ResultKind};
use super::statement::{ItemValue, Statement, StatementKind};

impl Expr {
    /// Returns the expressions directly inside, in the order of the text.
    pub fn list_children(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Int(_) | Decimal(_) | Bool(_) | Draw | Name(_) => Vec::new(),
            Unary(_, inner) | Field(inner, _) => vec![inner],
            Binary(_, left, right) | Range(left, right) => vec![left, right],
            Compare(first, steps) => prepend_expr(first, steps.iter().map(|(_, operand)| operand)),
            If { condition, then, otherwise } => vec![then, condition, otherwise],
            Tuple(items) | List(items) | Set(items) => items.iter().collect(),
            Comprehension(item, clauses) | Generator(item, clauses) => {
                prepend_expr(item, clauses.iter().map(Clause::get_expr))
            }
            Call(_, arguments) => arguments.iter().map(|argument| &argument.value).collect(),
            Index(list, indices) => prepend_expr(list, indices),
            Slice { list, from, to } => prepend_expr(list, from.as_deref().into_iter().chain(to.as_deref())),
        }
    }

    /// Returns this expression and all those inside it, each parent before its children.
    pub fn list_descendants(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.list_children().into_iter().rev());
            Some(next)
        })
    }
}

impl Statement {
    /// Returns the outermost expressions, in the order of the text.
    pub fn list_exprs(&self) -> Vec<&Expr> {
        use StatementKind::*;
        match &self.kind {
            Const { value: expr, .. } | Def { body: expr, .. } | Assert(expr) | Limit(expr) => vec![expr],
            Ask { title, question } => {
                title.iter().flat_map(|title| title.list_exprs()).chain([question]).collect()
            }
            Text(text) => text.list_exprs().collect(),
            Players(_) | Broken(_) => Vec::new(),
            State(state) => {
                let sizes = state.fields.iter().flat_map(|field| &field.sizes);
                sizes.chain(&state.domain).chain(&state.default).collect()
            }
            Start { position, clauses } => prepend_expr(position, clauses.iter().map(Clause::get_expr)),
            Move(rule) => {
                let action = match &rule.action {
                    Action::Effects(effects) => effects.iter().flat_map(Effect::list_exprs).collect(),
                    Action::Split(sum) => vec![sum],
                };
                let phrase = rule.phrase.iter().flat_map(|phrase| phrase.list_exprs());
                rule.params
                    .iter()
                    .map(|param| &param.values)
                    .chain(phrase)
                    .chain(&rule.guard)
                    .chain(action)
                    .collect()
            }
            End(end) => end.condition.iter().chain(end.result.get_player()).collect(),
            Position(position) => position.result.iter().filter_map(|result| result.get_player()).collect(),
            Strategy(strategy) => vec![&strategy.body],
            Generic(generic) => (generic.items.iter())
                .flat_map(|item| match &item.value {
                    ItemValue::Expr(expr) => vec![expr],
                    ItemValue::Text(text) => text.list_exprs().collect(),
                })
                .collect(),
        }
    }
}

impl Effect {
    /// Returns the outermost expressions, in the order of the text.
    pub fn list_exprs(&self) -> Vec<&Expr> {
        let (targets, value) = match &self.kind {
            EffectKind::Let { value, .. } => (&[][..], value),
            EffectKind::Assign { targets, value } => (&targets[..], value),
            EffectKind::Update { target, value, .. } => (std::slice::from_ref(target), value),
        };
        let indices = targets.iter().flat_map(|target| &target.indices);
        indices.chain([value]).chain(self.clauses.iter().map(Clause::get_expr)).collect()
    }
}

impl GameResult {
    /// Returns the player who wins or loses.
    pub fn get_player(&self) -> Option<&Expr> {
        match &self.kind {
            ResultKind::Draw => None,
            ResultKind::Wins(player) | ResultKind::Loses(player) => Some(player),
        }
    }
}

fn prepend_expr<'a>(first: &'a Expr, rest: impl IntoIterator<Item = &'a Expr>) -> Vec<&'a Expr> {
    std::iter::once(first).chain(rest).collect()
}
