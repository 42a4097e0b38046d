//! Pressure, traps, and the chances that a search reports.

use moara::{Chances, Wdl};

use super::*;

/// Drawn positions of Six Men's Morris, all of whose moves the embedded tables know.
fn drawn_positions(judge: &mut Engine, games: u64) -> Vec<Referee> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game = Referee::new(Rules::new(Variant::Six));
        while game.moves().len() < 14 && game.outcome().is_none() {
            positions.push(game.clone());
            let mut moves = judge.probe(&game);
            moves.retain(|(_, value)| value.unwrap().wdl == Wdl::Draw);
            game.play(rng.choice(moves).unwrap().0).unwrap();
        }
    }
    positions
}

#[test]
fn pressure_keeps_the_draw_and_sets_harder_traps() {
    let mut judge = engine("");
    let positions = drawn_positions(&mut judge, 10);
    let [pressed, plain] = ["Pressure=true", "Pressure=false"].map(|option| {
        let mut engine = engine(option);
        let difficulty = |game: &Referee| {
            engine.new_game();
            let report = search(&mut engine, game, &Limits::nodes(20_000));
            assert_eq!(report.score().result(), Some(Wdl::Draw));
            let traps = judge.traps(game).into_iter();
            let mut played = traps.filter(|&(mv, _)| Some(mv) == report.best_move());
            played.next().map_or(0, |(_, trap)| trap.difficulty.into())
        };
        positions.iter().map(difficulty).sum::<u32>()
    });
    assert!(pressed > plain + plain / 4, "{pressed} against {plain}");
}

/// Whether an opponent who goes back and forth, as far as that draws, ends the game within 15 moves.
fn is_shuffled_to_a_draw(engine: &mut Engine, judge: &mut Engine, mut game: Referee) -> bool {
    let mut replies = Vec::new();
    for _ in 0..15 {
        let report = search(engine, &game, &Limits::nodes(3000));
        game.play(report.best_move().unwrap()).unwrap();
        let mut draws = judge.probe(&game);
        draws.retain(|(_, value)| value.unwrap().wdl == Wdl::Draw);
        let familiar = |&&(mv, _): &&_| replies.iter().filter(|&&it| it == mv).count();
        if game.outcome().is_none() {
            let (reply, _) = *draws.iter().max_by_key(familiar).unwrap();
            game.play(reply).unwrap();
            replies.push(reply);
        }
        if game.outcome().is_some() {
            return true;
        }
    }
    false
}

#[test]
fn pressure_plays_on_where_the_opponent_would_repeat() {
    let mut judge = engine("");
    let mut positions = drawn_positions(&mut judge, 20);
    positions.retain(|game| game.moves().len() == 13);
    let [pressed, plain] = ["Pressure=true", "Pressure=false"].map(|option| {
        let mut engine = engine(option);
        let ends =
            |game: &&Referee| is_shuffled_to_a_draw(&mut engine, &mut judge, (*game).clone());
        positions.iter().filter(ends).count()
    });
    assert!(2 * pressed < plain, "{pressed} against {plain}");
}

#[test]
fn a_trap_counts_the_replies_that_lose() {
    let mut judge = engine("");
    let mut hard = 0;
    for game in drawn_positions(&mut judge, 2) {
        let traps = judge.traps(&game);
        assert!(traps.is_sorted_by_key(|(_, trap)| std::cmp::Reverse(trap.difficulty)));
        for (mv, trap) in traps {
            let mut after = game.clone();
            after.play(mv).unwrap();
            let replies = judge.probe(&after);
            let losing = replies.iter().filter(|it| it.1.unwrap().wdl == Wdl::Loss);
            assert_eq!((trap.losing, trap.replies), (losing.count(), replies.len()));
            assert!(trap.losing > 0 || trap.difficulty == 0);
            hard += usize::from(trap.difficulty > 0);
        }
    }
    assert!(hard > 0);
}

#[test]
fn chances_are_certain_only_where_proven_and_agree_with_the_score() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut certain = 0;
    for options in ["", "Eval=classic", "Eval=simple", "Skill Level=3"] {
        let mut engine = engine(&format!("MultiPV=3,{options}"));
        for &variant in Variant::ALL {
            for game in random_game(Rules::new(variant), &mut rng)
                .iter()
                .step_by(23)
            {
                for line in search(&mut engine, game, &Limits::nodes(300)).lines {
                    let Chances { win, draw, loss } = line.chances;
                    assert_eq!(win + draw + loss, 1000);
                    let is_certain = [win, draw, loss].contains(&1000);
                    assert_eq!(is_certain, line.score.is_proven());
                    let expectation = f64::from(2 * win + draw) / 2000.0;
                    assert!((expectation - line.score.expectation()).abs() < 0.005);
                    certain += usize::from(is_certain);
                }
            }
        }
    }
    assert!(certain > 20, "{certain}");
}

#[test]
fn the_starts_are_judged_as_they_are() {
    let engine = engine("");
    let at_start = |variant| engine.chances(&Referee::new(Rules::new(variant)));
    assert!(at_start(Variant::Nine).draw > 900);
    assert!(at_start(Variant::Lasker).draw > 900);
    assert!(at_start(Variant::Twelve).win > 700);
}

#[test]
fn the_levels_with_and_without_the_network_share_a_scale() {
    let game = from_fen("W.W.W.W./.W.W..../B.B.B.B. w 0,0");
    for level in [14, 15, 19, 20] {
        let mut engine = engine(&format!("Skill Level={level},Seed=1"));
        let line = &search(&mut engine, &game, &Limits::depth(6)).lines[0];
        // White is two stones up, but the position is drawn.
        let Chances { win, draw, loss } = line.chances;
        assert!(draw > win && win >= loss, "level {level}: {line:?}");
        let near_a_draw = Score::Estimate(0)..Score::Estimate(100);
        assert!(near_a_draw.contains(&line.score), "level {level}: {line:?}");
    }
}
