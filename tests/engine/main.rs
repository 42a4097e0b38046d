//! The engine and its reviews, as users of the library and the program see them.
#![cfg(feature = "cli")]

mod claims;
#[path = "../common/mod.rs"]
mod common;
mod exhaustive;
mod limits;
mod pressure;
mod puzzles;
mod regional_tables;
mod review;
mod search;
mod skill;

use std::io::{Seek, Write};

use moara::{Control, Engine, Limits, Line, Move, Referee, Report, Rules, Score, Variant};

/// All stones placed, White to move.
const BASE: &str = "d2 d6 f4 b4 g4 e4 d7 d5 c5 d1 e3 a4 c4 d3 f6 f2 g7 b6";
const SEARCHES: [&str; 3] = ["minimax", "alphabeta", "full"];

/// An engine with a small table and the options given as `Name=value,Name=value`.
fn engine(options: &str) -> Engine {
    let mut engine = Engine::new();
    for option in "Hash=1,TablePath="
        .split(',')
        .chain(options.split_terminator(','))
    {
        let (name, value) = option.split_once('=').unwrap();
        engine.set_option(name, value).unwrap();
    }
    engine
}

/// What the program prints for some input.
fn program(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    let output = common::moara()
        .args(arguments.split(' '))
        .stdin(file)
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

fn played(mut game: Referee, moves: &str) -> Referee {
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

fn nine(moves: &str) -> Referee {
    played(Referee::new(Rules::default()), moves)
}

fn from_fen(fen: &str) -> Referee {
    Referee::from_fen(Rules::default(), fen).unwrap()
}

/// Searches, and checks each line of each report on the way.
fn search(engine: &mut Engine, game: &Referee, limits: &Limits) -> Report {
    let check = |report: &Report| report.lines.iter().for_each(|line| check_line(game, line));
    let report = engine.search(game, limits, &Control::new(), check);
    check(&report);
    report
}

/// A line is legal and stops at the end of the game, which a forced result's line reaches.
fn check_line(start: &Referee, line: &Line) {
    let (mut game, mut skipped_turns) = (start.clone(), 0);
    for (ply, &mv) in line.moves.iter().enumerate() {
        assert!(ply == 0 || game.outcome().is_none(), "{}", start.fen());
        let mover = game.position().side_to_move();
        game.play(mv).unwrap();
        skipped_turns += usize::from(game.position().side_to_move() == mover);
    }
    let mover = start.position().side_to_move();
    let (winner, plies) = match line.score {
        Score::Win(plies) => (mover, plies),
        Score::Loss(plies) => (mover.opponent(), plies),
        _ => return,
    };
    let lengths = line.moves.len()..=line.moves.len() + skipped_turns;
    assert!(lengths.contains(&(plies as usize)), "{}", start.fen());
    assert_eq!(game.outcome().unwrap().winner, Some(winner));
}

fn best_text(game: &Referee, report: &Report) -> String {
    game.rules().move_text(report.best_move().unwrap())
}

fn random_move(game: &Referee, rng: &mut fastrand::Rng) -> Move {
    rng.choice(game.legal_moves()).unwrap()
}

/// The unfinished positions of a game of random moves.
fn random_game(rules: Rules, rng: &mut fastrand::Rng) -> Vec<Referee> {
    let (mut game, mut stages) = (Referee::new(rules), Vec::new());
    while game.outcome().is_none() {
        stages.push(game.clone());
        game.play(random_move(&game, rng)).unwrap();
    }
    stages
}
