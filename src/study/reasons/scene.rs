//! A position with as much of its history as the draw rules need.

use std::collections::HashSet;

use crate::rules::{Move, PlainPosition, Player, Position, Referee, Rules};

/// Where a move is tried.
pub struct Scene {
    pub rules: Rules,
    pub position: Position,
    pub quiet_plies: u32,
    /// The positions that draw if they come again.
    pub seen_twice: HashSet<PlainPosition>,
}

impl Scene {
    pub fn of(game: &Referee) -> Self {
        let mut seen = HashSet::new();
        let history = game.repeatable().iter().map(|position| position.plain());
        let seen_twice = history.filter(|&it| game.rules().repetition() && !seen.insert(it));
        Self {
            rules: game.rules(),
            position: game.position(),
            quiet_plies: game.setup().quiet_plies,
            seen_twice: seen_twice.collect(),
        }
    }

    /// The scene if the mover could pass, in which the opponent's threats are moves.
    pub fn passed(&self) -> Option<Self> {
        Some(Self {
            rules: self.rules,
            position: passed(self.position)?,
            quiet_plies: self.quiet_plies,
            seen_twice: HashSet::new(),
        })
    }

    pub fn mover(&self) -> Player {
        self.position.side_to_move()
    }

    pub fn moves(&self) -> Vec<Move> {
        self.rules.moves(self.position)
    }

    pub fn after(&self, mv: Move) -> Position {
        self.rules.play(self.position, mv)
    }
}

/// The position with the other side to move, unless it holds more than stones and hands.
pub fn passed(position: Position) -> Option<Position> {
    Some(position.as_plain()?.passed().into())
}

/// How many more stones `player` has than the opponent, on the board and in hand.
pub fn lead(position: PlainPosition, player: Player) -> i32 {
    let own = position.seen_by(player);
    own.my_total() as i32 - own.their_total() as i32
}
