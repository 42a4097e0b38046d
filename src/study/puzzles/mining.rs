//! Finds puzzles in games between the engine's levels, with solved tables.

use std::collections::HashSet;

use fastrand::Rng;

use super::{Goal, HARDEST, Puzzle, Refutation, Step, Theme, examiner, phase};
use crate::engine::{Control, Engine, Limits, Score, Wdl};
use crate::rules::{Move, Position, Referee};

/// The levels that play the games: they slip often enough, and in the ways that people do.
const LEVELS: std::ops::RangeInclusive<u32> = 1..=9;
const LONGEST_GAME: usize = 120;
const MOST_STEPS: usize = 4;
/// With fewer moves than this there is little to find.
const FEWEST_MOVES: usize = 4;
/// The search has solved a step once it puts the right move so far ahead of all the wrong ones.
const CLEAR_LEAD: i32 = 30;
/// No phase and goal, and no difficulty, gets more than one in so many of the puzzles.
const KIND_SHARE: usize = 4;
const DIFFICULTY_SHARE: usize = 6;

/// Finds puzzles, which depend only on the seed and the tables.
pub struct Miner<'a> {
    /// It has the tables, and its options name the game.
    tables: &'a mut Engine,
    player: Engine,
    examiner: Engine,
    rng: Rng,
    wanted: usize,
    found: Vec<Puzzle>,
    /// The positions that have been tried or passed through, without regard to symmetry or colour.
    seen: HashSet<Option<[u32; 4]>>,
}

/// The moves of a position, split into those that keep its value and the rest.
struct Question {
    goal: Goal,
    right: Vec<Move>,
    wrong: Vec<(Move, Wdl)>,
}

impl<'a> Miner<'a> {
    pub fn new(tables: &'a mut Engine, wanted: usize, seed: u64) -> Self {
        Self {
            tables,
            player: examiner(),
            examiner: examiner(),
            rng: Rng::with_seed(seed),
            wanted,
            found: Vec::new(),
            seen: HashSet::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.found.len() >= self.wanted
    }

    /// Plays one more game, and gives its puzzles: one in each phase at most.
    pub fn mine_game(&mut self) -> &[Puzzle] {
        let mut game = Referee::new(self.tables.rules());
        let known = self.found.len();
        self.player.settings.level = self.rng.u32(LEVELS);
        self.player.settings.seed = self.rng.u32(1..1 << 30).into();
        self.player.new_game();
        while game.outcome().is_none() && game.moves().len() < LONGEST_GAME && !self.is_done() {
            // A puzzle has no history, so the move limit counts from its start.
            let stones = Position::from(game.position().plain());
            let start = Referee::from_setup(game.rules(), game.rules().setup(stones));
            // Nor has it anything to know beside its stones.
            let is_plain = game.rules().moves(stones) == game.legal_moves()
                && game.position().marks().is_empty();
            if is_plain
                && self.found[known..]
                    .iter()
                    .all(|it| it.phase() != phase(&start))
            {
                let puzzle = self.puzzle(start);
                self.found.extend(puzzle);
            }
            let limits = Limits::nodes(2000);
            let report = self.player.search(&game, &limits, &Control::new(), |_| {});
            let mv = report.best_move().expect("an unfinished game has a move");
            game.play(mv).expect("the engine's move is legal");
        }
        &self.found[known..]
    }

    fn has_room(&self, share: usize, is_alike: impl Fn(&Puzzle) -> bool) -> bool {
        self.found.iter().filter(|it| is_alike(it)).count() < self.wanted.div_ceil(share)
    }

    fn is_new(&mut self, game: &Referee) -> bool {
        let position = game.position().plain();
        let stones = game
            .rules()
            .regional()
            .map(|it| it.morris.board.canonical(position));
        let [my_hand, their_hand] = [position.my_hand(), position.their_hand()].map(u32::from);
        (self.seen).insert(stones.map(|[mine, theirs]| [mine, theirs, my_hand, their_hand]))
    }

    fn puzzle(&mut self, start: Referee) -> Option<Puzzle> {
        let first = self.question(&start).filter(|it| it.right.len() == 1)?;
        let goal = first.goal;
        let mv = first.right[0];
        let is_alike = |it: &Puzzle| it.goal == goal && it.phase() == phase(&start);
        if !self.has_room(KIND_SHARE, is_alike) || !self.is_new(&start) {
            return None;
        }
        let mut difficulty = self.difficulty(&start, &first)?;
        let mut line = vec![(start.clone(), first)];
        let mut replies = Vec::new();
        while line.len() < MOST_STEPS
            && let Some((reply, game, question)) = self.follow_up(&line[line.len() - 1])
            && let Some(depth) = self.difficulty(&game, &question)
        {
            difficulty = difficulty.max(depth);
            replies.push(reply);
            line.push((game, question));
        }
        if !self.has_room(DIFFICULTY_SHARE, |it| it.difficulty == difficulty) {
            return None;
        }
        let mut replies = replies.into_iter();
        let steps = line.into_iter().map(|(game, question)| {
            self.is_new(&game);
            Some(Step {
                refutations: self.refutations(&game, &question.wrong)?,
                right: question.right,
                reply: replies.next(),
            })
        });
        Some(Puzzle {
            steps: steps.collect::<Option<_>>()?,
            theme: Theme::of(self.tables, &start, mv, goal),
            goal,
            difficulty,
            start,
        })
    }

    /// `None` unless there is something to find, and each move's result is proven. A move that is
    /// known to draw only by the move limit would make an unfair puzzle.
    fn question(&mut self, game: &Referee) -> Option<Question> {
        let goal = match self.tables.exact(game)?.wdl {
            Wdl::Win => Goal::Win,
            Wdl::Draw => Goal::Save,
            Wdl::Loss => return None,
        };
        let mut right = Vec::new();
        let mut wrong = Vec::new();
        for (mv, score) in self.tables.probe_scores(game) {
            match (score?, goal) {
                (Score::Win(_) | Score::Won, _) | (Score::Draw, Goal::Save) => right.push(mv),
                (Score::Draw, Goal::Win) => wrong.push((mv, Wdl::Draw)),
                (Score::Loss(_) | Score::Lost, _) => wrong.push((mv, Wdl::Loss)),
                _ => return None,
            }
        }
        let is_open = game.outcome().is_none() && right.len() + wrong.len() >= FEWEST_MOVES;
        (is_open && !right.is_empty() && !wrong.is_empty()).then_some(Question {
            goal,
            right,
            wrong,
        })
    }

    /// The moves that are best by the tables.
    fn best_replies(&mut self, game: &Referee) -> Vec<Move> {
        let scores = self.tables.probe_scores(game);
        let best = scores.iter().filter(|entry| entry.1 == scores[0].1);
        best.map(|entry| entry.0).collect()
    }

    /// A best reply to the right move that leaves a further question: one with a single answer,
    /// or else the mill that the puzzle has led up to, where several stones may do.
    fn follow_up(
        &mut self,
        (game, asked): &(Referee, Question),
    ) -> Option<(Move, Referee, Question)> {
        let mut game = game.clone();
        let [right] = asked.right[..] else {
            return None;
        };
        game.play(right).ok()?;
        let questions = self.best_replies(&game).into_iter().filter_map(|reply| {
            let mut game = game.clone();
            game.play(reply).ok()?;
            let next = self.question(&game).filter(|it| it.goal == asked.goal)?;
            let is_mill = next.right.iter().all(|mv| mv.capture().is_some());
            (next.right.len() == 1 || is_mill).then_some((reply, game, next))
        });
        questions.min_by_key(|(_, _, next)| next.right.len())
    }

    /// The depth from which a search without tables keeps the right move clearly ahead.
    fn difficulty(&mut self, game: &Referee, question: &Question) -> Option<u8> {
        let wrong = question.wrong.iter().map(|&(mv, _)| mv).collect();
        self.examiner.new_game();
        let [right, wrong] = [question.right.clone(), wrong].map(|moves| {
            let mut limits = Limits::depth(HARDEST.into());
            let mut scores = Vec::new();
            limits.search_moves = moves;
            let note = |report: &crate::engine::Report| scores.push(report.score());
            let last = self.examiner.search(game, &limits, &Control::new(), note);
            // A search that has seen the end stops early.
            scores.resize(HARDEST.into(), last.score());
            scores
        });
        let is_clear = |&depth: &u8| match [&right, &wrong].map(|it| it[usize::from(depth - 1)]) {
            [Score::Estimate(right), Score::Estimate(wrong)] => right - wrong >= CLEAR_LEAD,
            [right, wrong] => right.expectation() > wrong.expectation(),
        };
        (1..=HARDEST).rev().take_while(is_clear).last()
    }

    /// Groups the wrong moves by their answer, and leaves the largest group unnamed.
    fn refutations(&mut self, game: &Referee, wrong: &[(Move, Wdl)]) -> Option<Vec<Refutation>> {
        let mut groups: Vec<Refutation> = Vec::new();
        for &(mv, result) in wrong {
            let mut game = game.clone();
            let mut limits = Limits::depth(2);
            game.play(mv).ok()?;
            limits.search_moves = self.best_replies(&game);
            let report = self
                .examiner
                .search(&game, &limits, &Control::new(), |_| {});
            let wrong = vec![mv];
            let reply = report.best_move()?;
            match (groups.iter_mut()).find(|it| (it.result, it.reply) == (result, reply)) {
                Some(group) => group.wrong.push(mv),
                None => groups.push(Refutation {
                    wrong,
                    result,
                    reply,
                }),
            }
        }
        groups.sort_by_key(|group| group.wrong.len());
        groups.last_mut()?.wrong.clear();
        Some(groups)
    }
}
