//! Judges each move of a game, and finds the one that lost it. Nothing here prints.

mod blame;
mod evaluation;
mod exact;
mod report;
#[cfg(test)]
mod tests;
mod verdict;

pub use blame::LosingMove;
pub use evaluation::Evaluation;
pub use report::GameReview;
pub use verdict::Verdict;

use crate::engine::{Control, Engine, Limits};
use crate::rules::{Move, Player, Reason, Referee, Rules};
use crate::study::record::Record;
use exact::SmallGames;

/// What the review found out about one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    pub mover: Player,
    pub played: Choice,
    /// The best move found, which may be the one played.
    pub best: Choice,
    pub verdict: Verdict,
    /// Exact values establish the verdict. If not, it is an estimate.
    pub proven: bool,
}

/// A move and what it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub mv: Move,
    /// For the side that makes the move, with plies counted from before it.
    pub value: Evaluation,
    /// The play expected to follow.
    pub sequel: Vec<Move>,
}

/// Reviews games with one engine and one effort.
pub struct Reviewer {
    engine: Engine,
    /// The depth, or the time for each move.
    limits: Limits,
    small_games: SmallGames,
}

impl Reviewer {
    pub fn new(engine: Engine, limits: Limits) -> Self {
        let small_games = SmallGames::default();
        Self {
            engine,
            limits,
            small_games,
        }
    }

    /// What the engine has found wrong with its tables since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.engine.take_warnings()
    }

    /// The main line's moves, each judged when it is asked for. `control` ends them early.
    pub fn moves<'a>(
        &'a mut self,
        record: &'a Record,
        control: &'a Control,
    ) -> impl Iterator<Item = Assessment> + 'a {
        self.engine.new_game();
        let mut game = Referee::from_setup(rules_as_played(record), record.start);
        record.main.turns.iter().map_while(move |turn| {
            let assessment = self.assess(&mut game, turn.mv, control);
            game.play(turn.mv).ok()?;
            (!control.is_stopped()).then_some(assessment)
        })
    }

    fn assess(&mut self, game: &mut Referee, played: Move, control: &Control) -> Assessment {
        let known = exact::move_values(&mut self.engine, &mut self.small_games, game);
        let exactly = |mv| {
            let value = known.iter().find(|entry| entry.0 == mv)?.1?;
            Some(Choice {
                mv,
                value,
                sequel: Vec::new(),
            })
        };
        let contenders = contenders(&known);
        let settled = contenders.iter().all(|&mv| exactly(mv).is_some());
        // The time for a move goes mostly to finding the best, and the rest to the one played.
        let mut limits = self.limits.clone();
        limits.move_time = self.limits.move_time.map(|time| time * 2 / 3);
        let mut best = match exactly(played) {
            Some(choice) if settled && contenders.contains(&played) => choice,
            _ => {
                let (found, depth) = self.search(game, contenders.clone(), limits.clone(), control);
                let found = exactly(found.mv).unwrap_or(found);
                let sure = contenders.iter().find_map(|&mv| exactly(mv));
                let best = sure
                    .filter(|sure| sure.value.is_better_than(found.value))
                    .unwrap_or(found);
                // Estimates compare fairly only at the same depth.
                if !best.value.is_exact() {
                    limits.depth = Some(depth.max(1));
                }
                best
            }
        };
        limits.move_time = self.limits.move_time.map(|time| time / 3);
        let played = match exactly(played) {
            Some(choice) => choice,
            None if best.mv == played => best.clone(),
            None => self.search(game, vec![played], limits, control).0,
        };
        // A forced loss for the engine's choice is one for every move, which the second search,
        // if cut short, may not have seen.
        let lost = matches!(best.value, Evaluation::Loss(_));
        let played = match played.value {
            Evaluation::Estimate(_) if lost => Choice {
                value: Evaluation::Loss(None),
                ..played
            },
            _ => played,
        };
        if !best.value.is_better_than(played.value) {
            best = played.clone();
        }
        let (verdict, follows) = match known.len() {
            1 => (Verdict::Forced, true),
            _ => Verdict::judge(best.value, played.value, settled),
        };
        let doubtful = [&best, &played]
            .into_iter()
            .any(|choice| exactly(choice.mv).is_some() && exact::draw_rule_looms(game, choice));
        Assessment {
            mover: game.position().side_to_move(),
            proven: follows && (verdict == Verdict::Forced || !doubtful),
            played,
            best,
            verdict,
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
        let report = self.engine.search(game, &limits, control, |_| {});
        let line = &report.lines[0];
        let choice = Choice {
            mv: line.moves[0],
            value: line.score.into(),
            sequel: line.moves[1..].to_vec(),
        };
        (choice, report.depth)
    }
}

/// The moves that exact values do not rule out as the best.
fn contenders(known: &[(Move, Option<Evaluation>)]) -> Vec<Move> {
    let values = || known.iter().filter_map(|entry| entry.1);
    let wins = values().any(|value| matches!(value, Evaluation::Win(_)));
    let all_known = values().count() == known.len();
    let contends = |value: Option<Evaluation>| match value {
        None => !wins,
        Some(Evaluation::Loss(_)) if !all_known => false,
        Some(value) => !values().any(|other| other.is_better_than(value)),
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
            let outcome = game.outcome();
            game.play(turn.mv).ok().and(outcome)
        });
        match ignored.map(|outcome| outcome.reason) {
            Some(Reason::Repetition) => rules.repetition = false,
            Some(Reason::MoveLimit) => rules.move_limit = 0,
            _ => return rules,
        }
    }
}
