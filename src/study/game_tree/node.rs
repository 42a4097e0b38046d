//! Names for the positions of a game tree.

use crate::rules::Move;
use crate::study::record::Line;

/// A position in a game tree; by default its start. Adding moves renames no node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodeId {
    pub(super) forks: Vec<Fork>,
    /// The turns played in the last line.
    pub(super) played: usize,
}

/// Where the way to a node leaves a line for a variation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fork {
    /// The turns played in the line before it.
    pub played: usize,
    /// The index of the variation on the next turn.
    pub variation: usize,
}

impl NodeId {
    /// One turn further along the same line.
    pub(super) fn next(&self) -> Self {
        Self {
            forks: self.forks.clone(),
            played: self.played + 1,
        }
    }

    /// The start of a variation on the next turn.
    pub(super) fn variation(&self, index: usize) -> Self {
        let mut forks = self.forks.clone();
        forks.push(Fork {
            played: self.played,
            variation: index,
        });
        Self { forks, played: 0 }
    }

    /// The start of a variation is the node at which it forks.
    pub(super) fn normalised(mut self) -> Self {
        while self.played == 0
            && let Some(fork) = self.forks.pop()
        {
            self.played = fork.played;
        }
        self
    }

    /// The moves that lead here, if the tree has this node.
    pub(super) fn moves(&self, mut line: &Line) -> Option<Vec<Move>> {
        let mut turns = Vec::new();
        for &Fork { played, variation } in &self.forks {
            turns.extend(line.turns.get(..played)?);
            line = line.turns.get(played)?.variations.get(variation)?;
        }
        turns.extend(line.turns.get(..self.played)?);
        Some(turns.iter().map(|turn| turn.mv).collect())
    }

    /// The line that this node is on.
    pub(super) fn line<'a>(&self, main: &'a mut Line) -> &'a mut Line {
        let forks = self.forks.iter();
        forks.fold(main, |line, fork| {
            &mut line.turns[fork.played].variations[fork.variation]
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
                node.forks.insert(
                    0,
                    Fork {
                        played: at,
                        variation: index,
                    },
                );
                Some(node)
            })
        })
    }
}
