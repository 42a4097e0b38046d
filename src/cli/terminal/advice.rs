//! What the player can ask about a game, without changing it.

use std::time::Duration;

use super::{Failure, Terminal, refuse};
use crate::cli::progress::Progress;
use crate::engine::{Control, FULL_STRENGTH, Limits};
use crate::rules::{Move, Rules};
use crate::study::reasons::{MoveReason, why_good};
use crate::study::review::{GameReview, Reviewer, explain};

/// The most that a review spends on a move.
const REVIEW_TIME: Duration = Duration::from_millis(300);
/// How much of the expected play `eval` shows.
const LINE_PLIES: usize = 8;

pub fn spell(rules: Rules, moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(|&mv| rules.move_text(mv))).join(" ")
}

impl Terminal {
    pub(super) fn explain_rules(&self) -> Result<(), Failure> {
        let rules = self.game().rules();
        let sentences = rules.describe().join("\n- ");
        self.say(&format!("{}\n- {sentences}", rules.summary()))
    }

    pub(super) fn list_moves(&self) -> Result<(), Failure> {
        self.unfinished()?;
        let rules = self.game().rules();
        let mut tokens = self.turn().legal_tokens();
        tokens.sort_by_cached_key(|&token| rules.move_text(token));
        tokens.dedup();
        (tokens.chunks(12)).try_for_each(|row| self.say(&spell(rules, row)))
    }

    pub(super) fn hint(&mut self) -> Result<(), Failure> {
        self.unfinished()?;
        let report = self.think(FULL_STRENGTH, false)?;
        let mv = spell(self.game().rules(), report.best_move().as_slice());
        let why = report.best_move().and_then(|best| self.why_good(best));
        let why = why.map_or(String::new(), |why| format!(" {why}"));
        self.say(&format!("Hint: {mv} ({}).{why}", report.score().describe()))
    }

    /// `mv` may be the rest of a turn that the player has begun.
    fn why_good(&self, mv: Move) -> Option<MoveReason> {
        let mut turn = self.turn();
        turn.play(mv).ok()?;
        let whole_turn = turn.referee().moves().get(self.game().moves().len())?;
        why_good(self.game(), *whole_turn)
    }

    pub(super) fn evaluate(&mut self) -> Result<(), Failure> {
        if let Some(ending) = self.ending() {
            return self.say(&format!("{ending}."));
        }
        let rules = self.game().rules();
        let report = self.think(FULL_STRENGTH, false)?;
        let side = rules.variant.side_name(self.mover());
        let worth = report.score().describe();
        let line = &report.lines[0].moves;
        let line = spell(rules, &line[..line.len().min(LINE_PLIES)]);
        self.say(&format!("For {side}: {worth}. Expected: {line}"))
    }

    pub(super) fn review(&mut self) -> Result<(), Failure> {
        let record = self.record();
        if record.main.turns.is_empty() {
            return Err(refuse("there is no move to review"));
        }
        self.prepare_engine(FULL_STRENGTH, false);
        let limits = Limits::move_time(self.settings.time.min(REVIEW_TIME));
        let progress = Progress::titled("Review", record.main.turns.len() as u64);
        let control = Control::new();
        let mut reviewer = Reviewer::new(&mut self.engine, limits);
        let moves = reviewer.moves(&record, &control);
        let moves = Vec::from_iter(moves.inspect(move |_| progress.advance(1)));
        let reasons = explain(&mut self.engine, &record, &moves);
        self.pass_on_warnings()?;
        let review = GameReview::new(&record, moves).with_reasons(reasons);
        self.say(review.table(1).trim_end())
    }
}
