//! Sums up many reviewed games by player: results, and errors by phase.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::report::GameReview;
use super::verdict::Verdict;
use crate::rules::{Player, Referee};
use crate::study::puzzles::phase;
use crate::study::record::GameResult;
use crate::text::plain;

const PHASES: [&str; 3] = ["Placing", "Sliding", "Flying"];

/// The players of some games. `Display` writes their table, the most points first.
#[derive(Default)]
pub struct PlayerTable {
    /// By the name in lower case, since score sheets spell one name in several ways.
    players: BTreeMap<String, Tally>,
}

#[derive(Default)]
struct Tally {
    name: String,
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    /// Mistakes and blunders, for each of the [`PHASES`].
    errors: [u32; 3],
    moves: [u32; 3],
}

impl PlayerTable {
    pub fn add(&mut self, review: &GameReview) {
        let record = review.record();
        let result = match (record.result, record.game().outcome()) {
            (GameResult::Unknown, Some(outcome)) => GameResult::finished(outcome.winner),
            (stated, _) => stated,
        };
        for side in Player::BOTH {
            let tally = self.tally(record.tag(&side.to_string()));
            tally.games += 1;
            match result {
                GameResult::Win(winner) if winner == side => tally.wins += 1,
                GameResult::Win(_) => tally.losses += 1,
                GameResult::Draw => tally.draws += 1,
                GameResult::Unknown => {}
            }
            let mut game = record.start();
            for judged in review.moves() {
                if judged.mover == side {
                    let phase = phase_index(&game);
                    let is_error = matches!(judged.verdict, Verdict::Mistake | Verdict::Blunder);
                    tally.moves[phase] += 1;
                    tally.errors[phase] += u32::from(is_error);
                }
                game.play(judged.played.mv)
                    .expect("a record holds legal moves");
            }
        }
    }

    fn tally(&mut self, tag: Option<&str>) -> &mut Tally {
        let name = match plain(tag.unwrap_or_default()) {
            name if matches!(name.as_str(), "" | "?" | "-") => "(unnamed)".into(),
            name => name,
        };
        let entry = self.players.entry(name.to_lowercase());
        entry.or_insert_with(|| Tally {
            name,
            ..Tally::default()
        })
    }
}

/// The index in [`PHASES`] of the current turn.
fn phase_index(game: &Referee) -> usize {
    let is_now = |name: &&str| name.eq_ignore_ascii_case(phase(game));
    PHASES.iter().position(is_now).expect("all are listed")
}

impl Tally {
    fn half_points(&self) -> u32 {
        2 * self.wins + self.draws
    }

    fn errors_in(&self, phase: usize) -> String {
        match self.moves[phase] {
            0 => "-".into(),
            moves => format!("{}/{moves}", self.errors[phase]),
        }
    }
}

impl fmt::Display for PlayerTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = Vec::from_iter(self.players.values());
        rows.sort_by_key(|tally| Reverse(tally.half_points()));
        let widths = rows.iter().map(|tally| tally.name.chars().count());
        let width = widths.fold("Player".len(), usize::max).min(40);
        write!(f, "{:<width$}  Games  Won  Drawn  Lost  Points", "Player")?;
        PHASES
            .iter()
            .try_for_each(|name| write!(f, " {name:>10}"))?;
        for tally in rows {
            let points = f64::from(tally.half_points()) / 2.0;
            write!(
                f,
                "\n{:<width$} {:>6} {:>4} {:>6} {:>5} {points:>7.1}",
                tally.name, tally.games, tally.wins, tally.draws, tally.losses
            )?;
            (0..PHASES.len()).try_for_each(|phase| write!(f, " {:>10}", tally.errors_in(phase)))?;
        }
        writeln!(
            f,
            "\n\nUnder each phase: the player's mistakes and blunders / moves."
        )
    }
}
