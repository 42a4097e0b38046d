//! The rules and the notation, through the public interface.

mod cases;
mod naive;
mod notation;

use moara::{FullBoard, Referee, Rules, Variant};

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

/// Calls `check` in every position of seeded random games, under all games and house rules.
fn in_random_games(games: u64, mut check: impl FnMut(&Referee)) {
    for &variant in Variant::ALL {
        for seed in 0..games {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut rules = Rules::new(variant);
            rules.flying = rng.u8(..4) > 0;
            rules.take_from_mills = rng.bool();
            rules.full_board = if rng.bool() {
                FullBoard::Draw
            } else {
                FullBoard::Loss
            };
            let mut game = Referee::new(rules);
            for _ in 0..120 {
                check(&game);
                let mut moves = game.legal_moves();
                // Eager captures bring the endgames within reach.
                if rng.bool() && moves.iter().any(|mv| mv.capture().is_some()) {
                    moves.retain(|mv| mv.capture().is_some());
                }
                let Some(mv) = rng.choice(moves) else { break };
                game.play(mv).unwrap();
            }
        }
    }
}
