//! Finds the reasons for a game's bad verdicts.

use super::assessment::Assessment;
use super::replay::{advance, rules_as_played};
use crate::engine::Engine;
use crate::rules::Referee;
use crate::study::reasons::{MoveReason, why_bad};
use crate::study::record::Record;

/// For each of `moves`, which begin the record's main line, why it is bad if it is.
pub fn explain(
    engine: &mut Engine,
    record: &Record,
    moves: &[Assessment],
) -> Vec<Option<MoveReason>> {
    let mut game = Referee::from_setup(rules_as_played(record), record.start);
    let next = |judged: &Assessment| {
        let mark = judged.verdict.mark();
        let why = mark.and_then(|_| why_bad(engine, &game, judged.played.mv, judged.best.mv));
        advance(&mut game, judged.played.mv)?;
        Some(why)
    };
    moves.iter().map_while(next).collect()
}
