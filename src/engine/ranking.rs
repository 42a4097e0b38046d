//! Ranks the root moves by all that is known without a search: the tables, the book and the draw
//! rules. `go`, `probe` and review all work from this one ranking.

use std::cmp::Reverse;
use std::hash::Hash;

use super::book::book_move;
use super::repetition_risk::RepetitionRisk;
use super::search::Score;
use super::solved::{Solved, backed_up};
use super::state::Engine;
use crate::rules::{Move, Position, Referee, Rules, Setup};
use crate::tablebase::{Exact, Wdl};

/// How good a move is known to be. A move of a higher tier is the one to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Loss,
    /// Its value is unknown, but it does not win.
    AtMostDraw,
    BlessedLoss,
    Draw,
    CursedWin,
    /// Nothing is known of it or of the position, so only a search can compare it with the others.
    Unknown,
    /// Its value is unknown, and the position is won.
    MayWin,
    /// A win that a draw rule may spoil.
    TableWin,
    Win,
}

impl Tier {
    fn of(score: Score) -> Self {
        match score {
            Score::Win(_) | Score::Won => Self::Win,
            Score::TableWin(_) => Self::TableWin,
            Score::CursedWin => Self::CursedWin,
            Score::Draw | Score::Estimate(_) => Self::Draw,
            Score::BlessedLoss => Self::BlessedLoss,
            Score::Loss(_) | Score::Lost | Score::TableLoss(_) => Self::Loss,
        }
    }
}

/// A legal move, with what is known of it.
#[derive(Clone, Copy, Debug)]
pub struct RankedMove {
    pub mv: Move,
    /// For the side that plays it, with plies counted from before it.
    pub score: Option<Score>,
    pub tier: Tier,
    /// For a win of unknown length, or a cursed one: the plies to zeroing, this move included.
    pub dtz: Option<u16>,
}

/// What is known of a position and of each of its moves.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// For the side to move.
    pub score: Option<Score>,
    /// The best first.
    pub moves: Vec<RankedMove>,
}

impl Ranking {
    /// Whether it is proven that no move has a better result than the first.
    pub fn is_settled(&self) -> bool {
        let result = |score: Option<Score>| score.filter(|it| it.is_proven())?.result();
        let Some(best) = self.moves.first().and_then(|first| result(first.score)) else {
            return false;
        };
        let cannot_win = |it: &RankedMove| result(it.score).is_some() || it.tier == Tier::Loss;
        match best {
            Wdl::Win => true,
            _ if result(self.score) == Some(best) => true,
            Wdl::Draw => self.moves.iter().all(cannot_win),
            Wdl::Loss => self.moves.iter().all(|it| result(it.score).is_some()),
        }
    }
}

impl Engine {
    /// The value of the current position for the side to move, if it is proven under the game's
    /// rules: the move limit and repetition included.
    pub fn exact(&mut self, game: &Referee) -> Option<Exact> {
        let solved = self.solved_at(game);
        let risk = RepetitionRisk::new(&solved, game);
        solved.position_score(game, &risk)?.to_exact()
    }

    /// Every legal move with its value for the side that plays it, where that is proven under the
    /// game's rules. The best come first.
    pub fn probe(&mut self, game: &Referee) -> Vec<(Move, Option<Exact>)> {
        self.solved_at(game).probe_moves(game)
    }

    /// The moves of [`Engine::probe`] with their scores. Those also tell of the wins and losses
    /// that a draw rule may spoil, and of the draws that only the move limit makes.
    pub fn probe_scores(&mut self, game: &Referee) -> Vec<(Move, Option<Score>)> {
        self.solved_at(game).scores(game)
    }

    /// What is known of a game from its current position on.
    pub(crate) fn solved_at(&mut self, game: &Referee) -> Solved {
        self.solved_within(game, true)
    }

    /// Unless it `may_wait`, that leaves out the small endgames that have yet to be solved.
    pub(crate) fn solved_within(&mut self, game: &Referee, may_wait: bool) -> Solved {
        let rules = game.rules();
        let tables = self.resources.tables_at(&rules, game.position(), may_wait);
        Solved { rules, tables }
    }
}

impl Solved {
    /// What [`Engine::probe`] gives, for a caller that cannot borrow the engine.
    pub fn probe_moves(&self, game: &Referee) -> Vec<(Move, Option<Exact>)> {
        let moves = self.rank(game).moves.into_iter();
        (moves.map(|it| (it.mv, it.score.and_then(Score::to_exact)))).collect()
    }

    /// What [`Engine::probe_scores`] gives.
    pub fn scores(&self, game: &Referee) -> Vec<(Move, Option<Score>)> {
        let moves = self.rank(game).moves.into_iter();
        moves.map(|it| (it.mv, it.score)).collect()
    }

    /// The ranking to show. Every score in it is a result, proven or from the tables.
    pub fn rank(&self, game: &Referee) -> Ranking {
        let mut ranking = self.rank_for_play(game);
        let mover = game.position().side_to_move();
        let ending = game.outcome().map(|end| Score::of_outcome(end, mover));
        let scores = ranking.moves.iter_mut().map(|it| &mut it.score);
        for score in scores.chain([&mut ranking.score]) {
            *score = ending.or(score.filter(|score| score.result().is_some()));
        }
        ranking
    }

    /// The ranking to play by. It also has the draws that the tables give but do not prove.
    pub(super) fn rank_for_play(&self, game: &Referee) -> Ranking {
        // Whoever asks for a move in a game that a draw rule has ended does not play by that rule.
        let restarted;
        let mut game = game;
        if game.outcome().is_some() {
            restarted = Referee::from_setup(self.rules, self.rules.setup(game.position()));
            game = &restarted;
        }
        let setup = game.setup();
        let risk = RepetitionRisk::new(self, game);
        let moves = game.legal_moves().into_iter();
        let mut ranking = Ranking {
            score: self.position_score(game, &risk),
            moves: moves.map(|mv| self.rank_move(setup, mv, &risk)).collect(),
        };
        if let Some(score) = ranking.score {
            self.rank_at_edge(setup, score, &mut ranking.moves);
        }
        ranking.moves.sort_by_key(|it| {
            let dtz = it.dtz.unwrap_or(u16::MAX);
            (Reverse(it.tier), Reverse(it.score), dtz)
        });
        ranking
    }

    fn position_score(&self, game: &Referee, risk: &RepetitionRisk) -> Option<Score> {
        match game.outcome() {
            Some(end) => Some(Score::of_outcome(end, game.position().side_to_move())),
            None => Some(risk.qualify(self.score(game.setup())?, game.setup())),
        }
    }

    fn rank_move(&self, setup: Setup, mv: Move, risk: &RepetitionRisk) -> RankedMove {
        let next = self.after(setup, mv);
        let score = if mv.is_zeroing() {
            self.score(next)
        } else if risk.repeats(next) {
            Some(Score::Draw)
        } else {
            self.score(next).map(|score| risk.qualify(score, next))
        };
        let score = score.map(|score| backed_up(score, setup, next));
        let dtz = match score {
            Some(Score::Won | Score::TableWin(_) | Score::CursedWin) if mv.is_zeroing() => Some(1),
            Some(Score::Won | Score::TableWin(_) | Score::CursedWin) => {
                self.dtz(next.position).map(|dtz| dtz + 1)
            }
            _ => None,
        };
        RankedMove {
            mv,
            score,
            tier: score.map_or(Tier::Unknown, Tier::of),
            dtz,
        }
    }

    /// At the edge of the tables they know the position, whose score is `root`, but not all of its
    /// moves. Those can be no better than the position, and one of them keeps its result.
    fn rank_at_edge(&self, setup: Setup, root: Score, moves: &mut [RankedMove]) {
        if moves.iter().all(|it| it.score.is_some()) {
            return;
        }
        let root = root.without_distance();
        let is_surely_worse = |score: Option<Score>| {
            score.is_some_and(|score| score.is_proven() && score.result() < root.result())
        };
        let mut contenders = Vec::new();
        for ranked in moves.iter_mut() {
            let mut most = ranked.score;
            if ranked.score.is_none() {
                most = self.upper_bound(self.after(setup, ranked.mv));
                ranked.tier = match most.map_or(root, |most| most.min(root)).result() {
                    Some(Wdl::Win) => Tier::MayWin,
                    Some(Wdl::Loss) => Tier::Loss,
                    Some(Wdl::Draw) | None => Tier::AtMostDraw,
                };
                ranked.score = (root.result() == Some(Wdl::Loss)).then_some(root);
            }
            if !is_surely_worse(most) {
                contenders.push(ranked.mv);
            }
        }

        let position = setup.position;
        let is_image = |one, other| are_images(self.rules, position, one, other);
        let is_alone = |&mv: &Move| contenders.iter().all(|&other| is_image(mv, other));
        let by_elimination = contenders.first().copied().filter(is_alone);
        let keeper = by_elimination.map(|mv| (mv, root));
        if let Some((mv, score)) = keeper.or_else(|| self.book_move(position, root)) {
            for ranked in moves {
                if ranked.score.is_none() && is_image(ranked.mv, mv) {
                    ranked.score = Some(score);
                    ranked.tier = Tier::of(score);
                }
            }
        }
    }

    /// The book's move with its score. It draws under the standard limit, and so under any shorter.
    fn book_move(&self, position: Position, root: Score) -> Option<(Move, Score)> {
        if !matches!(root, Score::Draw | Score::Estimate(0)) {
            return None;
        }
        let mv = book_move(self.tables.as_ref()?.rules(), position.as_plain()?)?;
        let is_proven = self.rules.usual_move_limit() <= Rules::default().usual_move_limit();
        Some((mv, if is_proven { root } else { Score::Estimate(0) }))
    }
}

/// Whether two moves are one, or are zeroing moves that lead to symmetric positions.
fn are_images(rules: Rules, position: Position, one: Move, other: Move) -> bool {
    let image = |mv: Move| canonical_child(rules, position, mv).filter(|_| mv.is_zeroing());
    one == other || image(one).is_some_and(|child| Some(child) == image(other))
}

/// The position after a move, in a form that all its symmetric images share.
pub fn canonical_child(rules: Rules, position: Position, mv: Move) -> Option<impl Eq + Hash> {
    let game = rules.regional()?;
    let next = game
        .without_idle_bans(rules.play(position, mv))
        .as_plain()?;
    let stones = game.morris.board.canonical(next);
    Some((
        stones,
        next.my_hand(),
        next.their_hand(),
        next.side_to_move(),
    ))
}
