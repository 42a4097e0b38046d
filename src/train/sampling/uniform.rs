//! Positions of random stones.

use fastrand::Rng;

use super::lookup::SampleError;
use super::stages::Stages;
use crate::rules::morris::Morris;
use crate::rules::{Game, PlainPosition, Player};
use crate::tablebase::index::binomial;
use crate::tablebase::{Sector, Tables};

/// So many random points that are not `taken`.
fn scatter(game: &Morris, count: u8, taken: u32, rng: &mut Rng) -> u32 {
    let mut stones = 0u32;
    while stones.count_ones() < count.into() {
        stones |= 1 << rng.u32(..game.board.points.count_ones()) & !taken;
    }
    stones
}

/// Any position of a sector. Without a `mover`, either side may be to move.
pub fn deal(game: &Morris, sector: Sector, mover: Option<Player>, rng: &mut Rng) -> PlainPosition {
    let mine = scatter(game, sector.mine, 0, rng);
    let theirs = scatter(game, sector.theirs, mine, rng);
    let mover = mover.unwrap_or_else(|| Player::BOTH[usize::from(rng.bool())]);
    sector.position([mine, theirs], mover)
}

/// The number of a sector's positions.
fn size(game: &Morris, sector: Sector) -> u64 {
    let points = game.board.points.count_ones();
    let mine = binomial(points - u32::from(sector.theirs), sector.mine);
    mine as u64 * binomial(points, sector.theirs) as u64
}

/// So many independent positions from the sectors whose moves the tables know, less the finished.
pub fn positions(
    tables: &Tables,
    stages: Stages,
    count: usize,
    rng: &mut Rng,
) -> Result<Vec<PlainPosition>, SampleError> {
    let rules = tables.rules();
    let game = rules.game.morris;
    let mut sectors = tables.known_sectors().to_vec();
    sectors.retain(|sector| stages.allow_hand(sector.my_hand));
    sectors.retain(|&sector| {
        rules
            .children(sector)
            .iter()
            .all(|&child| tables.reach(child).is_some())
    });
    if sectors.is_empty() {
        return Err(SampleError::incomplete(tables));
    }
    let mut total = 0;
    let running_totals = Vec::from_iter(sectors.iter().map(|&sector| {
        total += size(&game, sector);
        total
    }));
    let positions = (0..count).map(|_| {
        let number = rng.u64(..total);
        let sector = sectors[running_totals.partition_point(|&end| end <= number)];
        deal(&game, sector, rules.mover_in(sector), rng)
    });
    let is_open =
        |&position: &PlainPosition| game.outcome(position).is_none() && rules.holds(position);
    Ok(positions.filter(is_open).collect())
}
