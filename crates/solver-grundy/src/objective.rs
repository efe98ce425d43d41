//! Grundy values as an [`Objective`] of the engine.

use gamespec_engine::{
    Arena, Edge, NodeId, Objective, Outcome, OutcomeCounts, PackedForm, PackedObjective, ProgressMonitor,
};
use gamespec_model::{TerminalResult, TurnRotation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GrundyBounds {
    Value(u32),
    Unknown,
    /// The position reaches a cycle, or a terminal position that is not a loss.
    Undefined,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GrundyObjective;

impl Objective for GrundyObjective {
    type Bounds = GrundyBounds;

    fn evaluate_terminal(&self, result: TerminalResult, player: u8) -> GrundyBounds {
        if result.is_won_by(player) == Some(false) { GrundyBounds::Value(0) } else { GrundyBounds::Undefined }
    }

    fn evaluate_unexplored(&self) -> GrundyBounds {
        GrundyBounds::Unknown
    }

    fn combine_children<'a>(
        &self,
        _: u8,
        children: impl Iterator<Item = (Edge, &'a GrundyBounds)>,
    ) -> GrundyBounds {
        let mut failure = None;
        let mex = compute_mex(children.filter_map(|(_, &child)| {
            match child {
                GrundyBounds::Value(value) => return Some(value.into()),
                GrundyBounds::Unknown => failure = failure.or(Some(child)),
                GrundyBounds::Undefined => failure = Some(child),
            }
            None
        }));
        failure.unwrap_or(GrundyBounds::Value(mex as u32))
    }

    fn solve_component(
        &self,
        _: &Arena,
        nodes: &[NodeId],
        values: &mut [GrundyBounds],
        _: &dyn ProgressMonitor,
    ) {
        nodes.iter().for_each(|&node| values[node as usize] = GrundyBounds::Undefined);
    }

    fn is_exact(&self, bounds: &GrundyBounds) -> bool {
        *bounds != GrundyBounds::Unknown
    }

    fn count_outcomes(&self, values: &[GrundyBounds]) -> Option<OutcomeCounts> {
        Some(values.iter().map(|bounds| bounds.get_value().map(convert_to_outcome)).collect())
    }

    fn get_packed_form(&self, _: TurnRotation) -> Option<PackedObjective<GrundyBounds>> {
        Some(PackedObjective {
            form: PackedForm::Mex,
            decoder: Box::new(|value, _| GrundyBounds::Value(value)),
        })
    }
}

impl GrundyBounds {
    pub(crate) fn get_value(self) -> Option<u64> {
        if let Self::Value(value) = self { Some(value.into()) } else { None }
    }
}

/// Returns the outcome for the player to move in a position with the Grundy value `value`.
pub(crate) fn convert_to_outcome(value: u64) -> Outcome {
    if value == 0 { Outcome::Loss } else { Outcome::Win }
}

/// Returns the least number that is not among `values`. It allocates only for values from 64 on.
pub(crate) fn compute_mex(values: impl Iterator<Item = u64>) -> u64 {
    let (mut small_values, mut large_offsets) = (0_u64, Vec::new());
    values.for_each(
        |value| if value < 64 { small_values |= 1 << value } else { large_offsets.push(value - 64) },
    );
    if small_values != u64::MAX {
        return small_values.trailing_ones().into();
    }
    let (count, mut is_present) = (large_offsets.len() as u64, vec![false; large_offsets.len()]);
    large_offsets
        .into_iter()
        .filter(|&offset| offset < count)
        .for_each(|offset| is_present[offset as usize] = true);
    64 + is_present.into_iter().take_while(|&is_present| is_present).count() as u64
}
