//! Tunes the numbers of the search with a network, to make the fewest errors in a given time.
//!
//! The method is SPSA, Spall's simultaneous perturbation: push every number one random way and then
//! the other, and move them all towards the side that erred less.

use std::time::Duration;

use fastrand::Rng;
use rayon::prelude::*;

use super::bare_search::BareSearch;
use super::sampling::{self, Labelled, Request, SampleError, Stages};
use crate::engine::EvalKind;
use crate::engine::eval::net::Net;
use crate::engine::search::tuning::Tuning;
use crate::engine::search::{Limits, Task};
use crate::rules::Rules;
use crate::tablebase::Tables;

/// A problem that searches of all these sizes solve would only dilute the others.
const EASY_NODES: [u64; 3] = [150, 500, 1500];
const PROBLEMS_PER_ROUND: usize = 32;
/// The share of a step that one error moves a number by, at first.
const LEARNING_RATE: f64 = 0.02;

/// The critical positions to draw, the rounds, and the time for each search.
const PROBLEMS: u64 = 100_000;
const ROUNDS: u32 = 2400;
const TIME: Duration = Duration::from_millis(3);

/// The tuned numbers, as text.
pub fn run(tables: &Tables, net: Net, seed: u64) -> Result<String, SampleError> {
    let mut rng = Rng::with_seed(seed);
    let mut problems = Vec::new();
    let request = Request::critical(Stages::of(None), PROBLEMS, rng.u64(..));
    let tuner = Tuner {
        rules: tables.rules().as_rules(),
        net,
    };
    sampling::draw(tables, request, |part| {
        problems.extend(tuner.keep_hard(part));
        Ok::<_, SampleError>(())
    })?;
    if problems.is_empty() {
        return Err(SampleError::Exhausted(0));
    }
    Ok(format!(
        "{:#?}\n",
        tuner.tune(&problems, TIME, ROUNDS, &mut rng)
    ))
}

struct Tuner<'a> {
    rules: Rules,
    net: Net<'a>,
}

impl Tuner<'_> {
    fn errs(&self, problem: &Labelled, tuning: Tuning, limits: &Limits) -> bool {
        let mut search = BareSearch::new(EvalKind::Net, Some(self.net));
        let try_it = |task: &mut Task| task.trial = Some(tuning);
        let report = search.afresh(self.rules, problem.position, limits, try_it, &mut |_| {});
        report
            .best_move()
            .is_none_or(|mv| !problem.sound.contains(&mv))
    }

    fn keep_hard(&self, problems: Vec<Labelled>) -> Vec<Labelled> {
        let errs =
            |problem: &Labelled, nodes| self.errs(problem, Tuning::NETWORK, &Limits::nodes(nodes));
        let is_hard = |problem: &Labelled| EASY_NODES.iter().any(|&nodes| errs(problem, nodes));
        problems.into_par_iter().filter(is_hard).collect()
    }

    /// The numbers after so many rounds. There must be some problems.
    fn tune(&self, problems: &[Labelled], time: Duration, rounds: u32, rng: &mut Rng) -> Tuning {
        // How many steps each number has moved.
        let mut offsets = vec![0.0; Tuning::NETWORK.clone().numbers().len()];
        for round in 0..rounds {
            let perturbations =
                Vec::from_iter(offsets.iter().map(|_| if rng.bool() { 1.0 } else { -1.0 }));
            let [plus, minus] = [1.0, -1.0].map(|sign| {
                let perturbed = offsets
                    .iter()
                    .zip(&perturbations)
                    .map(|(offset, perturbation)| offset + sign * perturbation);
                moved(perturbed, || rng.f64())
            });
            let drawn = [(); PROBLEMS_PER_ROUND].map(|()| &problems[rng.usize(..problems.len())]);
            let errors =
                |problem, tuning| f64::from(self.errs(problem, tuning, &Limits::move_time(time)));
            let gain: f64 = (drawn.par_iter())
                .map(|problem| errors(problem, minus) - errors(problem, plus))
                .sum();
            let learning_rate = LEARNING_RATE * (1.0 - 0.8 * f64::from(round) / f64::from(rounds));
            for (offset, perturbation) in offsets.iter_mut().zip(perturbations) {
                *offset += learning_rate * gain * perturbation;
            }
        }
        moved(offsets.into_iter(), || 0.5)
    }
}

/// The shipped numbers, each moved by so many steps. `dither` is added before rounding down.
fn moved(offsets: impl Iterator<Item = f64>, mut dither: impl FnMut() -> f64) -> Tuning {
    let mut tuning = Tuning::NETWORK;
    for ((number, step), offset) in tuning.numbers().into_iter().zip(offsets) {
        *number = (f64::from(*number) + step * offset + dither()).max(0.0) as i32;
    }
    // One divides and the other doubles, so neither may be zero.
    tuning.lmr_score_per_ply = tuning.lmr_score_per_ply.max(1);
    tuning.aspiration_window = tuning.aspiration_window.max(1);
    tuning
}
