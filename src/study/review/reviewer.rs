//! Compares each move played with the best one, by the tables' ranking or else by searching.

use std::borrow::BorrowMut;

use super::assessment::{Assessment, Choice};
use super::explain::explain;
use super::replay::{advance, rules_as_played};
use super::report::GameReview;
use super::verdict::{Verdict, is_better};
use crate::engine::{Control, Engine, Limits, Ranking, Tier, Wdl};
use crate::rules::{Move, Referee};
use crate::study::record::Record;

/// Reviews games with one engine and one effort.
pub struct Reviewer<E = Engine> {
    engine: E,
    /// The depth, or the time for each move.
    limits: Limits,
}

impl<E: BorrowMut<Engine>> Reviewer<E> {
    /// The engine may be owned or lent. `limits` hold for each move.
    pub fn new(engine: E, limits: Limits) -> Self {
        Self { engine, limits }
    }

    /// What the engine has found wrong with its tables since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.engine.borrow_mut().take_warnings()
    }

    /// Judges every move of the record's main line.
    pub fn review<'a>(&mut self, record: &'a Record) -> GameReview<'a> {
        let moves: Vec<_> = self.moves(record, &Control::new()).collect();
        let reasons = explain(self.engine.borrow_mut(), record, &moves);
        GameReview::new(record, moves).with_reasons(reasons)
    }

    /// The main line's moves, each judged when it is asked for. `control` ends them early.
    pub fn moves<'a>(
        &'a mut self,
        record: &'a Record,
        control: &'a Control,
    ) -> impl Iterator<Item = Assessment> + 'a {
        self.moves_from(record, 0, control)
    }

    /// The main line's moves from number `first` on, counted from 0.
    pub(crate) fn moves_from<'a>(
        &'a mut self,
        record: &'a Record,
        first: usize,
        control: &'a Control,
    ) -> impl Iterator<Item = Assessment> + 'a {
        self.engine.borrow_mut().new_game();
        let mut game = Referee::from_setup(rules_as_played(record), record.start);
        let turns = record.main.turns.iter().enumerate();
        let judged = turns.map_while(move |(index, turn)| {
            let assessment = (index >= first).then(|| self.assess(&game, turn.mv, control));
            advance(&mut game, turn.mv)?;
            (!control.is_stopped()).then_some(assessment)
        });
        judged.flatten()
    }

    /// Judges a legal move in the current position of `game`.
    pub fn assess(&mut self, game: &Referee, played: Move, control: &Control) -> Assessment {
        let ranking = self.engine.borrow_mut().solved_at(game).rank(game);
        let contenders = contenders(&ranking);
        // The time for a move goes mostly to finding the best, and the rest to the one played.
        let mut limits = self.limits.clone();
        limits.move_time = self.limits.move_time.map(|time| time * 2 / 3);
        let is_among_equals = contenders.iter().any(|mv| mv.is_same_turn(played))
            && contenders.iter().all(|&mv| known(&ranking, mv).is_some());
        let mut best = match known(&ranking, played) {
            Some(choice) if is_among_equals => choice,
            _ => {
                let (found, depth) = self.search(game, contenders, limits.clone(), control);
                let best = best_of(&ranking, found);
                // Estimates compare fairly only at the same depth.
                if best.value.result().is_none() {
                    limits.depth = Some(depth.max(1));
                }
                best
            }
        };
        limits.move_time = self.limits.move_time.map(|time| time / 3);
        let mut played = match known(&ranking, played) {
            Some(choice) => choice,
            None if best.mv.is_same_turn(played) => Choice {
                mv: played,
                ..best.clone()
            },
            None => self.search(game, vec![played], limits, control).0,
        };
        // A loss for the best move is one for every move, which the second search, if cut short,
        // may not have seen.
        if best.value.result() == Some(Wdl::Loss) && played.value.result().is_none() {
            played.value = best.value;
        }
        // At the edge of the tables they know what could be had, though not by which move.
        let attainable = match (best.value.result(), played.value.result(), ranking.score) {
            (None, Some(_), Some(score)) => score,
            _ => best.value,
        };
        if !is_better(attainable, played.value) {
            best = played.clone();
        }
        let (verdict, proven) = match ranking.moves.len() {
            1 => (Verdict::Forced, true),
            _ => Verdict::judge(attainable, played.value, ranking.is_settled()),
        };
        Assessment {
            mover: game.position().side_to_move(),
            played,
            best,
            verdict,
            proven,
        }
    }

    /// The best of `moves`, and the depth reached.
    fn search(
        &mut self,
        game: &Referee,
        moves: Vec<Move>,
        mut limits: Limits,
        control: &Control,
    ) -> (Choice, u32) {
        limits.search_moves = moves;
        let engine = self.engine.borrow_mut();
        // A move is judged against perfect play, so a trap counts for nothing.
        let presses = std::mem::replace(&mut engine.settings.presses, false);
        let report = engine.search(game, &limits, control, |_| {});
        engine.settings.presses = presses;
        let line = &report.lines[0];
        let choice = Choice {
            mv: line.moves[0],
            value: line.score,
            sequel: line.moves[1..].to_vec(),
        };
        (choice, report.depth)
    }
}

/// A move with its score, if the ranking has one. It may take the same stones in another order.
fn known(ranking: &Ranking, mv: Move) -> Option<Choice> {
    let ranked = ranking.moves.iter().find(|it| it.mv.is_same_turn(mv))?;
    Some(Choice {
        mv,
        value: ranked.score?,
        sequel: Vec::new(),
    })
}

/// The moves that the ranking does not rule out as the best.
fn contenders(ranking: &Ranking) -> Vec<Move> {
    let first = ranking.moves[0];
    let contenders = ranking
        .moves
        .iter()
        .filter(|it| match (first.score, it.score) {
            _ if first.tier == Tier::Unknown => it.tier != Tier::Loss,
            (Some(best), Some(score)) if is_better(best, score) => false,
            _ => it.tier == first.tier,
        });
    contenders.map(|it| it.mv).collect()
}

/// The move that a search of the contenders has `found`, unless a known one is better: the search
/// may have found them all lost, or be one that uses no tables.
fn best_of(ranking: &Ranking, found: Choice) -> Choice {
    let found = known(ranking, found.mv).unwrap_or(found);
    let may_win = ranking.moves[0].tier == Tier::MayWin;
    let best_known = ranking.moves.iter().find_map(|it| known(ranking, it.mv));
    let better = best_known.filter(|it| !may_win && is_better(it.value, found.value));
    better.unwrap_or(found)
}
