//! Counts an engine's errors in positions whose exact values are known.

use serde::Serialize;

use super::{Problem, Subject};
use crate::cli::progress::Progress;
use crate::rules::{Referee, Rules};

/// The first rows of what `moara train --make suite --positions 1` writes: a position, its value,
/// and the few moves that keep that value.
const SUITE: &str = include_str!("../../../data/suites/check.tsv");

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

/// Each position's text, value and right moves, with its game.
fn rows() -> impl Iterator<Item = ([&'static str; 3], Referee)> {
    SUITE.lines().skip(1).filter_map(|row| {
        let cells: [&str; 3] = Vec::from_iter(row.split('\t')).try_into().ok()?;
        Some((cells, Referee::from_fen(Rules::default(), cells[0]).ok()?))
    })
}

/// The index of a position's phase. In the last, either side flies.
fn phase(game: &Referee) -> usize {
    let (position, mover) = (game.position(), game.position().side_to_move());
    let flies = |player| position.stones(player).len() == 3;
    match position.hand(mover) {
        0 => 1 + usize::from(flies(mover) || flies(mover.opponent())),
        _ => 0,
    }
}

pub fn run(subject: &mut Subject, positions: usize) -> Result<SuiteResult, Problem> {
    let proto = subject.engine.spec.proto;
    let rows = Vec::from_iter(
        rows()
            .filter(|(_, game)| proto.can_spell(game))
            .take(positions),
    );
    let progress = Progress::titled("Suite", rows.len() as u64);
    let mut result = SuiteResult {
        phases: PHASES.map(|phase| PhaseResult {
            phase,
            positions: 0,
            errors: 0,
        }),
        errors: Vec::new(),
    };
    for ([position, value, right], game) in rows {
        let (played, right) = (
            game.rules().move_text(subject.play(&game)?.mv),
            Vec::from_iter(right.split(' ')),
        );
        let counts = &mut result.phases[phase(&game)];
        counts.positions += 1;
        if !right.contains(&played.as_str()) {
            counts.errors += 1;
            let phase = counts.phase;
            result.errors.push(Mistake {
                phase,
                position,
                value,
                played,
                right,
            });
        }
        progress.advance(1);
    }
    (result.errors).sort_by_key(|error| PHASES.iter().position(|&phase| phase == error.phase));
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_sound_and_every_phase_is_there() {
        let mut counts = [0; 3];
        for ([_, _, right], game) in rows() {
            assert!(
                right.split(' ').all(|mv| game.parse_move(mv).is_ok()),
                "{right}"
            );
            counts[phase(&game)] += 1;
        }
        assert_eq!(counts.iter().sum::<usize>(), SUITE.lines().count() - 1);
        assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
    }
}
