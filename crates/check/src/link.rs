//! Linking makes checked expressions independent of the rest of the file: each owner gets a copy of the
//! functions that it calls, and its own expression ids.

use gamespec_model::{
    Action, Change, Clause, Expr, ExprId, ExprKind, Node, Pattern, Position, Program, ResultExpr, Rules,
    Target, Value,
};
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::expr::Typed;
use crate::items::Instance;
use crate::source_map::Location;

pub(crate) struct Linked {
    pub(crate) program: Program,
    pub(crate) locations: Vec<Location>,
    /// The constant positions in its body, not counting the functions that it calls.
    pub(crate) literals: Vec<(ExprId, Position)>,
}

impl Checker<'_> {
    /// Returns `None` if the file's work budget is exceeded.
    pub(crate) fn link_program(&mut self, typed: Typed) -> Option<Linked> {
        let mut body = typed.expr;
        let mut linker = self.create_linker(true);
        linker.link_expr(&mut body);
        let Linker { functions, sites, literals, .. } = linker;
        self.consume_budget(sites.len(), typed.span).then_some(Linked {
            program: Program { functions, body },
            locations: sites,
            literals,
        })
    }

    /// Links `rules` in place. Returns the location of each expression id.
    pub(crate) fn link_rules(&self, rules: &mut Rules) -> Vec<Location> {
        let mut linker = self.create_linker(false);
        for rule in &mut rules.moves {
            for (pattern, values) in &mut rule.parameters {
                linker.link_pattern(pattern);
                linker.link_expr(values);
            }
            linker.link_exprs(&mut rule.guard);
            linker.link_action(&mut rule.action);
        }
        for end in &mut rules.ends {
            linker.link_expr(&mut end.condition);
            linker.link_result(&mut end.result);
        }
        linker.link_result(&mut rules.stuck);
        for node in rules.graph.iter_mut().flatten() {
            if let Node::Terminal(result) = node {
                linker.link_result(result);
            }
        }
        rules.functions = linker.functions;
        linker.sites
    }

    fn create_linker(&self, keeps_names: bool) -> Linker<'_> {
        Linker {
            instances: &self.instances,
            unlinked_locations: &self.sites,
            keeps_names,
            function_indices: FxHashMap::default(),
            functions: Vec::new(),
            sites: Vec::new(),
            literals: Vec::new(),
        }
    }
}

struct Linker<'c> {
    instances: &'c [Instance],
    unlinked_locations: &'c [Location],
    keeps_names: bool,
    /// Maps each instance linked so far to its index in `functions`.
    function_indices: FxHashMap<usize, usize>,
    functions: Vec<Expr>,
    sites: Vec<Location>,
    literals: Vec<(ExprId, Position)>,
}

impl Linker<'_> {
    fn link_id(&mut self, site: &mut ExprId) {
        self.sites.push(self.unlinked_locations[site.0 as usize]);
        *site = ExprId(self.sites.len() as u32 - 1);
    }

    fn link_exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) {
        exprs.into_iter().for_each(|expr| self.link_expr(expr));
    }

    fn link_expr(&mut self, expr: &mut Expr) {
        use ExprKind::*;
        self.link_id(&mut expr.id);
        match &mut expr.kind {
            Const(Value::Position(position)) => self.literals.push((expr.id, position.clone())),
            Const(_) | Local(_) | Field(_) | ToMove | LastMover => {}
            Not(inner) | ToPosition(_, inner) | FieldOf(inner, _) | TurnOf(inner) => self.link_expr(inner),
            Binary(_, a, b) | And(a, b) | Or(a, b) | Range(a, b) | Index(a, b) => {
                self.link_exprs([&mut **a, b])
            }
            Compare(first, steps) => {
                self.link_expr(first);
                self.link_exprs(steps.iter_mut().map(|(_, side)| side));
            }
            If { condition, then, otherwise } => self.link_exprs([&mut **condition, then, otherwise]),
            Tuple(items)
            | List(items)
            | Distinct(items)
            | Builtin(_, items)
            | Solver(_, items)
            | Move(_, items) => {
                self.link_exprs(items);
            }
            Slice { list, from, to } => self.link_exprs(
                [Some(&mut **list), from.as_deref_mut(), to.as_deref_mut()].into_iter().flatten(),
            ),
            ListOf(items) | Generator(items) => {
                self.link_clauses(&mut items.clauses);
                self.link_expr(&mut items.item);
            }
            Call(function, arguments) => {
                *function = self.link_function(*function);
                self.link_exprs(arguments);
            }
            Position { fields, turn, .. } => {
                self.link_exprs(fields.iter_mut().flatten().chain(turn.as_deref_mut()))
            }
        }
    }

    fn link_function(&mut self, instance: usize) -> usize {
        let next = self.functions.len();
        let index = *self.function_indices.entry(instance).or_insert(next);
        if index == next {
            // A placeholder reserves the index, so that the function precedes those that it calls.
            self.functions.push(Expr { kind: ExprKind::ToMove, id: ExprId::default() });
            let (mut body, literals) = (self.instances[instance].body.clone(), self.literals.len());
            self.link_expr(&mut body);
            self.functions[index] = body;
            self.literals.truncate(literals);
        }
        index
    }

    fn link_clauses(&mut self, clauses: &mut [Clause]) {
        for clause in clauses {
            match clause {
                Clause::If(condition) => self.link_expr(condition),
                Clause::For(pattern, values) => {
                    self.link_pattern(pattern);
                    self.link_expr(values);
                }
            }
        }
    }

    fn link_pattern(&self, pattern: &mut Pattern) {
        match pattern {
            Pattern::Bind { name, .. } => *name = name.take().filter(|_| self.keeps_names),
            Pattern::Tuple(parts) => parts.iter_mut().for_each(|part| self.link_pattern(part)),
        }
    }

    fn link_action(&mut self, action: &mut Action) {
        match action {
            Action::Split(parts) => parts.iter_mut().for_each(|part| {
                self.link_id(&mut part.expr_id);
                self.link_exprs(&mut part.fields);
            }),
            Action::Effects(effects) => effects.iter_mut().for_each(|effect| {
                self.link_clauses(&mut effect.clauses);
                self.link_change(&mut effect.change);
            }),
        }
    }

    fn link_change(&mut self, change: &mut Change) {
        match change {
            Change::Let(pattern, value) => {
                self.link_pattern(pattern);
                self.link_expr(value);
            }
            Change::Assign(targets, value) => {
                targets.iter_mut().for_each(|target| self.link_target(target));
                self.link_expr(value);
            }
            Change::Update(target, _, amount) => {
                self.link_target(target);
                self.link_expr(amount);
            }
        }
    }

    fn link_target(&mut self, target: &mut Target) {
        self.link_id(&mut target.expr_id);
        self.link_exprs(&mut target.indices);
    }

    fn link_result(&mut self, result: &mut ResultExpr) {
        if let ResultExpr::Wins(player) | ResultExpr::Loses(player) = result {
            self.link_expr(player);
        }
    }
}
