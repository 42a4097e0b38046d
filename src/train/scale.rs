//! Fits the WDL model: how often a position is really won, given a search's value and depth.

use std::fmt::Write;

use rayon::prelude::*;

use super::bare_search::{self, small_workspace};
use super::regression::regress;
use super::sampling::{self, Labelled, Origin, Request, SampleError, Stage, Stages};
use crate::cpu::Baseline;
use crate::engine::eval::classic::{PHASES, phase};
use crate::engine::eval::net::Net;
use crate::engine::eval::{Classic, Simple};
use crate::engine::scale::{MODEL_INPUTS, model_inputs};
use crate::engine::search::full::Workspace;
use crate::engine::search::{Control, Evaluator, Limits, Report, Score};
use crate::engine::{EvalKind, search_fully};
use crate::tablebase::{TableRules, Tables, Wdl};

/// The positions of each stage. They are searched with 2^10 to 2^15 nodes.
const POSITIONS: u64 = 2500;
const SLIDING: usize = 2;
const RIDGE: f64 = 0.1;

/// The model's inputs, and whether the position is won.
type Row = ([f64; MODEL_INPUTS], f32);

/// A position's values, with no search and at each depth. Each also tells of the opponent's chance.
fn rows(
    rules: TableRules,
    evaluation: EvalKind,
    net: Option<Net>,
    labelled: &Labelled,
    workspace: &mut Workspace,
) -> Vec<Row> {
    let position = labelled.position;
    let game = &rules.game;
    let static_eval = match (evaluation, net) {
        (EvalKind::Net, Some(net)) => net.evaluate(Baseline, game, position),
        (EvalKind::Simple, _) => Simple.evaluate(Baseline, game, position),
        _ => Classic.evaluate(Baseline, game, position),
    };
    let mut values = vec![(static_eval, 0)];
    let mut note = |report: &Report| {
        if let Score::Estimate(value) = report.score() {
            values.push((value, report.depth));
        }
    };
    let control = Control::new();
    let limits = Limits::nodes(1024 << (position.key() % 6));
    let task = bare_search::task(rules.as_rules(), position, &limits, &control);
    let any_game = rules.as_rules().game(position.into());
    workspace.clear();
    search_fully(any_game, evaluation, net, &task, workspace, &mut note);
    let both_sides = |(value, depth): (i32, u32)| {
        [(value, Wdl::Win), (-value, Wdl::Loss)].map(|(value, result)| {
            let inputs = model_inputs(value, depth).map(f64::from);
            (inputs, f32::from(labelled.value.wdl == result))
        })
    };
    values.into_iter().flat_map(both_sides).collect()
}

/// The models, as the Rust array that the engine includes.
pub fn fit(tables: &Tables, net: Option<Net>, seed: u64) -> Result<String, SampleError> {
    let rules = tables.rules();
    let mut positions = Vec::new();
    for stage in [Stage::Placing, Stage::Sliding] {
        let request = Request {
            origin: Origin::Play,
            only_critical: false,
            ..Request::critical(Stages::of(Some(stage)), POSITIONS, seed)
        };
        sampling::draw(tables, request, |part| {
            positions.extend(part);
            Ok::<_, SampleError>(())
        })?;
    }
    let mut text = String::from(
        "// Written by `moara train`. For `net`, `classic` and `simple`, a model of each phase.\n[\n",
    );
    for evaluation in [EvalKind::Net, EvalKind::Classic, EvalKind::Simple] {
        text += "    [\n";
        for wanted in 0..PHASES {
            // House rules can give a game a phase that it otherwise lacks.
            let occurs = (positions.iter()).any(|it| phase(&rules.game, it.position) == wanted);
            let wanted = if occurs { wanted } else { SLIDING };
            let is_wanted = |it: &&Labelled| phase(&rules.game, it.position) == wanted;
            let rows: Vec<Row> = (positions.par_iter().filter(is_wanted))
                .map_init(small_workspace, |workspace, labelled| {
                    rows(rules, evaluation, net, labelled, workspace)
                })
                .flatten()
                .collect();
            let weights = regress(rows.iter().copied(), RIDGE, None);
            let weights = weights.map(|weight| format!("{weight:6.2}"));
            let _ = writeln!(text, "        [{}],", weights.join(","));
        }
        text += "    ],\n";
    }
    Ok(text + "]\n")
}
