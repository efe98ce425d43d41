//! Errors and suggestions for unknown names.

use gamespec_diagnostic::spelling::{add_suggestion, are_confusable, find_nearest_name, replace_confusables};
use gamespec_diagnostic::{Code, Diagnostic, Edit, Message, Span, message};
use gamespec_model::Name;
use gamespec_plugin::Kind;
use gamespec_syntax as syntax;
use rustc_hash::FxHashMap;

use crate::builtin_docs::{FUNCTIONS, NAMES};
use crate::checker::Checker;
use crate::frame::{Context, Origin, StatementSource};
use crate::scope::BindingKind;

/// The maximum number of candidates that are compared for suggestions in one file.
const MAX_COMPARISON_COUNT: usize = 200_000;

/// A name from another programming language, its replacement if there is one, and a help line.
type ForeignName = (&'static str, Option<&'static str>, fn() -> Message);

const FOREIGN_NAMES: &[ForeignName] = &[
    ("None", None, || message!("foreign-none-help")),
    ("range", None, || message!("foreign-range-help")),
    ("sqrt", Some("isqrt"), || message!("foreign-sqrt-help")),
    ("length", Some("len"), || message!("foreign-length-help")),
    ("size", Some("len"), || message!("foreign-length-help")),
    ("int", Some("floor"), || message!("foreign-round-help")),
    ("round", None, || message!("foreign-round-help")),
    ("pow", None, || message!("foreign-pow-help")),
    ("mod", None, || message!("foreign-mod-help")),
    ("div", None, || message!("foreign-div-help")),
    ("divmod", None, || message!("foreign-divmod-help")),
    ("print", None, || message!("foreign-print-help")),
    ("list", None, || message!("foreign-list-help")),
    ("enumerate", None, || message!("foreign-enumerate-help")),
    ("zip", None, || message!("foreign-zip-help")),
    ("reversed", None, || message!("foreign-reversed-help")),
];

/// The syntactic role of an unknown name.
#[derive(Clone, Copy)]
pub(crate) enum NameUsage<'a> {
    Value,
    /// The arguments, and the span of the whole call.
    Call(&'a [syntax::Argument], Span),
    Target,
}

/// Maps the symbols of a block, with homoglyphs replaced, to their names. Built on first use.
#[derive(Default)]
pub(crate) struct ConfusableIndex(Option<FxHashMap<String, Name>>);

impl<'a> Checker<'a> {
    pub(crate) fn report_unknown_name(&mut self, name: &str, span: Span, usage: NameUsage<'_>) {
        self.frame.has_error = true;
        let defining_kind = self.find_defining_block_kind(name);
        let scope = self.get_scope();
        if scope.unparsed_names.contains(name)
            || defining_kind.is_some_and(|defining_kind| scope.misplaced_kinds.contains(&defining_kind))
        {
            return;
        }
        if let Some(&earlier_error) = self.frame.unknown_names.get(name) {
            return self.extend_fixes(earlier_error, span);
        }
        let error = match defining_kind {
            Some(defining_kind) => {
                let message = message!(
                    "name-of-other-block-kind",
                    name,
                    expected = defining_kind,
                    found = scope.kind.word
                );
                Diagnostic::new(Code::UnknownName, span, message)
            }
            None => self.make_unknown_name_error(name, span, usage),
        };
        let index = self.errors.len();
        self.report_error(error);
        if self.frame.source.origin == Origin::File && self.errors.len() > index {
            self.frame.unknown_names.insert(name.into(), index);
        }
    }

    /// Extends the fixes of the diagnostic at index `diagnostic` to `span`, a later use of the same name.
    fn extend_fixes(&mut self, diagnostic: usize, span: Span) {
        let error = &mut self.errors[diagnostic];
        for fix in error.fixes.iter_mut().filter(|fix| fix.edits[0].span == error.span) {
            fix.edits.push(Edit { span, text: fix.edits[0].text.clone() });
        }
    }

    /// Returns the block kind, other than the current one, in which `name` is built in.
    fn find_defining_block_kind(&self, name: &str) -> Option<&'static str> {
        let defining_solver = self.input.descriptions.iter().find(|solver| {
            solver.functions.iter().any(|function| function.name == name)
                || solver.symbols.iter().any(|symbol| symbol.name == name)
        });
        let built_in = ["to_move", "last_mover", "start"].contains(&name).then_some(Kind::GAME.word);
        defining_solver
            .map(|solver| solver.kind.word)
            .or(built_in)
            .filter(|defining_kind| *defining_kind != self.get_scope().kind.word)
    }

    fn make_unknown_name_error(&mut self, name: &str, span: Span, usage: NameUsage<'_>) -> Diagnostic {
        let is_call = matches!(usage, NameUsage::Call(..));
        let message = match usage {
            NameUsage::Value => message!("unknown-name", name),
            NameUsage::Call(..) => message!("unknown-function", name),
            NameUsage::Target => message!("unknown-field", name),
        };
        let mut error = Diagnostic::new(Code::UnknownName, span, message);
        let uppercase = name.to_uppercase();
        let round = uppercase.strip_prefix(['W', 'L', 'В', 'П']).filter(|round| round.parse::<u64>().is_ok());
        let candidates = self.list_candidates(usage);
        // `В1` is the Russian spelling of a label, not a misspelling of a field `b`.
        let suggestion = find_nearest_name(name, candidates.iter().map(|name| &**name))
            .filter(|suggestion| round.is_none() || suggestion.ends_with(|last: char| last.is_ascii_digit()));
        if let Some(marker) =
            self.find_foreign_comment(span).filter(|_| suggestion.is_none() && name != uppercase)
        {
            let help = message!("foreign-comment-help", operator = self.get_text(marker));
            return error.with_help(help).with_fix(message!("fix-make-comment"), marker, "#");
        }

        let foreign_name = FOREIGN_NAMES
            .iter()
            .find(|foreign_name| foreign_name.0 == name && is_call == name.starts_with(char::is_lowercase));
        if let Some(&(_, replacement, help)) = foreign_name {
            error = error.with_help(help());
            return match (replacement, usage) {
                (Some(text), _) => error.with_fix(message!("fix-write", text), span, text),
                (None, NameUsage::Call(arguments, call)) if name == "range" => {
                    match self.translate_python_range(arguments) {
                        Some(range) => error.with_fix(message!("fix-write", text = range), call, range),
                        None => error,
                    }
                }
                _ => error,
            };
        }
        let confusable = suggestion.filter(|suggestion| are_confusable(name, suggestion));
        if let Some(other_declaration) =
            self.describe_other_declaration(name).filter(|_| confusable.is_none())
        {
            return error.with_help(other_declaration);
        }
        let help = match usage {
            _ if confusable.is_some() => None,
            NameUsage::Target => Some(message!("unknown-field-help", name)),
            NameUsage::Value if suggestion.is_none() && round.is_some() && self.get_scope().is_game() => {
                let is_label = uppercase.is_ascii();
                error = add_suggestion(error, name, is_label.then_some(&uppercase));
                round.map(|round| message!("label-spelling-help", round))
            }
            NameUsage::Value
                if suggestion.is_none() && self.frame.context == Context::Rule && name != uppercase =>
            {
                Some(message!("unknown-in-rule-help", name))
            }
            NameUsage::Value if suggestion.is_none() && name != uppercase => {
                Some(message!("unknown-variable-help", name))
            }
            NameUsage::Value if suggestion.is_none() => Some(message!("unknown-constant-help", name)),
            _ => None,
        };
        error = add_suggestion(error, name, suggestion);
        error.help.extend(help);
        error
    }

    /// Returns the span of a `//` or `--` before `name` if `name` ends its line, as in `n -= 1 // remark`.
    fn find_foreign_comment(&self, name: Span) -> Option<Span> {
        let text = self.frame.source.text;
        let after = text[name.end().into()..].trim_start_matches([' ', '\t']);
        let before = text[..name.start().into()].trim_end_matches([' ', '\t']);
        let is_comment = (after.is_empty() || after.starts_with(['\r', '\n']))
            && ["//", "--"].iter().any(|operator| before.ends_with(operator));
        is_comment.then(|| Span::at((before.len() as u32 - 2).into(), 2.into()))
    }

    /// Returns the range that equals Python's `range` of `arguments`.
    fn translate_python_range(&self, arguments: &[syntax::Argument]) -> Option<String> {
        use syntax::ExprKind::{Binary, Call, Index, Int, Name};
        let (low, high) = match arguments {
            [high] => ("0", &high.value),
            [low, high] => (self.get_text(low.value.span), &high.value),
            _ => return None,
        };
        let high = match &high.kind {
            Int(number) => number.checked_sub(1)?.to_string(),
            Binary(syntax::BinaryOp::Add, left, right) if right.kind == Int(1) => {
                self.get_text(left.span).into()
            }
            Name(_) | Call(..) | Index(..) => format!("{} - 1", self.get_text(high.span)),
            _ => format!("({}) - 1", self.get_text(high.span)),
        };
        Some(format!("{low}..{high}"))
    }

    /// Returns the names that are valid for `usage`, innermost first. Empty once the comparison limit is
    /// exceeded.
    fn list_candidates(&mut self, usage: NameUsage<'_>) -> Vec<Name> {
        let scope = self.get_scope();
        let count = scope.names.len() + self.frame.locals.len() + self.scopes.len() + FUNCTIONS.len();
        if self.comparison_count > MAX_COMPARISON_COUNT {
            return Vec::new();
        }
        let is_call = matches!(usage, NameUsage::Call(..));
        let declared_names = scope.names.iter().filter(|(_, binding)| match usage {
            NameUsage::Target => matches!(binding.kind, BindingKind::Field),
            _ => binding.kind.is_callable() == is_call,
        });
        let declared_names = declared_names.map(|(name, _)| name.clone());
        let solvers = self.list_solvers(self.frame.source.block);
        let found = match usage {
            NameUsage::Target => declared_names.collect(),
            NameUsage::Call(..) => {
                let solver_functions =
                    solvers.flat_map(|solver| &solver.functions).map(|function| function.name);
                let built_in = solver_functions.chain(FUNCTIONS.iter().map(|doc| doc.name)).map(Name::from);
                let games =
                    self.scopes.iter().filter(|scope| scope.is_game()).filter_map(|scope| scope.name.clone());
                declared_names.chain(games).chain(built_in).collect()
            }
            NameUsage::Value => {
                let locals = self.frame.locals.iter().rev().map(|local| local.name.clone());
                let symbols = solvers.flat_map(|solver| &solver.symbols).map(|symbol| symbol.name);
                let game_names =
                    NAMES.iter().map(|doc| doc.name).filter(|name| scope.is_game() && name.len() > 1);
                locals
                    .chain(declared_names)
                    .chain(symbols.chain(game_names).chain(["true", "false"]).map(Name::from))
                    .collect()
            }
        };
        self.comparison_count += count;
        found
    }

    fn describe_other_declaration(&self, name: &str) -> Option<Message> {
        let scopes = if self.comparison_count > MAX_COMPARISON_COUNT { &[] } else { &self.scopes[..] };
        let (block, binding) =
            scopes.iter().enumerate().find_map(|(block, scope)| Some((block, scope.names.get(name)?)))?;
        let declaration = &self.index.declarations[binding.declaration];
        let line = self.get_line_number(declaration.statement);
        (!declaration.span.is_empty()).then(|| match self.input.tree.blocks[block].header {
            Some(_) => message!(
                "declared-in-other-block-help",
                name,
                line,
                block = self.scopes[block].get_display_name()
            ),
            None => {
                message!("declared-before-header-help", name, line)
            }
        })
    }

    /// Returns `true` after reporting an error if `name` differs from a symbol of its block only in
    /// homoglyphs.
    pub(crate) fn report_if_confusable(
        &mut self,
        confusables: &mut ConfusableIndex,
        source: StatementSource<'a>,
        name: &syntax::Name,
    ) -> bool {
        let symbols = self.scopes[source.block].names.iter().filter(|(_, binding)| binding.kind.is_symbol());
        let index = confusables.0.get_or_insert_with(|| {
            symbols.map(|(name, _)| (replace_confusables(name).collect(), name.clone())).collect()
        });
        let Some(confusable) = index.get(&replace_confusables(&name.text).collect::<String>()) else {
            return false;
        };
        let error = Diagnostic::new(Code::UnknownName, name.span, message!("unknown-name", name = name.text));
        self.report_error_in(source, add_suggestion(error, &name.text, Some(confusable)));
        true
    }
}
