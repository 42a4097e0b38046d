//! `moara puzzles`.

use super::exhaustive::SIX;
use super::*;

#[test]
fn the_listed_solutions_can_be_played() {
    for (variant, fewest) in [
        (Variant::Nine, 1000),
        (Variant::Twelve, 100),
        (Variant::Morabaraba, 300),
    ] {
        let list = program(&format!("puzzles --list --game {variant}"), "");
        assert!(list.lines().count() >= fewest);
        for (fen, solution) in list.lines().map(|line| line.split_once('\t').unwrap()) {
            let start = Referee::from_fen(Rules::new(variant), fen).unwrap();
            assert_eq!(played(start, solution).moves().len() % 2, 1);
        }
    }
}

#[test]
fn mining_is_seeded_and_finds_positions_with_one_right_move() {
    let mine = |seed| {
        let flags = format!("--game six --count 4 --seed {seed} --tables={}", *SIX);
        program(&format!("puzzles {flags}"), "")
    };
    let (puzzles, mut tables) = (mine(1), engine(&format!("TablePath={}", *SIX)));
    assert!(puzzles.lines().count() == 4 && puzzles == mine(1) && puzzles != mine(2));
    for line in puzzles.lines() {
        let (fen, rest) = line.split_once('\t').unwrap();
        let game = Referee::from_fen(Rules::new(Variant::Six), fen).unwrap();
        let [(right, best), (_, second), ..] = tables.probe_scores(&game)[..] else {
            panic!("{line} has no choice");
        };
        assert!(rest.starts_with(&game.rules().move_text(right)), "{line}");
        assert!(best.unwrap().result() > second.unwrap().result(), "{line}");
    }
}
