//! Static evaluation, as the search sees it.

use super::value::Value;
use crate::cpu::Cpu;
use crate::rules::Game;

/// Judges positions of the game `G` without searching.
pub trait Evaluator<G: Game>: Copy + Send + Sync {
    /// A network is slow and sees much. So the search caches its values, orders moves by them, and
    /// prunes by other margins.
    const IS_NETWORK: bool = false;

    /// The worth of an unfinished position to the side to move, where 100 is one stone.
    /// With a root move's bonus it must stay within [`super::value::MAX_ESTIMATE`] either way.
    fn evaluate<C: Cpu>(&self, cpu: C, game: &G, position: G::Position) -> Value;
}
