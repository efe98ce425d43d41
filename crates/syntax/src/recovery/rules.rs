//! Errors in `move` and `end` statements.

use gamespec_diagnostic::{Diagnostic, Span, message};
use gamespec_grammar::Rule;

use super::failure::ParseFailure;
use super::fixes::{add_insertion_fix, add_replacement_fix, make_replacement_error, truncate_text};
use super::statements::resembles_result_keyword;
use crate::error::make_syntax_error;
use crate::spacing::format_on_one_line;
use crate::token_slice::{TokenSlice, is_assignment};
use crate::tree::{BinaryOp, Clause, Effect, EffectKind, Expr, ExprKind, Move, MoveName, Pattern};

pub(super) fn diagnose_move_head(failure: &ParseFailure) -> Option<Diagnostic> {
    let (tokens, index) = (failure.tokens, failure.index);
    if failure.get_keyword() != "move" {
        return None;
    }
    let find_top_level =
        |operator: &str| tokens.list_top_level_indices().find(|index| tokens.get_text(*index) == operator);
    let in_params = tokens.get_text(2) == "("
        && index > 2
        && tokens.list_top_level_indices().all(|outer| outer <= 2 || outer > index);
    match failure.get_token() {
        "if" if failure.expects(Rule::guard) || failure.expects(Rule::kw_when) => {
            Some(make_replacement_error(tokens, failure.get_token_range(), "when", message!("move-if")))
        }
        "(" if index == 1 => Some(add_insertion_fix(
            failure.make_error(message!("unnamed-move-parameters")),
            tokens,
            1,
            "take",
        )),
        "=" | ":" | "from" if in_params && failure.expects(Rule::kw_in) => Some(make_replacement_error(
            tokens,
            failure.get_token_range(),
            "in",
            message!("parameter-needs-in"),
        )),
        found
            if in_params
                && !failure.is_at_end()
                && (failure.expects(Rule::kw_in) || failure.expects(Rule::param))
                && found != "when" =>
        {
            Some(
                failure
                    .make_error(message!("incomplete-parameter"))
                    .with_help(message!("incomplete-parameter-help")),
            )
        }
        "when"
            if tokens
                .list_top_level_indices()
                .any(|token_index| token_index < index && is_assignment(tokens.get_text(token_index))) =>
        {
            let error = failure.make_error(message!("guard-after-effects"));
            if find_top_level("when") != Some(index)
                || index + 1 == tokens.len()
                || !failure.parses_after_replacement(index..index + 1, "if")
            {
                return Some(error);
            }
            let colon = find_top_level(":").filter(|colon| *colon < index);
            let head = tokens.get_source_text(0..colon.unwrap_or(1));
            let effects = tokens.get_source_text(colon.unwrap_or(0) + 1..index);
            Some(add_rewrite_fix(
                error,
                tokens,
                format!("{head} {}: {effects}", tokens.get_source_text(index..tokens.len())),
            ))
        }
        "->" if failure.get_previous_token() == ":" => {
            failure.try_replacement(index - 1..index, "", message!("colon-before-arrow"))
        }
        _ => None,
    }
}

pub(super) fn diagnose_effects(failure: &ParseFailure) -> Option<Diagnostic> {
    let (tokens, index, found) = (failure.tokens, failure.index, failure.get_token());
    if failure.get_keyword() != "move" {
        return None;
    }
    if failure.expects(Rule::update_operator) && matches!(found, "+" | "-" | "*" | "/" | "//" | "%") {
        return Some(make_update_operator_error(failure));
    }
    if (index == 1 || failure.expects(Rule::effects)) && matches!(found, "+" | "-" | "*" | "/") {
        let help = message!(
            "missing-field-help",
            operator = found,
            amount = truncate_text(tokens.get_text(index + 1))
        );
        return Some(failure.make_error(message!("missing-field")).with_help(help));
    }
    let has_effect = tokens
        .list_top_level_indices()
        .any(|token_index| token_index < index && is_assignment(tokens.get_text(token_index)));
    if !has_effect {
        return None;
    }
    if is_assignment(found) {
        let separator = tokens
            .list_top_level_indices()
            .take_while(|token_index| *token_index < index)
            .filter(|token_index| matches!(tokens.get_text(*token_index), "," | "and"))
            .last()?;
        let message = message!("effect-separator", found = tokens.get_text(separator));
        return failure.try_replacement(separator..separator + 1, ";", message);
    }
    match found {
        "," => failure.try_replacement(failure.get_token_range(), ";", message!("effect-separator", found)),
        _ => failure.try_insertion(index, ";", message!("missing-effect-separator")),
    }
}

/// Returns the error for `n + 1`, `n++` or `n + = 1` in place of `n += 1`.
fn make_update_operator_error(failure: &ParseFailure) -> Diagnostic {
    let (tokens, index, operator) = (failure.tokens, failure.index, failure.get_token());
    match tokens.get_text(index + 1) {
        "=" => make_replacement_error(
            tokens,
            index..index + 2,
            &format!("{operator}="),
            message!("spaced-operator", operator = format!("{operator}=")),
        ),
        next if next == operator => {
            let span =
                Span::new(tokens.get_token_span(index - 1).end(), tokens.get_token_span(index + 1).end());
            make_syntax_error(
                tokens.get_range_span(index..index + 2),
                message!("increment-operator", operator),
            )
            .with_fix(
                message!("fix-write", text = format!("{operator}= 1")),
                span,
                format!(" {operator}= 1"),
            )
        }
        _ => make_replacement_error(
            tokens,
            failure.get_token_range(),
            &format!("{operator}="),
            message!("operator-without-update", operator),
        ),
    }
}

pub(super) fn diagnose_result(failure: &ParseFailure) -> Option<Diagnostic> {
    let (tokens, index, found) = (failure.tokens, failure.index, failure.get_token());
    let is_end = failure.get_keyword() == "end";

    if is_end && index == 1 {
        return match found {
            "if" => {
                Some(make_replacement_error(tokens, failure.get_token_range(), "when", message!("end-if")))
            }
            _ => failure.try_insertion(1, "when", message!("end-needs-when")),
        };
    }
    if is_end && failure.is_at_end() && (failure.expects(Rule::colon) || failure.get_previous_token() == ":")
    {
        let colon = if failure.get_previous_token() == ":" { "" } else { ": " };
        let error = failure.make_error(message!("missing-result")).with_help(message!("result-help"));
        let results = ["last_mover wins", "last_mover loses", "draw"];
        return Some(results.iter().fold(error, |error, result| {
            add_insertion_fix(error, tokens, index, &format!("{colon}{result}"))
        }));
    }
    if is_end && failure.get_previous_token() == "stuck" && matches!(found, "and" | "or") {
        return Some(
            failure
                .make_error(message!("stuck-with-condition"))
                .with_help(message!("stuck-with-condition-help")),
        );
    }
    if failure.expects(Rule::kw_wins) && resembles_result_keyword(found) {
        let keyword = if found.starts_with(['w', 'W']) { "wins" } else { "loses" };
        return Some(make_replacement_error(
            tokens,
            failure.get_token_range(),
            keyword,
            message!("result-keyword", keyword, found),
        ));
    }
    if failure.expects(Rule::result) || (failure.expects(Rule::kw_wins) && failure.is_at_end()) {
        let lacks_player =
            resembles_result_keyword(found) || resembles_result_keyword(failure.get_previous_token());
        let message =
            if lacks_player { message!("result-without-player") } else { message!("incomplete-result") };
        return Some(failure.make_error(message).with_help(message!("result-help")));
    }
    None
}

pub(crate) fn make_missing_effect_error(tokens: TokenSlice) -> Diagnostic {
    make_syntax_error(tokens.get_span(), message!("missing-effect"))
        .with_help(message!("missing-effect-help"))
}

/// Returns the error for a loop in place of a parameter: `move n -= k for k in 1..3`.
pub(crate) fn make_redundant_loop_error(
    tokens: TokenSlice,
    rule: &Move,
    effect: &Effect,
    pattern: &Pattern,
) -> Diagnostic {
    let variable = truncate_text(&tokens.source[pattern.get_span()]);
    let message = message!("redundant-loop", variable);
    let error = make_syntax_error(pattern.get_span(), message);
    match rewrite_loop_as_parameters(tokens, rule, effect) {
        Some(replacement) => add_rewrite_fix(error, tokens, replacement),
        None => error.with_help(message!("redundant-loop-help")),
    }
}

/// Returns the text of `rule` with the clauses of its last `effect` rewritten as parameters and a guard.
fn rewrite_loop_as_parameters(tokens: TokenSlice, rule: &Move, effect: &Effect) -> Option<String> {
    if effect.span.end() != tokens.get_span().end() {
        return None;
    }
    let source = |span: Span| &tokens.source[span];
    let mut params: Vec<_> = rule.params.iter().map(|param| source(param.span).to_owned()).collect();
    let mut conditions: Vec<&Expr> = rule.guard.iter().collect();
    for clause in &effect.clauses {
        match clause {
            Clause::For(Pattern::Name(name), values) => {
                params.push(format!("{} in {}", name.text, source(values.span)))
            }
            Clause::For(..) => return None,
            Clause::If(condition) => conditions.push(condition),
        }
    }
    let parenthesize = |condition: &&Expr| match condition.kind {
        ExprKind::Binary(BinaryOp::Or, ..) | ExprKind::If { .. } => format!("({})", source(condition.span)),
        _ => source(condition.span).to_owned(),
    };
    let guard = conditions.iter().map(parenthesize).collect::<Vec<_>>().join(" and ");
    let when = if guard.is_empty() { "" } else { " when " };
    let name = match (&rule.name, &effect.kind) {
        (MoveName::Named(name), _) => &name.text,
        (_, EffectKind::Update { op: BinaryOp::Subtract, .. }) => "take",
        (_, EffectKind::Update { op: BinaryOp::Add, .. }) => "add",
        _ => "choose",
    };
    let start = tokens
        .list_top_level_indices()
        .find(|index| tokens.get_text(*index) == ":")
        .map_or(1, |colon| colon + 1);
    let end = tokens.list_top_level_indices().find(|index| {
        tokens.get_text(*index) == "for" && effect.span.contains_range(tokens.get_token_span(*index))
    })?;
    let phrase = rule.phrase.as_ref().map(|phrase| format!(" {}", source(phrase.span))).unwrap_or_default();
    Some(format!(
        "move {name}({}){phrase}{when}{guard}: {}",
        params.join(", "),
        format_on_one_line(tokens, start..end)
    ))
}

/// Adds a help line with `replacement`, and a fix that replaces the statement unless it contains a comment.
fn add_rewrite_fix(error: Diagnostic, tokens: TokenSlice, replacement: String) -> Diagnostic {
    let error = error.with_help(message!("rewrite-help", statement = truncate_text(&replacement)));
    if tokens.source[tokens.get_span()].contains('#') {
        error
    } else {
        add_replacement_fix(error, tokens, 0..tokens.len(), &replacement)
    }
}
