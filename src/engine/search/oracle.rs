//! Solved tables, as the search sees them.

use super::score::Score;
use crate::rules::PlainPosition;

/// A quick test that rules out most of the positions that an oracle does not know: for each
/// number of stones in both hands, a bit for each number of stones on the board.
#[derive(Clone, Copy, Default)]
pub struct Coverage([u32; 32]);

impl Coverage {
    pub fn insert(&mut self, in_hand: u8, on_board: u8) {
        self.0[usize::from(in_hand)] |= 1 << on_board;
    }

    #[inline(always)]
    pub fn may_hold(&self, position: PlainPosition) -> bool {
        let in_hand = usize::from(position.my_hand() + position.their_hand());
        self.0[in_hand] >> position.occupied().count_ones() & 1 != 0
    }
}

/// Knows the results of some positions.
pub trait Oracle: Sync {
    /// The score of an unfinished position, if there is one that is worth fetching to spare a
    /// search of `depth`. No draw rule can end the game within `safe_plies`.
    fn probe_in_search(
        &self,
        position: PlainPosition,
        depth: i32,
        safe_plies: u32,
    ) -> Option<Score>;

    fn coverage(&self) -> Coverage;

    /// A number below four that differs between oracles which end different lines, so that the hash
    /// table can keep their values apart.
    fn outlook(&self) -> u8;
}
