//! Lets solved tables guide a search: they narrow and score the root moves, and end lines in the
//! tree. The search then chooses among the moves that the tables find equally good.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ranking::rank_moves;
use crate::cpu::Baseline;
use crate::engine::eval::Classic;
use crate::engine::search::{
    Budget, Coverage, Evaluator, Line, Oracle, ProbeResult, Report, Score, Task, Value,
};
use crate::rules::{Game, Move, Player, Position, Referee};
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

/// The tables' part in one search.
pub struct RootProbe<'a> {
    tables: &'a Tables,
    root: Position,
    /// The root moves that are searched, if the tables know them all.
    known: Vec<(Move, Exact)>,
    /// The lines that the user asked for.
    lines: usize,
    /// The move limit may come before the end that the tables foresee.
    may_be_late: bool,
    hits: AtomicU64,
}

impl<'a> RootProbe<'a> {
    /// Narrows the task's moves to the best ones, if the tables know them all.
    pub fn new(tables: &'a Tables, game: &Referee, task: &mut Task) -> Self {
        let ranked = rank_moves(tables, game, &task.moves);
        let hits =
            AtomicU64::new(ranked.iter().filter(|(_, exact)| exact.is_some()).count() as u64);
        let known = ranked
            .into_iter()
            .map(|(mv, exact)| Some((mv, exact?)))
            .collect::<Option<_>>();
        let mut root_probe = Self {
            tables,
            root: game.position(),
            known: known.unwrap_or_default(),
            lines: task.lines,
            may_be_late: false,
            hits,
        };
        if let Some(&(_, last_line)) = root_probe.known.get(task.lines - 1) {
            root_probe.narrow(game, task, last_line);
        }
        root_probe
    }

    /// Keeps the moves that are as good as `worst`.
    fn narrow(&mut self, game: &Referee, task: &mut Task, worst: Exact) {
        let (best, limit) = (self.known[0].1, game.rules().move_limit);
        let plies_to_limit = limit
            .checked_sub(game.setup().quiet_plies)
            .filter(|_| limit > 0);
        let may_be_late = plies_to_limit.is_some_and(|left| {
            left <= NEAR_MOVE_LIMIT
                && best.wdl != Wdl::Draw
                && best.plies.is_none_or(|plies| u32::from(plies) > left)
        });
        self.may_be_late = may_be_late;
        if may_be_late {
            self.known
                .iter_mut()
                .for_each(|(_, exact)| exact.plies = None);
        }
        let worst = Exact {
            plies: worst.plies.filter(|_| !may_be_late),
            ..worst
        };
        self.known.retain(|(_, exact)| exact.rank() >= worst.rank());

        let old: Vec<_> = task
            .moves
            .iter()
            .copied()
            .zip(task.bonuses.iter().copied())
            .collect();
        (task.moves, task.bonuses) = old
            .into_iter()
            .filter(|&(mv, _)| self.value(mv).is_some())
            .unzip();
        // The search may misjudge which of unequal moves to show, so it scores them all.
        if self
            .known
            .iter()
            .any(|&(_, exact)| exact != self.known[0].1)
        {
            task.lines = task.moves.len();
        }
        if best.wdl == Wdl::Draw || best.plies.is_some() && !may_be_late {
            task.budget.hurry();
        }
        if best.wdl == Wdl::Draw && task.moves.len() > 1 && self.outlasts_placing() {
            let traps = task
                .moves
                .iter()
                .map(|&mv| self.trap_bonus(mv, &task.budget));
            for (bonus, trap) in task
                .bonuses
                .iter_mut()
                .zip(traps.collect::<Option<Vec<_>>>().unwrap_or_default())
            {
                *bonus += trap;
            }
        }
    }

    /// Whether the tables go on past the placing. Traps make a game sharp for both sides, so they
    /// backfire on an engine that knows only the opening.
    fn outlasts_placing(&self) -> bool {
        let [mine, theirs, my_hand, their_hand] = Sector::of(self.root).counts();
        let placed = Sector::new([mine + my_hand, theirs + their_hand, 0, 0]);
        self.tables.reach(placed).is_some()
    }

    fn value(&self, mv: Move) -> Option<Exact> {
        self.known
            .iter()
            .find(|&&(known, _)| known == mv)
            .map(|&(_, exact)| exact)
    }

    fn probe(&self, position: Position) -> Option<Exact> {
        let exact = self.tables.probe(position)?;
        self.hits.fetch_add(1, Relaxed);
        Some(exact)
    }

    /// The worth of the chance that an opponent, who favours the replies that look good, answers
    /// `mv` with one that loses. `None` if the tables or the time do not reach.
    fn trap_bonus(&self, mv: Move, budget: &Budget) -> Option<Value> {
        let (game, position) = (self.tables.rules().game, self.root.after(mv));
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

    /// Puts the tables' scores in place of the search's, and counts the probes.
    pub fn rescore(&self, report: &mut Report) {
        let exact = |line: &Line| self.value(*line.moves.first()?);
        report
            .lines
            .sort_by_key(|line| Reverse(exact(line).map(Exact::rank)));
        report.lines.truncate(self.lines);
        for line in &mut report.lines {
            line.score = match (exact(line), line.score) {
                (Some(Exact { wdl: Wdl::Draw, .. }), _) => Score::Draw,
                (_, searched) if self.may_be_late => searched,
                (
                    Some(Exact {
                        wdl: Wdl::Win,
                        plies: Some(plies),
                    }),
                    _,
                ) => Score::Win(plies.into()),
                (
                    Some(Exact {
                        plies: Some(plies), ..
                    }),
                    _,
                ) => Score::Loss(plies.into()),
                (Some(Exact { wdl: Wdl::Win, .. }), Score::Estimate(_)) => Score::Won,
                (Some(_), Score::Estimate(_)) => Score::Lost,
                (_, searched) => searched,
            };
        }
        report.tbhits = self.hits.load(Relaxed);
    }

    /// Plays the lines of forced results on to their end, as far as the tables and the time go.
    pub fn complete_lines(&self, report: &mut Report, budget: &Budget) {
        for line in &mut report.lines {
            let (Score::Win(plies) | Score::Loss(plies)) = line.score else {
                continue;
            };
            if line.moves.len() == plies as usize {
                continue;
            }
            if line
                .moves
                .first()
                .is_some_and(|&mv| self.value(mv).is_some_and(|exact| exact.plies.is_some()))
            {
                line.moves.truncate(1);
            }
            let mut position = line
                .moves
                .iter()
                .fold(self.root, |position, &mv| position.after(mv));
            while !budget.is_half_spent()
                && let Some(mv) =
                    self.next_move(position, plies.saturating_sub(line.moves.len() as u32))
            {
                line.moves.push(mv);
                position = position.after(mv);
            }
        }
    }

    /// A move that keeps to a game that ends in `plies`.
    fn next_move(&self, position: Position, plies: u32) -> Option<Move> {
        let left = u16::try_from(plies.checked_sub(1)?).ok();
        if plies > LONGEST_LINE_FROM_FILES && !self.tables.reach(Sector::of(position))?.is_embedded
        {
            return None;
        }
        let keeps_pace = |&mv: &Move| {
            self.tables
                .probe(position.after(mv))
                .is_some_and(|exact| exact.plies == left)
        };
        self.tables
            .rules()
            .game
            .moves(position)
            .into_iter()
            .find(keeps_pace)
    }

    /// The root's result as `player` sees it, if the tables know all its moves.
    fn root_result_for(&self, player: Player) -> Option<Wdl> {
        let root = self.known.first()?.1;
        Some(if player == self.root.side_to_move() {
            root.wdl
        } else {
            root.backed_up().wdl
        })
    }
}

impl Oracle for RootProbe<'_> {
    fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        for sector in self.tables.known_sectors() {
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
        position: Position,
        depth: i32,
        plies_to_limit: u32,
    ) -> Option<ProbeResult> {
        let reach = self.tables.reach(Sector::of(position))?;
        let depths = if reach.is_embedded {
            EMBEDDED_PROBE_DEPTHS
        } else {
            FILE_PROBE_DEPTHS
        };
        if depth < depths[usize::from(reach.plies)] {
            return None;
        }
        let exact = self.probe(position)?;
        let plies = exact
            .plies
            .filter(|&plies| u32::from(plies) <= plies_to_limit);
        // A line that keeps the root's result goes on, for that is how a win makes progress and a
        // draw finds its chances.
        if plies.is_none() && self.root_result_for(position.side_to_move()) == Some(exact.wdl) {
            return None;
        }
        match exact.wdl {
            Wdl::Draw => Some(ProbeResult::Draw),
            // The move limit may come first, which only a search can tell.
            _ if plies != exact.plies && plies_to_limit <= NEAR_MOVE_LIMIT => None,
            Wdl::Win => Some(ProbeResult::Win(plies)),
            Wdl::Loss => Some(ProbeResult::Loss(plies)),
        }
    }
}
