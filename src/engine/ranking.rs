//! The exact values of a game's next moves, with the draw rules taken into account.

use std::cmp::Reverse;

use crate::rules::{Move, Referee};
use crate::tablebase::{Exact, Tables, Wdl};

/// Each legal move with its value for the side that plays it, the best first. A move that draws
/// by repetition or the move limit, or that lets the opponent do so, is worth no more than a draw.
pub fn rank_moves(tables: &Tables, game: &Referee, moves: &[Move]) -> Vec<(Move, Option<Exact>)> {
    let mut game = game.clone();
    // Whoever asks for a move in a game that the rules have drawn does not play by those rules.
    let counts_draws = game.outcome().is_none();
    let mut value = |mv: Move| {
        let exact = tables
            .probe(game.position().after(mv))
            .map(Exact::backed_up);
        let wins = exact.is_some_and(|exact| exact.wdl == Wdl::Win);
        if counts_draws && draws_by_rule(&mut game, mv, wins) {
            Some(Exact::DRAW)
        } else {
            exact
        }
    };
    let mut ranked: Vec<_> = moves.iter().map(|&mv| (mv, value(mv))).collect();
    // An unknown move may be anything, so it sorts with the draws.
    ranked.sort_by_key(|(_, exact)| Reverse(exact.unwrap_or(Exact::DRAW).rank()));
    ranked
}

/// Whether `mv` ends the game in a draw, or, if `or_reply`, allows a reply that does.
fn draws_by_rule(game: &mut Referee, mv: Move, or_reply: bool) -> bool {
    if mv.is_progress() || game.play(mv).is_err() {
        return false;
    }
    let draws = match game.outcome() {
        Some(outcome) => outcome.winner.is_none(),
        None => {
            or_reply
                && game
                    .legal_moves()
                    .into_iter()
                    .any(|reply| draws_by_rule(game, reply, false))
        }
    };
    game.undo();
    draws
}
