//! Tables, trees, written solutions and play.

mod answers;
mod board;
mod explain;
mod grid;
mod play;
mod table;
mod table_axes;
mod tree;
mod winning_rule;

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{Fault, Host, Stop, Value};
use gamespec_plugin::{Problem, Shape, View};

pub(crate) use self::table_axes::TableSize;
use self::tree::TreeLimits;
use crate::present::session::GameSession;
use crate::query::parts::{Parts, convert_to_value};
use crate::query::sum_move_generator::LegalMove;

impl GameSession<'_> {
    pub(crate) fn build_shared_view(
        &self,
        view: &View,
        problem: &Problem,
        host: &dyn Host,
    ) -> Result<Option<Vec<Shape>>, Stop> {
        let from = match view {
            View::Picture => return Ok(None),
            View::Table { from, .. }
            | View::Tree { from, .. }
            | View::Branch { from, .. }
            | View::Play { from, .. }
            | View::Explain { from, .. } => from.as_ref().map(Value::as_parts).transpose()?,
        };
        if from.is_some_and(<[_]>::is_empty) {
            return Err(Fault::new(Code::NoValue, message!("empty-sum")).into());
        }
        let from = from.map(|parts| self.normalize_turn(parts));
        let from = from.as_deref();
        let sample = [self.get_sample_position()];
        self.evaluator.check_supported(from.unwrap_or(&sample))?;

        let get_root = || from.map_or_else(|| self.require_first_start(), |parts| Ok(parts.into()));
        let build_tree_view = |path: &[usize], depth, proof| -> Result<Vec<Shape>, Stop> {
            let mut tree = self.build_tree(&get_root()?, path, TreeLimits::from_request(depth, proof))?;
            if from.is_none() && self.get_start_roots().iter_roots().nth(1).is_some() {
                tree.caption =
                    tree.caption.map(|caption| Message::join([message!("view-first-start"), caption], " "));
            }
            Ok(vec![Shape::Tree(tree)])
        };
        Ok(Some(match view {
            View::Table { for_export, range, .. } => {
                vec![self.build_table_view(
                    from,
                    if *for_export { TableSize::EXPORT } else { TableSize::SCREEN },
                    range,
                )?]
            }
            View::Tree { depth, proof, .. } => build_tree_view(&[], *depth, *proof)?,
            View::Branch { path, depth, proof, .. } => build_tree_view(path, *depth, *proof)?,
            View::Play { path, .. } => {
                vec![Shape::PlayState(Box::new(self.build_play_state(&get_root()?, path)?))]
            }
            View::Explain { range, .. } if problem.questions.is_empty() => {
                self.build_explanation(from, range, problem, host)?
            }
            View::Explain { range, .. } => self.build_answers(problem, range, host)?,
            View::Picture => return Ok(None),
        }))
    }

    fn require_first_start(&self) -> Result<Parts, Stop> {
        if self.get_start_roots().iter_roots().next().is_some() {
            return Ok([self.get_sample_position()].into());
        }
        let message = message!("view-needs-start", game = self.context.block.name);
        Err(Fault::new(Code::NoValue, message).with_help(message!("view-needs-start-help")).into())
    }

    /// Returns the successive moves from `root` whose indices are in `path`.
    fn follow_path(&self, root: &Parts, path: &[usize]) -> Result<Vec<LegalMove>, Stop> {
        let mut moves: Vec<LegalMove> = Vec::new();
        for &index in path {
            let parts = moves.last().map_or(root, |last| &last.to);
            let make_fault = || {
                Fault::new(
                    Code::NoValue,
                    message!(
                        "view-no-such-move",
                        position = convert_to_value(parts).to_string(),
                        number = index.saturating_add(1)
                    ),
                )
            };
            moves.push(
                self.move_generator.find_move(parts, |legal| legal.index == index)?.ok_or_else(make_fault)?,
            );
        }
        Ok(moves)
    }
}
