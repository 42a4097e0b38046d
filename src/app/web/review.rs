//! Reviews the page's game, and streams the progress and the findings as JSON Lines.

use std::io::Write;
use std::time::Duration;

use serde_json::{Value, json};

use super::fields::Fields;
use super::http::{Client, Refusal};
use crate::engine::{Control, Engine, Limits};
use crate::study::record::Record;
use crate::study::review::{GameReview, Reviewer};

/// The most milliseconds for one move, and for all the moves together.
const MAX_MOVETIME: u64 = 2_000;
const MAX_TOTAL_TIME: u64 = 300_000;

pub struct Request {
    record: Record,
    limits: Limits,
}

impl Request {
    pub fn new(fields: &Fields) -> Result<Self, Refusal> {
        let record = fields.record()?;
        let share = (MAX_TOTAL_TIME.checked_div(record.main.turns.len() as u64))
            .ok_or_else(|| Refusal::bad("the game has no move to review"))?;
        let milliseconds = fields.number("movetime", 1..=MAX_MOVETIME)?.min(share);
        let limits = Limits {
            move_time: Some(Duration::from_millis(milliseconds)),
            ..Limits::default()
        };
        Ok(Self { record, limits })
    }

    /// A page that hangs up stops the review.
    pub fn run(self, table_path: &str, client: &mut Client) -> Result<(), Refusal> {
        let mut engine = Engine::new();
        (engine.set_option("TablePath", table_path)).map_err(Refusal::bad)?;
        let control = Control::new();
        let stopper = control.clone();
        let mut page = client.stream(move || stopper.stop())?;
        let mut send = |line: Value| page.write_all(format!("{line}\n").as_bytes());
        let mut moves = Vec::new();
        for assessment in Reviewer::new(engine, self.limits).moves(&self.record, &control) {
            moves.push(assessment);
            send(json!({ "done": moves.len() }))?;
        }
        if moves.len() == self.record.main.turns.len() {
            let review = GameReview::new(&self.record, moves);
            let moves: Value = review.json(1).collect();
            send(json!({ "moves": moves, "annotated": review.annotated().to_string() }))?;
        }
        Ok(())
    }
}
