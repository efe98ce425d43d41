//! The `not-compiled` finding.

use gamespec_diagnostic::{Code, message};
use gamespec_engine::CoverageEvent;
use gamespec_ir::{Encoding, Layout, NotCompilable, Obstacle, lower};
use gamespec_model::{Game, State};
use gamespec_plugin::{Context, Finding, MemorySize};

use crate::query::reachable_set::ReachableSet;

struct LoweringResult(Option<NotCompilable>);

impl MemorySize for LoweringResult {
    fn count_bytes(&self) -> usize {
        size_of::<Self>()
    }
}

/// Names what keeps the rules of `game` from being compiled, if that has slowed the search for `reachable_set`
/// noticeably. It costs nothing otherwise.
pub(super) fn report_interpreted_rules(
    context: Context<'_>,
    game: &Game,
    reachable_set: &dyn ReachableSet,
) -> Option<Finding> {
    if game.rules.graph.is_some() || !reachable_set.has_event(CoverageEvent::Interpreted) {
        return None;
    }
    let (rules, schema) = (game.rules.clone(), &game.rules.state_schema);
    let corners: [_; 2] = reachable_set.get_extent().iter().copied().unzip().into();
    let layout = corners.into_iter().fold(Layout::from_schema(schema), |layout, cells| {
        layout.widen_for(schema, &State { cells, turn: 0 })
    });
    let key = (game.get_rules_key(), layout.clone());
    let result = context.stored(rules.compute_fingerprint(), key, move |_| {
        LoweringResult(lower(&rules, Encoding::Packed(&layout), &|_, _| 0).err())
    });
    let NotCompilable { obstacle, anchor } = result.0?;
    let (reason, help) = match obstacle {
        Obstacle::UnboundedList => {
            (message!("obstacle-unbounded-list"), message!("obstacle-unbounded-list-help"))
        }
        Obstacle::VariableLength => {
            (message!("obstacle-variable-length"), message!("obstacle-variable-length-help"))
        }
        Obstacle::Unsupported => (message!("obstacle-unsupported"), message!("obstacle-unsupported-help")),
        Obstacle::TooLarge => (message!("obstacle-too-large"), message!("obstacle-too-large-help")),
    };
    Some(Finding::new(Code::NotCompiled, anchor, message!("not-compiled", reason)).with_help(help))
}
