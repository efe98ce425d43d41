//! Verifies labels against the rules alone.
//!
//! Each label must follow from those of its children. Distances decrease along every forced line, so no cycle can pass
//! as a win, and the conditions have a unique solution.

use gamespec_model::{Game, State};

use crate::naive::{ExactValue, Labels, list_moves};

/// Fails with the first state whose label is missing or inconsistent.
pub(crate) fn verify_labels(game: &Game, labels: &Labels) -> Result<(), State> {
    let claimed = |state: &State| labels.get(state).copied().ok_or_else(|| state.clone());
    game.starts.iter().flatten().try_for_each(|start| claimed(start).map(drop))?;
    for (state, &label) in labels {
        let (ending, moves) = list_moves(game, state);
        let children: Vec<ExactValue> =
            moves.iter().map(|(_, child)| claimed(child)).collect::<Result<_, _>>()?;
        let losses = children
            .iter()
            .filter_map(|child| if let ExactValue::Loss(plies) = child { Some(plies + 1) } else { None });
        let wins = children
            .iter()
            .map(|child| if let ExactValue::Win(plies) = child { Some(plies + 1) } else { None });
        let slowest_loss = wins.collect::<Option<Vec<u64>>>().and_then(|wins| wins.into_iter().max());
        let follows = match (ending, label) {
            (Some(ending), _) => label == ExactValue::from_result(ending, state.turn),
            (None, ExactValue::Win(plies)) => losses.min() == Some(plies),
            (None, ExactValue::Loss(plies)) => slowest_loss == Some(plies),
            (None, ExactValue::Draw) => losses.count() == 0 && slowest_loss.is_none(),
        };
        if !follows {
            return Err(state.clone());
        }
    }
    Ok(())
}
