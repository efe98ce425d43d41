//! Small random games, by graph and by rules.

use fastrand::Rng;
use gamespec_model::State;
use itertools::Itertools;

use crate::support::create_state;

const NAMES: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

#[derive(Clone)]
pub(crate) struct RandomGame {
    head: String,
    /// The prefix of each line, and its items, whose order is insignificant.
    lines: Vec<(String, Vec<String>)>,
    joint: &'static str,
    start: Option<String>,
    /// Every position, with every turn.
    pub(crate) states: Vec<State>,
}

/// Yields graphs and rules alternately.
pub(crate) fn generate_games(count: u64) -> impl Iterator<Item = (RandomGame, Rng)> {
    (0..count).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let players = if rng.bool() { 3 } else { rng.usize(4..=8) };
        let cyclic = rng.u8(0..3) == 0;
        let mut game = if seed % 2 == 0 {
            generate_graph(&mut rng, players, cyclic)
        } else {
            generate_rules(&mut rng, players, cyclic)
        };
        game.start.take_if(|_| rng.u8(0..3) == 0);
        (game, rng)
    })
}

fn generate_result(rng: &mut Rng, players: usize) -> String {
    let who = ["to_move", "last_mover", NAMES[rng.usize(..players)]][rng.usize(..3)];
    match rng.u8(0..5) {
        0 => "draw".into(),
        1 | 2 => format!("{who} wins"),
        _ => format!("{who} loses"),
    }
}

fn generate_header(rng: &mut Rng, players: usize) -> String {
    format!("players {}\nend when stuck: {}\n", NAMES[..players].join(", "), generate_result(rng, players))
}

fn generate_graph(rng: &mut Rng, players: usize, cyclic: bool) -> RandomGame {
    let size = rng.usize(3..14);
    let line = |node: usize| {
        let reach = if cyclic && rng.u8(0..3) == 0 { size } else { node };
        let targets = (0..rng.usize(0..5)).filter(|_| reach > 0).map(|_| format!("p{}", rng.usize(..reach)));
        let targets = targets.unique().collect_vec();
        match targets.is_empty() {
            false => (format!("position p{node} -> "), targets),
            true if rng.bool() => (format!("position p{node}"), targets),
            true => (format!("position p{node}: {}", generate_result(rng, players)), targets),
        }
    };
    let lines = (0..size).map(line).collect();
    let states =
        (0..size as i64).cartesian_product(0..players as u8).map(|(node, turn)| create_state(&[node], turn));
    let start = Some(format!("start p{}\n", size - 1));
    RandomGame { head: generate_header(rng, players), lines, joint: ", ", start, states: states.collect() }
}

fn generate_rules(rng: &mut Rng, players: usize, cyclic: bool) -> RandomGame {
    let (wide, high) = (rng.i64(2..7), rng.i64(1..4));
    let mut moves = vec![format!("move one when a >= {0}: a -= {0}", rng.i64(1..3))];
    let optional = [
        "move some(k in 1..a): a -= k".to_string(),
        "move other when b > 0: b -= 1".into(),
        format!(
            "move both when a > 0 and b > 0 and to_move != {}: a -= 1; b -= 1",
            NAMES[rng.usize(..players)]
        ),
        format!("move refill when b > 0: b -= 1; a = {}", rng.i64(0..=wide)),
    ];
    moves.extend(optional.into_iter().filter(|_| rng.bool()));
    moves.extend(cyclic.then(|| format!("move back when a == {}: a += 1", rng.i64(0..wide))));
    let ends = (0..rng.u8(0..4)).map(|_| {
        format!(
            "end when a == {} and b == {}: {}\n",
            rng.i64(0..wide),
            rng.i64(0..=high),
            generate_result(rng, players)
        )
    });
    let ends = ends.collect::<String>();
    let states = itertools::iproduct!(0..=wide, 0..=high, 0..players as u8)
        .map(|(a, b, turn)| create_state(&[a, b], turn));
    RandomGame {
        head: format!("{}state a, b\n{ends}", generate_header(rng, players)),
        lines: vec![(String::new(), moves)],
        joint: "\n",
        start: Some(format!("start ({}, {})\n", rng.i64(0..=wide), rng.i64(0..=high))),
        states: states.collect(),
    }
}

impl RandomGame {
    pub(crate) fn to_text(&self) -> String {
        let lines =
            self.lines.iter().map(|(opening, items)| format!("{opening}{}\n", items.join(self.joint)));
        format!("{}{}{}", self.head, lines.format(""), self.start.as_deref().unwrap_or_default())
    }

    pub(crate) fn with_moves_reordered(&self, rng: &mut Rng) -> Self {
        let mut game = self.clone();
        game.lines.iter_mut().for_each(|(_, items)| rng.shuffle(items));
        game
    }

    /// Removes the declaration of a position that another line refers to.
    pub(crate) fn with_a_position_undeclared(&self, rng: &mut Rng) -> Option<Self> {
        let is_target = |node: &usize| {
            let mut others = self.lines.iter().enumerate().filter(|(other, _)| other != node);
            others.any(|(_, (_, targets))| targets.contains(&format!("p{node}")))
        };
        let node = rng.choice((0..self.lines.len()).filter(is_target).collect_vec())?;
        let mut game = self.clone();
        game.lines.remove(node);
        Some(game)
    }
}
