//! The positions that a network learns from, with their exact values.

use fastrand::Rng;

use crate::app::sampling::games::{self, POSITIONS_PER_GAME, Style};
use crate::app::sampling::{SampleError, label_all};
use crate::engine::eval::net::inputs::{self, STAGES};
use crate::rules::PlainPosition;
use crate::tablebase::{Exact, Tables, Wdl, code};

/// The most games in a batch. Each batch reads much of the tables.
const GAMES: usize = 1 << 18;
/// What a batch takes beside the samples.
pub const WORKING_BYTES: usize = GAMES * POSITIONS_PER_GAME * 40;

/// A position and its value. Packed, because there are a hundred million.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Sample {
    position: PlainPosition,
    pub value: u8,
}

impl Sample {
    pub fn new(position: PlainPosition, value: u8) -> Self {
        Self { position, value }
    }

    #[inline(always)]
    pub fn position(self) -> PlainPosition {
        self.position
    }
}

/// The [`code`] of a value. Where the tables have no distance, the stones give a guess at it, so
/// that the network still knows which way the end lies.
fn target(position: PlainPosition, exact: Exact) -> u8 {
    code::of(exact).unwrap_or_else(|| {
        let (mine, theirs) = (position.my_total(), position.their_total());
        let is_won = exact.wdl == Wdl::Win;
        let (winner, loser) = if is_won {
            (mine, theirs)
        } else {
            (theirs, mine)
        };
        let turns = 6 * (loser - 2) + 2 * (12 - winner);
        code::in_plies(2 * turns as u8 + u8::from(is_won))
    })
}

/// So many samples of each stage. `on_batch` hears how many each batch has added.
pub fn generate(
    tables: &Tables,
    count: usize,
    seed: u64,
    on_batch: impl Fn(u64),
) -> Result<[Vec<Sample>; STAGES], SampleError> {
    let (mut rng, mut stages) = (Rng::with_seed(seed), [(); STAGES].map(|()| Vec::new()));
    loop {
        let mut room = stages.each_ref().map(|samples| count - samples.len());
        if room == [0; STAGES] {
            return Ok(stages);
        }
        let style = Style {
            stages: room.map(|room| room > 0),
            for_training: true,
        };
        let games = (2 * room[0].max(room[1]) / POSITIONS_PER_GAME).clamp(1000, GAMES);
        let mut positions = games::positions(tables, style, games, &mut rng)?;
        positions.retain(|&position| {
            let room = &mut room[inputs::stage(position)];
            std::mem::replace(room, room.saturating_sub(1)) > 0
        });
        if positions.is_empty() {
            return Err(SampleError::Exhausted(
                stages[0].len().min(stages[1].len()) as u64
            ));
        }
        let label = |position| Some(target(position, tables.probe(position)?));
        for (&position, value) in positions.iter().zip(label_all(tables, &positions, label)?) {
            stages[inputs::stage(position)].push(Sample::new(position, value));
        }
        on_batch(positions.len() as u64);
    }
}
