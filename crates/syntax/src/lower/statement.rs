//! Every statement but `move`.

use gamespec_grammar::Rule;

use super::{Children, TreeBuilder, get_only_child};
use crate::error::ParseResult;
use crate::normalize::Pair;
use crate::recovery;
use crate::tree::{
    End, Expr, Field, GameResult, Generic, Item, ItemValue, Node, Position, ResultKind, State, StatementKind,
    Strategy, StrategyKind, Target,
};

impl TreeBuilder<'_> {
    pub(crate) fn lower_statement(&mut self, pair: Pair) -> ParseResult<StatementKind> {
        let pair = get_only_child(pair);
        let rule = pair.as_rule();
        let mut children = Children::from_pair(pair);
        Ok(match rule {
            Rule::constant => StatementKind::Const {
                name: self.lower_name(&children.take_required()),
                value: self.lower_value(children.take_required())?,
            },
            Rule::function => StatementKind::Def {
                name: self.lower_name(&children.take_required()),
                params: children.take_repeated(Rule::name).map(|param| self.lower_name(&param)).collect(),
                body: self.lower_value(children.take_required())?,
            },
            Rule::ask => StatementKind::Ask {
                title: children
                    .take_optional(Rule::string)
                    .map(|title| self.lower_text(&title))
                    .transpose()?,
                question: self.lower_value(children.take_required())?,
            },
            Rule::assert => StatementKind::Assert(self.lower_expr(children.take_required())?),
            Rule::text => StatementKind::Text(self.lower_text(&children.take_required())?),
            Rule::limit => StatementKind::Limit(self.lower_expr(children.take_required())?),
            Rule::players => {
                StatementKind::Players(children.map(|player| self.lower_name(&player)).collect())
            }
            Rule::start => StatementKind::Start {
                position: self.lower_expr_or_tuple(children.take_required())?,
                clauses: children.next().map_or(Ok(Vec::new()), |clauses| self.lower_clauses(clauses))?,
            },
            Rule::state => StatementKind::State(self.lower_state(children)?),
            Rule::move_rule => StatementKind::Move(Box::new(self.lower_move(children)?)),
            Rule::end_rule => StatementKind::End(self.lower_end(children)?),
            Rule::position => StatementKind::Position(self.lower_position(children)?),
            Rule::strategy => StatementKind::Strategy(self.lower_strategy(children)?),
            _ => unreachable!("{rule:?} is not a statement"),
        })
    }

    pub(crate) fn lower_generic(&mut self, pair: Pair) -> ParseResult<StatementKind> {
        self.check_commas(&self.list_comma_indices(&pair))?;
        let mut children = Children::from_pair(pair);
        Ok(StatementKind::Generic(Generic {
            keyword: self.lower_name(&children.take_required()),
            name: children.take_optional(Rule::name).map(|name| self.lower_name(&name)),
            items: children.map(|item| self.lower_item(item)).collect::<ParseResult<_>>()?,
        }))
    }

    fn lower_item(&mut self, pair: Pair) -> ParseResult<Item> {
        let span = self.get_span(&pair);
        let mut children = Children::from_pair(pair);
        let key = children.take_optional(Rule::name).map(|key| self.lower_name(&key));
        let value = match children.take_optional(Rule::string) {
            Some(text) => ItemValue::Text(self.lower_text(&text)?),
            None => ItemValue::Expr(self.lower_expr(children.take_required())?),
        };
        Ok(Item { key, value, span })
    }

    /// Lowers an `exprs` pair, and rejects a comma that is probably a decimal or thousands separator.
    pub(super) fn lower_value(&mut self, pair: Pair) -> ParseResult<Expr> {
        self.check_commas(&self.list_comma_indices(&pair))?;
        self.lower_expr_or_tuple(pair)
    }

    fn list_comma_indices(&self, pair: &Pair) -> Vec<usize> {
        let commas = pair.clone().into_inner().filter(|part| part.as_rule() == Rule::comma);
        commas.map(|comma| self.get_token_range(&comma).start).collect()
    }

    pub(super) fn lower_target(&mut self, pair: Pair) -> ParseResult<Target> {
        let span = self.get_span(&pair);
        let mut children = Children::from_pair(pair);
        let name = self.lower_name(&children.take_required());
        self.max_depth = 0;
        let indices = self.lower_each_expr(children)?;
        self.add_depth(indices.len(), span)?;
        Ok(Target { name, indices, span })
    }

    fn lower_state(&mut self, mut children: Children) -> ParseResult<State> {
        let field = |Target { name, indices, span }| Field { name, sizes: indices, span };
        let fields = children
            .take_repeated(Rule::target)
            .map(|target| self.lower_target(target).map(field))
            .collect::<ParseResult<_>>()?;
        let domain = self.lower_optional_expr(&mut children, Rule::domain)?;
        let default = self.lower_optional_expr(&mut children, Rule::default)?;
        match recovery::diagnose_domain_after_default(self.tokens) {
            Some(error) => Err(error.into()),
            None => Ok(State { fields, domain, default }),
        }
    }

    /// Lowers the expression inside the next child, if that child matches `rule`.
    pub(super) fn lower_optional_expr(
        &mut self,
        children: &mut Children,
        rule: Rule,
    ) -> ParseResult<Option<Expr>> {
        children.take_optional(rule).map(|part| self.lower_expr(get_only_child(part))).transpose()
    }

    fn lower_end(&mut self, mut children: Children) -> ParseResult<End> {
        let condition = match children.take_optional(Rule::kw_stuck) {
            Some(_) => None,
            None => Some(self.lower_expr(children.take_required())?),
        };
        Ok(End { condition, result: self.lower_result(children.take_required())? })
    }

    fn lower_result(&mut self, pair: Pair) -> ParseResult<GameResult> {
        let span = self.get_span(&pair);
        let mut children = Children::from_pair(pair);
        let kind = match children.take_optional(Rule::expr) {
            Some(player) if children.take_optional(Rule::kw_wins).is_some() => {
                ResultKind::Wins(self.lower_expr(player)?)
            }
            Some(player) => ResultKind::Loses(self.lower_expr(player)?),
            None => ResultKind::Draw,
        };
        Ok(GameResult { kind, span })
    }

    fn lower_position(&mut self, mut children: Children) -> ParseResult<Position> {
        let node = self.lower_node(&children.take_required())?;
        let targets = children
            .take_repeated(Rule::node)
            .map(|target| self.lower_node(&target))
            .collect::<ParseResult<_>>()?;
        let result = children.next().map(|result| self.lower_result(result).map(Box::new)).transpose()?;
        Ok(Position { node, targets, result })
    }

    fn lower_node(&self, pair: &Pair) -> ParseResult<Node> {
        let token_range = self.get_token_range(pair);
        if self.tokens.is_name(token_range.start) {
            return Ok(Node::Name(self.tokens.get_name(token_range.start)));
        }
        Ok(Node::Number(self.lower_integer(token_range)?, self.get_span(pair)))
    }

    fn lower_strategy(&mut self, mut children: Children) -> ParseResult<Strategy> {
        let name = self.lower_name(&children.take_required());
        let kind = if children.take_required().as_rule() == Rule::kw_play {
            StrategyKind::Play
        } else {
            StrategyKind::Leave
        };
        Ok(Strategy { name, kind, body: self.lower_expr(children.take_required())? })
    }
}
