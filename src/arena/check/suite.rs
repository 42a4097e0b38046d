//! Counts an engine's errors in positions whose exact values are known.

use serde::Serialize;

use super::subject::{Problem, Subject};
use crate::protocol::client::Proto;
use crate::rules::{Referee, Rules};

/// Rows of `moara train --make suite`: a position, its value, and the few moves that keep it.
pub const SUITE: &str = include_str!("../../../data/suites/check.tsv");

const PHASES: [&str; 3] = ["placing", "sliding", "flying"];

#[derive(Serialize)]
pub struct SuiteResult {
    pub phases: [PhaseResult; 3],
    pub errors: Vec<Mistake>,
}

#[derive(Serialize)]
pub struct PhaseResult {
    pub phase: &'static str,
    pub positions: usize,
    pub errors: usize,
}

#[derive(Serialize)]
pub struct Mistake {
    pub phase: &'static str,
    pub position: &'static str,
    pub value: &'static str,
    pub played: String,
    pub right: Vec<&'static str>,
}

pub struct Row {
    position: &'static str,
    value: &'static str,
    right: Vec<&'static str>,
    game: Referee,
}

/// The first `count` rows that an engine of this kind can be told.
pub fn rows_for(proto: Proto, count: usize) -> Vec<Row> {
    let rows = SUITE.lines().skip(1).filter_map(|line| {
        let [position, value, right] = Vec::from_iter(line.split('\t')).try_into().ok()?;
        Some(Row {
            position,
            value,
            right: right.split(' ').collect(),
            game: Referee::from_fen(Rules::default(), position).ok()?,
        })
    });
    Vec::from_iter(rows.filter(|row| proto.can_spell(&row.game)).take(count))
}

/// The index of a position's phase. In the last, either side flies.
fn phase(game: &Referee) -> usize {
    let position = game.position();
    let mover = position.side_to_move();
    let flies = |player| position.stones(player).len() == 3;
    match position.hand(mover) {
        0 => 1 + usize::from(flies(mover) || flies(mover.opponent())),
        _ => 0,
    }
}

pub fn run(
    subject: &mut Subject,
    rows: Vec<Row>,
    mut after_each: impl FnMut(),
) -> Result<SuiteResult, Problem> {
    let mut result = SuiteResult {
        phases: PHASES.map(|phase| PhaseResult {
            phase,
            positions: 0,
            errors: 0,
        }),
        errors: Vec::new(),
    };
    for row in rows {
        let played = row.game.rules().move_text(subject.play(&row.game)?.mv);
        let counts = &mut result.phases[phase(&row.game)];
        counts.positions += 1;
        if !row.right.contains(&played.as_str()) {
            counts.errors += 1;
            result.errors.push(Mistake {
                phase: counts.phase,
                position: row.position,
                value: row.value,
                played,
                right: row.right,
            });
        }
        after_each();
    }
    (result.errors).sort_by_key(|error| PHASES.iter().position(|&phase| phase == error.phase));
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Engine, Wdl};

    #[test]
    fn every_row_is_sound_and_every_phase_is_there() {
        let mut counts = [0; 3];
        for row in rows_for(Proto::Uci, usize::MAX) {
            let is_legal = |mv: &&str| row.game.parse_move(mv).is_ok();
            assert!(row.right.iter().all(is_legal), "{}", row.position);
            counts[phase(&row.game)] += 1;
        }
        assert_eq!(counts.iter().sum::<usize>(), SUITE.lines().count() - 1);
        assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
    }

    #[test]
    fn the_built_in_tables_agree_with_the_rows() {
        let mut engine = Engine::standalone(1);
        let mut known = 0;
        for row in rows_for(Proto::Uci, usize::MAX) {
            let value = match row.value {
                "win" => Wdl::Win,
                _ => Wdl::Draw,
            };
            for (mv, exact) in engine.probe(&row.game) {
                let Some(exact) = exact else { continue };
                let text = row.game.rules().move_text(mv);
                let is_right = row.right.contains(&text.as_str());
                assert_eq!(exact.wdl == value, is_right, "{} {text}", row.position);
                known += 1;
            }
        }
        assert!(known > 0);
    }
}
