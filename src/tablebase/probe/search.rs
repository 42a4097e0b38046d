//! The value of a position from its own table, or else by alpha-beta until its lines are in some.

use super::{Query, Question, Tables};
use crate::cpu::Cpu;
use crate::rules::{Game, PlainPosition};
use crate::tablebase::move_limits::Trust;
use crate::tablebase::routes::LONGEST_BRIDGE;
use crate::tablebase::{Exact, Sector, Wdl};

impl Tables {
    /// `None` as soon as a line leaves what the tables know.
    pub(super) fn search(&self, cpu: impl Cpu, query: Query, trust: &mut Trust) -> Option<Exact> {
        cpu.run(
            #[inline(always)]
            || {
                let position = query.position;
                let fresh = if let Some(outcome) = self.rules.game.outcome(position) {
                    Exact::of_outcome(outcome, position.side_to_move())
                } else if let Some(plain) = self.stored(query) {
                    self.look_up(cpu, query.question, plain, trust)?
                } else {
                    return self.best_move_value(cpu, query, trust);
                };
                if query.quiet_plies == 0 || query.question == Question::Distance {
                    return Some(fresh);
                }
                let left = self.plies_left(query);
                match self.zeroes_in_time(cpu, position, fresh.wdl, left, trust) {
                    Some(true) => {}
                    Some(false) => return Some(Exact::DRAW),
                    None => trust.narrow(Trust::DRAWS_ONLY),
                }
                Some(fresh)
            },
        )
    }

    /// The position, if a table has a slot for it.
    #[inline(always)]
    pub(super) fn stored(&self, query: Query) -> Option<PlainPosition> {
        let plain = query.position.as_plain()?;
        let reach = self.routes(query.question).of(Sector::of(plain)).reach?;
        (reach.plies == 0 && self.rules.holds(plain)).then_some(plain)
    }

    /// Whether every line soon ends, or comes to a position that a table could hold.
    #[inline(always)]
    fn is_near_tables(&self, query: Query) -> bool {
        let position = query.position;
        let plain = position.plain();
        if position.owed(position.side_to_move()) > 0 {
            true
        } else if self.rules.holds(plain) {
            self.routes(query.question)
                .of(Sector::of(plain))
                .reach
                .is_some()
        } else {
            plain.in_hands() <= LONGEST_BRIDGE && !self.rules.game.morris.early_slides
        }
    }

    #[inline(always)]
    fn best_move_value(&self, cpu: impl Cpu, query: Query, trust: &mut Trust) -> Option<Exact> {
        let Query {
            question,
            position,
            enough,
            ..
        } = query;
        if !self.is_near_tables(query) {
            return None;
        } else if question == Question::Result && self.plies_left(query) == 0 {
            return Some(Exact::DRAW);
        }
        let [least, most] = self.bounds_under_ban(cpu, query, trust)?;
        let suffices = |value: Exact| {
            let is_best = value.wdl == Wdl::Win && value.plies.is_none_or(|plies| plies == 1);
            let reaches = |bound: Exact| value.rank() >= bound.rank();
            is_best || enough.is_some_and(reaches) || most.is_some_and(reaches)
        };
        let is_lost = most.filter(|most| most.wdl == Wdl::Loss);
        if let Some(value) = least.filter(|&least| suffices(least)).or(is_lost) {
            return Some(value);
        }
        let mut best = least;
        let mut moves = self.rules.moves(position);
        if self.rules.game.swing_ban {
            // A swing leaves a new ban, and two sides that swing in turn make a vast tree.
            moves.sort_by_key(|&mv| self.rules.is_swing(position.plain(), mv));
        }
        for mv in moves {
            let next = self.rules.play(position, mv);
            let passes = next.side_to_move() != position.side_to_move();
            let reply = Query {
                question,
                position: next,
                quiet_plies: (query.quiet_plies + 1) * u32::from(!mv.is_zeroing()),
                enough: best.filter(|_| passes).map(Exact::reply),
            };
            let value = self.search(cpu, reply, trust)?.of_move(position, next);
            if suffices(value) {
                return Some(value);
            }
            best = Some(best.map_or(value, |best| best.better(value)));
        }
        best
    }

    /// The least and the most that a position is worth, where just one side has a ban. That can
    /// only harm its side, so one look-up often settles the value.
    #[inline(always)]
    fn bounds_under_ban(
        &self,
        cpu: impl Cpu,
        query: Query,
        trust: &mut Trust,
    ) -> Option<[Option<Exact>; 2]> {
        let mover = query.position.side_to_move();
        let mut bounds = [None; 2];
        for (bound, side) in bounds.iter_mut().zip([mover.opponent(), mover]) {
            let position = query.position.without_ban(side);
            let was_alone = position != query.position && position.as_plain().is_some();
            if was_alone && query.question == Question::Result {
                let enough = None;
                *bound = Some(self.search(
                    cpu,
                    Query {
                        position,
                        enough,
                        ..query
                    },
                    trust,
                )?);
            }
        }
        Some(bounds)
    }
}
