//! The games that a network plays against itself, to find the positions that it learns from.
//!
//! It looks one ply ahead, with noise. Left to itself it would keep to a few lines, and misjudge
//! all others, so half of the games start in the style of a casual player. Where tables can give a label, the best few moves of each ply
//! are kept, the more often the less sure the network is of them (uncertainty sampling): a search
//! errs where a good-looking line ends in a misjudged position. Elsewhere the game's own line is
//! kept, for [`super::labels`] to back values up along.

use fastrand::Rng;
use rayon::prelude::*;

use super::loss::{predicted_odds, sigmoid};
use super::sample::{Odds, odds_of};
use super::sampling::deal;
use crate::cpu::with_cpu;
use crate::engine::eval::Classic;
use crate::engine::eval::net::Net;
use crate::engine::eval::net::head::Prediction;
use crate::engine::search::{Evaluator, Value};
use crate::rules::morris::{FEWEST_STONES, Regional};
use crate::rules::{Game, Position, Rules, State};
use crate::tablebase::{Exact, Sector, Tables};

/// A game starts with fewer than so many random moves, and later one move in so many is random.
const RANDOM_OPENING_PLIES: u32 = 8;
const MOVES_PER_RANDOM: u32 = 16;
/// Every other game starts casually instead, for fewer than so many plies for each stone of a side.
const CASUAL_PLIES_PER_STONE: u32 = 3;
/// A casual move may look so much worse than the best to the network, and one in so many is unchecked.
const CASUAL_MARGIN: Value = 150;
const MOVES_PER_UNCHECKED: u32 = 14;
/// One game in so many starts from random stones, as a user might set them up.
const GAMES_PER_SETUP: u32 = 8;
/// A game goes on for about so many plies after the last placement or capture: fewer where the
/// tables know the rest anyway.
const QUIET_PLIES: u32 = 24;
const QUIET_PLIES_IN_TABLES: u32 = 10;
/// So many of a position's best moves may be kept.
const CHILDREN: usize = 4;
/// With fewer stones on the board the same positions come again and again, so fewer are kept.
const FEW_STONES: u32 = 6;
const OPENING_INTEREST: f32 = 0.05;
const START_INTEREST: f32 = 0.05;
/// A win counts for a little less with each quiet ply before it, so that going round in circles
/// comes to be worth a draw.
const QUIET_DISCOUNT: f32 = 0.998;
/// Beyond any score of a network.
const GAME_OVER: Value = 1000;
/// The positions that one thread makes at a time.
const CHUNK: usize = 1 << 12;

/// How a value passes from a position to the one before it.
#[derive(Clone, Copy)]
pub struct Backup {
    passes_turn: bool,
    is_quiet: bool,
}

impl Backup {
    /// A score for the side that plays the move, from one for the side to move after it.
    fn score(self, score: Value) -> Value {
        if self.passes_turn { -score } else { score }
    }

    pub fn apply(self, [win, loss]: Odds) -> Odds {
        let odds = if self.passes_turn {
            [loss, win]
        } else {
            [win, loss]
        };
        odds.map(|it| {
            if self.is_quiet {
                QUIET_DISCOUNT * it
            } else {
                it
            }
        })
    }
}

/// What a game has found out about a position that no table holds.
#[derive(Clone, Copy)]
pub struct Lookahead {
    /// Those of the best-looking move.
    pub odds: Odds,
    /// Present if that move was played, and the position after it is the next one kept.
    pub played: Option<Backup>,
}

/// The positions that some games have kept, each with its lookahead unless the tables hold it.
pub type Kept = Vec<(Position, Option<Lookahead>)>;

/// A position that a move leads to.
#[derive(Clone, Copy)]
struct Child {
    position: Position,
    backup: Backup,
    is_over: bool,
    /// For the side to move in it.
    odds: Odds,
    /// For the side that plays the move.
    score: Value,
}

/// The probability of keeping a position, from 0.1 to 1. It follows the variance of the result.
fn uncertainty(odds: Odds) -> f32 {
    let [win, loss] = odds.map(|probability| probability * (1.0 - probability));
    (0.1 + 6.0 * (win + loss)).min(1.0)
}

/// A guess at the odds from the classic evaluation. Aimless play so seldom ends a game that, without
/// it, a new network would learn only that all is drawn.
fn guessed_odds(classic: Value) -> Odds {
    let stones = classic as f32 / 100.0;
    [stones, -stones].map(|lead| sigmoid(lead - 2.0))
}

pub struct SelfPlay<'a> {
    pub rules: Rules,
    pub game: Regional,
    pub net: Net<'a>,
    pub tables: Option<&'a Tables>,
    /// How much [`guessed_odds`] counts in a judgement that no table will replace.
    pub prior_share: f32,
}

impl SelfPlay<'_> {
    /// About so many positions, game after game.
    pub fn positions(&self, count: usize, rng: &mut Rng) -> Kept {
        let rngs = Vec::from_iter((0..count.div_ceil(CHUNK)).map(|_| rng.fork()));
        let chunk = |mut rng: Rng| {
            let mut kept = Vec::new();
            while kept.len() < CHUNK.min(count) {
                self.play(&mut rng, &mut kept);
            }
            kept
        };
        rngs.into_par_iter().flat_map_iter(chunk).collect()
    }

    /// The plies that a probe must search to reach a table, if it gets there.
    fn plies_to_tables(&self, position: Position) -> Option<u8> {
        let tables = self.tables?;
        let reach = tables.reach(Sector::of(position.plain()))?;
        tables
            .rules()
            .holds(position.plain())
            .then_some(reach.plies)
    }

    fn start(&self, rng: &mut Rng) -> (Position, u32) {
        if rng.u32(..GAMES_PER_SETUP) > 0 {
            return (self.rules.start(), rng.u32(..RANDOM_OPENING_PLIES));
        }
        let morris = &self.game.morris;
        let [mine, theirs] = [(); 2].map(|()| rng.u8(FEWEST_STONES as u8..=morris.stones));
        let stones = deal(morris, Sector::new([mine, theirs, 0, 0]), None, rng);
        (self.game.settled(stones.into(), false), 0)
    }

    /// The positions after each move, the best-looking first.
    fn look_ahead(&self, position: Position, children: &mut Vec<Child>) {
        children.clear();
        for mv in self.game.moves(position) {
            let next = self.game.play(position, mv).past_any_pass();
            let outcome = self.game.outcome(next);
            let (odds, score) = match outcome {
                Some(outcome) => {
                    let odds = odds_of(Exact::of_outcome(outcome, next.side_to_move()).wdl);
                    (odds, GAME_OVER * (odds[0] - odds[1]) as Value)
                }
                None => {
                    let prediction = with_cpu!(cpu => self.net.predict_regional(cpu, next));
                    self.with_prior(next, prediction)
                }
            };
            let backup = Backup {
                passes_turn: next.side_to_move() != position.side_to_move(),
                is_quiet: !mv.is_zeroing(),
            };
            children.push(Child {
                position: next,
                backup,
                is_over: outcome.is_some(),
                odds,
                score: backup.score(score),
            });
        }
        children.sort_by_key(|child| -child.score);
    }

    fn classic(&self, position: Position) -> Value {
        with_cpu!(cpu => Classic.evaluate(cpu, &self.game, position))
    }

    /// The odds and the score of an unfinished position.
    fn with_prior(&self, position: Position, prediction: Prediction) -> (Odds, Value) {
        let mut odds = predicted_odds(prediction);
        if self.plies_to_tables(position).is_some() {
            return (odds, prediction.value());
        }
        let prior = guessed_odds(self.classic(position));
        for (own, prior) in odds.iter_mut().zip(prior) {
            *own += self.prior_share * (prior - *own);
        }
        let bonus = self.prior_share * (prior[0] - prior[1]) * GAME_OVER as f32 / 2.0;
        (odds, prediction.value() + bonus as Value)
    }

    /// One game, which adds to `kept`.
    fn play(&self, rng: &mut Rng, kept: &mut Kept) {
        let (mut position, mut random_plies) = self.start(rng);
        let noise: Value = 4 << rng.u32(..4);
        let casual_noise: Value = 20 << rng.u32(..4);
        let mut casual_plies = 0;
        if rng.bool() {
            casual_plies = rng.u32(..CASUAL_PLIES_PER_STONE * u32::from(self.game.morris.stones));
            random_plies = 0;
        }
        let mut children = Vec::new();
        // The move from the last position kept, if that waits for the value of the present one.
        let mut waiting: Option<Backup> = None;
        for ply in 0.. {
            self.look_ahead(position, &mut children);
            let Some(&best) = children.first() else {
                return;
            };
            let rank = match ply < casual_plies {
                true => self.choose_casually(position, &children, casual_noise, rng),
                false => choose(&children, noise, ply < random_plies, rng),
            };
            if let (Some(backup), Some((_, Some(last)))) = (waiting, kept.last_mut()) {
                last.played = Some(backup);
            }
            let mut quiet_plies = QUIET_PLIES;
            if self.plies_to_tables(position).is_some() {
                kept.extend(waiting.take().map(|_| (position, None)));
                // No move leads to the start.
                kept.extend((ply == 0 && rng.f32() < START_INTEREST).then_some((position, None)));
                self.keep_uncertain(position, &children, rng, kept);
                quiet_plies = QUIET_PLIES_IN_TABLES;
            } else {
                let odds = best.backup.apply(best.odds);
                kept.push((position, Some(Lookahead { odds, played: None })));
                waiting = (rank == 0).then_some(best.backup);
            }
            let child = children[rank];
            if child.backup.is_quiet && rng.u32(..quiet_plies) == 0 {
                return;
            }
            position = child.position;
        }
    }

    /// The rank of the move that looks best to the classic evaluation, with noise, and is no blunder.
    fn choose_casually(
        &self,
        position: Position,
        children: &[Child],
        noise: Value,
        rng: &mut Rng,
    ) -> usize {
        // The opening has few positions, which would come again and again.
        let noise = noise << u32::from(is_opening(position));
        let mut ranks = Vec::from_iter(0..children.len());
        ranks.sort_by_cached_key(|&rank| {
            let child = &children[rank];
            let score = match child.is_over {
                true => child.score,
                false => child.backup.score(self.classic(child.position)),
            };
            -score - rng.i32(0..noise) - rng.i32(0..noise)
        });
        let is_unchecked = rng.u32(..MOVES_PER_UNCHECKED) == 0;
        let is_playable = |&rank: &usize| {
            is_unchecked || children[rank].score >= children[0].score - CASUAL_MARGIN
        };
        ranks.into_iter().find(is_playable).unwrap_or(0)
    }

    /// Keeps some of the best-looking `children` that the tables can label.
    fn keep_uncertain(&self, parent: Position, children: &[Child], rng: &mut Rng, kept: &mut Kept) {
        let interest = if is_opening(parent) {
            OPENING_INTEREST
        } else {
            1.0
        };
        for (rank, child) in (1..).zip(children.iter().take(CHILDREN)) {
            let probability = interest * uncertainty(child.odds) / rank as f32;
            // A label is the dearer, the more plies its probe must search.
            let is_drawn = |plies: u8| rng.f32() * f32::from(1 + plies) < probability;
            if !child.is_over && self.plies_to_tables(child.position).is_some_and(is_drawn) {
                kept.push((child.position, None));
            }
        }
    }
}

fn is_opening(position: Position) -> bool {
    let plain = position.plain();
    plain.in_hands() > 0 && plain.occupied().count_ones() < FEW_STONES
}

/// The rank of the move to play: mostly the best by a noisy score, and now and then any.
fn choose(children: &[Child], noise: Value, is_random: bool, rng: &mut Rng) -> usize {
    let noisy = |&rank: &usize| children[rank].score + rng.i32(0..noise) + rng.i32(0..noise);
    let liked = (0..children.len()).max_by_key(noisy).unwrap_or(0);
    match is_random || rng.u32(..MOVES_PER_RANDOM) == 0 {
        true => rng.usize(..children.len()),
        false => liked,
    }
}
