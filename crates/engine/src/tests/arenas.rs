//! The graph algorithms on hand-built and random arenas.

use std::convert::Infallible;
use std::ops::Range;

use fastrand::Rng;
use gamespec_model::TerminalResult;
use itertools::Itertools;

use crate::testing::{NoMonitor, run_seeds};
use crate::*;

/// In an impartial game, where every player is 0: the player to move has lost.
const LOST: NodeStatus = NodeStatus::Terminal(TerminalResult::Loses(0));

/// Each node without edges gets the status `LOST`.
fn build_arena(nodes: &[&[Edge]]) -> Arena {
    let mut arena = Arena::default();
    for edges in nodes {
        edges.iter().for_each(|&edge| arena.push_edge(edge));
        arena.finish_node(if edges.is_empty() { LOST } else { NodeStatus::NonTerminal }, 0);
    }
    arena
}

fn keep_turn(target: NodeId) -> Edge {
    Edge { keeps_turn: true, ..Edge::new(target) }
}

fn solve_outcomes(arena: &Arena) -> Vec<(Option<Outcome>, Option<u64>)> {
    let values = solve_arena(&OutcomeObjective, arena, |_| None, &NoMonitor);
    values.into_iter().map(|bounds| (bounds.get_outcome(), bounds.get_plies())).collect()
}

#[test]
fn extra_turn_changes_the_winner_with_and_without_cycles() {
    let [win, loss] = [Outcome::Win, Outcome::Loss].map(|outcome| move |plies| (Some(outcome), Some(plies)));
    let acyclic: [&[Edge]; 5] = [&[], &[Edge::new(0)], &[keep_turn(0)], &[Edge::new(1)], &[keep_turn(1)]];
    let expected = [loss(0), win(1), loss(1), loss(2), win(2)];
    assert_eq!(solve_outcomes(&build_arena(&acyclic)), expected);

    let cyclic: [&[Edge]; 2] = [&[keep_turn(5), keep_turn(2)], &[keep_turn(6), keep_turn(4)]];
    let actual = solve_outcomes(&build_arena(&[&acyclic[..], &cyclic].concat()));
    assert_eq!(actual, [&expected[..], &[(Some(Outcome::Draw), None), win(3)]].concat());
}

/// The reward of the player to move less that of the opponent, or with `is_chance` its weighted mean.
struct Margin {
    is_chance: bool,
}

impl Objective for Margin {
    type Bounds = Option<i64>;

    fn evaluate_terminal(&self, _: TerminalResult, _: u8) -> Option<i64> {
        Some(0)
    }

    fn evaluate_unexplored(&self) -> Option<i64> {
        None
    }

    fn combine_children<'a>(
        &self,
        _: u8,
        children: impl Iterator<Item = (Edge, &'a Option<i64>)>,
    ) -> Option<i64> {
        let get_margin = |(edge, &child): (Edge, &Option<i64>)| {
            Some((edge.reward + if edge.keeps_turn { child? } else { -child? }, edge.weight as i64))
        };
        let (margins, weights): (Vec<i64>, Vec<i64>) = children.map(get_margin).collect::<Option<_>>()?;
        let total: i64 = margins.iter().zip(&weights).map(|(margin, weight)| margin * weight).sum();
        if self.is_chance { Some(total / weights.iter().sum::<i64>()) } else { margins.into_iter().max() }
    }

    fn solve_component(&self, _: &Arena, _: &[NodeId], _: &mut [Option<i64>], _: &dyn ProgressMonitor) {}

    fn is_exact(&self, bounds: &Option<i64>) -> bool {
        bounds.is_some()
    }
}

#[test]
fn objective_receives_rewards_and_weights() {
    let arena = build_arena(&[
        &[Edge { reward: 6, weight: 3, ..Edge::new(1) }, Edge { reward: 2, ..keep_turn(1) }],
        &[Edge { reward: 4, ..Edge::new(2) }],
        &[],
        &[Edge::new(0)],
    ]);
    let solve = |is_chance| solve_arena(&Margin { is_chance }, &arena, |_| None, &NoMonitor);
    assert_eq!(solve(false), [6, 4, 0, -6].map(Some));
    assert_eq!(solve(true), [3, 4, 0, -3].map(Some));
}

#[test]
fn default_edges_take_no_attribute_memory() {
    let [plain, rewarding] = [0, 1].map(|reward| build_arena(&[&[Edge { reward, ..Edge::new(1) }; 10], &[]]));
    assert_eq!((plain.count_bytes(), rewarding.count_bytes()), (2 * 6 + 10 * 4, 2 * 6 + 10 * 12));
}

/// Returns the edges of each node. With `is_acyclic`, they lead only to later nodes.
fn generate_edges(rng: &mut Rng, is_acyclic: bool) -> Vec<Vec<Edge>> {
    let node_count = rng.u32(1..14);
    let generate_node = |node| {
        let targets = if is_acyclic { node + 1 } else { 0 }..node_count;
        let edge_count = if targets.is_empty() { 0 } else { rng.usize(..4) };
        (0..edge_count)
            .map(|_| Edge { keeps_turn: rng.u8(..3) == 0, ..Edge::new(rng.u32(targets.clone())) })
            .collect()
    };
    (0..node_count).map(generate_node).collect()
}

/// Returns whether the player to move at `node` wins, or loses, in at most `max_plies`, by the definition.
fn can_end_within(edges: &[Vec<Edge>], max_plies: usize) -> Vec<[bool; 2]> {
    let mut results = edges.iter().map(|edges| [false, edges.is_empty()]).collect_vec();
    for _ in 0..max_plies {
        let get_own = |edge: &Edge, goal: usize| {
            results[edge.target as usize][if edge.keeps_turn { goal } else { 1 - goal }]
        };
        let evaluate = |edges: &Vec<Edge>| {
            [edges.iter().any(|edge| get_own(edge, 0)), edges.iter().all(|edge| get_own(edge, 1))]
        };
        results = edges.iter().map(evaluate).collect();
    }
    results
}

#[test]
fn outcome_bounds_contain_the_naive_result_on_random_arenas() {
    let partly_known_count = run_seeds(600, |rng| {
        let is_acyclic = rng.bool();
        let edges = generate_edges(rng, is_acyclic);
        let (unexplored_node, mut arena) = (rng.usize(..2 * edges.len()), Arena::default());
        for (node, edges) in edges.iter().enumerate() {
            if node == unexplored_node {
                arena.finish_node(NodeStatus::Unexplored, 0);
                continue;
            }
            edges.iter().for_each(|&edge| arena.push_edge(edge));
            arena.finish_node(if edges.is_empty() { LOST } else { NodeStatus::NonTerminal }, 0);
        }
        let values = solve_arena(&OutcomeObjective, &arena, |_| None, &NoMonitor);
        for max_plies in 0..=edges.len() {
            for (bounds, expected) in values.iter().zip(can_end_within(&edges, max_plies)) {
                for (is_win, expected) in [true, false].into_iter().zip(expected) {
                    let actual = bounds.is_within(OutcomeBounds::from_max_plies(is_win, max_plies as u32));
                    assert!(
                        actual.map_or(unexplored_node < edges.len(), |actual| actual == expected),
                        "{edges:?}"
                    );
                }
            }
        }
        values.iter().any(|bounds| !bounds.is_exact() && bounds.get_outcome().is_some())
    });
    assert!(partly_known_count >= 10, "only {partly_known_count} arenas had an outcome without a distance");
}

/// Records each component, and whether it is cyclic.
struct ComponentRecorder<'a>(&'a Arena, Vec<(Vec<NodeId>, bool)>);

impl ComponentVisitor for ComponentRecorder<'_> {
    type Error = Infallible;

    fn enter_node(&mut self, node: NodeId) -> Result<Range<usize>, Infallible> {
        Ok(self.0.successors.get_edge_range(node))
    }

    fn get_target(&self, edge_index: usize) -> NodeId {
        self.0.successors.targets[edge_index]
    }

    fn visit_component(&mut self, nodes: &[NodeId], is_cyclic: bool) -> Result<(), Infallible> {
        self.1.push((nodes.iter().copied().sorted().collect(), is_cyclic));
        Ok(())
    }
}

#[test]
fn components_cycles_and_paths_match_reachability() {
    let cyclic_count = run_seeds(300, |rng| {
        let edges = generate_edges(rng, false);
        let (arena, nodes) =
            (build_arena(&edges.iter().map(Vec::as_slice).collect_vec()), 0..edges.len() as NodeId);
        // The nodes at the end of a path of exactly `length` edges.
        let walk = |from: NodeId, length: usize| {
            (0..length).fold(vec![from], |level, _| {
                level.iter().flat_map(|&node| arena.get_children(node)).copied().unique().collect()
            })
        };
        let has_path = |from, to| (1..=edges.len()).any(|length| walk(from, length).contains(&to));

        let (mut search, mut recorder) = (ComponentSearch::default(), ComponentRecorder(&arena, Vec::new()));
        let Ok(()) = nodes.clone().try_for_each(|root| search.visit_from(&mut recorder, root));
        let mut finished = Vec::new();
        for (members, is_cyclic) in &recorder.1 {
            let first = members[0];
            let expected =
                nodes.clone().filter(|&node| node == first || has_path(first, node) && has_path(node, first));
            assert_eq!(
                (members.clone(), *is_cyclic),
                (expected.collect(), has_path(first, first)),
                "{edges:?}"
            );
            finished.extend(members);
            assert!(
                nodes.clone().all(|node| finished.contains(&node) || !has_path(first, node)),
                "{edges:?}"
            );
        }
        assert_eq!(finished.len(), edges.len());

        let is_path = |path: &[NodeId]| {
            path[0] == 0 && path.array_windows().all(|[from, to]| arena.get_children(*from).contains(to))
        };
        let Ok(lasso) = find_cycle(0, |&node| Ok::<_, Infallible>(arena.get_children(node).to_vec()));
        assert_eq!(
            lasso.is_some(),
            nodes.clone().any(|node| has_path(0, node) && has_path(node, node)),
            "{edges:?}"
        );
        assert!(
            lasso.iter().all(
                |lasso| is_path(&lasso.nodes) && lasso.nodes.last() == lasso.nodes.get(lasso.cycle_start)
            )
        );

        let mut search = BreadthFirstSearch::from_roots([0]);
        while let Some((_, &node)) = search.peek_node() {
            search.expand_node(arena.get_children(node).iter().copied());
        }
        for (&node, id) in search.index.iter().zip(0..) {
            let path =
                search.find_shortest_path(id).into_iter().map(|id| search.index[id as usize]).collect_vec();
            let distance = (0..).find(|&length| walk(0, length).contains(&node));
            assert!(
                is_path(&path) && path.last() == Some(&node) && Some(path.len() - 1) == distance,
                "{edges:?}"
            );
        }
        lasso.is_some()
    });
    assert!((50..280).contains(&cyclic_count), "{cyclic_count} of 300 arenas had a reachable cycle");
}
