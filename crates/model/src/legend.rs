//! Labels and their legend as messages.

use gamespec_diagnostic::{Message, message};
use itertools::Itertools;

use crate::{ExprKind, Label, Node, ResultExpr, Rules};

/// The letters in which labels are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelNotation {
    /// `W2` and `L2`, as in source text.
    Source,
    /// The letters of the locale, for a handout.
    Localized,
}

impl LabelNotation {
    pub fn format_label(self, label: Label) -> Message {
        match label {
            Label::Draw => message!("label-draw"),
            _ if self == Self::Source => label.to_string().into(),
            Label::Win(round) => message!("label-win", round = round.iter().join("")),
            Label::Loss(round) => message!("label-loss", round = round.iter().join("")),
        }
    }
}

/// What the number of a label counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelUnit {
    /// The winner's moves, because the winner always makes the last move.
    Moves,
    /// Rounds, because the loser may make the last move, as in misère play.
    Rounds,
    /// Labels have no number, as in a sum.
    None,
}

impl LabelUnit {
    pub fn from_rules(rules: &Rules) -> Self {
        let is_normal_play = |result: &ResultExpr| match result {
            ResultExpr::Draw => true,
            ResultExpr::Wins(player) => player.kind == ExprKind::LastMover,
            ResultExpr::Loses(player) => player.kind == ExprKind::ToMove,
        };
        let node_results = rules.graph.iter().flatten().filter_map(|node| match node {
            Node::Terminal(result) => Some(result),
            _ => None,
        });
        let mut results = rules.ends.iter().map(|end| &end.result).chain([&rules.stuck]).chain(node_results);
        match rules.has_split_moves() {
            true => Self::None,
            false if results.all(is_normal_play) => Self::Moves,
            false => Self::Rounds,
        }
    }

    /// Returns sentences that explain labels with this unit.
    pub fn describe(self, notation: LabelNotation) -> Message {
        let [win, loss] = [Label::Win(None), Label::Loss(None)].map(|label| notation.format_label(label));
        match self {
            Self::Moves => message!("legend-moves", win, loss),
            Self::Rounds => message!("legend-rounds", win, loss),
            Self::None => message!("legend-outcomes", win, loss),
        }
    }
}
