//! The rules and the notation, through the public interface.

mod cases;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod geometry;
mod house_rules;
mod naive;
mod notation;
mod regional;
mod spellings;

use moara::{Move, Referee, Rules, Variant};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

fn played(rules: Rules, moves: &str) -> Referee {
    let mut game = Referee::new(rules);
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

fn legal(game: &Referee) -> Vec<String> {
    let mut moves: Vec<_> = game
        .legal_moves()
        .into_iter()
        .map(|mv| game.rules().move_text(mv))
        .collect();
    moves.sort();
    moves
}

/// The rules of a text such as `lasker Flying=false Stones=8`.
fn rules(text: &str) -> Rules {
    let mut words = text.split_whitespace();
    let mut rules = Rules::new(words.next().unwrap().parse().unwrap());
    for (name, value) in words.map(|word| word.split_once('=').unwrap()) {
        rules.set(name, value).unwrap();
    }
    rules
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

const TRUTH: &[&str] = &["false", "true"];
const SWITCHES: [(&str, &[&str]); 13] = [
    ("Stones", &["3", "4", "5", "8", "9", "11", "12", "12", "12"]),
    ("Diagonals", TRUTH),
    ("Flying", TRUTH),
    ("FlyingCountsHand", TRUTH),
    ("TakeFromMillsAlways", TRUTH),
    ("TakeFromMills", TRUTH),
    ("TakePerMill", TRUTH),
    (
        "MillWhilePlacing",
        &["take", "hand", "hand-and-again", "mark", "count"],
    ),
    ("BlackSlidesFirst", TRUTH),
    (
        "FullBoard",
        &[
            "draw",
            "loss",
            "white-removes-first",
            "black-removes-first",
            "one-removal",
        ],
    ),
    ("SwingBan", TRUTH),
    ("OneTimeMills", &["false", "false", "true"]),
    ("Intervention", TRUTH),
];

/// A game, and a value for every switch. Those that the game refuses are left out.
fn mixtures(
    games: &'static [Variant],
) -> impl Strategy<Value = (Rules, Vec<(&'static str, &'static str)>)> {
    let values = SWITCHES.map(|(name, values)| (Just(name), select(values)));
    (select(games), values).prop_map(|(variant, values)| {
        let mut rules = Rules::new(variant);
        let accepted = values
            .into_iter()
            .filter(|(name, value)| rules.set(name, value).is_ok());
        let accepted = accepted.collect();
        (rules, accepted)
    })
}

/// Any game under its own rules, or under a mixture.
fn any_rules() -> impl Strategy<Value = Rules> {
    prop_oneof![
        select(Variant::ALL).prop_map(Rules::new),
        mixtures(Variant::ALL).prop_map(|(rules, _)| rules)
    ]
}

/// A random move. Some games take eagerly, to reach endgames, and some shyly, to fill the board.
fn random_move(game: &Referee, seed: u64) -> Option<Move> {
    let mut rng = fastrand::Rng::with_seed(seed ^ (game.moves().len() as u64) << 32);
    let mut moves = game.legal_moves();
    let is_wanted = |mv: &Move| match seed % 3 {
        0 => mv.capture().is_none() || mv.from().is_some(),
        _ => mv.capture().is_some(),
    };
    if (seed % 3 != 1 || rng.bool()) && moves.iter().any(is_wanted) {
        moves.retain(is_wanted);
    }
    rng.choice(moves)
}

/// Calls `check` in every position of a seeded random game.
fn in_random_game(rules: Rules, seed: u64, mut check: impl FnMut(&Referee)) {
    let mut game = Referee::new(rules);
    for _ in 0..90 {
        check(&game);
        let Some(mv) = random_move(&game, seed) else {
            break;
        };
        game.play(mv).unwrap();
    }
}
