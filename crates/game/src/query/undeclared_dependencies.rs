//! Finds the undeclared position that makes a value unknown.

use gamespec_diagnostic::message;
use gamespec_engine::BreadthFirstSearch;
use gamespec_model::{Node, Position, State, UnknownReason};

use crate::query::analyzer::make_node_state;
use crate::query::search_roots::SearchRoots;
use crate::query::sum_move_generator::explain_undeclared;

/// For each node of a game given as a graph, an undeclared node on which its value depends.
pub struct UndeclaredDependencies(Vec<Option<usize>>);

impl UndeclaredDependencies {
    /// Searches backwards from the undeclared nodes. `is_resolved` is called with each turn of a node.
    pub fn new(roots: &SearchRoots, is_resolved: impl Fn(&State) -> bool) -> Self {
        let rules = &roots.get_game().rules;
        let nodes = rules.graph.as_deref().unwrap_or_default();
        let mut parents = vec![Vec::new(); nodes.len()];
        let mut dependencies = vec![None; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            match node {
                Node::Moves(targets) => {
                    targets.iter().for_each(|&target| parents[target as usize].push(index))
                }
                Node::Terminal(_) => {}
                Node::Undeclared => dependencies[index] = Some(index),
            }
        }
        let turns = 0..rules.state_schema.players.len() as u8;
        let is_unresolved =
            |node| turns.clone().any(|turn| !is_resolved(&State { turn, ..make_node_state(node) }));
        // The second search also passes through resolved nodes, whose distance may still be unknown.
        for is_second in [false, true] {
            let sources = (0..nodes.len()).filter(|&node| dependencies[node].is_some());
            let mut search = BreadthFirstSearch::from_roots(sources);
            while let Some((_, &node)) = search.peek_node() {
                let mut new_parents = parents[node].clone();
                new_parents
                    .retain(|&parent| dependencies[parent].is_none() && (is_second || is_unresolved(parent)));
                new_parents.iter().for_each(|&parent| dependencies[parent] = dependencies[node]);
                search.expand_node(new_parents);
            }
        }
        Self(dependencies)
    }

    /// Returns `None` if `position` reaches no undeclared node.
    pub fn explain_unknown(&self, position: &Position) -> Option<UnknownReason> {
        let node = usize::try_from(*position.state().cells.first()?).ok()?;
        let dependency = (*self.0.get(node)?)?;
        let undeclared = position.with_state(make_node_state(dependency));
        let mut reason = explain_undeclared(&undeclared);
        if dependency != node {
            let (position, undeclared) = (position.to_string(), undeclared.to_string());
            reason.message = message!("search-undeclared-dependency", position, undeclared);
        }
        Some(reason)
    }
}
