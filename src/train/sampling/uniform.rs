//! Positions of random stones.

use fastrand::Rng;

use super::lookup::SampleError;
use super::stages::Stages;
use crate::rules::morris::{Morris, SYMMETRIES};
use crate::rules::{Game, PlainPosition, Player};
use crate::tablebase::index::binomial;
use crate::tablebase::{Sector, Tables};

/// A batch has at most so many different rows to look up in, because each must be read and unpacked.
const MOST_ROWS: usize = 1 << 13;

/// So many random points that are not `taken`.
fn scatter(game: &Morris, count: u8, taken: u32, rng: &mut Rng) -> u32 {
    let mut stones = 0u32;
    while stones.count_ones() < count.into() {
        stones |= 1 << rng.u32(..game.board.points.count_ones()) & !taken;
    }
    stones
}

/// The position of a sector with these stones for the mover and the opponent.
fn position(game: &Morris, sector: Sector, mut stones: [u32; 2], rng: &mut Rng) -> PlainPosition {
    let mut hands = [sector.my_hand, sector.their_hand];
    // Where the hands empty in turn, they tell who is to move.
    let is_black = match game.may_slide(sector.my_hand) {
        true => rng.bool(),
        false => sector.my_hand > sector.their_hand,
    };
    if is_black {
        stones.reverse();
        hands.reverse();
    }
    let mover = if is_black {
        Player::Black
    } else {
        Player::White
    };
    PlainPosition::new(stones, hands, mover)
}

/// Any position of a sector.
pub fn deal(game: &Morris, sector: Sector, rng: &mut Rng) -> PlainPosition {
    let mine = scatter(game, sector.mine, 0, rng);
    let stones = [mine, scatter(game, sector.theirs, mine, rng)];
    position(game, sector, stones, rng)
}

/// About so many unfinished positions, from the sectors whose moves the tables know.
pub fn positions(
    tables: &Tables,
    stages: Stages,
    count: usize,
    rng: &mut Rng,
) -> Result<Vec<PlainPosition>, SampleError> {
    let (game, mut all, mut sectors) = (tables.rules().game, 0, Vec::new());
    let points = game.board.points.count_ones();
    for &sector in tables.known_sectors() {
        let plies = sector
            .children(&game)
            .map(|child| Some(tables.reach(child)?.plies));
        let plies: Option<Vec<u8>> = plies.collect();
        if let Some(plies) = plies.filter(|_| stages.allow_hand(sector.my_hand)) {
            let mine = binomial(points - u32::from(sector.theirs), sector.mine);
            all += mine as u64 * binomial(points, sector.theirs) as u64;
            // The rows are those of the side that moves last before the tables.
            sectors.push((all, sector, usize::from(plies.first() == Some(&1))));
        }
    }
    if sectors.is_empty() {
        return Err(SampleError::incomplete(tables));
    }
    let mut positions = Vec::with_capacity(count);
    for _ in 0..count.min(MOST_ROWS) {
        let drawn = rng.u64(..all);
        let (_, sector, side) = sectors[sectors.partition_point(|&(end, ..)| end <= drawn)];
        let (counts, mut stones) = ([sector.mine, sector.theirs], [0; 2]);
        let shared = scatter(&game, counts[side], 0, rng);
        for _ in 0..count.div_ceil(MOST_ROWS) {
            stones[side] = game.board.image(shared, rng.usize(..SYMMETRIES));
            stones[1 - side] = scatter(&game, counts[1 - side], stones[side], rng);
            positions.push(position(&game, sector, stones, rng));
        }
    }
    positions.retain(|&position| game.outcome(position).is_none());
    Ok(positions)
}
