//! Test positions in which few moves keep the result, for counting an engine's errors.

use crate::tablebase::Tables;
use crate::train::sampling::{self, Origin, Request, SampleError};

/// A table of `size` positions of each stage, with their results and the moves that keep them.
pub fn critical_positions(tables: &Tables, size: usize, seed: u64) -> Result<String, SampleError> {
    let (rules, mut lines) = (tables.rules().as_rules(), Vec::new());
    // Other games than those that a training with this seed learns from.
    let mut rng = fastrand::Rng::with_seed(!seed);
    for stages in [[true, false], [false, true]] {
        let request = Request {
            origin: Origin::Play,
            stages,
            only_critical: true,
            count: size as u64,
            seed: rng.u64(..),
        };
        sampling::draw(tables, request, |part| {
            for labelled in part {
                let names = Vec::from_iter(labelled.sound.iter().map(|&mv| rules.move_text(mv)));
                let (position, result) =
                    (rules.position_text(labelled.position), labelled.value.wdl);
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
