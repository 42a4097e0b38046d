//! Lets the [`Ranking`] guide one search. The search chooses among the moves of the best tier, with
//! its usual budget, and the scores that are known replace its estimates.

use super::ranking::{RankedMove, Ranking, Tier};
use super::search::{Budget, Line, Report, RootMove, Score, Task, Value};
use super::solved::Solved;
use crate::rules::{Move, Referee, Setup};
use crate::tablebase::{Access, Sector, Tables, Wdl};

/// The bonus for the wins that make the quickest progress. Among proven wins, hardly anything but
/// a mate outweighs it. Where the win is in doubt, the search has more say.
const PROVEN_PROGRESS_BONUS: Value = 1000;
const DOUBTFUL_PROGRESS_BONUS: Value = 100;
/// Each ply of a line costs some reads, so only short ones are played out from files.
const LONGEST_LINE_FROM_DISK: u32 = 16;

/// The part that the tables play in one search.
pub struct TableGuide {
    solved: Solved,
    root: Setup,
    /// Only the moves that the search may choose from.
    ranking: Ranking,
    seeks_mate: bool,
}

impl TableGuide {
    pub fn new(solved: Solved, game: &Referee, task: &Task) -> Self {
        let mut ranking = solved.rank_for_play(game);
        let is_allowed = |mv: Move| task.moves.iter().any(|it| it.mv.is_same_turn(mv));
        ranking.moves.retain(|it| is_allowed(it.mv));
        Self {
            solved,
            root: game.setup(),
            ranking,
            seeks_mate: task.budget.seeks_mate(),
        }
    }

    /// Tells the root moves what is known of them, and sorts them by rank.
    pub fn rank_root_moves(&self, moves: &mut [RootMove]) {
        for root_move in moves.iter_mut() {
            if let Some(ranked) = self.ranked(root_move.mv) {
                root_move.tb_rank = self.tb_rank(ranked);
                root_move.known_value = self.known_value(ranked);
                root_move.bonus += self.progress_bonus(ranked);
            }
        }
        moves.sort_by_key(|root_move| std::cmp::Reverse(root_move.tb_rank));
    }

    /// The tables to probe in the tree, if that helps. Once they know the moves in question, a
    /// search that expects perfect replies finds all lines equal, and presses less well than one
    /// without them. An unproven win needs them to find its next capture. A search for a mate must
    /// see past a win of unknown length.
    pub fn tables_for_tree(&self) -> Option<&Tables> {
        let position = self.root.position.plain();
        let is_sliding = position.in_hands() == 0;
        let helps = |it: &RankedMove| it.score.is_none() || it.tier == Tier::TableWin && is_sliding;
        let helps = !self.seeks_mate && self.searched().any(helps);
        self.solved.tables.as_deref().filter(|_| helps)
    }

    /// The result of the moves that the search chooses from, if the tables give that of each.
    pub fn known_result(&self) -> Option<Wdl> {
        let result = |it: &RankedMove| Some(it.score?.result().unwrap_or(Wdl::Draw));
        let first = result(&self.ranking.moves[0])?;
        (self.searched().all(|it| result(it) == Some(first))).then_some(first)
    }

    /// Whether the tables know the rest of the game, as the embedded opening does not.
    pub fn stays_in_tables(&self) -> bool {
        let position = self.root.position.plain();
        let tables = self.solved.tables.as_deref();
        let has_middle_game = tables.is_some_and(|tables| {
            let stones = tables.rules().stones() - 1;
            tables.reach(Sector::new([stones, stones, 0, 0])).is_some()
        });
        has_middle_game || position.in_hands() == 0
    }

    pub fn solved(&self) -> &Solved {
        &self.solved
    }

    /// Puts what is known into a report, and plays its mates out.
    pub fn complete(&self, report: &mut Report, budget: &Budget) {
        let searched_best = report.score();
        let is_settled = self.ranking.is_settled();
        for line in &mut report.lines {
            let known = self.ranked(line.moves[0]).and_then(|it| it.score);
            line.revise(match known {
                // Readers take the score for the position's, and another move may yet win.
                Some(known) if known.result() == Some(Wdl::Draw) && !is_settled => {
                    Score::Estimate(0)
                }
                Some(known) => better_founded(known, line.score),
                None => line.score,
            });
            self.play_out(line, budget);
        }
        let first = &mut report.lines[0];
        if first.score.result() == Some(Wdl::Loss) {
            first.revise(first.score.max(self.slowest_loss(searched_best)));
        }
        let known_moves = self.ranking.moves.iter().filter(|it| it.score.is_some());
        report.tbhits += known_moves.count() as u64;
    }

    fn ranked(&self, mv: Move) -> Option<&RankedMove> {
        self.ranking.moves.iter().find(|it| it.mv.is_same_turn(mv))
    }

    /// Whether some move is unknown, so that all must be compared by their values.
    fn is_open(&self) -> bool {
        self.ranking.moves.iter().any(|it| it.tier == Tier::Unknown)
    }

    fn tb_rank(&self, ranked: &RankedMove) -> u8 {
        let tier = match ranked.tier {
            _ if self.is_open() => Tier::Unknown,
            // Any move that may win may be the quickest mate.
            Tier::MayWin | Tier::TableWin if self.seeks_mate => Tier::Win,
            tier => tier,
        };
        tier as u8
    }

    /// The moves that the search chooses its best from.
    fn searched(&self) -> impl Iterator<Item = &RankedMove> {
        let best = self.tb_rank(&self.ranking.moves[0]);
        (self.ranking.moves.iter()).take_while(move |it| self.tb_rank(it) == best)
    }

    /// The value that spares a move its search.
    fn known_value(&self, ranked: &RankedMove) -> Option<Value> {
        let score = ranked.score?;
        let may_hide_mate = self.seeks_mate && score.result() == Some(Wdl::Win);
        let is_final = score.mate_in().is_some() || self.is_open() && !may_hide_mate;
        is_final.then(|| score.to_value())
    }

    fn progress_bonus(&self, ranked: &RankedMove) -> Value {
        let best = &self.ranking.moves[0];
        match ranked.tier {
            _ if (ranked.score, ranked.dtz) != (best.score, best.dtz) => 0,
            Tier::Win => PROVEN_PROGRESS_BONUS,
            Tier::TableWin | Tier::CursedWin => DOUBTFUL_PROGRESS_BONUS,
            _ => 0,
        }
    }

    /// The most that the position can be worth if its best line loses. That is a claim about every
    /// move, and the search's own score covers only those that it chose from.
    fn slowest_loss(&self, searched_best: Score) -> Score {
        let searched = self.searched().count();
        let bounds = self.ranking.moves.iter().enumerate().map(|(index, it)| {
            let known = it.score.unwrap_or(Score::LOOKS_LOST).min(Score::LOOKS_LOST);
            if index < searched {
                known.min(searched_best)
            } else {
                known
            }
        });
        bounds.max().unwrap_or(searched_best)
    }

    /// Plays a mate on to its end, as far as the tables and the time go.
    fn play_out(&self, line: &mut Line, budget: &Budget) {
        if line.score.mate_in().is_none() {
            return;
        }
        let after = |setup, &mv: &Move| self.solved.after(setup, mv);
        let mut setup = line.moves.iter().fold(self.root, after);
        while !budget.is_half_spent()
            && let Some(mv) = self.best_move_to_mate(setup)
        {
            line.moves.push(mv);
            setup = after(setup, &mv);
        }
    }

    fn best_move_to_mate(&self, setup: Setup) -> Option<Move> {
        let tables = self.solved.tables.as_ref();
        let reach = tables.and_then(|tables| tables.reach(Sector::of(setup.position.plain())));
        let longest = match reach.map(|reach| reach.access) {
            Some(Access::Remote) => return None,
            Some(Access::Disk) => LONGEST_LINE_FROM_DISK,
            Some(Access::Memory) | None => u32::MAX,
        };
        let score = self.solved.score(setup)?;
        if !(1..=longest).contains(&score.plies()?) {
            return None;
        }
        let mut moves = self.solved.rules.moves(setup.position).into_iter();
        moves.find(|&mv| self.solved.move_score(setup, mv) == Some(score))
    }
}

/// Of a move's score in the ranking and its score from the search, the one that says more.
fn better_founded(known: Score, searched: Score) -> Score {
    let adds_proof = searched.is_proven() && !known.is_proven();
    if searched.mate_in().is_some() || adds_proof || known.result().is_none() {
        searched
    } else {
        known
    }
}
