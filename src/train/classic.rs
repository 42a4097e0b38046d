//! Fits the weights of `Eval=classic`: a logistic regression of the result on the terms, which
//! chess programmers call Texel tuning.

use std::fmt::Write;

use super::regression::regress;
use super::sampling::{self, Request, SampleError, Stage, Stages};
use crate::engine::eval::classic::{PHASES, TERM_NAMES, TERMS, counts, phase};
use crate::tablebase::Tables;

/// So few weights need no more samples than this from each stage.
const SAMPLES: u64 = 300_000;
/// L2 regularization, which holds back the weights of terms that a phase hardly ever has.
const RIDGE: f64 = 50.0;
/// The phase that tells what a stone is worth. The others are held to that, so that the score does
/// not jump when a line crosses from one phase to the next.
const REFERENCE_PHASE: usize = 2;
/// The term that counts the stones.
const STONES: usize = 0;
/// No quiet position has this term. It gets half of the stone that the search is about to take.
const MILL_TO_CLOSE: usize = TERMS - 2;
/// The terms, and an intercept, which absorbs the samples' bias towards the mover and is then left out.
const COLUMNS: usize = TERMS + 1;

/// The weights that predict the results of `rows`. If `stone` is given, a stone's is held there.
fn weights_of(rows: &[([i8; COLUMNS], f32)], stone: Option<f64>) -> [f64; COLUMNS] {
    let rows = rows
        .iter()
        .map(|&(terms, result)| (terms.map(f64::from), result));
    regress(rows, RIDGE, stone)
}

/// The weights, as the Rust array that the evaluation includes.
pub fn fit(tables: &Tables, seed: u64) -> Result<String, SampleError> {
    let game = &tables.rules().game.morris;
    let mut samples = Vec::new();
    for stage in [Stage::Placing, Stage::Sliding] {
        let request = Request {
            distinct: false,
            ..Request::from_play(Stages::of(Some(stage)), SAMPLES, seed)
        };
        samples.extend(sampling::collect(tables, request)?);
    }
    let mut rows = [const { Vec::new() }; PHASES];
    for sample in samples {
        let position = sample.position;
        let counts = counts(game, position, [0, 0]);
        let terms = std::array::from_fn(|term| {
            counts
                .get(term)
                .map_or(1, |[mine, theirs]| (mine - theirs) as i8)
        });
        // The search plays a capture out, so only quiet positions rest on the evaluation.
        if counts[MILL_TO_CLOSE][0] == 0 {
            rows[phase(game, position)].push((terms, f32::from(sample.value.wdl as u8) / 2.0));
        }
    }
    let stone = weights_of(&rows[REFERENCE_PHASE], None)[STONES];
    let mut weights = rows.map(|rows| weights_of(&rows, Some(stone)));
    let scale = 100.0 / stone;
    for phase in &mut weights {
        phase[MILL_TO_CLOSE] = stone / 2.0;
    }
    let mut text = String::from(
        "// Written by `moara train`. Early placing, late placing, sliding, flying.\n[\n",
    );
    for (term, name) in TERM_NAMES.iter().enumerate() {
        let row = weights.map(|phase| format!("{:4}", (phase[term] * scale).round() as i32));
        let _ = writeln!(text, "    [{}], // {name}", row.join(","));
    }
    Ok(text + "]\n")
}
