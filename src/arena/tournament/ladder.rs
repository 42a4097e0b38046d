//! Rates an engine by games against moara's levels, whose ratings are known.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::arena::config::engine::EngineSpec;
use crate::arena::config::games::MatchSettings;
use crate::arena::config::schedule::Pairing;
use crate::arena::flags::commands::Usage;
use crate::arena::key_values::KeyValues;
use crate::arena::stats::{Rating, Standings, ratings};
use crate::rules::{RuleChoice, Rules};

/// The Elo of each `Skill Level`, as `scripts/levels.sh` measures it. `docs/levels.md` has the margins.
#[rustfmt::skip]
const LEVELS: [f64; 21] = [
    482.0, 656.0, 744.0, 990.0, 1080.0, 1098.0, 1228.0, 1244.0, 1405.0, 1400.0, 1500.0,
    1493.0, 1625.0, 1685.0, 1748.0, 2085.0, 2093.0, 2101.0, 2093.0, 2093.0, 2093.0,
];

/// What makes a level as strong on any machine. Only level 20 has no tighter limit of its own.
const LEVEL_KEYS: [&str; 2] = ["nodes=256000", "option.TablePath=<empty>"];

const USAGE: Usage = Usage {
    flags: Some(&[
        "engine",
        "each",
        "rounds",
        "concurrency",
        "force-concurrency",
        "srand",
        "log",
        "pgnout",
        "resume",
    ]),
    keys: &[],
    move_time: Some(Duration::from_millis(100)),
};

fn name(level: usize) -> String {
    format!("level {level}")
}

impl MatchSettings {
    /// The settings of `moara rate`: the engine has seat 0, and each level the seat after its number.
    pub fn for_rating(choice: RuleChoice, arguments: &[String]) -> Result<Self> {
        let arguments = [&["-rounds".into(), "50".into()], arguments].concat();
        let mut settings = Self::read(choice, &arguments, USAGE)?;
        ensure!(
            settings.rules == Rules::default(),
            "the levels are rated only in standard Nine Men's Morris"
        );
        ensure!(
            settings.engines.len() == 1,
            "give one engine, as -engine cmd=PROGRAM"
        );
        settings.check_concurrency()?;
        let moara = format!("cmd={}", crate::os::own_program()?.display());
        for level in 0..LEVELS.len() {
            let (name, skill) = (
                format!("name={}", name(level)),
                format!("option.Skill Level={level}"),
            );
            let words = [&[moara.as_str(), &name, &skill][..], &LEVEL_KEYS].concat();
            settings
                .engines
                .push(KeyValues::split(&words)?.read(EngineSpec::read)?);
        }
        settings.name_engines()?;
        settings.is_rating = true;
        Ok(settings)
    }
}

/// Gives each pair of games the level that is nearest to the engine's rating so far, since an even
/// game tells the most.
pub struct Ladder {
    /// The seats of the pairs that have had only one game handed out.
    opponents: HashMap<u64, usize>,
}

impl Ladder {
    pub fn new(standings: &Standings) -> Self {
        let waiting = standings.waiting.iter();
        let opponents = waiting.map(|(&pair, game)| (pair, game.seats[0] + game.seats[1]));
        Self {
            opponents: opponents.collect(),
        }
    }

    pub fn choose_opponent(&mut self, pairing: &mut Pairing, standings: &Standings) {
        let pair = pairing.number.div_ceil(2);
        let opponent = self.opponents.remove(&pair).unwrap_or_else(|| {
            let level = rating(standings).map_or(LEVELS.len() / 2, |it| nearest_level(it.elo));
            *self.opponents.entry(pair).or_insert(level + 1)
        });
        pairing.seats = pairing.seats.map(|seat| seat * opponent);
    }
}

fn nearest_level(elo: f64) -> usize {
    let distance = |&level: &usize| (LEVELS[level] - elo).abs() as u64;
    (0..LEVELS.len()).min_by_key(distance).unwrap_or(0)
}

/// The engine's rating, once it has finished a pair of games.
fn rating(standings: &Standings) -> Option<Rating> {
    let met = (0..LEVELS.len()).filter(|level| standings.tallies.contains_key(&[0, level + 1]));
    let anchors = Vec::from_iter(met.map(|level| (name(level), LEVELS[level])));
    let list = ratings([standings], &anchors).ok()?;
    list.into_iter().find(|rating| rating.margin.is_some())
}

/// The engine's results against each level that it met, its forfeits, and its rating.
pub fn rating_report(standings: &Standings) -> String {
    let mut text = String::new();
    for (level, elo) in LEVELS.iter().enumerate() {
        if let Some(tally) = standings.tallies.get(&[0, level + 1]) {
            text += &format!("Against level {level} ({elo}): {tally}\n");
        }
    }
    text + &standings.remarks() + &rating_line(standings) + "\n"
}

pub fn rating_line(standings: &Standings) -> String {
    let Some(Rating {
        name,
        elo,
        margin,
        tally,
    }) = rating(standings)
    else {
        return "No pair of games is complete.".into();
    };
    let (games, conditions) = (tally.played(), &standings.info.conditions);
    let verdict = match (tally.percentage(), nearest_level(elo)) {
        (0.0, _) => format!("below {elo:.0}, since it lost every game"),
        (100.0, _) => format!("above {elo:.0}, since it won every game"),
        (_, level) => format!(
            "{elo:.0} +/- {:.0}, nearest to level {level}",
            margin.unwrap_or(0.0)
        ),
    };
    format!("Rating of {name} after {games} games ({conditions}): {verdict}")
}
