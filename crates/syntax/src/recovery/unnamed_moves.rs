//! An effect that is written where a move is expected, as in `play n -= 1` or `after(n -= 1, start)`.

use std::collections::HashMap;
use std::ops::Range;

use gamespec_diagnostic::{Diagnostic, Edit, Fix, Message, Span, message};

use super::failure::MAX_REPARSE_TOKENS;
use super::fixes::truncate_text;
use crate::error::make_syntax_error;
use crate::lexer::{Lexeme, TokenKind, scan_lexemes};
use crate::token_slice::{TokenSlice, is_assignment};
use crate::tree::{Action, BinaryOp, Block, Effect, EffectKind, ExprKind, Move, MoveName, StatementKind};

/// The tokens that may come before and after an expression whose value is a move.
const TOKENS_BEFORE: &[&str] =
    &["play", "ask", "assert", "(", "[", "{", ",", ":", "=", "==", "!=", "else", "if", "not", "and", "or"];
const TOKENS_AFTER: &[&str] =
    &["", ")", "]", "}", ",", "==", "!=", "if", "else", "for", "in", "not", "and", "or"];

const MAX_GENERATED_NAME_BYTES: usize = 60;

/// A `move` statement with effects.
struct MoveDeclaration<'a> {
    rule: &'a Move,
    effects: &'a [Effect],
    keyword_span: Span,
    /// Counts the moves of the block from 1.
    number: usize,
}

/// Tokens of a broken statement that equal the effects of one or more moves.
struct EffectUse<'a> {
    token_range: Range<usize>,
    moves: &'a [MoveDeclaration<'a>],
}

/// Returns the error for the broken statement at `statement` in `block`, if it has an effect in place of a
/// move. Its fix names each unnamed move that the statement uses, and replaces each effect by the name of its
/// move.
pub(crate) fn diagnose_effect_as_move(source: &str, block: &Block, statement: Span) -> Option<Diagnostic> {
    let lexemes = scan_span(source, statement);
    let tokens = TokenSlice { source, lexemes: &lexemes };
    if tokens.len() > MAX_REPARSE_TOKENS || !lexemes.iter().any(|lexeme| is_assignment(lexeme.text)) {
        return None;
    }
    let moves = index_moves_by_effects(source, block);
    let uses = find_effect_uses(tokens, &moves);
    let Some(first_use) = uses.first() else { return diagnose_unmatched_effect(tokens) };
    let span = tokens.get_range_span(first_use.token_range.clone());
    let declaration = &first_use.moves[0];
    let name = choose_move_name(source, declaration);
    let mut error = match &declaration.rule.name {
        MoveName::Named(_) => {
            make_syntax_error(span, message!("effect-as-move")).with_help(message!("named-move-help", name))
        }
        MoveName::Unnamed(effects) => {
            let effect = truncate_text(effects);
            let guard = if declaration.rule.guard.is_some() { " when ..." } else { "" };
            let declaration = format!("move {name}{guard}: {effect}");
            make_syntax_error(span, message!("unnamed-move", effect)).with_help(message!(
                "unnamed-move-help",
                declaration,
                name
            ))
        }
    };
    error.fixes.extend(make_naming_fix(tokens, &uses));
    Some(error)
}

/// Reports an update such as `+=` that is the effect of no move, in a strategy or a statement with `after`.
fn diagnose_unmatched_effect(tokens: TokenSlice) -> Option<Diagnostic> {
    let first = (1..tokens.len()).find(|index| tokens.is_name(*index) && expects_move(tokens, *index))?;
    let operator = (first..tokens.len()).find(|index| is_update(tokens.get_text(*index)))?;
    let error = make_syntax_error(tokens.get_token_span(operator), message!("effect-as-move"));
    Some(error.with_help(message!("effect-as-move-help")))
}

/// Returns the lexemes in `span`, without comments.
fn scan_span(source: &str, span: Span) -> Vec<Lexeme<'_>> {
    let lexemes = scan_lexemes(&source[span]).filter(|lexeme| lexeme.kind != TokenKind::Comment);
    lexemes.map(|lexeme| Lexeme { span: lexeme.span + span.start(), ..lexeme }).collect()
}

fn index_moves_by_effects<'a>(
    source: &'a str,
    block: &'a Block,
) -> HashMap<Vec<&'a str>, Vec<MoveDeclaration<'a>>> {
    let mut moves = HashMap::<_, Vec<_>>::new();
    let rules = block.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Move(rule) => Some((&**rule, statement.keyword_span)),
        _ => None,
    });
    for ((rule, keyword_span), number) in rules.zip(1..) {
        if let Action::Effects(effects) = &rule.action
            && let Some(span) = effects.iter().map(|effect| effect.span).reduce(Span::cover)
        {
            let key = scan_span(source, span).iter().map(|lexeme| lexeme.text).collect();
            moves.entry(key).or_default().push(MoveDeclaration { rule, effects, keyword_span, number });
        }
    }
    moves
}

/// Returns the longest matches that do not overlap, from left to right.
fn find_effect_uses<'a>(
    tokens: TokenSlice<'a>,
    moves: &'a HashMap<Vec<&'a str>, Vec<MoveDeclaration<'a>>>,
) -> Vec<EffectUse<'a>> {
    let texts: Vec<_> = tokens.lexemes.iter().map(|lexeme| lexeme.text).collect();
    let mut uses: Vec<EffectUse<'a>> = Vec::new();
    for start in (1..tokens.len()).filter(|start| TOKENS_BEFORE.contains(&texts[start - 1])) {
        if uses.last().is_some_and(|previous| start < previous.token_range.end) {
            continue;
        }
        let ends =
            (start + 1..=tokens.len()).rev().filter(|end| TOKENS_AFTER.contains(&tokens.get_text(*end)));
        let mut matches = ends.filter_map(|end| {
            Some(EffectUse { moves: moves.get(&texts[start..end])?, token_range: start..end })
        });
        // Where a move is not expected, `n = 0` is more likely a comparison with one `=` too few.
        uses.extend(matches.next().filter(|effect| {
            expects_move(tokens, start)
                || texts[effect.token_range.clone()].iter().any(|text| is_update(text))
        }));
    }
    uses
}

/// Returns whether the token at `index` follows `play`, `after(` or the `else` of a strategy, and any `(`.
fn expects_move(tokens: TokenSlice, index: usize) -> bool {
    match (0..index).rev().map(|previous| tokens.get_text(previous)).find(|text| *text != "(") {
        Some("after") => tokens.get_text_before(index) == "(",
        Some("play" | "else") => tokens.get_text(0) == "strategy" && tokens.get_text(3) == "play",
        _ => false,
    }
}

fn is_update(token: &str) -> bool {
    is_assignment(token) && token != "="
}

/// Returns `None` if some effect belongs to several moves, or to a move with parameters.
fn make_naming_fix(tokens: TokenSlice, uses: &[EffectUse<'_>]) -> Option<Fix> {
    let (mut edits, mut names) = (Vec::new(), Vec::new());
    let mut names_a_move = false;
    for EffectUse { token_range, moves } in uses {
        let [declaration] = moves else { return None };
        if !declaration.rule.params.is_empty() {
            return None;
        }
        let name = choose_move_name(tokens.source, declaration);
        edits.push(Edit { span: tokens.get_range_span(token_range.clone()), text: name.clone() });
        if names.contains(&name) {
            continue;
        }
        if matches!(declaration.rule.name, MoveName::Unnamed(_)) {
            let keyword_end = declaration.keyword_span.end();
            let next = scan_lexemes(&tokens.source[keyword_end.into()..])
                .find(|lexeme| lexeme.kind != TokenKind::Comment)?;
            let has_colon = matches!(next.text, "when" | ":") || next.kind == TokenKind::String;
            let colon = if has_colon { "" } else { ":" };
            edits.push(Edit { span: Span::empty(keyword_end), text: format!(" {name}{colon}") });
            names_a_move = true;
        }
        names.push(name);
    }
    edits.sort_by_key(|edit| edit.span.start());
    let title = match &names[..] {
        [name] if names_a_move => message!("fix-name-move", name),
        [name] => message!("fix-write", text = name),
        _ => message!(
            "fix-name-moves",
            names = Message::join_with_and(names.iter().map(|name| format!("`{name}`")))
        ),
    };
    Some(Fix { title, edits })
}

/// Returns the name of the move or, for an unnamed one, a name that `source` does not contain: `n_plus_1` for
/// `n += 1`, and `move_3` for a third move with more complex effects.
fn choose_move_name(source: &str, declaration: &MoveDeclaration<'_>) -> String {
    if let MoveName::Named(name) = &declaration.rule.name {
        return name.text.clone();
    }
    let is_unused = |name: &String| !source.contains(name.as_str());
    describe_simple_effect(declaration.effects).filter(is_unused).unwrap_or_else(|| {
        let mut name = format!("move_{}", declaration.number);
        while !is_unused(&name) && name.len() < MAX_GENERATED_NAME_BYTES {
            name.push('_');
        }
        name
    })
}

/// Returns a name for a single effect that applies a number to a field.
fn describe_simple_effect(effects: &[Effect]) -> Option<String> {
    let [Effect { kind, clauses, .. }] = effects else { return None };
    let (target, operation, value) = match kind {
        EffectKind::Update { target, op: BinaryOp::Add, value } => (target, "plus", value),
        EffectKind::Update { target, op: BinaryOp::Subtract, value } => (target, "minus", value),
        EffectKind::Update { target, op: BinaryOp::Multiply, value } => (target, "times", value),
        EffectKind::Update { target, op: BinaryOp::Divide, value } => (target, "over", value),
        EffectKind::Update { target, op: BinaryOp::FloorDivide, value } => (target, "div", value),
        EffectKind::Assign { targets, value } if targets.len() == 1 => (&targets[0], "to", value),
        _ => return None,
    };
    let ExprKind::Int(number @ 0..) = value.kind else { return None };
    let name = format!("{}_{operation}_{number}", target.name.text);
    (clauses.is_empty() && target.indices.is_empty() && name.len() <= MAX_GENERATED_NAME_BYTES)
        .then_some(name)
}
