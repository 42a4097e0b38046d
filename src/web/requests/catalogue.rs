//! What there is to choose from: the games, the house rules and the drills.

use std::collections::BTreeMap;

use serde::Serialize;

use super::refusal::Refusal;
use crate::rules::{HouseRules, Player, RULES, RuleValues, Rules, Variant};
use crate::study::puzzles::{self, DRILLS};

pub type Name = &'static str;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    games: Vec<GameEntry>,
    rules: Vec<RuleEntry>,
    drills: Vec<DrillEntry>,
    /// By the command line.
    chosen: Option<Choice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameEntry {
    name: Name,
    title: Name,
    sides: [Name; 2],
    /// The game's own value of each rule that bears on it.
    rules: BTreeMap<Name, String>,
    puzzles: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleEntry {
    name: Name,
    label: Name,
    words: &'static [Name],
    range: Option<[u32; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillEntry {
    name: Name,
    #[cfg_attr(test, ts(type = r#""win" | "save""#))]
    goal: Name,
}

/// A game, and the rules that differ from its own.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    game: Name,
    rules: BTreeMap<Name, String>,
}

impl Choice {
    pub fn new(rules: Rules) -> Self {
        Self {
            game: rules.variant.name(),
            rules: rules.house_rules().into_iter().collect(),
        }
    }
}

/// A game's name, and house rules such as `Flying=false,MoveLimit=60`.
pub fn read_rules(game: &str, house_rules: &str) -> Result<Rules, Refusal> {
    let mut chosen = HouseRules::default();
    for rule in house_rules.split(',').filter(|rule| !rule.is_empty()) {
        chosen.assign(rule)?;
    }
    Ok(chosen.apply(game.parse()?)?)
}

impl Catalogue {
    pub fn new(chosen: Option<Rules>) -> Self {
        let game = |&variant: &Variant| GameEntry {
            name: variant.name(),
            title: variant.title(),
            sides: Player::BOTH.map(|player| variant.side_name(player)),
            rules: (RULES.iter().filter(|rule| rule.applies_to(variant)))
                .map(|rule| (rule.name, Rules::new(variant).value(rule)))
                .collect(),
            puzzles: puzzles::count(variant),
        };
        let rules = RULES.iter().map(|rule| RuleEntry {
            name: rule.name,
            label: rule.label,
            words: rule.words(),
            range: match rule.values {
                RuleValues::Number { min, max } => Some([min, max]),
                RuleValues::Truth | RuleValues::Word(_) => None,
            },
        });
        let drills = DRILLS.iter().map(|drill| DrillEntry {
            name: drill.name,
            goal: drill.goal.name(),
        });
        Self {
            games: Variant::ALL.iter().map(game).collect(),
            rules: rules.collect(),
            drills: drills.collect(),
            chosen: chosen.map(Choice::new),
        }
    }
}
