//! The embedded opening of Nine Men's, its edge, and the book.

use std::collections::HashSet;
use std::path::Path;

use moara::{Engine, Limits, Referee, Score, Wdl};

use super::{best_value, search};
use crate::engine;

#[test]
fn the_opening_knows_the_losing_move() {
    let mut engine = engine("nine", Path::new(""));
    let mut game = Referee::new(engine.rules());
    for text in ["d6", "f4", "b4", "g4", "e4", "f6"] {
        assert_eq!(best_value(&mut engine, &game).wdl, Wdl::Draw);
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    let report = search(&mut engine, &game, &Limits::depth(1));
    assert_eq!(
        (best_value(&mut engine, &game).wdl, report.score()),
        (Wdl::Win, Score::Won)
    );
    engine.set_option("OwnBook", "false").unwrap();
    assert_eq!(search(&mut engine, &game, &Limits::depth(3)).tbhits, 0);
}

/// The moves that a short search plays when `Variety` pushes it about.
fn choices(engine: &mut Engine, game: &Referee) -> HashSet<String> {
    engine.set_option("Variety", "100").unwrap();
    let choices = (1..=20).map(|seed| {
        engine.set_option("Seed", &seed.to_string()).unwrap();
        let mv = search(engine, game, &Limits::depth(1)).best_move();
        game.rules().move_text(mv.unwrap())
    });
    choices.collect()
}

fn after(moves: &str) -> Referee {
    let mut game = Referee::new(moara::Rules::default());
    for text in moves.split(' ') {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

fn moves_worth(engine: &mut Engine, game: &Referee, wdl: Option<Wdl>) -> HashSet<String> {
    let values = engine.probe(game).into_iter();
    let values = values.filter(|it| it.1.map(|exact| exact.wdl) == wdl);
    values.map(|it| game.rules().move_text(it.0)).collect()
}

#[test]
fn the_opening_refutes_moves_that_lead_out_of_it() {
    let mut engine = engine("nine", Path::new(""));
    let game = after("e4 c3 c5 g1 d1 d3 e3 e5 d6");
    let refuted = moves_worth(&mut engine, &game, Some(Wdl::Loss));
    assert!(refuted.contains("d7") && !refuted.contains("b4"));
    assert!(choices(&mut engine, &game).is_disjoint(&refuted));
    let lost = engine.exact(&after("e4 c3 c5 g1 d1 d3 e3 e5 d6 d7"));
    assert_eq!(lost.unwrap().wdl, Wdl::Win);
    engine.set_option("OwnBook", "false").unwrap();
    assert!(!choices(&mut engine, &game).is_disjoint(&refuted));
}

#[test]
fn a_book_move_is_a_proven_draw_and_comes_first() {
    let mirrored = Referee::from_fen(moara::Rules::default(), ".WB.W.B./...W..../B.W.BW.. b 4,5");
    for (game, drawing) in [
        (after("f4 f6 c5 d1 b6 e5 b4 b2 c4"), &["c3"][..]),
        (mirrored.unwrap(), &["a4", "c4"]),
    ] {
        let mut engine = engine("nine", Path::new(""));
        let book = moves_worth(&mut engine, &game, Some(Wdl::Draw));
        assert!(book.iter().all(|it| drawing.contains(&it.as_str())));
        // Other moves are not refuted, so only the book can have chosen.
        assert!(!moves_worth(&mut engine, &game, None).is_empty());
        assert!(choices(&mut engine, &game).is_subset(&book));
        engine.set_option("MultiPV", "3").unwrap();
        let report = search(&mut engine, &game, &Limits::depth(8));
        assert_eq!((report.lines.len(), report.score()), (3, Score::Draw));
    }
}
