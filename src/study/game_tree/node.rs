//! Names for the positions of a game tree.

use crate::rules::Move;
use crate::study::record::Line;

/// A position in a game tree; by default its start. Adding moves renames no node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodeId {
    /// At each fork on the way, the turns played before it and the variation taken.
    pub(super) forks: Vec<[usize; 2]>,
    /// The turns played in the last line.
    pub(super) played: usize,
}

impl NodeId {
    /// One turn further along the same line.
    pub(super) fn next(&self) -> Self {
        let (forks, played) = (self.forks.clone(), self.played + 1);
        Self { forks, played }
    }

    /// The start of a variation on the next turn.
    pub(super) fn variation(&self, index: usize) -> Self {
        let forks = [&self.forks[..], &[[self.played, index]]].concat();
        Self { forks, played: 0 }
    }

    /// The start of a variation is the node at which it forks.
    pub(super) fn normalised(mut self) -> Self {
        while self.played == 0
            && let Some([played, _]) = self.forks.pop()
        {
            self.played = played;
        }
        self
    }

    /// The moves that lead here, if the tree has this node.
    pub(super) fn moves(&self, mut line: &Line) -> Option<Vec<Move>> {
        let mut turns = Vec::new();
        for &[played, variation] in &self.forks {
            turns.extend(line.turns.get(..played)?);
            line = line.turns.get(played)?.variations.get(variation)?;
        }
        turns.extend(line.turns.get(..self.played)?);
        Some(turns.iter().map(|turn| turn.mv).collect())
    }

    /// The line that this node is on.
    pub(super) fn line<'a>(&self, main: &'a mut Line) -> &'a mut Line {
        let forks = self.forks.iter();
        forks.fold(main, |line, &[at, index]| {
            &mut line.turns[at].variations[index]
        })
    }

    /// The first node that `moves` reach from the start of `line`.
    pub(super) fn find(line: &Line, moves: &[Move]) -> Option<Self> {
        let pairs = line.turns.iter().zip(moves);
        let played = pairs.take_while(|(turn, mv)| turn.mv == **mv).count();
        if played == moves.len() {
            let forks = Vec::new();
            return Some(Self { forks, played });
        }
        let mut turns = line.turns.iter().enumerate().take(played + 1);
        turns.find_map(|(at, turn)| {
            (0..).zip(&turn.variations).find_map(|(index, variation)| {
                let mut node = Self::find(variation, &moves[at..])?;
                node.forks.insert(0, [at, index]);
                Some(node)
            })
        })
    }
}
