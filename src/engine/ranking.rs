//! The exact values of a game's next moves, with the draw rules taken into account.

use std::cmp::Reverse;

use super::{Engine, Score};
use crate::rules::{Move, Position, Referee};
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

impl Engine {
    /// As [`Engine::probe`], but with each value as far as it holds under the game's draw rules.
    pub fn probe_scores(&mut self, game: &Referee) -> Vec<(Move, Option<Score>)> {
        let (values, tables) = (self.probe(game), self.resources.tables(&game.rules()));
        let probe = |position| tables.as_ref()?.probe(position);
        let mut game = game.clone();
        let score = |(mv, exact): (Move, Option<Exact>)| {
            (mv, exact.map(|exact| promise(&probe, &mut game, mv, exact)))
        };
        let mut scores: Vec<_> = values.into_iter().map(score).collect();
        scores.sort_by_key(|(_, score)| Reverse(score.unwrap_or(Score::Draw)));
        scores
    }
}

/// What the tables' value of `mv` is worth under the draw rules, of which they know nothing.
fn promise(
    probe: &dyn Fn(Position) -> Option<Exact>,
    game: &mut Referee,
    mv: Move,
    exact: Exact,
) -> Score {
    let win = match exact.plies.map(u32::from) {
        _ if exact.wdl == Wdl::Draw => return Score::Draw,
        None => Score::Won,
        Some(plies) => {
            let is_sure = game.play(mv).is_ok() && {
                let is_sure = ends_before_a_draw(probe, game, plies - 1);
                game.undo();
                is_sure
            };
            if is_sure {
                Score::Win(plies)
            } else {
                Score::TableWin(Some(plies))
            }
        }
    };
    if exact.wdl == Wdl::Win { win } else { -win }
}

/// Whether no draw rule can stop a winner who ends the game in `plies`, nearer with every move.
fn ends_before_a_draw(
    probe: &dyn Fn(Position) -> Option<Exact>,
    game: &Referee,
    plies: u32,
) -> bool {
    let (rules, position) = (game.rules(), game.position());
    let placements = match rules.morris() {
        Some(morris) if morris.early_slides => 0,
        _ => (2 * position.my_hand()).min(2 * position.their_hand() + 1),
    };
    let longest_lull = match placements {
        0 => game.setup().quiet_plies + plies,
        _ => plies.saturating_sub(placements.into()),
    };
    let lies_on_the_way = |&position: &Position| {
        let is_nearer = |distance| u32::from(distance) < plies;
        probe(position)
            .is_none_or(|exact| exact.wdl != Wdl::Draw && exact.plies.is_none_or(is_nearer))
    };
    let history = game.repeatable();
    let mut seen_twice = (history.iter().enumerate())
        .filter_map(|(index, seen)| history[..index].contains(seen).then_some(seen));
    (rules.move_limit == 0 || longest_lull <= rules.move_limit)
        && !(rules.repetition && seen_twice.any(lies_on_the_way))
}
