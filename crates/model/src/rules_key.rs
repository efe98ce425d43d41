//! Rules as a cache key that ignores the names of the players.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use crate::{
    Action, Change, Clause, Domain, Expr, ExprKind, Game, Name, Node, ResultExpr, Rules, StateSchema, Value,
};

/// Equal for rules that differ at most in the names of their players. Symbols are only ever compared for equality,
/// so such rules have the same states, moves and results.
#[derive(Clone, Debug)]
pub struct RulesKey(pub Arc<Rules>);

impl Game {
    pub fn get_rules_key(&self) -> RulesKey {
        RulesKey(self.rules.clone())
    }
}

impl RulesKey {
    pub fn get_hash(&self) -> u64 {
        self.0.compute_fingerprint()
    }
}

impl Hash for RulesKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.get_hash().hash(state);
    }
}

impl PartialEq for RulesKey {
    fn eq(&self, other: &Self) -> bool {
        if self.0.state_schema.players == other.0.state_schema.players {
            return self.0 == other.0;
        }
        self.get_hash() == other.get_hash()
            && anonymize_rules(&self.0).is_some_and(|rules| anonymize_rules(&other.0) == Some(rules))
    }
}

impl Eq for RulesKey {}

impl Rules {
    /// Returns a hash that is equal for equal [`RulesKey`]s, and is no proof of equality. Every question computes it,
    /// so it omits the nodes of a graph, which may be very many.
    pub fn compute_fingerprint(&self) -> u64 {
        let Self { state_schema, functions, moves, ends, stuck, graph } = self;
        let mut hasher = NamelessHasher(FxHasher::default());
        (state_schema, functions, moves, ends, stuck, graph.as_ref().map(Vec::len)).hash(&mut hasher);
        hasher.finish()
    }
}

/// Hashes integers, and skips the bytes of strings.
struct NamelessHasher(FxHasher);

impl Hasher for NamelessHasher {
    fn write(&mut self, _bytes: &[u8]) {}

    fn write_u64(&mut self, value: u64) {
        self.0.write_u64(value);
    }

    fn write_usize(&mut self, value: usize) {
        self.0.write_usize(value);
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

/// Returns `rules` with each player named by its turn, which no symbol of a file can be. Returns `None` if they
/// contain a position or a move, whose names it does not replace.
fn anonymize_rules(rules: &Rules) -> Option<Rules> {
    let anonymizer = Anonymizer(&rules.state_schema.players);
    let mut schema = StateSchema::clone(&rules.state_schema);
    schema.players = schema.players.iter().map(|name| anonymizer.replace_name(name)).collect();
    for field in &mut schema.fields {
        if let Domain::Set(values) = &field.domain {
            field.domain = Domain::set(anonymizer.replace_values(values.iter())?);
        }
    }
    let mut rules = Rules { state_schema: Arc::new(schema), ..rules.clone() };
    list_root_exprs(&mut rules).into_iter().try_for_each(|expr| anonymizer.rewrite_expr(expr))?;
    Some(rules)
}

/// Holds the names of the players.
struct Anonymizer<'a>(&'a [Name]);

impl Anonymizer<'_> {
    fn replace_name(&self, name: &Name) -> Name {
        self.0
            .iter()
            .position(|player| player == name)
            .map_or_else(|| name.clone(), |turn| format!("#{turn}").into())
    }

    fn replace_values<'v>(&self, values: impl Iterator<Item = &'v Value>) -> Option<Vec<Value>> {
        values.map(|value| self.replace_value(value)).collect()
    }

    fn replace_value(&self, value: &Value) -> Option<Value> {
        Some(match value {
            Value::Symbol(name) => Value::Symbol(self.replace_name(name)),
            Value::Tuple(items) => Value::Tuple(self.replace_values(items.iter())?.into()),
            Value::List(items) => Value::List(self.replace_values(items.iter())?.into()),
            Value::Int(_) | Value::Bool(_) | Value::Real(_) | Value::Text(_) | Value::Range(..) => {
                value.clone()
            }
            _ => return None,
        })
    }

    fn rewrite_expr(&self, expr: &mut Expr) -> Option<()> {
        use ExprKind::*;
        let children: Vec<&mut Expr> = match &mut expr.kind {
            Const(value) => return self.replace_value(value).map(|replacement| *value = replacement),
            Local(_) | Field(_) | ToMove | LastMover => Vec::new(),
            Not(operand) => vec![operand],
            Binary(_, a, b) | And(a, b) | Or(a, b) | Range(a, b) | Index(a, b) => vec![a, b],
            Compare(first, rest) => {
                rest.iter_mut().map(|(_, operand)| operand).chain([&mut **first]).collect()
            }
            If { condition, then, otherwise } => vec![condition, then, otherwise],
            Tuple(items) | List(items) | Distinct(items) | Builtin(_, items) | Call(_, items) => {
                items.iter_mut().collect()
            }
            Slice { list, from, to } => {
                [from, to].into_iter().flatten().chain([list]).map(AsMut::as_mut).collect()
            }
            ListOf(items) | Generator(items) => {
                iter_clause_exprs(&mut items.clauses).chain([&mut items.item]).collect()
            }
            _ => return None,
        };
        children.into_iter().try_for_each(|child| self.rewrite_expr(child))
    }
}

fn iter_clause_exprs(clauses: &mut [Clause]) -> impl Iterator<Item = &mut Expr> {
    clauses.iter_mut().map(|(Clause::For(_, expr) | Clause::If(expr))| expr)
}

/// Returns the expressions of `rules` that are not inside another.
fn list_root_exprs(rules: &mut Rules) -> Vec<&mut Expr> {
    let Rules { state_schema: _, functions, moves, ends, stuck, graph } = rules;
    let mut exprs = Vec::from_iter(functions);
    for rule in moves {
        exprs.extend(rule.parameters.iter_mut().map(|(_, values)| values).chain(&mut rule.guard));
        match &mut rule.action {
            Action::Split(parts) => exprs.extend(parts.iter_mut().flat_map(|part| &mut part.fields)),
            Action::Effects(effects) => effects.iter_mut().for_each(|effect| {
                let (targets, value) = match &mut effect.change {
                    Change::Assign(targets, value) => (&mut targets[..], value),
                    Change::Update(target, _, value) => (std::slice::from_mut(target), value),
                    Change::Let(_, value) => (Default::default(), value),
                };
                exprs.extend(targets.iter_mut().flat_map(|target| &mut target.indices).chain([value]));
                exprs.extend(iter_clause_exprs(&mut effect.clauses));
            }),
        }
    }
    let mut results = vec![stuck];
    for end in ends {
        exprs.push(&mut end.condition);
        results.push(&mut end.result);
    }
    let nodes = graph.iter_mut().flatten();
    results
        .extend(nodes.filter_map(|node| if let Node::Terminal(result) = node { Some(result) } else { None }));
    exprs.extend(results.into_iter().filter_map(|result| match result {
        ResultExpr::Wins(player) | ResultExpr::Loses(player) => Some(player),
        ResultExpr::Draw => None,
    }));
    exprs
}
