//! The tags that carry a game's rules, start and result.

use super::token;
use crate::rules::{HouseRules, RULES, Referee, Rule, Rules, Variant, excerpt};
use crate::study::record::{GameResult, ReadError, Record};

/// Whether the writer derives this tag from the game.
pub fn is_derived(name: &str) -> bool {
    let mut fixed = ["Result", "Variant", "SetUp", "FEN", "PlyCount"].into_iter();
    fixed.any(|known| known.eq_ignore_ascii_case(name)) || Rule::named(name).is_ok()
}

/// What a game's tags have said so far.
#[derive(Default)]
pub struct Header {
    /// The tags that are not derived.
    tags: Vec<(String, String)>,
    variant: Option<Variant>,
    /// The game goes by an id such as `twelve_mens_morris`.
    has_sanmills_id: bool,
    house_rules: HouseRules,
    /// The start, and the line that gives it.
    fen: Option<(String, usize)>,
    result: Option<GameResult>,
    ply_count: Option<usize>,
    last_line: usize,
}

impl Header {
    pub fn add(&mut self, name: &str, value: &str, line: usize) -> Result<(), ReadError> {
        let must_be = |name: &str, expected: &str| {
            let value = excerpt(value);
            let reason = format!("the {name} tag is '{value}', but must be {expected}");
            ReadError::at(line, reason)
        };
        self.last_line = line;
        match name.to_ascii_lowercase().as_str() {
            _ if !is_derived(name) => self.tags.push((name.into(), value.into())),
            "variant" => {
                let Some(variant) = Variant::from_title(value) else {
                    let names = Vec::from_iter(Variant::ALL.iter().map(|game| game.name()));
                    return Err(must_be("Variant", &format!("one of {}", names.join(", "))));
                };
                self.variant = Some(variant);
                self.has_sanmills_id = value.contains('_');
            }
            "result" => match token::result(value) {
                Ok(("", result)) => self.result = Some(result),
                _ => return Err(must_be("Result", "1-0, 0-1, 1/2-1/2 or *")),
            },
            "fen" => self.fen = Some((value.into(), line)),
            "plycount" => self.ply_count = value.parse().ok(),
            "setup" => {}
            _ => (self.house_rules.set(name, value)).map_err(|error| ReadError::at(line, error))?,
        }
        Ok(())
    }

    pub fn names_its_game(&self) -> bool {
        self.variant.is_some()
    }

    pub fn ply_count(&self) -> Option<usize> {
        self.ply_count
    }

    /// The rules of the game that is named, or else of `unnamed`, before any house rules.
    pub fn implied_rules(&self, unnamed: Variant) -> Rules {
        let variant = self.variant.unwrap_or(unnamed);
        if self.has_sanmills_id || names_sanmill(&self.tags) {
            sanmill_rules(variant)
        } else {
            Rules::new(variant)
        }
    }

    /// A game with no moves yet, under `rules` as changed by the tags of house rules.
    pub fn into_record(self, rules: Rules) -> Result<Record, ReadError> {
        let rules = self.house_rules.apply_to(rules);
        let rules = rules.map_err(|error| ReadError::at(self.last_line, error))?;
        let game = match &self.fen {
            Some((fen, line)) => {
                Referee::from_fen(rules, fen).map_err(|error| ReadError::at(*line, error))?
            }
            None => Referee::new(rules),
        };
        Ok(Record {
            tags: self.tags,
            result: self.result.unwrap_or(GameResult::Unknown),
            ..Record::new(&game)
        })
    }
}

/// Sanmill's game of this name, which is not always ours.
pub fn sanmill_rules(variant: Variant) -> Rules {
    let mut rules = Rules::new(variant);
    match variant {
        Variant::Twelve => (rules.set("FullBoard", "loss")).expect("the board can fill"),
        Variant::Lasker => (rules.set("FlyingCountsHand", "false")).expect("Lasker has this rule"),
        _ => {}
    }
    rules
}

fn names_sanmill(tags: &[(String, String)]) -> bool {
    tags.iter().any(|(name, value)| {
        matches!(name.as_str(), "Event" | "Site") && value.starts_with("Sanmill")
    })
}

/// The derived tags of a record, in the order in which they are written.
pub fn derived(record: &Record) -> Vec<(&'static str, String)> {
    let rules = record.rules;
    let mut tags = vec![
        ("Result", record.result.to_string()),
        ("Variant", rules.variant.title().into()),
    ];
    // A rule is stated unless it holds whether or not the reader knows Sanmill's games.
    let mut readings = vec![Rules::new(rules.variant)];
    if names_sanmill(&record.tags) {
        readings.push(sanmill_rules(rules.variant));
    }
    for rule in RULES {
        let value = rules.value(rule);
        if readings.iter().any(|usual| usual.value(rule) != value) {
            tags.push((rule.name, value));
        }
    }
    if !record.has_usual_start() {
        tags.push(("SetUp", "1".into()));
        tags.push(("FEN", rules.setup_text(record.start)));
    }
    tags.push(("PlyCount", record.ply_count().to_string()));
    tags
}
