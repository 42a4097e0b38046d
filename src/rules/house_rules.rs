//! The one table of house rules. The protocol's options, `--rule`, a record's tags and the board's
//! form are all made from it.

use super::switch::Switch;
use super::variant::Family;
use super::{Referee, Rules, Variant, excerpt};

/// The value, good for any rule, that leaves it as the game has it.
pub const GAMES_OWN: &str = "game";

/// What a client sends to add flying to a game that has none. See [`Rule::value_of_option`].
const ALWAYS: &str = "always";

/// What a rule may be set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleValues {
    /// `false` or `true`.
    Truth,
    Number {
        min: u32,
        max: u32,
    },
    Word(&'static [&'static str]),
}

/// One house rule.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub name: &'static str,
    /// A few words for a form.
    pub label: &'static str,
    pub values: RuleValues,
    pub(super) switch: Switch,
}

macro_rules! rules {
    ($($switch:ident: $values:expr, $label:literal;)*) => {
        &[$(Rule { name: stringify!($switch), label: $label, values: $values, switch: Switch::$switch }),*]
    };
}

const PLIES: RuleValues = RuleValues::Number {
    min: 0,
    max: Referee::MAX_PLIES as u32,
};

/// Every house rule. Set in this order, a sound mixture never passes through an unsound one.
pub const RULES: &[Rule] = rules! {
    Stones: RuleValues::Number { min: 3, max: 12 }, "Stones for each side";
    Diagonals: RuleValues::Truth, "Diagonal lines";
    Flying: RuleValues::Truth, "Flying with three stones";
    FlyingCountsHand: RuleValues::Truth, "Flying with stones still in hand";
    TakeFromMillsAlways: RuleValues::Truth, "Take from mills always";
    TakeFromMills: RuleValues::Truth, "Take from mills when there is no other stone";
    TakePerMill: RuleValues::Truth, "A stone for each mill closed";
    MillWhilePlacing: RuleValues::Word(&["take", "hand", "hand-and-again", "mark", "count"]), "A mill while placing";
    BlackSlidesFirst: RuleValues::Truth, "Black slides first";
    FullBoard: RuleValues::Word(&["draw", "loss", "white-removes-first", "black-removes-first", "one-removal"]), "A full board";
    SwingBan: RuleValues::Truth, "No swinging straight back";
    OneTimeMills: RuleValues::Truth, "Each mill counts once";
    Intervention: RuleValues::Truth, "Capture by intervention";
    MoveLimit: PLIES, "Quiet plies that draw (0 for no limit)";
    EndgameMoveLimit: PLIES, "Quiet plies that draw at three stones (0 for the same)";
    Repetition: RuleValues::Truth, "Threefold repetition draws";
};

/// Why a house rule was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// No rule has this name.
    #[error("unknown rule '{0}': choose from {names}", names = rule_names())]
    Unknown(String),
    /// The rule does not take this value.
    #[error("bad value '{value}' for {name}: expected {expected}")]
    BadValue {
        /// The rule.
        name: &'static str,
        /// The value given.
        value: String,
        /// What the rule takes.
        expected: String,
    },
    /// The rules make no sense together, for this reason.
    #[error("these rules do not go together: {0}")]
    Conflict(String),
}

fn rule_names() -> String {
    Vec::from_iter(RULES.iter().map(|rule| rule.name)).join(", ")
}

impl Rule {
    /// The rule of a name in any case, with or without underscores and hyphens.
    pub fn named(name: &str) -> Result<&'static Self, RuleError> {
        let bare = name.trim().replace(['_', '-'], "");
        let rule = RULES
            .iter()
            .find(|rule| rule.name.eq_ignore_ascii_case(&bare));
        rule.ok_or_else(|| RuleError::Unknown(excerpt(name)))
    }

    /// The words that it takes: none for a number.
    pub fn words(&self) -> &'static [&'static str] {
        match self.values {
            RuleValues::Truth => &["false", "true"],
            RuleValues::Number { .. } => &[],
            RuleValues::Word(words) => words,
        }
    }

    /// Whether the rule has any bearing on a game.
    pub fn applies_to(&self, variant: Variant) -> bool {
        let preset = variant.preset();
        let has = |switch: Switch| preset.switches[switch as usize] != 0;
        match self.switch {
            Switch::MoveLimit | Switch::Repetition => preset.family != Family::TicTacToe,
            Switch::FlyingCountsHand => has(Switch::EarlySlides),
            Switch::Diagonals => preset.family == Family::ThreeRings,
            _ => variant.has_rings(),
        }
    }

    /// The value that a value of this rule's protocol option stands for. The option `Flying` is a
    /// check box that is ticked by default, and some clients send every default, which must not
    /// make Six Men's fly. So there `true` is the game's own, and [`ALWAYS`] adds flying.
    pub fn value_of_option<'a>(&self, value: &'a str) -> &'a str {
        match self.switch {
            Switch::Flying if value.trim().eq_ignore_ascii_case("true") => GAMES_OWN,
            Switch::Flying if value.trim().eq_ignore_ascii_case(ALWAYS) => "true",
            _ => value,
        }
    }

    /// What to send as this rule's protocol option, so that an engine plays `rules`.
    pub fn option_for(&self, rules: &Rules) -> String {
        match self.switch {
            Switch::Flying if rules.flying() && rules.overrides(Switch::Flying) => ALWAYS.into(),
            _ => rules.value(self),
        }
    }

    /// Whether the protocol option can default to the value of Nine Men's Morris and yet change no game.
    pub fn has_one_default(&self) -> bool {
        let usual = Rules::default().get(self.switch);
        let mut games = Variant::ALL
            .iter()
            .filter(|&&variant| self.applies_to(variant));
        self.switch == Switch::Flying
            || games.all(|&variant| Rules::new(variant).get(self.switch) == usual)
    }

    /// The number that a value stands for, or `None` for [`GAMES_OWN`].
    fn read(&self, text: &str) -> Result<Option<u32>, RuleError> {
        let text = text.trim();
        if text.eq_ignore_ascii_case(GAMES_OWN) {
            return Ok(None);
        }
        let number = match self.values {
            RuleValues::Number { min, max } => (text.parse().ok())
                .filter(|number| (min..=max).contains(number))
                .ok_or_else(|| format!("a whole number from {min} to {max}")),
            _ => (0..)
                .zip(self.words())
                .find_map(|(index, word)| word.eq_ignore_ascii_case(text).then_some(index))
                .ok_or_else(|| format!("one of {}", self.words().join(", "))),
        };
        number.map(Some).map_err(|expected| RuleError::BadValue {
            name: self.name,
            value: excerpt(text),
            expected,
        })
    }
}

/// The rules that someone has chosen. They outlast a change of game, which decides the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HouseRules([Option<u32>; Switch::COUNT]);

impl HouseRules {
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), RuleError> {
        let rule = Rule::named(name)?;
        self.0[rule.switch as usize] = rule.read(value)?;
        Ok(())
    }

    /// Sets a rule from `NAME=VALUE`.
    pub fn assign(&mut self, text: &str) -> Result<(), RuleError> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        self.set(name, value)
    }

    /// Each rule that was chosen, with its value, in the order of [`RULES`].
    pub fn chosen(&self) -> impl Iterator<Item = (&'static str, String)> {
        let chosen = |rule: &Rule| Some((rule.name, text(rule, self.0[rule.switch as usize]?)));
        RULES.iter().filter_map(chosen)
    }

    /// A game under these house rules, unless they make no sense there.
    pub fn apply(&self, variant: Variant) -> Result<Rules, RuleError> {
        self.apply_to(Rules::new(variant))
    }

    /// These house rules on top of those that `rules` has.
    pub fn apply_to(&self, mut rules: Rules) -> Result<Rules, RuleError> {
        for rule in RULES {
            if let Some(value) = self.0[rule.switch as usize] {
                rules.put(rule.switch, value);
            }
        }
        rules.check().map(|()| rules)
    }
}

/// What a command line says of the rules: `--game` and `--rule`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleChoice {
    pub variant: Option<Variant>,
    pub house_rules: HouseRules,
}

impl RuleChoice {
    /// The rules chosen, with Nine Men's Morris where no game is.
    pub fn rules(&self) -> Result<Rules, RuleError> {
        self.house_rules.apply(self.variant.unwrap_or_default())
    }
}

fn text(rule: &Rule, value: u32) -> String {
    let word = rule.words().get(value as usize);
    word.map_or_else(|| value.to_string(), |&word| word.into())
}

impl Rules {
    /// Sets a house rule by the name and value that `--rule` takes. After an error the rules are as
    /// they were.
    ///
    /// ```
    /// let mut rules = moara::Rules::default();
    /// rules.set("SwingBan", "true")?;
    /// assert!(rules.set("Stones", "13").is_err());
    /// # Ok::<(), moara::RuleError>(())
    /// ```
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), RuleError> {
        let rule = Rule::named(name)?;
        let mut changed = *self;
        let usual = Self::new(self.variant).get(rule.switch);
        changed.put(rule.switch, rule.read(value)?.unwrap_or(usual));
        changed.check().map(|()| *self = changed)
    }

    /// A rule's value, as [`Self::set`] takes it.
    pub(crate) fn value(&self, rule: &Rule) -> String {
        text(rule, self.get(rule.switch))
    }

    /// The rules that differ from the game's own, as the names and values that [`Self::set`] takes.
    pub fn house_rules(&self) -> Vec<(&'static str, String)> {
        let usual = Self::new(self.variant);
        let differs = |rule: &&Rule| self.get(rule.switch) != usual.get(rule.switch);
        let changed = RULES.iter().filter(differs);
        changed.map(|rule| (rule.name, self.value(rule))).collect()
    }

    /// The game and its house rules, as the names of files have them: `nine+Flying=false`.
    pub(crate) fn file_stem(&self) -> String {
        let changes = self.house_rules().into_iter();
        let changes = changes.map(|(name, value)| format!("+{name}={value}"));
        self.variant.to_string() + &changes.collect::<String>()
    }

    /// Refuses a mixture that makes no sense, and a rule that the game would not obey.
    fn check(&self) -> Result<(), RuleError> {
        let title = self.variant.title();
        let points = self.layout().names.len() as u32;
        let stones = self.get(Switch::Stones);
        let is_foreign = |rule: &&Rule| {
            // These only qualify what a game may not have, and GUIs set them once for all games.
            let holds_anywhere = matches!(
                rule.switch,
                Switch::FlyingCountsHand
                    | Switch::TakeFromMills
                    | Switch::FullBoard
                    | Switch::MoveLimit
                    | Switch::Repetition
            );
            self.overrides(rule.switch) && !rule.applies_to(self.variant) && !holds_anywhere
        };
        let reason = if let Some(rule) = RULES.iter().find(is_foreign) {
            format!("{title} has no place for {}", rule.name)
        } else if self.variant.has_rings() && 2 * stones > points {
            format!("the {points} points of {title} do not hold {stones} Stones a side")
        } else if self.is_on(Switch::TakeFromMillsAlways) && !self.take_from_mills() {
            "TakeFromMills=false keeps mills safe, and TakeFromMillsAlways=true does not".into()
        } else {
            return Ok(());
        };
        Err(RuleError::Conflict(reason))
    }
}
