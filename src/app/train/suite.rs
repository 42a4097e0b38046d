//! Test positions in which few moves keep the result, for counting an engine's errors.

use std::collections::HashSet;

use super::samples::{Incomplete, Sample};
use crate::rules::{Game, Move, Rules, Variant};
use crate::tablebase::{Tables, Wdl, code};

/// Wins that are nearer than this are too easy to find.
const SHORTEST_WIN: u8 = 20;

/// A table of up to `size` positions of each stage, with their results and the moves that keep
/// them. Those are at most a third of the legal moves, and none takes a stone.
pub fn critical_positions(
    tables: &Tables,
    stages: &[Vec<Sample>],
    size: usize,
    seed: u64,
) -> Result<String, Incomplete> {
    let (game, rules) = (tables.rules().game, Rules::new(Variant::Nine));
    let (mut rng, mut seen, mut lines) =
        (fastrand::Rng::with_seed(seed), HashSet::new(), Vec::new());
    for samples in stages {
        let goal = lines.len() + size;
        for _ in 0..samples.len() {
            let sample = samples[rng.usize(..samples.len())];
            let (position, result) = (sample.position(), code::wdl(sample.value));
            let is_easy = result == Wdl::Win && code::plies(sample.value) < SHORTEST_WIN;
            if lines.len() == goal || result == Wdl::Loss || is_easy || !seen.insert(position) {
                continue;
            }
            let moves = game.moves(position);
            let mut sound: Vec<Move> = Vec::new();
            for &mv in &moves {
                let value = tables
                    .probe(position.after(mv))
                    .ok_or(Incomplete)?
                    .backed_up();
                sound.extend((value.wdl == result).then_some(mv));
            }
            if 3 * sound.len() <= moves.len() && sound.iter().all(|mv| mv.capture().is_none()) {
                let names: Vec<String> = sound.iter().map(|&mv| rules.move_text(mv)).collect();
                lines.push(format!(
                    "{}\t{result}\t{}\n",
                    rules.position_text(position),
                    names.join(" ")
                ));
            }
        }
    }
    rng.shuffle(&mut lines);
    Ok(format!(
        "position\tvalue\tmoves_that_keep_it\n{}",
        lines.concat()
    ))
}
