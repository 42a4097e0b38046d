//! What an engine says about a position, on one scale for all engines.

use std::fmt;

use crate::rules::Player;

/// A score for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Claim {
    Centistones(i32),
    /// A win or a loss in so many moves.
    Mate {
        wins: bool,
        moves: u32,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ReportedScore {
    claim: Option<Claim>,
    depth: Option<u32>,
}

impl ReportedScore {
    /// Takes in one line of a search by `mover`.
    pub fn read(&mut self, words: &[&str], mover: Player) {
        let after = |key| {
            let at = words.iter().position(|&word| word == key);
            at.map_or(&[][..], |at| &words[at + 1..])
        };
        if after("multipv").first().is_some_and(|&rank| rank != "1") {
            return;
        }
        let [kind, value, ..] = *after("score") else {
            return;
        };
        let Ok(value) = value.parse::<i32>() else {
            return;
        };
        // Sanmill scores on its `bestmove` line, at 5 a stone; GBGP's `eval` has 10 a stone.
        // Both take White's side.
        let sanmill = words.contains(&"bestmove");
        let for_white = sanmill || matches!(kind, "eval" | "win");
        let sign = if for_white && mover == Player::Black {
            -1
        } else {
            1
        };
        let scaled = |scale: i32| Claim::Centistones(value.saturating_mul(sign * scale));
        self.claim = Some(match kind {
            "cp" => scaled(if sanmill { 20 } else { 1 }),
            "eval" => scaled(10),
            // GBGP's reference engine says `win 0` one ply from the end, and the mover is winning.
            "mate" | "win" => Claim::Mate {
                wins: value.signum() == sign || (kind, value) == ("win", 0),
                moves: value.unsigned_abs().max(1),
            },
            _ => return,
        });
        self.depth = after("depth").first().and_then(|depth| depth.parse().ok());
    }

    /// The score in hundredths of a stone. A mate outweighs any threshold.
    pub fn centistones(&self) -> Option<i32> {
        self.claim.map(|claim| match claim {
            Claim::Centistones(score) => score,
            Claim::Mate { wins: true, .. } => i32::MAX,
            Claim::Mate { wins: false, .. } => i32::MIN,
        })
    }
}

/// Writes `+0.25/12` or `-M3/9`, or nothing for an engine that gave no score.
impl fmt::Display for ReportedScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.claim {
            None => return Ok(()),
            Some(Claim::Centistones(score)) => write!(f, "{:+.2}", f64::from(score) / 100.0)?,
            Some(Claim::Mate { wins, moves }) => {
                write!(f, "{}M{moves}", if wins { '+' } else { '-' })?
            }
        }
        self.depth.map_or(Ok(()), |depth| write!(f, "/{depth}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_become_the_movers_in_stones() {
        for (line, expected) in [
            ("info depth 9 multipv 1 score cp -25 pv a1", "-0.25/9"),
            ("info depth 9 multipv 2 score cp -25 pv a1", ""),
            ("info score mate 3", "+M3"),
            ("info depth 4 score eval 15", "-1.50/4"),
            ("info depth 4 score win -2", "+M2/4"),
            (
                "info depth 12 score cp 5 nodes 995 bestmove xf4",
                "-1.00/12",
            ),
            (
                "info depth 12 score mate 4 nodes 995 bestmove xf4",
                "-M4/12",
            ),
            ("info score eval -2147483648", "+21474836.47"),
            ("info score cp", ""),
            ("info score cp many", ""),
        ] {
            let mut reported_score = ReportedScore::default();
            reported_score.read(&line.split(' ').collect::<Vec<_>>(), Player::Black);
            assert_eq!(reported_score.to_string(), expected, "{line}");
        }
    }
}
