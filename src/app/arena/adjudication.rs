//! Ends a game early when the engines' scores agree on its result.

use anyhow::{Context, Result};

use super::key_values::{number, pairs, switch, unknown_key};
use crate::rules::Player;

const MOST: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// Draws after so many moves by each engine.
    pub max_moves: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    pub after_move: u32,
    pub moves: u32,
    pub score: i32,
}

impl DrawRule {
    pub fn parse(words: &[&str]) -> Result<Self> {
        let mut rule = Self {
            after_move: 0,
            moves: 1,
            score: 0,
        };
        for (key, value) in pairs(words)? {
            match key {
                "movenumber" => rule.after_move = number(key, value, 0..=MOST)?,
                "movecount" => rule.moves = number(key, value, 1..=MOST)?,
                "score" => rule.score = number(key, value, 0..=MOST as i32)?,
                _ => return Err(unknown_key(key, "movenumber, movecount, score")),
            }
        }
        Ok(rule)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    pub moves: u32,
    pub score: i32,
    /// The winner has to agree.
    pub two_sided: bool,
}

impl ResignRule {
    pub fn parse(words: &[&str]) -> Result<Self> {
        let (mut moves, mut score, mut two_sided) = (1, None, false);
        for (key, value) in pairs(words)? {
            match key {
                "movecount" => moves = number(key, value, 1..=MOST)?,
                "score" => score = Some(number(key, value, 1..=MOST as i32)?),
                "twosided" => two_sided = switch(key, value)?,
                _ => return Err(unknown_key(key, "movecount, score, twosided")),
            }
        }
        let score = score.context("give score=, in hundredths of a stone")?;
        Ok(Self {
            moves,
            score,
            two_sided,
        })
    }
}

/// Watches the scores of one game.
#[derive(Default)]
pub struct Adjudicator {
    rules: Adjudication,
    plies: u32,
    level_plies: u32,
    /// For how many moves in a row each side has called itself lost, or winning.
    losing: [u32; 2],
    winning: [u32; 2],
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self {
            rules,
            ..Self::default()
        }
    }

    /// Notes a move with its mover's score, after which the game is `game_plies` long, opening
    /// included. Gives the winner, if any, and the reason when the game should end.
    pub fn observe(
        &mut self,
        mover: Player,
        score: Option<i32>,
        game_plies: u32,
    ) -> Option<(Option<Player>, String)> {
        let extend = |streak: &mut u32, holds: &dyn Fn(i32) -> bool| {
            *streak = if score.is_some_and(holds) {
                *streak + 1
            } else {
                0
            };
        };
        self.plies += 1;
        if let Some(rule) = self.rules.resign {
            extend(&mut self.losing[mover as usize], &|score| {
                score <= -rule.score
            });
            extend(&mut self.winning[mover as usize], &|score| {
                score >= rule.score
            });
            for winner in Player::BOTH {
                let agreed = !rule.two_sided || self.winning[winner as usize] >= rule.moves;
                if agreed && self.losing[winner.opponent() as usize] >= rule.moves {
                    return Some((Some(winner), format!("{winner} wins by adjudication")));
                }
            }
        }
        if let Some(rule) = self.rules.draw {
            extend(&mut self.level_plies, &|score| {
                (-rule.score..=rule.score).contains(&score)
            });
            if self.level_plies >= 2 * rule.moves && game_plies >= 2 * rule.after_move {
                return Some((None, "Draw by adjudication".into()));
            }
        }
        let limit = self.rules.max_moves.filter(|moves| self.plies >= 2 * moves);
        limit.map(|moves| (None, format!("Draw by adjudication after {moves} moves")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply that ends a game with these scores, and its winner.
    fn ending(rules: Adjudication, scores: &[i32]) -> Option<(u32, Option<Player>)> {
        let mut judge = Adjudicator::new(rules);
        (1..).zip(scores).find_map(|(ply, &score)| {
            let mover = Player::BOTH[(ply as usize - 1) % 2];
            Some((ply, judge.observe(mover, Some(score), ply)?.0))
        })
    }

    #[test]
    fn each_rule_waits_for_its_streak() {
        let off = Adjudication::default();
        let scores = [-300, 0, 0, 0, -300, 300, -300, 300];
        assert_eq!(ending(off, &scores), None);
        for (sides, ply) in [("twosided=false", 7), ("twosided=true", 8)] {
            let resign = ResignRule::parse(&["movecount=2", "score=300", sides]).ok();
            let end = ending(Adjudication { resign, ..off }, &scores);
            assert_eq!(end, Some((ply, Some(Player::Black))));
        }
        for (start, end) in [
            ("movenumber=0", Some((3, None))),
            ("movenumber=2", Some((4, None))),
            ("movenumber=3", None),
        ] {
            let draw = DrawRule::parse(&[start, "movecount=1", "score=5"]).ok();
            assert_eq!(ending(Adjudication { draw, ..off }, &scores), end);
        }
        let max_moves = Some(3);
        assert_eq!(
            ending(Adjudication { max_moves, ..off }, &scores),
            Some((6, None))
        );
    }
}
