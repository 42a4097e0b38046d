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

/// Any position of a sector.
pub fn deal(game: &Morris, sector: Sector, rng: &mut Rng) -> PlainPosition {
    let mine = scatter(game, sector.mine, 0, rng);
    let theirs = scatter(game, sector.theirs, mine, rng);
    // Where the hands empty in turn, they tell who is to move.
    let is_black = match game.may_slide(sector.my_hand) {
        true => rng.bool(),
        false => sector.my_hand > sector.their_hand,
    };
    let Sector {
        my_hand,
        their_hand,
        ..
    } = sector;
    match is_black {
        true => PlainPosition::new([theirs, mine], [their_hand, my_hand], Player::Black),
        false => PlainPosition::new([mine, theirs], [my_hand, their_hand], Player::White),
    }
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
    let game = tables.rules().game;
    let mut sectors = tables.known_sectors().to_vec();
    sectors.retain(|sector| stages.allow_hand(sector.my_hand));
    sectors.retain(|sector| (sector.children(&game)).all(|child| tables.reach(child).is_some()));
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
        deal(&game, sector, rng)
    });
    let is_unfinished = |&position: &PlainPosition| game.outcome(position).is_none();
    Ok(positions.filter(is_unfinished).collect())
}
