//! Puzzles, served one at a time while the player's own game waits.

use super::advice::spell;
use super::{Failure, Terminal, new_record, refuse};
use crate::engine::Wdl;
use crate::rules::{Move, Player, Variant};
use crate::study::game_tree::GameTree;
use crate::study::puzzles::{self, Answer, Goal, HARDEST, Puzzle};

/// How far the player has come in this sitting.
pub struct Practice {
    /// The puzzle on the board, until it is solved or given up.
    pub puzzle: Option<&'static Puzzle>,
    /// That of the next puzzle. It rises with each clean solution and falls with any other.
    difficulty: u8,
    has_slipped: bool,
    seen: Vec<&'static Puzzle>,
    /// The game that the puzzles interrupted, with the engine's side.
    pub waiting: Option<(GameTree, Option<Player>)>,
}

impl Default for Practice {
    fn default() -> Self {
        Self {
            puzzle: None,
            difficulty: 2,
            has_slipped: false,
            seen: Vec::new(),
            waiting: None,
        }
    }
}

impl Practice {
    fn finish(&mut self, is_clean: bool) {
        let change = if is_clean { 1 } else { -1 };
        self.difficulty = (self.difficulty.saturating_add_signed(change)).clamp(1, HARDEST);
        self.puzzle = None;
    }
}

impl Terminal {
    pub(super) fn pose_puzzle(&mut self, difficulty: Option<u8>) -> Result<(), Failure> {
        let rules = self.own_rules();
        let all = puzzles::embedded(rules.variant);
        if all.is_empty() {
            let has_some = |variant: &&Variant| !puzzles::embedded(**variant).is_empty();
            let games = Vec::from_iter(Variant::ALL.iter().filter(has_some).map(|it| it.name()));
            return Err(refuse(format!(
                "{} has no puzzles; these games have: {}",
                rules.variant.title(),
                games.join(", ")
            )));
        }
        let practice = &mut self.practice;
        practice.difficulty = difficulty.unwrap_or(practice.difficulty);
        let is_seen = |index| practice.seen.contains(&&all[index]);
        let index = puzzles::choose(
            rules.variant,
            practice.difficulty,
            self.rng.u64(..),
            is_seen,
        )
        .ok_or_else(|| refuse("you have seen all of this game's puzzles"))?;
        let puzzle = &all[index];
        let game = puzzle.game();
        practice.seen.push(puzzle);
        let waiting = (practice.waiting.take()).unwrap_or((self.tree.clone(), self.engine_side));
        let solver = game.position().side_to_move();
        self.sit_down(new_record(&game).into(), Some(solver.opponent()));
        let practice = &mut self.practice;
        practice.puzzle = Some(puzzle);
        practice.has_slipped = false;
        practice.waiting = Some(waiting);
        if game.rules() != rules {
            self.say("Puzzles have the standard rules. Your house rules return with back or new.")?;
        }
        let goal = match puzzle.goal {
            Goal::Win => "win",
            Goal::Save => "hold the draw",
        };
        self.say(&format!(
            "Puzzle {}, difficulty {} of {HARDEST}: {solver} to play and {goal}.\n\
             Type your move, hint, resign to see the solution, or back for your game.",
            index + 1,
            puzzle.difficulty,
        ))
    }

    pub(super) fn try_move(&mut self, puzzle: &Puzzle, mv: Move) -> Result<(), Failure> {
        let rules = self.game().rules();
        match puzzle.judge(self.game().moves().len() / 2, mv) {
            Answer::Right { reply } => {
                let played = self
                    .tree
                    .play_main(mv)
                    .and_then(|()| self.tree.play_main(reply));
                played.map_err(refuse)?;
                self.say(&format!("Right. moara plays {}.", rules.move_text(reply)))
            }
            Answer::Solved => {
                self.tree.play_main(mv).map_err(refuse)?;
                self.practice.finish(!self.practice.has_slipped);
                let theme = puzzle.theme.name();
                self.say(&format!(
                    "Solved ({theme}). Play on, or type puzzle or back."
                ))
            }
            Answer::Wrong { result, refutation } => {
                self.practice.has_slipped = true;
                let result = if result == Wdl::Draw {
                    "only draws"
                } else {
                    "loses"
                };
                let mv = rules.move_text(mv);
                let refutation = spell(rules, &refutation);
                self.say(&format!(
                    "No: {mv} {result}, after {refutation}. Try again."
                ))
            }
        }
    }

    pub(super) fn hint_at_solution(&mut self, puzzle: &Puzzle) -> Result<(), Failure> {
        self.practice.has_slipped = true;
        let next = puzzle.solution().get(self.game().moves().len()).copied();
        let mv = spell(self.game().rules(), next.as_slice());
        self.say(&format!("Hint: {mv} ({}).", puzzle.theme.name()))
    }

    pub(super) fn give_up_puzzle(&mut self, puzzle: &Puzzle) -> Result<(), Failure> {
        self.practice.finish(false);
        let solution = spell(self.game().rules(), &puzzle.solution());
        self.say(&format!(
            "The solution: {solution}. Play on, or type puzzle or back."
        ))
    }

    pub(super) fn leave_puzzles(&mut self) -> Result<(), Failure> {
        let waiting = self.practice.waiting.take();
        let (tree, engine_side) = waiting.ok_or_else(|| refuse("no game is waiting"))?;
        self.sit_down(tree, engine_side);
        self.introduce()
    }
}
