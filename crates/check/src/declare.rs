//! The first pass, which declares every name of the file.

use std::cell::OnceCell;

use gamespec_diagnostic::{Code, Diagnostic, Span, message};
use gamespec_model::{Name, limits};
use gamespec_plugin::Kind;
use gamespec_syntax::{self as syntax, Action, ExprKind, MoveName, StatementKind, TokenKind};

use crate::checker::Checker;
use crate::frame::{Origin, StatementSource};
use crate::items::{ConstItem, DefItem, StrategyItem};
use crate::lazy::Lazy;
use crate::scope::{Binding, BindingKind, Scope, SourcedStatement};
use crate::source_map::{Location, SourceMap};
use crate::suggest::ConfusableIndex;
use crate::symbol_index::{Declaration, DeclarationKind};

const DEFAULT_PLAYERS: [&str; 2] = ["First", "Second"];

/// Source text that is checked with the file but is not part of it. It must outlive the checker.
pub(crate) struct SyntheticSources {
    /// The parse result of each override.
    pub(crate) overrides: Vec<Result<syntax::Expr, Diagnostic>>,
    /// One slot for each solver statement, to hold the text and tree of its expansion.
    pub(crate) expansions: Vec<OnceCell<(String, syntax::File)>>,
}

impl SyntheticSources {
    pub(crate) fn new(input: crate::Input<'_>) -> Self {
        let statements = input.tree.blocks.iter().flat_map(|block| &block.statements);
        let generic = statements.filter(|statement| matches!(statement.kind, StatementKind::Generic(_)));
        Self {
            overrides: input.overrides.0.iter().map(|(_, text)| syntax::parse_expr(text)).collect(),
            expansions: generic.map(|_| OnceCell::new()).collect(),
        }
    }
}

impl<'a> Checker<'a> {
    pub(crate) fn declare_file(&mut self, synthetic: &'a SyntheticSources) {
        for block in &self.input.tree.blocks {
            self.declare_block(block);
        }
        self.apply_overrides(&synthetic.overrides);
        let mut slots = synthetic.expansions.iter();
        for block in 0..self.scopes.len() {
            self.expand_block(block, &mut slots);
        }
        for block in 0..self.scopes.len() {
            self.declare_default_players(block);
            self.declare_symbols(block);
            self.declare_graph(block);
            self.scopes[block].state_fields = Lazy::Pending;
        }
    }

    fn declare_block(&mut self, tree: &'a syntax::Block) {
        let block = self.scopes.len();
        let mut kinds = self.input.descriptions.iter().map(|solver| solver.kind);
        let kind = kinds.find(|kind| kind.word == tree.get_kind()).unwrap_or(Kind::GAME);
        let first = tree.statements.first().map_or(tree.span, |statement| statement.span);
        let header = tree.header.as_ref().map_or(first, |header| header.span);
        let map = SourceMap { header: Location { span: header, statement: header }, ..SourceMap::default() };
        let mut scope = Scope::new(kind, tree.get_name().map(Name::from), map);
        scope.has_error = tree.has_broken_header();
        self.scopes.push(scope);
        let source =
            StatementSource { block, statement: header, text: self.input.text, origin: Origin::File };
        if let Some(name) = self.scopes[block].name.clone() {
            let name_tree = tree.header.as_ref().and_then(|header| header.name.as_ref());
            self.declare_block_name(
                source,
                name,
                name_tree.map_or(Span::empty(header.start()), |name| name.span),
            );
        }
        for statement in &tree.statements {
            let sourced = (StatementSource { statement: statement.span, ..source }, statement);
            if self.declare_statement(sourced) {
                self.scopes[block].source_statements.push(sourced);
            }
        }
    }

    fn declare_block_name(&mut self, source: StatementSource<'a>, name: Name, span: Span) {
        self.scopes[source.block].declaration = Some(self.index.declarations.len());
        let declared =
            Declaration::new(DeclarationKind::Block, name.clone(), source.block, source.locate_span(span));
        self.index.declarations.push(declared);
        let first = *self.blocks.entry(name.clone()).or_insert(source.block);
        if first != source.block {
            let line = self.get_line_number(self.scopes[first].map.header.span);
            let help = match self.input.tree.blocks[first].header {
                Some(_) => message!("duplicate-block-help"),
                None => message!("duplicate-main-help"),
            };
            let message = message!("duplicate-block", name, line);
            self.report_error_in(source, Diagnostic::new(Code::DuplicateName, span, message).with_help(help));
            self.scopes[source.block].has_error = true;
        }
    }

    /// Declares the names of `statement`. Returns whether later passes should check it.
    pub(crate) fn declare_statement(&mut self, (source, statement): SourcedStatement<'a>) -> bool {
        use DeclarationKind as Is;
        self.consume_budget(1, Span::default());
        match &statement.kind {
            StatementKind::Const { name, value } => {
                let declaration =
                    self.declare_name(source, name, Is::Const, BindingKind::Const(self.consts.len()));
                self.consts.push(ConstItem::new(source, value, declaration));
            }
            StatementKind::Def { name, params, body } => {
                let declaration = self.declare_name(source, name, Is::Def, BindingKind::Def(self.defs.len()));
                self.index.declarations[declaration].parameters =
                    params.iter().map(|param| param.text.clone()).collect();
                self.defs.push(DefItem::new(source, name, params, body, declaration));
            }
            StatementKind::Ask { .. } | StatementKind::Assert(_) | StatementKind::Text(_) => {}
            StatementKind::Broken(broken) => self.declare_broken(source, broken),
            StatementKind::Generic(generic) => return self.declare_generic(source, generic),
            _ if !self.scopes[source.block].is_game() => {
                self.report_misplaced_statement(source, statement.keyword_span, Kind::GAME.word);
                return false;
            }
            StatementKind::Players(names) => self.declare_players(source, statement.keyword_span, names),
            StatementKind::State(state) => {
                for field in &state.fields {
                    self.declare_name(source, &field.name, Is::Field, BindingKind::Field);
                }
            }
            StatementKind::Move(rule) => {
                self.scopes[source.block].has_split_moves |= matches!(rule.action, Action::Split(_));
                if let MoveName::Named(name) = &rule.name {
                    let declaration = self.declare_name(source, name, Is::Move, BindingKind::Move(rule));
                    self.index.declarations[declaration].parameters =
                        rule.params.iter().map(|param| source.text[param.span].to_string()).collect();
                }
            }
            StatementKind::End(end) if end.condition.is_none() => {
                self.check_unique_statement(source, "end when stuck", statement.span);
            }
            StatementKind::Limit(_) => {
                _ = self.check_unique_statement(source, "limit", statement.keyword_span)
            }
            StatementKind::Position(position) => self.declare_node(source, &position.node),
            StatementKind::Strategy(strategy) => {
                self.declare_name(
                    source,
                    &strategy.name,
                    Is::Strategy,
                    BindingKind::Strategy(self.strategies.len()),
                );
                self.strategies.push(StrategyItem::new(source, strategy));
            }
            StatementKind::Start { .. } | StatementKind::End(_) => {}
        }
        true
    }

    /// Declares `name` in the block of `source`, reporting a duplicate. Returns the index of the declaration.
    pub(crate) fn declare_name(
        &mut self,
        source: StatementSource<'a>,
        name: &syntax::Name,
        kind: DeclarationKind,
        binding_kind: BindingKind<'a>,
    ) -> usize {
        let text = Name::from(name.text.as_str());
        let declaration = self.index.declarations.len();
        let span =
            if source.origin == Origin::File { name.span } else { Span::empty(source.statement.start()) };
        let location = Location { span, statement: source.statement };
        self.index.declarations.push(Declaration::new(kind, text.clone(), source.block, location));
        let scope = &mut self.scopes[source.block];
        let binding = scope.names.entry(text).or_insert(Binding { kind: binding_kind, declaration });
        if binding.declaration == declaration {
            return declaration;
        }
        binding.kind = BindingKind::Broken;
        let first = &self.index.declarations[binding.declaration];
        for kind in [kind, first.kind] {
            match kind {
                DeclarationKind::Const | DeclarationKind::Def | DeclarationKind::Strategy => {}
                DeclarationKind::Field | DeclarationKind::Player | DeclarationKind::Position => {
                    scope.invalidate_fields()
                }
                _ => scope.has_error = true,
            }
        }
        if !matches!(binding_kind, BindingKind::Broken) {
            let (first_kind, line) = (first.kind.get_noun(), self.get_line_number(first.statement));
            let help = match (kind, first.kind) {
                (DeclarationKind::Position, DeclarationKind::Position) => message!("duplicate-position-help"),
                _ => message!("duplicate-name-help"),
            };
            let message = message!("duplicate-name", name = name.text, kind = first_kind, line);
            self.report_error_in(
                source,
                Diagnostic::new(Code::DuplicateName, name.span, message).with_help(help),
            );
        }
        declaration
    }

    /// Returns `true` if this is the block's first statement with `keywords`, and reports an error otherwise.
    pub(crate) fn check_unique_statement(
        &mut self,
        source: StatementSource<'a>,
        keywords: &'static str,
        span: Span,
    ) -> bool {
        let Some(&first) = self.scopes[source.block].unique_statements.get(keywords) else {
            self.scopes[source.block].unique_statements.insert(keywords, source.statement);
            return true;
        };
        let message = message!("duplicate-statement", keywords, line = self.get_line_number(first));
        self.report_error_in(
            source,
            Diagnostic::new(Code::DuplicateName, span, message)
                .with_help(message!("duplicate-statement-help")),
        );
        self.scopes[source.block].has_error = true;
        false
    }

    /// Reports a statement that belongs in a block of `expected_kind`. Only the first is reported for each
    /// kind, since one missing header causes all of them.
    pub(crate) fn report_misplaced_statement(
        &mut self,
        source: StatementSource<'a>,
        keyword: Span,
        expected_kind: &'static str,
    ) {
        let scope = &mut self.scopes[source.block];
        scope.has_error = true;
        scope.unparsed_names.extend(list_statement_names(source));
        if scope.misplaced_kinds.contains(&expected_kind) {
            return;
        }
        scope.misplaced_kinds.push(expected_kind);
        let (found_kind, keyword_text) = (scope.kind.word, &source.text[keyword]);
        let message = message!(
            "misplaced-statement",
            keyword = keyword_text,
            expected = expected_kind,
            found = found_kind
        );
        let help = message!("misplaced-statement-help", kind = expected_kind);
        self.report_error_in(source, Diagnostic::new(Code::Syntax, keyword, message).with_help(help));
    }

    fn declare_players(&mut self, source: StatementSource<'a>, keyword: Span, names: &[syntax::Name]) {
        if !self.check_unique_statement(source, "players", keyword) {
            self.scopes[source.block].invalidate_fields();
            return self.scopes[source.block].unparsed_names.extend(list_statement_names(source));
        }
        for name in names {
            self.declare_name(source, name, DeclarationKind::Player, BindingKind::Player);
        }
        self.scopes[source.block].players = names.iter().map(|name| name.text.as_str().into()).collect();
        let error = match names.get(limits::MAX_PLAYERS) {
            Some(extra) => {
                let message = message!("too-many-players", limit = limits::MAX_PLAYERS);
                Diagnostic::new(Code::TooLarge, extra.span, message)
            }
            None if names.len() < 2 => {
                Diagnostic::new(Code::InvalidValue, keyword, message!("too-few-players"))
                    .with_help(message!("too-few-players-help"))
            }
            None => return,
        };
        self.report_error_in(source, error);
        self.scopes[source.block].invalidate_fields();
    }

    fn declare_default_players(&mut self, block: usize) {
        let scope = &mut self.scopes[block];
        if !scope.is_game() || !scope.players.is_empty() {
            return;
        }
        scope.players = DEFAULT_PLAYERS.map(Name::from).into();
        let statement = scope.map.header.span;
        let source = StatementSource { block, statement, text: "", origin: Origin::Expansion };
        for text in DEFAULT_PLAYERS {
            if self.scopes[block].find_binding_kind(text).is_none() {
                let name = syntax::Name { text: text.into(), span: statement };
                self.declare_name(source, &name, DeclarationKind::Player, BindingKind::Player);
            }
        }
    }

    fn declare_broken(&mut self, source: StatementSource<'a>, broken: &syntax::Broken) {
        let scope = &mut self.scopes[source.block];
        let keyword = broken.keyword.as_deref();
        match keyword {
            Some("const" | "def" | "ask" | "assert" | "strategy" | "text") => {}
            Some("start" | "move" | "end" | "limit") => scope.has_error = true,
            _ => scope.invalidate_fields(),
        }
        let kind = match keyword {
            None => return scope.unparsed_names.extend(list_statement_names(source)),
            Some("const") => DeclarationKind::Const,
            Some("def") => DeclarationKind::Def,
            Some("players") => DeclarationKind::Player,
            Some("state") => DeclarationKind::Field,
            Some("move") => DeclarationKind::Move,
            Some("strategy") => DeclarationKind::Strategy,
            Some("position") => {
                scope.unparsed_names.extend(list_statement_names(source));
                DeclarationKind::Position
            }
            Some(keyword) => {
                let mut forms = self.input.descriptions.iter().flat_map(|solver| &solver.statements);
                forms
                    .find(|form| form.word == keyword)
                    .map_or(DeclarationKind::Symbol, |form| DeclarationKind::Named(form.word))
            }
        };
        for name in &broken.names {
            self.declare_name(source, name, kind, BindingKind::Broken);
        }
    }

    /// Declares as symbols the undeclared names in the set domains of `state` statements.
    fn declare_symbols(&mut self, block: usize) {
        let mut set_items = Vec::new();
        for &(source, statement) in &self.scopes[block].source_statements {
            match &statement.kind {
                StatementKind::Broken(broken) => {
                    set_items.extend(broken.symbols.iter().map(|name| (source, name.clone())))
                }
                StatementKind::State(syntax::State { domain: Some(domain), .. }) => {
                    let ExprKind::Set(items) = &domain.kind else { continue };
                    set_items.extend(items.iter().filter_map(|item| Some((source, get_name(item)?))));
                }
                _ => {}
            }
        }
        let mut confusables = ConfusableIndex::default();
        for (source, name) in set_items {
            if self.scopes[block].find_binding_kind(&name.text).is_none() {
                let binding_kind = if self.report_if_confusable(&mut confusables, source, &name) {
                    BindingKind::Broken
                } else {
                    BindingKind::Symbol
                };
                self.declare_name(source, &name, DeclarationKind::Symbol, binding_kind);
            }
        }
    }
}

pub(crate) fn get_name(expr: &syntax::Expr) -> Option<syntax::Name> {
    let ExprKind::Name(text) = &expr.kind else { return None };
    Some(syntax::Name { text: text.clone(), span: expr.span })
}

/// Returns the name tokens of the statement, or none if it is not in the file's text.
fn list_statement_names(source: StatementSource<'_>) -> impl Iterator<Item = &str> {
    let text = if source.origin == Origin::File { &source.text[source.statement] } else { "" };
    let names = syntax::tokenize(text).into_iter().filter(|token| token.kind == TokenKind::Name);
    names.map(move |token| &text[token.span])
}
