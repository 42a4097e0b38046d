//! Lets exact values guide a search: they narrow and score the root moves, and end lines in the
//! tree. The search then chooses among the moves that they find equally good.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::book::lifeline;
use super::ranking::Solved;
use super::upper_bound::upper_bound;
use crate::cpu::Baseline;
use crate::engine::eval::Classic;
use crate::engine::search::{
    Budget, Coverage, Evaluator, Line, Oracle, Report, Score, Task, Value,
};
use crate::rules::{Game, Move, PlainPosition, Player, Position, Referee};
use crate::tablebase::{Exact, Sector, Tables, Wdl};

/// With no more quiet plies left than this, the shortest win may come too late where a longer one
/// takes a stone in time. So all winning moves are searched.
const NEAR_MOVE_LIMIT: u32 = 30;
/// What a drawing move gains in the comparison if the opponent is sure to answer it wrongly.
const SURE_TRAP: f32 = 200.0;
/// A reply that looks this much worse than another is taken to be played half as often.
const HALVING: f32 = 25.0;
/// Each ply of a line costs some reads, so only short ones are played out from files.
const LONGEST_LINE_FROM_FILES: u32 = 16;
/// The least depth at which a probe is cheaper than a search, by the plies that it must bridge.
const EMBEDDED_PROBE_DEPTHS: [i32; 3] = [1, 3, 6];
const FILE_PROBE_DEPTHS: [i32; 3] = [2, 6, 12];

/// The part that exact values play in one search.
pub struct RootProbe {
    solved: Solved,
    root: Position,
    /// The root moves that are searched, the best first, if all have a known value.
    known: Vec<(Move, Score)>,
    /// The lines that the user asked for.
    lines: usize,
    /// The move limit is so near that the search knows better than the tables.
    is_near_limit: bool,
    hits: AtomicU64,
}

impl RootProbe {
    /// Narrows the task's moves to the best ones, if all have a known value.
    pub fn new(solved: Solved, game: &Referee, task: &mut Task) -> Self {
        let scores = solved.scores(game, &task.moves).into_iter();
        let known: Vec<_> = scores.filter_map(|(mv, s)| Some((mv, s?))).collect();
        let mut probe = Self {
            solved,
            root: game.position(),
            known: Vec::new(),
            lines: task.multi_pv,
            is_near_limit: false,
            hits: AtomicU64::new(known.len() as u64),
        };
        if known.len() == task.moves.len() {
            probe.known = known;
            probe.narrow(game, task);
        } else {
            probe.drop_refuted(task);
        }
        probe
    }

    /// At the edge of the tables, drops the moves that cannot keep the root's result, unless too
    /// few would be left for the lines asked for. Where there is a lifeline, it drops all others.
    fn drop_refuted(&self, task: &mut Task) {
        let (Some(tables), Some(root)) = (self.tables(), self.root.as_plain()) else {
            return;
        };
        let Some(exact) = self.probe(root) else {
            return;
        };
        let lifeline = lifeline(tables.rules(), root)
            .filter(|mv| task.multi_pv == 1 && task.moves.contains(mv));
        let may_keep_result = |&(mv, _): &(Move, Value)| match lifeline {
            Some(lifeline) => mv == lifeline,
            None => task.budget.is_half_spent() || upper_bound(tables, root.after(mv)) >= exact.wdl,
        };
        let candidates = task.moves.iter().copied().zip(task.bonuses.iter().copied());
        let (moves, bonuses): (Vec<_>, _) = candidates.filter(may_keep_result).unzip();
        if moves.len() >= task.multi_pv {
            (task.moves, task.bonuses) = (moves, bonuses);
        }
    }

    /// Keeps the moves that are as good as the last line asked for.
    fn narrow(&mut self, game: &Referee, task: &mut Task) {
        let limit = game.rules().move_limit();
        let plies_to_limit = limit.checked_sub(game.setup().quiet_plies);
        self.is_near_limit = limit > 0 && plies_to_limit.is_some_and(|n| n <= NEAR_MOVE_LIMIT);
        for (_, score) in self.known.iter_mut().filter(|_| self.is_near_limit) {
            if let Score::TableWin(plies) | Score::TableLoss(plies) = score {
                *plies = None;
            }
        }
        let (best, worst) = (self.known[0].1, self.known[task.multi_pv - 1].1);
        self.known.retain(|&(_, score)| score >= worst);
        let candidates = task.moves.iter().copied().zip(task.bonuses.iter().copied());
        (task.moves, task.bonuses) =
            (candidates.filter(|&(mv, _)| self.score(mv).is_some())).unzip();
        // The search may misjudge which of unequal moves to show, so it scores them all.
        if worst != best {
            task.multi_pv = task.moves.len();
        }
        if best == Score::Draw || best.plies().is_some() {
            task.budget.hurry();
        }
        if best == Score::Draw && task.moves.len() > 1 && self.outlasts_placing() {
            let trap = |&mv: &Move| self.trap_bonus(mv, &task.budget);
            let traps: Option<Vec<_>> = task.moves.iter().map(trap).collect();
            for (bonus, trap) in task.bonuses.iter_mut().zip(traps.unwrap_or_default()) {
                *bonus += trap;
            }
        }
    }

    fn tables(&self) -> Option<&Tables> {
        self.solved.tables.as_deref()
    }

    /// Whether the tables go on past the placing. Traps make a game sharp for both sides, so they
    /// backfire on an engine that knows only the opening.
    fn outlasts_placing(&self) -> bool {
        let [mine, theirs, my_hand, their_hand] = Sector::of(self.root.plain()).counts();
        let placed = Sector::new([mine + my_hand, theirs + their_hand, 0, 0]);
        self.tables().and_then(|all| all.reach(placed)).is_some()
    }

    fn score(&self, mv: Move) -> Option<Score> {
        Some(self.known.iter().find(|known| known.0 == mv)?.1)
    }

    fn probe(&self, position: PlainPosition) -> Option<Exact> {
        let exact = self.tables()?.probe(position)?;
        self.hits.fetch_add(1, Relaxed);
        Some(exact)
    }

    /// The worth of the chance that an opponent, who favours the replies that look good, answers
    /// `mv` with one that loses. `None` if the tables or the time do not reach.
    fn trap_bonus(&self, mv: Move, budget: &Budget) -> Option<Value> {
        let (game, position) = (
            self.solved.rules.morris()?,
            self.solved.rules.play(self.root, mv).plain(),
        );
        let (mut losing, mut all) = (0.0, f32::MIN_POSITIVE);
        for reply in game.moves(position) {
            if budget.is_half_spent() {
                return None;
            }
            let next = position.after(reply);
            let ugliness =
                (Classic.evaluate(Baseline, &game, next) as f32 / HALVING).clamp(-60.0, 60.0);
            let appeal = 0.5f32.powi(ugliness.round() as i32);
            all += appeal;
            losing += appeal * f32::from(self.probe(next)?.wdl == Wdl::Win);
        }
        Some((SURE_TRAP * losing / all) as Value)
    }

    /// Puts known scores in place of the search's, unless it knows better, and counts the probes.
    pub fn rescore(&self, report: &mut Report) {
        let known = |line: &Line| self.score(*line.moves.first()?);
        report.lines.sort_by_key(|line| Reverse(known(line)));
        report.lines.truncate(self.lines);
        for line in &mut report.lines {
            line.score = match known(line) {
                Some(exact @ (Score::Draw | Score::Win(_) | Score::Loss(_))) => exact,
                Some(_) if line.score.mate_in().is_some() => line.score,
                Some(known) if known.is_proven() || !self.is_near_limit => known,
                _ => line.score,
            };
        }
        report.tbhits = self.hits.load(Relaxed);
    }

    /// Plays the lines of known length on to their end, as far as the tables and the time go.
    pub fn complete_lines(&self, report: &mut Report, budget: &Budget) {
        for Line { score, moves } in &mut report.lines {
            let Some(plies) = score.plies().filter(|&n| n as usize != moves.len()) else {
                continue;
            };
            if moves.first().and_then(|&mv| self.score(mv)) == Some(*score) {
                moves.truncate(1);
            }
            let mut position = moves
                .iter()
                .fold(self.root, |from, &mv| self.solved.rules.play(from, mv));
            while !budget.is_half_spent()
                && let Some(mv) = self.next_move(position, plies.saturating_sub(moves.len() as u32))
            {
                moves.push(mv);
                position = self.solved.rules.play(position, mv);
            }
        }
    }

    /// A move that keeps to a game that ends in `plies`.
    fn next_move(&self, position: Position, plies: u32) -> Option<Move> {
        let left = u16::try_from(plies.checked_sub(1)?).ok();
        let reach = self
            .tables()
            .and_then(|all| all.reach(Sector::of(position.plain())));
        if plies > LONGEST_LINE_FROM_FILES && reach.is_some_and(|reach| !reach.is_embedded) {
            return None;
        }
        let keeps_pace = |&mv: &Move| {
            (self.solved.probe(self.solved.rules.play(position, mv)))
                .is_some_and(|exact| exact.plies == left)
        };
        (self.solved.rules.moves(position).into_iter()).find(keeps_pace)
    }

    /// The root's result as `player` sees it, if all its moves are known.
    fn root_result_for(&self, player: Player) -> Option<Wdl> {
        let best = self.known.first()?.1;
        let is_mover = player == self.root.side_to_move();
        if is_mover { best } else { -best }.result()
    }
}

impl Oracle for RootProbe {
    fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        for sector in (self.solved.tables.iter()).flat_map(|tables| tables.known_sectors()) {
            coverage.insert(sector.hands(), sector.mine + sector.theirs);
        }
        coverage
    }

    fn outlook(&self) -> u8 {
        self.root_result_for(Player::White)
            .map_or(0, |result| 1 + result as u8)
    }

    fn probe_in_search(
        &self,
        position: PlainPosition,
        depth: i32,
        safe_plies: u32,
    ) -> Option<Score> {
        let reach = self.tables()?.reach(Sector::of(position))?;
        let depths = if reach.is_embedded {
            EMBEDDED_PROBE_DEPTHS
        } else {
            FILE_PROBE_DEPTHS
        };
        if depth < depths[usize::from(reach.plies)] {
            return None;
        }
        let exact = self.probe(position)?;
        let is_sure = (exact.plies).is_none_or(|plies| u32::from(plies) <= safe_plies);
        let score = Score::from_exact(exact, is_sure);
        // A line that keeps the root's result goes on, for that is how a win makes progress and a
        // draw finds its chances. Whether a near draw rule comes first, only a search can tell.
        let keeps_result = self.root_result_for(position.side_to_move()) == Some(exact.wdl);
        let goes_on = keeps_result || !is_sure && safe_plies <= NEAR_MOVE_LIMIT;
        (score.mate_in().is_some() || !goes_on).then_some(score)
    }
}
