//! The statements that solvers define: `KEYWORD [NAME:] ITEM, ...`.

use std::cell::OnceCell;

use gamespec_diagnostic::spelling::{add_suggestion, find_nearest_name};
use gamespec_diagnostic::{Code, Diagnostic, Message, message};
use gamespec_model::{Anchor, Item, Statement, Type, Value};
use gamespec_plugin::{ItemForm, Kind, StatementForm};
use gamespec_syntax::{self as syntax, Generic, ItemValue, StatementKind};

use crate::checker::Checker;
use crate::declare::get_name;
use crate::errors::{convert_fault, make_duplicate_argument_error, make_type_error, quote_code};
use crate::frame::{Origin, StatementSource};
use crate::scope::BindingKind;
use crate::symbol_index::{DeclarationKind, Referent};
use crate::ty::Ty;

type ExpansionSlots<'a> = std::slice::Iter<'a, OnceCell<(String, syntax::File)>>;

impl<'a> Checker<'a> {
    pub(crate) fn find_statement_form(&self, block: usize, keyword: &str) -> Option<&'a StatementForm> {
        self.list_solvers(block).flat_map(|solver| &solver.statements).find(|form| form.word == keyword)
    }

    /// Declares a solver statement. Returns whether later passes should check it.
    pub(crate) fn declare_generic(&mut self, source: StatementSource<'a>, generic: &Generic) -> bool {
        let keyword = &generic.keyword;
        let Some(form) = self.find_statement_form(source.block, &keyword.text) else {
            let mut solvers = self.input.descriptions.iter();
            let defining_solver =
                solvers.find(|solver| solver.statements.iter().any(|form| form.word == keyword.text));
            self.report_misplaced_statement(
                source,
                keyword.span,
                defining_solver.map_or(Kind::GAME.word, |solver| solver.kind.word),
            );
            return false;
        };
        self.record_reference_in(source, keyword.span, Referent::SolverStatement(form.word));
        let (span, message) = match (&generic.name, form.named) {
            (Some(name), true) => {
                self.declare_name(
                    source,
                    name,
                    DeclarationKind::Named(form.word),
                    BindingKind::Named(form.word),
                );
                return true;
            }
            (None, false) => return self.check_unique_statement(source, form.word, keyword.span),
            (Some(name), false) => (name.span, message!("unexpected-statement-name", keyword = form.word)),
            (None, true) => (keyword.span, message!("missing-statement-name", keyword = form.word)),
        };
        self.report_error_in(source, with_example(Diagnostic::new(Code::Syntax, span, message), form));
        self.scopes[source.block].invalidate_fields();
        false
    }

    /// Inserts after each solver statement of `block` the statements of its expansion.
    pub(crate) fn expand_block(&mut self, block: usize, slots: &mut ExpansionSlots<'a>) {
        for (source, statement) in std::mem::take(&mut self.scopes[block].source_statements) {
            self.scopes[block].source_statements.push((source, statement));
            if let StatementKind::Generic(generic) = &statement.kind
                && self
                    .find_statement_form(block, &generic.keyword.text)
                    .is_some_and(|form| form.expansion.is_some())
                && self.expand_statement(source, generic, slots).is_none()
            {
                self.scopes[block].invalidate_fields();
            }
        }
    }

    fn expand_statement(
        &mut self,
        source: StatementSource<'a>,
        generic: &'a Generic,
        slots: &mut ExpansionSlots<'a>,
    ) -> Option<()> {
        let expansion = self.find_statement_form(source.block, &generic.keyword.text)?.expansion?;
        self.check_solver_statement(source, generic)?;
        let scope = &self.scopes[source.block];
        let text = match expansion(&scope.get_display_name(), scope.statements.last()?) {
            Ok(text) => text,
            Err(fault) => {
                let item = match fault.location.as_ref().map(|location| location.anchor) {
                    Some(Anchor::Item(_, item)) => generic.items.get(item),
                    _ => None,
                };
                self.report_error_in(
                    source,
                    convert_fault(&fault, item.map_or(source.statement, |item| item.span)),
                );
                return None;
            }
        };
        self.consume_budget(text.len() / 2, source.statement).then_some(())?;
        let tree = syntax::parse(&text, &syntax::SolverKeywords::default());
        let (text, tree) = slots.next()?.get_or_init(|| (text, tree));
        let source = StatementSource { text, origin: Origin::Expansion, ..source };
        tree.diagnostics.iter().for_each(|error| self.report_error_in(source, error.clone()));
        for statement in tree.blocks.iter().flat_map(|block| &block.statements) {
            if self.declare_statement((source, statement)) {
                self.scopes[source.block].source_statements.push((source, statement));
            }
        }
        tree.diagnostics.is_empty().then_some(())
    }

    /// Checks `generic` against its form and adds it to its block. Returns `None` after an error.
    pub(crate) fn check_solver_statement(
        &mut self,
        source: StatementSource<'a>,
        generic: &'a Generic,
    ) -> Option<()> {
        let form = self.find_statement_form(source.block, &generic.keyword.text)?;
        let mut is_given = vec![false; form.items.len()];
        let mut items = Vec::new();
        for item in &generic.items {
            let index = self.match_item_form(source, form, generic, item, &is_given)?;
            is_given[index] = true;
            let expected = &form.items[index];
            items.push(
                self.evaluate_item(source, form, expected, item)
                    .map(|value| Item { key: expected.key, value }),
            );
        }
        let missing = form.items.iter().zip(is_given).filter(|(item, was_given)| item.required && !was_given);
        let missing: Vec<Message> = missing.map(|(item, _)| describe_item(item)).collect();
        if !missing.is_empty() {
            let error = make_type_error(
                source.statement,
                message!("missing-items", keyword = form.word, items = Message::join_with_and(missing)),
            );
            self.report_error_in(source, with_example(error, form));
            return None;
        }
        let name = generic.name.as_ref().map(|name| name.text.as_str().into());
        let scope = &mut self.scopes[source.block];
        scope.statements.push(Statement {
            word: form.word,
            name,
            items: items.into_iter().collect::<Option<_>>()?,
        });
        scope.map.statements.push((
            source.locate_statement(),
            generic.items.iter().map(|item| source.locate_span(item.span)).collect(),
        ));
        Some(())
    }

    /// Returns the index in `form.items` that matches `item` and is not yet marked in `is_given`.
    fn match_item_form(
        &mut self,
        source: StatementSource<'a>,
        form: &StatementForm,
        generic: &Generic,
        item: &syntax::Item,
        is_given: &[bool],
    ) -> Option<usize> {
        let key = item.key.as_ref().map(|key| key.text.as_str());
        let mut matching = (0..form.items.len()).filter(|&index| form.items[index].key == key);
        if let (Some(tree), Some(key)) =
            (&item.key, matching.clone().next().and_then(|index| form.items[index].key))
        {
            self.record_reference_in(source, tree.span, Referent::SolverKey(form.word, key));
        }
        let first_match = matching.clone().next();
        if let Some(index) = matching.find(|&index| !is_given[index]) {
            return Some(index);
        }
        let (keyword, keys) = (form.word, form.items.iter().filter_map(|item| item.key));
        let error = match (&item.key, first_match) {
            (Some(key), Some(_)) => make_duplicate_argument_error(&key.text, key.span),
            (Some(key), None) => {
                let error = Diagnostic::new(
                    Code::UnknownName,
                    key.span,
                    message!("unknown-key", keyword, key = key.text),
                );
                add_suggestion(error, &key.text, find_nearest_name(&key.text, keys))
            }
            (None, Some(index)) if form.items[index].ty == Type::Point => {
                let covering_span = generic.items[0].span.cover(generic.items[generic.items.len() - 1].span);
                let error = make_type_error(covering_span, message!("point-without-brackets"));
                error.with_fix(
                    message!("fix-add-brackets"),
                    covering_span,
                    format!("({})", &source.text[covering_span]),
                )
            }
            (None, Some(_)) => make_type_error(item.span, message!("extra-item", keyword))
                .with_help(message!("extra-item-help")),
            (None, None) => {
                let keys = Message::join_with_or(keys.map(|key| format!("`{key} =`")));
                let named = if let ItemValue::Expr(expr) = &item.value { get_name(expr) } else { None };
                match named.filter(|name| form.items.iter().any(|item| item.key == Some(&name.text))) {
                    Some(name) => make_type_error(item.span, message!("key-without-value", key = name.text)),
                    None => make_type_error(item.span, message!("value-without-key", keys)),
                }
            }
        };
        self.report_error_in(source, with_example(error, form));
        None
    }

    fn evaluate_item(
        &mut self,
        source: StatementSource<'a>,
        form: &StatementForm,
        expected: &ItemForm,
        item: &'a syntax::Item,
    ) -> Option<Value> {
        let ty = get_item_type(expected);
        let role = || match expected.key {
            Some(key) => message!("role-key", key),
            None => message!("role-statement-value", keyword = form.word),
        };
        let (span, text, title) = match (&item.value, &expected.ty) {
            (ItemValue::Text(text), Type::Text) => {
                return Some(Value::Text(self.evaluate_text(source, text)?.into()));
            }
            (ItemValue::Text(text), _) => {
                (text.span, self.evaluate_text(source, text)?, message!("fix-remove-quotes"))
            }
            (ItemValue::Expr(expr), Type::Text) => {
                (expr.span, format!("\"{}\"", &source.text[expr.span]), message!("fix-add-quotes"))
            }
            (ItemValue::Expr(expr), Type::Position) => {
                return Some(self.evaluate_constant(source, expr, |this| this.lower_position(expr))?.value);
            }
            (ItemValue::Expr(expr), _) => return self.evaluate_constant_as(source, expr, &ty, role),
        };
        let message = match ty {
            Ty::Text => message!("expected-text", role = role()),
            _ => message!("unexpected-text", role = role(), expected = ty.describe()),
        };
        self.report_error_in(source, make_type_error(span, message).with_fix(title, span, text));
        None
    }
}

fn describe_item(item: &ItemForm) -> Message {
    match item.key {
        Some(key) => quote_code(&format!("{key} = ...")),
        None => message!("indefinite-type", expected = get_item_type(item).describe()),
    }
}

fn get_item_type(item: &ItemForm) -> Ty {
    Ty::from_solver_type(&item.ty, &Ty::Position(None), &Ty::Move)
}

fn with_example(error: Diagnostic, form: &StatementForm) -> Diagnostic {
    error.with_help(message!("example-help", example = form.example))
}
