//! Seeded generators of random rules, for the property tests of other crates.

mod expressions;
mod families;

use std::time::{Duration, Instant};

use fastrand::Rng;
use gamespec_check::{Input, Overrides, check_file, collect_keywords};
use gamespec_model::{Game, limits};

pub use self::expressions::generate_rules;
pub use self::families::{generate_board_game, generate_chase_game, generate_heap_game, generate_race_game};

/// Returns the first game of `text`, or else its first diagnostic.
pub fn parse_game(text: &str) -> Result<Game, String> {
    let tree = gamespec_syntax::parse(text, &collect_keywords(&[]));
    let checked = check_file(Input {
        text,
        tree: &tree,
        descriptions: &[],
        overrides: &Overrides::default(),
        poll: &|| (),
    });
    let game = checked.blocks.first().and_then(|block| block.model.as_ref()?.game.clone());
    game.ok_or_else(|| format!("{:?}", tree.diagnostics.first().or(checked.diagnostics.first())))
}

/// Runs `case` on the seeds `0..seeds`, and then on random seeds for `GAMESPEC_FUZZ_SECONDS` if that is set. Returns
/// how many of the first returned true.
pub fn run_seeds(seeds: u64, case: impl Fn(&mut Rng) -> bool + Sync) -> u64 {
    let seconds = std::env::var("GAMESPEC_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let run = |seed| case(&mut Rng::with_seed(seed));
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, || {
            let tested_count = (0..seeds).filter(|&seed| run(seed)).count() as u64;
            let first = fastrand::u64(seeds..u64::MAX / 2);
            let extra_count =
                (first..).take_while(|_| Instant::now() < deadline).filter(|&seed| run(seed)).count();
            println!("{extra_count} further seeds from {first} tested something");
            tested_count
        });
        thread.unwrap().join().unwrap()
    })
}

fn choose_one<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}
