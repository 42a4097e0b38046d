//! Test positions in which few moves keep the result, for counting an engine's errors.

use super::sampling::{self, Request, SampleError, Stage, Stages};
use crate::tablebase::Tables;

/// A table of `size` positions of each stage, with their results and the moves that keep them.
pub fn critical_positions(tables: &Tables, size: usize, seed: u64) -> Result<String, SampleError> {
    let rules = tables.rules().as_rules();
    let mut lines = Vec::new();
    // The seed is inverted, so that these are other games than a training with it learns from.
    let mut rng = fastrand::Rng::with_seed(!seed);
    for stage in [Stage::Placing, Stage::Sliding] {
        let request = Request::critical(Stages::of(Some(stage)), size as u64, rng.u64(..));
        sampling::draw(tables, request, |part| {
            for labelled in part {
                let names = Vec::from_iter(labelled.sound.iter().map(|&mv| rules.move_text(mv)));
                let position = rules.position_text(labelled.position);
                let result = labelled.value.wdl;
                lines.push(format!("{position}\t{result}\t{}\n", names.join(" ")));
            }
            Ok::<_, SampleError>(())
        })?;
    }
    rng.shuffle(&mut lines);
    Ok(format!(
        "position\tvalue\tmoves_that_keep_it\n{}",
        lines.concat()
    ))
}
