//! Opponent modelling: a crowd of fallible players, whose replies tell how hard a move is to meet.
//!
//! The players are short searches, because what fools a short search often fools a long one too.
//! One counts stones and mills as people do. The other knows all that the network knows, but
//! hardly calculates.

use super::eval::net::Net;
use super::eval::net::head::sigmoid;
use super::evaluators::search_fully;
use super::search::full::Workspace;
use super::search::{Budget, Report, Task};
use super::settings::EvalKind;
use super::solved::Solved;
use crate::cpu::with_cpu;
use crate::rules::{Move, Referee};
use crate::tablebase::Wdl;

struct Player {
    evaluation: EvalKind,
    /// How much its errors count.
    weight: f32,
    /// It gets one part in so many of the nodes.
    node_divisor: u64,
}

const PLAYERS: [Player; 2] = [
    Player {
        evaluation: EvalKind::Classic,
        weight: 0.6,
        node_divisor: 1,
    },
    Player {
        evaluation: EvalKind::Net,
        weight: 0.4,
        node_divisor: 10,
    },
];

/// How much a player's last choice counts, and those of the iterations before it.
const ITERATION_WEIGHTS: [f32; 3] = [0.5, 0.3, 0.2];

/// What the players remember of their searches.
pub struct CrowdMemory([Workspace; PLAYERS.len()]);

impl CrowdMemory {
    pub fn new() -> Self {
        Self(PLAYERS.map(|_| Workspace::small()))
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Workspace::clear);
    }
}

/// The players, and what their replies are judged by: the tables, or else the network.
pub struct Crowd<'a> {
    pub memory: &'a mut CrowdMemory,
    pub solved: &'a Solved,
    pub net: Option<Net<'a>>,
    /// The positions that the players have visited.
    pub nodes: u64,
}

impl Crowd<'_> {
    /// The chance that a player who moves in `game` gets less than the result `due` to it.
    /// The players share about the nodes of `budget`.
    pub fn error_rate(&mut self, game: &Referee, due: Wdl, budget: Budget) -> f32 {
        let mut errors = 0.0;
        let mut total = 0.0;
        for (number, player) in PLAYERS.iter().enumerate() {
            if player.evaluation == EvalKind::Net && self.net.is_none() {
                continue;
            }
            let budget = budget.part(budget.nodes / player.node_divisor);
            let choices = self.choices(number, game, budget);
            for (&reply, weight) in choices.iter().rev().zip(ITERATION_WEIGHTS) {
                errors += player.weight * weight * self.chance_of_less(game, reply, due);
                total += player.weight * weight;
            }
        }
        errors / total
    }

    /// A player's move after each iteration, and at the end.
    fn choices(&mut self, player: usize, game: &Referee, budget: Budget) -> Vec<Move> {
        let mut choices = Vec::new();
        let report = search_fully(
            game.rules().game(game.position()),
            PLAYERS[player].evaluation,
            self.net,
            &Task::new(game, budget),
            &mut self.memory.0[player],
            &mut |report: &Report| choices.extend(report.best_move()),
        );
        self.nodes += report.nodes;
        choices.extend(report.best_move());
        choices
    }

    /// The chance that `reply` gets less than `due`, which is a draw or a win.
    fn chance_of_less(&self, game: &Referee, reply: Move, due: Wdl) -> f32 {
        if let Some(score) = self.solved.move_score(game.setup(), reply) {
            return f32::from(score.result().unwrap_or(Wdl::Draw) < due);
        }
        let next = game.rules().play(game.position(), reply);
        let has_passed_turn = next.side_to_move() != game.position().side_to_move();
        let Some(net) = self.net.filter(|_| has_passed_turn) else {
            return 0.0;
        };
        let prediction = with_cpu!(cpu => net.predict_regional(cpu, next));
        match due {
            Wdl::Win => sigmoid(-prediction.loss_logit),
            Wdl::Draw | Wdl::Loss => sigmoid(prediction.win_logit),
        }
    }
}
