//! The three ways to name a point: by file and rank, by number, and by ring.

use std::cmp::Reverse;

use super::words::is_number;
use crate::rules::{Point, Rules, Variant};

/// The Morabaraba federation's letters for the outer, middle and inner ring. Each ring is numbered
/// from 1 to 8, clockwise from the top left, which is the order of a position string.
const RINGS: [u8; 3] = *b"EAR";

/// What a record's names of a letter and a digit mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Grid,
    Rings,
}

/// What the games before this one have shown.
#[derive(Default)]
pub struct NotationSoFar {
    has_rings: bool,
}

impl NotationSoFar {
    /// The notation of a game with these names, and a note if it is not surely the grid.
    ///
    /// A1, A4, A7, E3, E4 and E5 are names in both, for different points. Any other name decides.
    pub fn choose(&mut self, rules: Rules, names: &[&str]) -> (Notation, Option<&'static str>) {
        let has_morabarabas_board = matches!(rules.variant, Variant::Morabaraba | Variant::Twelve);
        if !has_morabarabas_board || !fits_rings(names) {
            return (Notation::Grid, None);
        }
        // The federation writes capitals, and moara never does.
        let has_capitals = names
            .iter()
            .all(|name| name.starts_with(char::is_uppercase));
        if shows_rings(rules, names) || self.has_rings && has_capitals {
            self.has_rings = true;
            let note =
                "its points are read in ring notation, where E1 is a7, A1 is b6 and R1 is c5";
            return (Notation::Rings, Some(note));
        }
        let doubt = "its points are read as files and ranks, though they could be in ring notation";
        (Notation::Grid, has_capitals.then_some(doubt))
    }
}

/// Whether these names can only be ring notation.
pub fn shows_rings(rules: Rules, names: &[&str]) -> bool {
    let is_off_grid = |name: &&str| rules.layout().point(name).is_none();
    rules.layout().points().count() == 8 * RINGS.len()
        && fits_rings(names)
        && names.iter().any(is_off_grid)
}

fn fits_rings(names: &[&str]) -> bool {
    !names.is_empty() && names.iter().all(|name| ring_index(name).is_some())
}

fn ring_index(name: &str) -> Option<usize> {
    let &[letter, digit @ b'1'..=b'8'] = name.as_bytes() else {
        return None;
    };
    let letter = letter.to_ascii_uppercase();
    let ring = RINGS.iter().position(|&ring| ring == letter)?;
    Some(8 * ring + usize::from(digit - b'1'))
}

/// The points of one record.
pub struct Points {
    rules: Rules,
    notation: Notation,
    /// As PlayOK numbers them, from 1.
    in_reading_order: Vec<Point>,
}

impl Points {
    pub fn new(rules: Rules, notation: Notation) -> Self {
        let layout = rules.layout();
        let mut in_reading_order = Vec::from_iter(layout.points());
        in_reading_order.sort_by_key(|&point| {
            let (file, rank) = layout.coordinates(point);
            (Reverse(rank), file)
        });
        Self {
            rules,
            notation,
            in_reading_order,
        }
    }

    pub fn count(&self) -> usize {
        self.in_reading_order.len()
    }

    /// The point of a name or a number, if the board has it.
    pub fn find(&self, typed: &str) -> Option<Point> {
        if is_number(typed) {
            let index = typed.parse::<usize>().ok()?.checked_sub(1)?;
            return self.in_reading_order.get(index).copied();
        }
        match self.notation {
            Notation::Grid => self.rules.layout().point(typed),
            Notation::Rings => self.rules.layout().points().nth(ring_index(typed)?),
        }
    }
}
