//! Judges each move of a game, and finds the one that lost it. Nothing here prints.

mod blame;
mod explain;
mod note;
mod players;
mod report;
mod spelling;
mod verdict;

use std::borrow::BorrowMut;

pub use blame::LosingMove;
pub use explain::explain;
pub use note::Note;
pub use players::PlayerTable;
pub use report::GameReview;
pub use verdict::Verdict;

use crate::engine::{Control, Engine, Limits, Score, Wdl};
use crate::rules::{Move, Player, Reason, Referee, Rules};
use crate::study::record::Record;
use verdict::is_better;

/// What the review found out about one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// Who made it.
    pub mover: Player,
    /// The move.
    pub played: Choice,
    /// The best move found, which may be the one played.
    pub best: Choice,
    /// How the two compare.
    pub verdict: Verdict,
    /// Exact values establish the verdict. If not, it is an estimate.
    pub proven: bool,
}

/// A move and what it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// For the side that makes the move, with plies counted from before it.
    pub value: Score,
    /// The play expected to follow.
    pub sequel: Vec<Move>,
}

impl Choice {
    /// The worth to White of the position after `mover` has made this move.
    pub fn after(&self, mover: Player) -> Score {
        self.value.later(-1).for_white(mover)
    }
}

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
        GameReview::new(record, self.moves(record, &Control::new()).collect())
    }

    /// The main line's moves, each judged when it is asked for. `control` ends them early.
    pub fn moves<'a>(
        &'a mut self,
        record: &'a Record,
        control: &'a Control,
    ) -> impl Iterator<Item = Assessment> + 'a {
        self.moves_from(record, 0, control)
    }

    /// The same, without the `first` moves.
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
            game.play(turn.mv).ok()?;
            (!control.is_stopped()).then_some(assessment)
        });
        judged.flatten()
    }

    /// Judges a legal move in the current position of `game`.
    pub fn assess(&mut self, game: &Referee, played: Move, control: &Control) -> Assessment {
        let mut known = self.engine.borrow_mut().probe_scores(game);
        // The player may have taken the same stones in another order.
        for (mv, _) in known
            .iter_mut()
            .filter(|entry| entry.0.is_same_turn(played))
        {
            *mv = played;
        }
        let exactly = |mv| {
            let value = known.iter().find(|entry| entry.0 == mv)?.1?;
            let sequel = Vec::new();
            Some(Choice { mv, value, sequel })
        };
        let contenders = contenders(&known);
        let settled = contenders.iter().all(|&mv| exactly(mv).is_some());
        // The time for a move goes mostly to finding the best, and the rest to the one played.
        let mut limits = self.limits.clone();
        limits.move_time = self.limits.move_time.map(|time| time * 2 / 3);
        let mut best = match exactly(played) {
            Some(choice) if settled && contenders.contains(&played) => choice,
            _ => {
                let (found, depth) = self.search(game, contenders, limits.clone(), control);
                let found = exactly(found.mv).unwrap_or(found);
                let sure = known.iter().find_map(|&(mv, _)| exactly(mv));
                let best = sure.filter(|sure| is_better(sure.value, found.value));
                let best = best.unwrap_or(found);
                // Estimates compare fairly only at the same depth.
                if best.value.result().is_none() {
                    limits.depth = Some(depth.max(1));
                }
                best
            }
        };
        limits.move_time = self.limits.move_time.map(|time| time / 3);
        let mut played = match exactly(played) {
            Some(choice) => choice,
            None if best.mv == played => best.clone(),
            None => self.search(game, vec![played], limits, control).0,
        };
        // A loss for the best move is one for every move, which the second search, if cut short,
        // may not have seen.
        if best.value.result() == Some(Wdl::Loss) && played.value.result().is_none() {
            played.value = best.value;
        }
        if !is_better(best.value, played.value) {
            best = played.clone();
        }
        let (verdict, proven) = match known.len() {
            1 => (Verdict::Forced, true),
            _ => Verdict::judge(best.value, played.value, settled),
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
        let report = self
            .engine
            .borrow_mut()
            .search(game, &limits, control, |_| {});
        let line = &report.lines[0];
        let choice = Choice {
            mv: line.moves[0],
            value: line.score,
            sequel: line.moves[1..].to_vec(),
        };
        (choice, report.depth)
    }
}

/// The moves that exact values do not rule out as the best.
fn contenders(known: &[(Move, Option<Score>)]) -> Vec<Move> {
    let best = known.iter().filter_map(|entry| entry.1).max();
    let all_known = known.iter().all(|entry| entry.1.is_some());
    let contends = |value: Option<Score>| match value {
        None => best.and_then(Score::result) != Some(Wdl::Win),
        Some(value) if value.result() == Some(Wdl::Loss) && !all_known => false,
        Some(value) => best.is_none_or(|best| !is_better(best, value)),
    };
    let entries = known.iter().filter(|entry| contends(entry.1));
    entries.map(|entry| entry.0).collect()
}

/// The record's rules, less any draw rule that the players went on past.
fn rules_as_played(record: &Record) -> Rules {
    let mut rules = record.rules;
    loop {
        let mut game = Referee::from_setup(rules, record.start);
        let ignored = record.main.turns.iter().find_map(|turn| {
            let ending = game
                .outcome()
                .map(|end| (end.reason, game.setup().quiet_plies));
            game.play(turn.mv).ok().and(ending)
        });
        match ignored {
            Some((Reason::Repetition, _)) => rules = rules.without_repetition(),
            Some((Reason::MoveLimit, quiet)) if (1..=quiet).contains(&rules.move_limit()) => {
                rules
                    .set("MoveLimit", "0")
                    .expect("any game may go without");
            }
            Some((Reason::MoveLimit, _)) if rules.set("EndgameMoveLimit", "0").is_ok() => {}
            _ => return rules,
        }
    }
}
