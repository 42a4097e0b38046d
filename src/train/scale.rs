//! Fits the WDL model: how often a position is really won, given a search's value and depth.

use std::fmt::Write;

use rayon::prelude::*;

use super::bare_search::BareSearch;
use super::regression::regress;
use super::sampling::{self, Labelled, Request, SampleError, Stage, Stages};
use crate::engine::eval::classic::{PHASES, phase};
use crate::engine::eval::net::Net;
use crate::engine::scale::{MODEL_BIASES, MODEL_INPUTS, model_inputs};
use crate::engine::search::{Limits, Report, Score};
use crate::engine::{EvalKind, terms};
use crate::rules::Rules;
use crate::tablebase::{Tables, Wdl};

/// The positions of each stage. They are searched with 2^9 to 2^15 nodes, the more the more seldom.
const POSITIONS: u64 = 12_000;
const SLIDING: usize = 2;
const RIDGE: f64 = 0.3;

/// The model's inputs, and whether the position is won.
type Row = ([f64; MODEL_INPUTS], f32);

/// A position's values, with no search and at each depth. Each also tells of the opponent's chance.
fn rows(
    rules: Rules,
    evaluation: EvalKind,
    net: Option<Net>,
    labelled: &Labelled,
    search: &mut BareSearch,
) -> Vec<Row> {
    let position = labelled.position;
    let terms = terms(rules, evaluation, net, position.into());
    let static_eval = terms.iter().map(|term| term.value).sum();
    let mut values = vec![(static_eval, 0)];
    let mut note = |report: &Report| {
        if let Score::Estimate(value) = report.score() {
            values.push((value, report.depth));
        }
    };
    let limits = Limits::nodes(512 << position.key().trailing_zeros().min(6));
    search.afresh(rules, position, &limits, |_| {}, &mut note);
    let both_sides = |(value, depth): (i32, u32)| {
        [(value, Wdl::Win), (-value, Wdl::Loss)].map(|(value, result)| {
            let inputs = model_inputs(value, depth).map(f64::from);
            (inputs, f32::from(labelled.value.wdl == result))
        })
    };
    values.into_iter().flat_map(both_sides).collect()
}

/// The regression's weights, without the inputs by which a greater value would mean a lesser chance.
fn rising_weights(mut rows: Vec<Row>) -> [f64; MODEL_INPUTS] {
    loop {
        let weights = regress(rows.iter().copied(), RIDGE, None);
        let Some(falling) = (MODEL_BIASES..MODEL_INPUTS).find(|&input| weights[input] < 0.0) else {
            return weights;
        };
        for (inputs, _) in &mut rows {
            inputs[falling] = 0.0;
        }
    }
}

/// The models, as the Rust array that the engine includes.
pub fn fit(tables: &Tables, net: Option<Net>, seed: u64) -> Result<String, SampleError> {
    let rules = tables.rules().as_rules();
    let game = tables.rules().game.morris;
    let mut positions = Vec::new();
    for stage in [Stage::Placing, Stage::Sliding] {
        let request = Request::from_play(Stages::of(Some(stage)), POSITIONS, seed);
        positions.extend(sampling::collect(tables, request)?);
    }
    let mut text = String::from(
        "// Written by `moara train`. For `net`, `classic` and `simple`, a model of each phase.\n[\n",
    );
    for evaluation in [EvalKind::Net, EvalKind::Classic, EvalKind::Simple] {
        text += "    [\n";
        for wanted in 0..PHASES {
            // House rules can give a game a phase that it otherwise lacks.
            let occurs = (positions.iter()).any(|it| phase(&game, it.position) == wanted);
            let wanted = if occurs { wanted } else { SLIDING };
            let is_wanted = |it: &&Labelled| phase(&game, it.position) == wanted;
            let rows: Vec<Row> = (positions.par_iter().filter(is_wanted))
                .map_init(
                    || BareSearch::new(evaluation, net),
                    |search, labelled| rows(rules, evaluation, net, labelled, search),
                )
                .flatten()
                .collect();
            let weights = rising_weights(rows).map(|weight| format!("{weight:6.2}"));
            let _ = writeln!(text, "        [{}],", weights.join(","));
        }
        text += "    ],\n";
    }
    Ok(text + "]\n")
}
