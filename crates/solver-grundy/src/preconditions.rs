//! The conditions for Grundy values that can be checked without a search.

use gamespec_diagnostic::message;
use gamespec_model::{ExprKind, Fault, Game, ResultExpr, Rules};

/// Returns whether the state of `rules` is a single integer.
pub(crate) fn is_one_number(rules: &Rules) -> bool {
    rules.graph.is_none()
        && matches!(&rules.state_schema.fields[..], [only] if only.shape.is_empty() && only.domain.is_numeric())
}

/// Returns whether `result` is a draw or a win for the player to move, whatever the position.
fn is_abnormal(result: &ResultExpr) -> bool {
    match result {
        ResultExpr::Draw => true,
        ResultExpr::Wins(player) => player.kind == ExprKind::ToMove,
        ResultExpr::Loses(player) => player.kind == ExprKind::LastMover,
    }
}

/// Fails if no position of `game` can have a value. Only a search finds a cycle or an abnormal `end when` line.
pub(crate) fn check_preconditions(game: &Game) -> Result<(), Fault> {
    let (rules, game) = (&game.rules, &game.schema.name);
    let count = rules.state_schema.players.len();
    if count != 2 {
        let help = match rules.has_split_moves() {
            true => message!("needs-two-players-help-split"),
            false => message!("needs-two-players-help"),
        };
        return Err(Fault::unsupported(message!("needs-two-players", game, count)).with_help(help));
    }
    if !rules.state_schema.impartial {
        return Err(
            Fault::unsupported(message!("not-impartial", game)).with_help(message!("not-impartial-help"))
        );
    }
    if rules.has_split_moves() && !rules.ends.is_empty() {
        return Err(Fault::unsupported(message!("split-with-end", game))
            .with_help(message!("split-with-end-reason"))
            .with_help(message!("split-with-end-help")));
    }
    if rules.ends.is_empty() && rules.graph.is_none() && is_abnormal(&rules.stuck) {
        let message = message!("abnormal-stuck-rule", game, is_draw = rules.stuck == ResultExpr::Draw);
        return Err(Fault::unsupported(message).with_help(message!("normal-play-help")));
    }
    Ok(())
}
