//! Positions of each kind that the checks ask about, found in seeded random games of any rules.

use fastrand::Rng;

use crate::rules::{Move, Referee, Rules};

/// How many positions of a kind are wanted, each from a game of its own.
const WANTED: usize = 6;

/// The search for rare kinds gives up after so many plies.
const MOST_PLIES: usize = 150_000;

#[derive(Clone, Copy)]
pub enum Kind {
    Placing,
    Sliding,
    Flying,
    /// Every legal move takes a stone.
    Capturing,
    /// The last move took one.
    AfterCapture,
    /// No move is legal.
    Finished,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Placing,
        Self::Sliding,
        Self::Flying,
        Self::Capturing,
        Self::AfterCapture,
        Self::Finished,
    ];

    fn fits(self, game: &Referee, moves: &[Move]) -> bool {
        let position = game.position();
        let takes = |mv: &Move| mv.capture().is_some();
        let mover = position.side_to_move();
        let is_placing = position.hand(mover) > 0;
        let flies = position.stones(mover).len() == 3
            && game.rules().regional().is_some_and(|it| it.morris.flying);
        match self {
            Self::Finished => moves.is_empty(),
            _ if moves.is_empty() => false,
            Self::Placing => is_placing,
            Self::Sliding => !is_placing && !flies,
            Self::Flying => !is_placing && flies,
            Self::Capturing => moves.iter().all(takes),
            Self::AfterCapture => game.moves().last().is_some_and(takes),
        }
    }
}

pub struct Samples([Vec<Referee>; Kind::ALL.len()]);

impl Samples {
    pub fn new(rules: Rules) -> Self {
        let mut samples = Self(Default::default());
        let mut rng = Rng::with_seed(1);
        let mut plies = 0;
        while plies < MOST_PLIES && samples.0.iter().any(|found| found.len() < WANTED) {
            let mut game = Referee::new(rules);
            // The lengths at which this game was of each kind.
            let mut fitting = Kind::ALL.map(|_| Vec::new());
            loop {
                let moves = game.legal_moves();
                // Programs differ on when a game is drawn, so no check goes near that.
                if game.setup().quiet_plies >= 8 || (game.outcome().is_some() && !moves.is_empty())
                {
                    break;
                }
                for kind in Kind::ALL
                    .into_iter()
                    .filter(|kind| kind.fits(&game, &moves))
                {
                    fitting[kind as usize].push(game.moves().len());
                }
                // Taking whenever it can brings a game to its end.
                let captures = Vec::from_iter(moves.iter().filter(|mv| mv.capture().is_some()));
                let chosen = rng.choice(captures).or_else(|| rng.choice(&moves));
                if chosen.is_none_or(|&mv| game.play(mv).is_err()) {
                    break;
                }
            }
            plies += game.moves().len() + 1;
            for (found, lengths) in samples.0.iter_mut().zip(fitting) {
                if let Some(length) = rng.choice(lengths).filter(|_| found.len() < WANTED) {
                    let mut sample = game.clone();
                    while sample.moves().len() > length {
                        sample.undo();
                    }
                    found.push(sample);
                }
            }
        }
        samples
    }

    pub fn of(&self, kind: Kind) -> &[Referee] {
        &self.0[kind as usize]
    }

    /// Two of each kind in which the game goes on.
    pub fn mixed(&self) -> impl Iterator<Item = &Referee> {
        let unfinished = &self.0[..Kind::Finished as usize];
        unfinished.iter().flat_map(|found| found.iter().take(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_found_in_the_standard_game() {
        let samples = Samples::new(Rules::default());
        assert!(samples.0.iter().all(|found| !found.is_empty()));
    }
}
