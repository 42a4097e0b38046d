//! Exact values of positions and moves, and how far they hold under a game's draw rules.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Engine, Score};
use crate::rules::{Move, Position, Referee, Rules};
use crate::tablebase::small_games;
use crate::tablebase::{Exact, Tables, Wdl};

impl Engine {
    /// The exact value of the current position for the side to move, if it is known. It ignores
    /// repetition and the move limit.
    pub fn exact(&mut self, game: &Referee) -> Option<Exact> {
        self.solved(game.rules()).probe(game.position())
    }

    /// Every legal move with its exact value for the side that plays it, where that is known.
    /// The best come first. A move that draws by repetition or the move limit counts as a draw,
    /// but a longer win may yet run into either: [`Engine::probe_scores`] tells those apart.
    pub fn probe(&mut self, game: &Referee) -> Vec<(Move, Option<Exact>)> {
        self.solved(game.rules()).probe_moves(game)
    }

    /// As [`Engine::probe`], but with each value as far as it holds under the game's draw rules.
    pub fn probe_scores(&mut self, game: &Referee) -> Vec<(Move, Option<Score>)> {
        (self.solved(game.rules())).scores(game, &game.legal_moves())
    }

    pub(crate) fn solved(&mut self, rules: Rules) -> Solved {
        let tables = self.resources.tables(&rules);
        Solved { rules, tables }
    }
}

/// All that is known exactly of one game: its ends, its tables, or the whole of a small game.
pub struct Solved {
    pub rules: Rules,
    pub tables: Option<Arc<Tables>>,
}

impl Solved {
    /// What [`Engine::probe`] gives, for a caller that cannot borrow the engine.
    pub fn probe_moves(&self, game: &Referee) -> Vec<(Move, Option<Exact>)> {
        self.values(game, &game.legal_moves())
    }

    /// The value for the side to move. It ignores the draw rules.
    pub fn probe(&self, position: Position) -> Option<Exact> {
        match (&self.tables, self.rules.outcome(position)) {
            (_, Some(outcome)) => Some(Exact::of_outcome(outcome, position.side_to_move())),
            (Some(tables), None) => match position.as_plain() {
                Some(plain) => tables.probe(plain),
                // A removal is owed, and the tables hold only what comes after it.
                None => {
                    let moves = self.rules.moves(position).into_iter();
                    let values: Option<Vec<_>> =
                        moves.map(|mv| self.probe_move(position, mv)).collect();
                    values?.into_iter().reduce(Exact::better)
                }
            },
            (None, None) => small_games::probe(self.rules, position),
        }
    }

    /// The value of a move for the side that plays it, who may be the next to move too.
    fn probe_move(&self, position: Position, mv: Move) -> Option<Exact> {
        let next = self.rules.play(position, mv);
        let (mover, exact) = (position.side_to_move(), self.probe(next)?.backed_up());
        Some(match self.rules.outcome(next) {
            Some(outcome) => Exact::of_outcome(outcome, mover.opponent()).backed_up(),
            // As in the search, the opponent's skipped turn counts as a ply.
            None if next.side_to_move() == mover => exact.backed_up(),
            None => exact,
        })
    }

    /// The moves with their values, the best first. One that draws by repetition or the move
    /// limit, or that lets the opponent do so, is worth no more than a draw.
    fn values(&self, game: &Referee, moves: &[Move]) -> Vec<(Move, Option<Exact>)> {
        let mut game = game.clone();
        // Whoever asks for a move in a game that the rules have drawn does not play by those rules.
        let counts_draws = game.outcome().is_none();
        let mut value = |mv: Move| {
            let exact = self.probe_move(game.position(), mv);
            let wins = exact.is_some_and(|exact| exact.wdl == Wdl::Win);
            let draws = counts_draws && draws_by_rule(&mut game, mv, wins);
            if draws { Some(Exact::DRAW) } else { exact }
        };
        let mut ranked: Vec<_> = moves.iter().map(|&mv| (mv, value(mv))).collect();
        // An unknown move may be anything, so it sorts with the draws.
        ranked.sort_by_key(|(_, exact)| Reverse(exact.unwrap_or(Exact::DRAW).rank()));
        ranked
    }

    /// The moves with what can be promised of them, the best first.
    pub(super) fn scores(&self, game: &Referee, moves: &[Move]) -> Vec<(Move, Option<Score>)> {
        let (values, mut game) = (self.values(game, moves), game.clone());
        let mut score = |mv, exact: Exact| {
            let is_sure = |game: &mut Referee| self.ends_before_a_draw(game, exact.plies);
            let is_sure = exact.wdl == Wdl::Draw || after(&mut game, mv, is_sure);
            Score::from_exact(exact, is_sure)
        };
        let scores = (values.into_iter()).map(|(mv, exact)| (mv, exact.map(|e| score(mv, e))));
        let mut scores: Vec<_> = scores.collect();
        scores.sort_by_key(|(_, score)| Reverse(score.unwrap_or(Score::Draw)));
        scores
    }

    /// Whether no draw rule can stop the winner, whose last move began a win of `plies`. With no
    /// distance that cannot be known, and the tables are believed until a draw rule draws near.
    fn ends_before_a_draw(&self, game: &Referee, plies: Option<u16>) -> bool {
        let (rules, position) = (game.rules(), game.position().plain());
        let left = plies.map_or(rules.move_limit() / 2, |plies| u32::from(plies) - 1);
        let placements = match rules.morris() {
            Some(morris) if morris.early_slides => 0,
            _ => (2 * position.my_hand()).min(2 * position.their_hand() + 1),
        };
        let longest_lull = match placements {
            0 => game.setup().quiet_plies + left,
            _ => left.saturating_sub(placements.into()),
        };
        // The winner gets nearer to the end with each move, so only nearer positions can come up.
        let is_nearer = |exact: Exact| exact.plies.zip(plies).is_none_or(|(it, now)| it + 1 < now);
        let may_come_up = |&position: &Position| {
            (self.probe(position)).is_none_or(|exact| exact.wdl != Wdl::Draw && is_nearer(exact))
        };
        let history = game.repeatable();
        let mut seen_twice = (history.iter().enumerate())
            .filter_map(|(index, seen)| history[..index].contains(seen).then_some(seen));
        (rules.move_limit() == 0 || longest_lull <= rules.move_limit())
            && !(rules.repetition() && seen_twice.any(may_come_up))
    }
}

/// Whether `mv` ends the game in a draw, or, if `or_reply`, allows a reply that does.
fn draws_by_rule(game: &mut Referee, mv: Move, or_reply: bool) -> bool {
    let draws = |game: &mut Referee| match game.outcome() {
        Some(outcome) => outcome.winner.is_none(),
        None if !or_reply => false,
        None => (game.legal_moves().into_iter()).any(|reply| draws_by_rule(game, reply, false)),
    };
    !mv.is_zeroing() && after(game, mv, draws)
}

/// Whether `holds` is true of the game after `mv`. The game ends as it began.
fn after(game: &mut Referee, mv: Move, holds: impl FnOnce(&mut Referee) -> bool) -> bool {
    game.play(mv).is_ok() && {
        let holds = holds(game);
        game.undo();
        holds
    }
}
