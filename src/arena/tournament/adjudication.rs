//! Ends a game early when the engines' scores agree on its result.

use std::ops::RangeInclusive;

use crate::arena::config::Adjudication;
use crate::rules::Player;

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

    /// A capture starts the count toward a draw again.
    pub fn note_capture(&mut self) {
        self.level_plies = 0;
    }

    /// Notes a move with its mover's score, after which the game is `game_plies` long, opening
    /// included. Gives the winner, if any, and the reason when the game should end.
    pub fn observe(
        &mut self,
        mover: Player,
        score: Option<i32>,
        game_plies: u32,
    ) -> Option<(Option<Player>, String)> {
        let extend = |streak: &mut u32, scores: RangeInclusive<i32>| {
            let holds = score.is_some_and(|score| scores.contains(&score));
            *streak = if holds { *streak + 1 } else { 0 };
        };
        self.plies += 1;
        if let Some(rule) = self.rules.resign {
            extend(&mut self.losing[mover as usize], i32::MIN..=-rule.score);
            extend(&mut self.winning[mover as usize], rule.score..=i32::MAX);
            for winner in Player::BOTH {
                let agreed = !rule.two_sided || self.winning[winner as usize] >= rule.moves;
                if agreed && self.losing[winner.opponent() as usize] >= rule.moves {
                    return Some((Some(winner), format!("{winner} wins by adjudication")));
                }
            }
        }
        if let Some(rule) = self.rules.draw {
            extend(&mut self.level_plies, -rule.score..=rule.score);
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
    use crate::arena::config::{DrawRule, ResignRule};

    /// The ply that ends a game with these scores, and its winner.
    fn ending(rules: Adjudication, scores: &[i32]) -> Option<(u32, Option<Player>)> {
        let mut judge = Adjudicator::new(rules);
        (1..).zip(scores).find_map(|(ply, &score)| {
            let mover = Player::BOTH[(ply as usize - 1) % 2];
            Some((ply, judge.observe(mover, Some(score), ply)?.0))
        })
    }

    #[test]
    fn a_capture_starts_the_count_toward_a_draw_again() {
        let draw = Some(DrawRule {
            after_move: 0,
            moves: 1,
            score: 0,
        });
        let mut judge = Adjudicator::new(Adjudication {
            draw,
            ..Adjudication::default()
        });
        assert_eq!(judge.observe(Player::White, Some(0), 1), None);
        judge.note_capture();
        assert_eq!(judge.observe(Player::Black, Some(0), 2), None);
        assert!(judge.observe(Player::White, Some(0), 3).is_some());
    }

    #[test]
    fn each_rule_waits_for_its_streak() {
        let off = Adjudication::default();
        let scores = [-300, 0, 0, 0, -300, 300, -300, 300];
        assert_eq!(ending(off, &scores), None);
        for (two_sided, ply) in [(false, 7), (true, 8)] {
            let resign = Some(ResignRule {
                moves: 2,
                score: 300,
                two_sided,
            });
            let end = ending(Adjudication { resign, ..off }, &scores);
            assert_eq!(end, Some((ply, Some(Player::Black))));
        }
        for (after_move, end) in [(0, Some((3, None))), (2, Some((4, None))), (3, None)] {
            let draw = Some(DrawRule {
                after_move,
                moves: 1,
                score: 5,
            });
            assert_eq!(ending(Adjudication { draw, ..off }, &scores), end);
        }
        let max_moves = Some(3);
        let end = ending(Adjudication { max_moves, ..off }, &scores);
        assert_eq!(end, Some((6, None)));
    }
}
