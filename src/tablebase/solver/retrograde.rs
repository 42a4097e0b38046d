//! Retrograde analysis of the sectors in which stones slide, and play can go round in circles.
//!
//! Positions are settled in rounds, in order of distance. One with a move to a loss in `n` plies
//! wins in `n + 1`, and one whose moves all lead to wins is lost. What is never settled is a draw.
//!
//! For win/draw/loss the distance is the DTZ: a placement or a capture counts as one ply, whatever
//! follows it. So the move limit is obeyed by stopping after so many rounds.

use std::io;

use super::dtz::Losses;
use super::frontier::RingImages;
use super::slides::Scope;
use super::sweep::{Frontier, Side};
use super::values::{Columns, DISTANCES};
use super::{Shape, SolveError, Solver, buffer};
use crate::cpu::Cpu;
use crate::tablebase::header::Longest;
use crate::tablebase::move_limits::NO_LIMIT;
use crate::tablebase::value::code::MAX_PLIES;

/// A sector whose values are all known.
pub struct Solved<const BITS: usize> {
    pub values: Columns<BITS>,
    /// For each tile, if stones slide.
    pub losses: Vec<Vec<Losses>>,
    pub longest: Longest,
    /// The limit that ended the analysis, or [`NO_LIMIT`] if nothing was left to settle.
    pub cut_at: u16,
}

impl<C: Cpu, const BITS: usize> Solver<'_, C, BITS> {
    /// Solves a sector and the one that a slide leads to, or one that leads to itself.
    pub fn retrograde(&self, shapes: &[Shape]) -> Result<Vec<Solved<BITS>>, SolveError> {
        let exits = shapes.iter().map(|shape| self.best_exits(shape));
        let exits = exits.collect::<Result<Vec<_>, _>>()?;
        let sides = shapes.iter().zip(exits);
        let sides = sides.map(|(shape, exits)| Side::new(shape, exits, self.flies(shape.sector)));
        let mut sides = sides.collect::<io::Result<Vec<_>>>()?;
        let cut_at = match BITS {
            DISTANCES => self.rounds_of_dtm(&mut sides).map(|()| NO_LIMIT)?,
            _ => self.rounds_of_dtz(&mut sides)?,
        };
        let solved = |side: Side<BITS>| {
            let longest = side.longest;
            let (values, losses) = side.finish();
            Solved {
                values,
                losses,
                longest,
                cut_at,
            }
        };
        Ok(sides.into_iter().map(solved).collect())
    }

    /// Both sides move in each round, and each sees only what the other knew after the last one.
    /// Returns the limit if it cut the rounds short.
    fn rounds_of_dtz(&self, sides: &mut [Side<BITS>]) -> Result<u16, SolveError> {
        let limits = self.store.rules.limits;
        let limit = limits.in_sector(sides[0].shape.sector);
        let shapes: Vec<&Shape> = sides.iter().map(|side| side.shape).collect();
        let ring_images = RingImages::new();
        let mut frontiers: Vec<Frontier> = sides.iter().map(|_| Frontier::default()).collect();
        for dtz in 0..=MAX_PLIES {
            let scope = match dtz {
                0 => Scope::Blockades,
                1 => Scope::All,
                _ => Scope::Updates,
            };
            let incoming = std::mem::take(&mut frontiers).into_iter().rev();
            for ((side, incoming), other) in sides.iter_mut().zip(incoming).zip(shapes.iter().rev())
            {
                // Where the limit beats a blockade, that needs a ply to spare, like a DTZ of 1.
                let is_idle = dtz == 0 && (side.shape.sector.my_hand > 0 || limits.beats_block);
                frontiers.push(match is_idle {
                    true => Frontier::default(),
                    false => side.sweep(self.cpu, incoming, dtz, scope, other, &ring_images)?,
                });
            }
            if dtz > 0 && frontiers.iter().all(|frontier| frontier.settled == 0) {
                return Ok(NO_LIMIT);
            } else if u16::from(dtz) == limit {
                return Ok(limit);
            }
        }
        Err(SolveError::TooLong)
    }

    /// To the end of the game, wins are odd and losses even. So the sides can take turns, and each
    /// settle two distances at once: its losses need only the other's wins, and its wins the losses.
    fn rounds_of_dtm(&self, sides: &mut [Side<BITS>]) -> Result<(), SolveError> {
        let ring_images = RingImages::new();
        let mut frontier = Frontier::default();
        let mut idle_rounds = 0;
        for plies in 0..=MAX_PLIES {
            let round = usize::from(plies);
            let scope = match round < sides.len() {
                true => Scope::All,
                false => Scope::Updates,
            };
            let other = sides[(round + 1) % sides.len()].shape;
            let side = &mut sides[round % sides.len()];
            frontier = side.sweep(self.cpu, frontier, plies, scope, other, &ring_images)?;
            let is_busy = frontier.settled > 0 || frontier.has_waiting;
            idle_rounds = if is_busy { 0 } else { idle_rounds + 1 };
            if idle_rounds == sides.len() {
                return Ok(());
            }
            // Spare arrays on top of the next round's queues would raise the peak of memory.
            buffer::free(usize::MAX);
        }
        Err(SolveError::TooLong)
    }
}
