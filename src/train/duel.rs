//! A short match that tells how a new network does against the evaluation that it would replace.

use fastrand::Rng;
use rayon::prelude::*;

use super::bare_search::BareSearch;
use crate::engine::eval::net::Net;
use crate::engine::{EvalKind, Limits};
use crate::rules::{Player, Referee, Rules};

pub const NODES: u64 = 1000;
const RANDOM_PLIES: usize = 4;
/// A game that gets so long counts as drawn.
const MOST_PLIES: usize = 150;

/// The new network's share of the points, and its margin of error at 95%.
pub struct Duel {
    pub score: f64,
    pub margin: f64,
}

/// Plays each of so many openings twice, with the colours swapped. Without an `old` network, the
/// opponent has the classic evaluation.
pub fn play(rules: Rules, new: Net, old: Option<Net>, pairs: usize, seed: u64) -> Duel {
    let mut rng = Rng::with_seed(seed);
    let openings = Vec::from_iter((0..pairs).map(|_| random_opening(rules, &mut rng)));
    let pair = |opening: &Referee| {
        let points = Player::BOTH.map(|side| points_of(side, opening.clone(), [Some(new), old]));
        (points[0] + points[1]) / 2.0
    };
    let scores: Vec<f64> = openings.par_iter().map(pair).collect();
    let count = pairs as f64;
    let score = scores.iter().sum::<f64>() / count;
    let variance = scores.iter().map(|it| (it - score).powi(2)).sum::<f64>() / (count - 1.0);
    Duel {
        score,
        margin: 1.96 * (variance / count).sqrt(),
    }
}

fn random_opening(rules: Rules, rng: &mut Rng) -> Referee {
    let mut game = Referee::new(rules);
    for _ in 0..RANDOM_PLIES {
        if let Some(mv) = rng.choice(game.legal_moves()) {
            game.play(mv).expect("the move is legal");
        }
    }
    game
}

/// Plays a game to its end, in which `side` has the first of `nets`.
fn points_of(side: Player, mut game: Referee, nets: [Option<Net>; 2]) -> f64 {
    let mut players = nets.map(|net| BareSearch::new(EvalKind::Net, net));
    let limits = Limits::nodes(NODES);
    while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
        let player = &mut players[usize::from(game.position().side_to_move() != side)];
        let report = player.run(&game, &limits, |_| {}, &mut |_| {});
        let mv = report.best_move().expect("an unfinished game has a move");
        game.play(mv).expect("the search's move is legal");
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    winner.map_or(0.5, |winner| f64::from(winner == side))
}
