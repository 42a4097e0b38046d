//! Small games, and a plain exhaustive search of them that shares only the referee with the engine.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use moara::{Player, Position};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// A move limit under which whole endgames of Six Men's can be searched to their end.
const SHORT_LIMIT: u32 = 5;
/// For a win of any length.
pub const ANY_LENGTH: u32 = u32::MAX;

/// Folders of Six Men's tables: with distances, for the short limit, and a part of the latter.
pub static SIX: LazyLock<String> = LazyLock::new(|| solved("distances", "--distances"));
pub static SIX_SHORT: LazyLock<String> =
    LazyLock::new(|| solved("short", &format!("--rule MoveLimit={SHORT_LIMIT}")));
pub static SIX_PART: LazyLock<String> = LazyLock::new(|| {
    solved(
        "part",
        &format!("--rule MoveLimit={SHORT_LIMIT} --max-stones 4"),
    )
});

fn solved(name: &str, flags: &str) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("six-for-claims-{name}"));
    let _ = std::fs::remove_dir_all(&folder);
    let mut solve = common::moara();
    solve
        .args(["solve", "--game", "six"])
        .args(flags.split(' '));
    let output = solve.arg("--tables").arg(&folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    folder.to_str().unwrap().into()
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Tries every line, under the referee's move limit. The quickest win never repeats itself, so of
/// repetition it need only know the positions that the game has seen twice.
pub struct Exhaustive {
    game: Referee,
    seen_twice: HashSet<Position>,
    /// By position, quiet plies since the start of `game`, moves left and winner.
    known: HashMap<(Position, usize, u32, Player), bool>,
    /// The positions that it may still expand before it gives up.
    budget: u32,
}

impl Exhaustive {
    pub fn new(game: &Referee, budget: u32) -> Self {
        let mut rules = game.rules();
        let mut past = game.clone();
        let mut seen = HashSet::from([past.position()]);
        let mut seen_twice = HashSet::new();
        while rules.repetition() && past.undo().is_some() {
            seen_twice.extend(seen.replace(past.position()));
        }
        rules.set("Repetition", "false").unwrap();
        Self {
            game: Referee::from_fen(rules, &game.fen()).unwrap(),
            seen_twice,
            known: HashMap::new(),
            budget,
        }
    }

    /// Whether `winner` can force a win in which it makes `moves` moves at most, starting with
    /// `first` if that is given. `None` if the budget ran out.
    pub fn wins(&mut self, winner: Player, moves: u32, first: Option<Move>) -> Option<bool> {
        let is_winners_turn = self.game.position().side_to_move() == winner;
        if let Some(mv) = first {
            let counts = is_winners_turn && moves != ANY_LENGTH;
            self.game.play(mv).unwrap();
            let wins = self.wins(winner, moves - u32::from(counts), None);
            self.game.undo();
            return wins;
        }
        if let Some(outcome) = self.game.outcome() {
            return Some(outcome.winner == Some(winner));
        }
        let position = self.game.position();
        if moves == 0 || !self.game.moves().is_empty() && self.seen_twice.contains(&position) {
            return Some(false);
        }
        let is_slide = |mv: &&Move| mv.from().is_some() && mv.capture().is_none();
        let quiet = self.game.moves().iter().rev().take_while(is_slide).count();
        let key = (position, quiet, moves, winner);
        if let Some(&wins) = self.known.get(&key) {
            return Some(wins);
        }
        self.budget = self.budget.checked_sub(1)?;
        let mut wins = !is_winners_turn;
        for mv in self.game.legal_moves() {
            wins = self.wins(winner, moves, Some(mv))?;
            if wins == is_winners_turn {
                break;
            }
        }
        self.known.insert(key, wins);
        Some(wins)
    }
}

/// A small game under a short move limit, played with many mills and much going to and fro.
pub fn small_game() -> impl Strategy<Value = Referee> {
    use Variant::{ChengSanQi, Six, Three, TicTacToe};
    const PLAIN: &[Variant] = &[TicTacToe, Three, Three, Six, Six, Six];
    // Among them: two turns in a row, several removals, and a limit that changes or beats a block.
    const REGIONAL: &[(Variant, &str)] = &[
        (Six, "MillWhilePlacing=hand-and-again"),
        (Six, "MillWhilePlacing=mark BlackSlidesFirst=true"),
        (Six, "MillWhilePlacing=count"),
        (Six, "TakePerMill=true Intervention=true"),
        (Six, "SwingBan=true EndgameMoveLimit=3"),
        (Six, "OneTimeMills=true"),
        (ChengSanQi, "Stones=4"),
    ];
    let plain = prop::sample::select(PLAIN).prop_map(|variant| (variant, ""));
    let games = prop_oneof![plain, prop::sample::select(REGIONAL)];
    let limits = prop_oneof![1..12u32, Just(SHORT_LIMIT)];
    (games, limits, any::<bool>(), any::<u64>()).prop_map(|(game, limit, draws, seed)| {
        let mut rules = Rules::new(game.0);
        let mut rng = fastrand::Rng::with_seed(seed);
        rules.set("MoveLimit", &limit.to_string()).unwrap();
        rules.set("Repetition", &draws.to_string()).unwrap();
        for (name, value) in game.1.split(' ').filter_map(|rule| rule.split_once('=')) {
            rules.set(name, value).unwrap();
        }
        let mut game = Referee::new(rules);
        while game.outcome().is_none() {
            let mut liked = game.legal_moves();
            let last_own = game.moves().iter().nth_back(1).and_then(|mv| mv.from());
            liked.retain(|mv| mv.capture().is_some() || Some(mv.to()) == last_own);
            let liked = rng.choice(liked).filter(|_| rng.u8(..3) > 0);
            game.play(liked.unwrap_or_else(|| random_move(&game, &mut rng)))
                .unwrap();
        }
        game
    })
}
