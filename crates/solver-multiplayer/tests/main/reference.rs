//! Nim for three players, where the values are known.

use gamespec_model::State;
use itertools::Itertools;

use crate::support::{QueryClient, TestFile, create_state};

/// Whoever cannot move loses, or else the last mover wins.
fn create_nim_file(players: usize, heaps: usize, last_mover_wins: bool) -> TestFile {
    TestFile::new(&format!(
        "players {}\nstate heaps[{heaps}]\nmove take(i in 0..{}, k in 1..heaps[i]): heaps[i] -= k\n{}",
        ["A", "B", "C", "D", "E"][..players].join(", "),
        heaps - 1,
        if last_mover_wins { "end when stuck: last_mover wins" } else { "" }
    ))
}

/// Players as the digits of their seats, counted from 1.
fn format_players(players: impl IntoIterator<Item = u8>) -> String {
    players.into_iter().map(|player| player + 1).join("")
}

fn query_players(client: &QueryClient<'_>, function: &'static str, heaps: &[i64]) -> String {
    format_players(client.query_players(function, &create_state(heaps, 0)).unwrap())
}

fn query_forced_losers(client: &QueryClient<'_>, team: &[u8], heaps: &[i64]) -> String {
    format_players(
        (0..3).filter(|&player| client.can_make(team, player, false, &create_state(heaps, 0)).unwrap()),
    )
}

/// Propp's class: the next, the other or the previous player can win alone, or nobody can.
fn classify_position(last_mover_wins: &QueryClient<'_>, position: &State) -> &'static str {
    match last_mover_wins.query_players("sure_winners", position).unwrap()[..] {
        [winner] => ["N", "O", "P"][usize::from((3 + winner - position.turn) % 3)],
        _ => "Q",
    }
}

fn iter_heap_pairs() -> impl Iterator<Item = [i64; 2]> {
    (0..=8).flat_map(|a| (a..=8).map(move |b| [a, b]))
}

#[test]
fn two_heaps_up_to_eight() {
    let (stuck, last) = (create_nim_file(3, 2, false), create_nim_file(3, 2, true));
    let (stuck, last) = (stuck.create_client(), last.create_client());
    for heaps in iter_heap_pairs() {
        // Safe alone; whom 1 and 2, 1 and 3, 2 and 3 can make lose; equilibrium losers; class; podium winner.
        let expected = match heaps {
            [0, 0] => "23|1|1|1|1|P|3",
            [0, 1] => "13|2|2|2|2|N|1",
            [0, 2] => "1|23|23||23|N|1",
            [0, _] => "1|123|23||23|N|1",
            [1, 1] => "12|3|3|3|3|O|2",
            [1, 2] => "12|13|13||3|Q|2",
            [1, _] => "12|123|13||3|Q|2",
            [2, 2] => "2|123||1|13|Q|2",
            [2, _] => "|123|2|1|123|Q|2",
            [3, 3] => "|123|2|123|123|Q|2",
            _ => "|123|123|123|123|Q|2",
        };
        let forced =
            [[0, 1], [0, 2], [1, 2]].map(|team| query_forced_losers(&stuck, &team, &heaps)).join("|");
        let [safe, losers, podium] =
            ["safe_players", "possible_losers", "podium_winner"].map(|it| query_players(&stuck, it, &heaps));
        let class = classify_position(&last, &create_state(&heaps, 0));
        assert_eq!(format!("{safe}|{forced}|{losers}|{class}|{podium}"), expected, "{heaps:?}");
        assert_eq!(query_players(&stuck, "sure_winners", &heaps), safe);
    }
}

#[test]
fn a_single_player_seldom_picks_the_loser() {
    let file = create_nim_file(3, 2, false);
    let client = file.create_client();
    for heaps in iter_heap_pairs() {
        let expected = match heaps {
            [0, 0] => ["1"; 3],
            [0, 1] => ["2"; 3],
            [1, 1] => ["3"; 3],
            [0, _] => ["23", "", ""],
            [1, _] => ["13", "", ""],
            [2, 2] => ["", "1", ""],
            _ => [""; 3],
        };
        assert_eq!(
            [0, 1, 2].map(|player| query_forced_losers(&client, &[player], &heaps)),
            expected,
            "{heaps:?}"
        );
    }
}

#[test]
fn equilibrium_winners_when_the_last_mover_wins() {
    let file = create_nim_file(3, 2, true);
    let client = file.create_client();
    for heaps in iter_heap_pairs() {
        let expected = match heaps {
            [0, 0] => "3",
            [0, _] => "1",
            [1, 1] => "2",
            [1, 2] => "23",
            _ => "123",
        };
        assert_eq!(query_players(&client, "possible_winners", &heaps), expected, "{heaps:?}");
    }
}

#[test]
fn three_heaps() {
    let (stuck, last) = (create_nim_file(3, 3, false), create_nim_file(3, 3, true));
    let (stuck, last) = (stuck.create_client(), last.create_client());
    for (heaps, expected) in [
        ([1, 1, 1], "23|1|P|3"),
        ([1, 1, 2], "13|2|N|1"),
        ([1, 2, 3], "1|23|Q|2"),
        ([2, 2, 2], "|123|Q|3"),
        ([3, 4, 5], "|123|Q|2"),
    ] {
        let [safe, losers, podium] =
            ["safe_players", "possible_losers", "podium_winner"].map(|it| query_players(&stuck, it, &heaps));
        assert_eq!(
            format!("{safe}|{losers}|{}|{podium}", classify_position(&last, &create_state(&heaps, 0))),
            expected,
            "{heaps:?}"
        );
    }
}

#[test]
fn the_two_player_rule_names_the_only_loser_in_three_starts() {
    let file = create_nim_file(3, 2, false);
    let client = file.create_client();
    let (mut never, mut among_others, mut settled) = (0, 0, Vec::new());
    for (a, b) in (0..=8).cartesian_product(0..=8) {
        let (named, losers) =
            (if a == b { "1" } else { "2" }, query_players(&client, "possible_losers", &[a, b]));
        settled.extend((losers == named).then_some((a, b)));
        if a > 0 && b > 0 {
            never += u32::from(!losers.contains(named));
            among_others += u32::from(losers.contains(named) && losers.len() > 1);
        }
    }
    assert_eq!((never, among_others, settled), (15, 49, vec![(0, 0), (0, 1), (1, 0)]));
    assert!(!client.can_make(&[0, 1, 2], 1, false, &create_state(&[1, 2], 0)).unwrap());
    assert!(client.can_make(&[], 0, false, &create_state(&[1, 1], 1)).unwrap());
}

#[test]
fn sure_winners_follow_propps_recursion() {
    let file = create_nim_file(3, 3, true);
    let client = file.create_client();
    for heaps in (0..=8).combinations_with_replacement(3) {
        let lowered = |(heap, left): (usize, i64)| {
            let mut child = create_state(&heaps, 1);
            child.cells[heap] = left;
            classify_position(&client, &child)
        };
        let after =
            (0..3).flat_map(|heap| (0..heaps[heap]).map(move |left| (heap, left))).map(lowered).collect_vec();
        let all = |class| after.iter().all(|after| *after == class);
        let expected = match () {
            _ if after.contains(&"P") => "N",
            _ if all("O") => "P",
            _ if all("N") => "O",
            _ => "Q",
        };
        assert_eq!(classify_position(&client, &create_state(&heaps, 0)), expected, "{heaps:?}");
    }
}

#[test]
fn the_podium_follows_lis_theorem() {
    for (players, count, most) in [(3, 4, 7), (4, 4, 7), (5, 5, 3)] {
        let file = create_nim_file(players, count, true);
        let client = file.create_client();
        // The largest comes first, so that one table holds nearly all.
        for heaps in (0..=most).rev().combinations_with_replacement(count) {
            let digits = |bit: i64| heaps.iter().map(|heap| heap >> bit & 1).sum::<i64>();
            let balanced = (0..3).all(|bit| digits(bit) % players as i64 == 0);
            assert_eq!(
                query_players(&client, "podium_winner", &heaps) == players.to_string(),
                balanced,
                "{heaps:?}"
            );
        }
    }
}
