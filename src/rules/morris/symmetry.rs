//! The 16 symmetries of a ring board: four turns, a mirror, and turning it inside out.

use super::board::{Board, clockwise};
use crate::rules::PlainPosition;

/// The number of symmetries.
pub const SYMMETRIES: usize = 16;

impl Board {
    /// The image of `set` under symmetry number `symmetry`. Number 0 changes nothing.
    #[inline(always)]
    pub fn image(self, mut set: u32, symmetry: usize) -> u32 {
        if symmetry & 8 != 0 {
            set = if self.points == Self::SIX.points {
                (set as u16).swap_bytes() as u32
            } else {
                set & 0xff | set << 8 & 0xff_00_00 | set >> 8 & 0xff_00
            };
        }
        if symmetry & 4 != 0 {
            // Reversing a ring swaps corners and sides; one more step puts them right.
            set = clockwise(set.reverse_bits().swap_bytes(), 1);
        }
        clockwise(set, 2 * (symmetry as u32 & 3))
    }

    /// The images of `set` under all the symmetries.
    #[inline(always)]
    pub fn images(self, set: u32) -> [u32; SYMMETRIES] {
        let mut images = [0; SYMMETRIES];
        for flip in [0, 4, 8, 12] {
            let flipped = self.image(set, flip);
            for turn in 0..4 {
                images[flip + turn] = clockwise(flipped, 2 * turn as u32);
            }
        }
        images
    }

    /// The least of the images of `set`, and the first symmetry that leads there.
    #[inline(always)]
    pub fn least_image(self, set: u32) -> (u32, usize) {
        let mut least = u32::MAX;
        for (symmetry, image) in self.images(set).into_iter().enumerate() {
            least = least.min(image << 4 | symmetry as u32);
        }
        (least >> 4, least as usize & 15)
    }

    /// The mover's stones and the opponent's in the least of the position's images, which all
    /// symmetric positions share.
    pub fn canonical(self, position: PlainPosition) -> [u32; 2] {
        let [mine, theirs] = [position.mine(), position.theirs()].map(|set| self.images(set));
        let least = mine.into_iter().zip(theirs).min();
        least.unwrap_or_default().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetries_are_distinct_and_keep_mills_and_neighbours() {
        let mut rng = fastrand::Rng::with_seed(1);
        for board in [Board::NINE, Board::TWELVE, Board::SIX] {
            let distinct = std::collections::HashSet::from(board.images(0x1_03 & board.points));
            assert_eq!(distinct.len(), SYMMETRIES);
            for _ in 0..200 {
                let set = rng.u32(..) & board.points;
                for (symmetry, image) in board.images(set).into_iter().enumerate() {
                    assert_eq!(board.mills(image), board.image(board.mills(set), symmetry));
                    let neighbours = board.image(board.neighbours(set), symmetry);
                    assert_eq!(board.neighbours(image), neighbours);
                }
            }
        }
    }
}
