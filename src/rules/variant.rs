//! The games on offer. Each is a row of data: a new game on rings needs nothing more.

use std::fmt;
use std::str::FromStr;

use super::switch::Switch::{self, *};
use super::switch::{FullBoard as Full, MillWhilePlacing as Mill};
use super::{Player, excerpt};

/// The board that a game is played on, and so the code that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    ThreeRings,
    TwoRings,
    ThreeMens,
    TicTacToe,
}

/// All that sets one game apart.
pub struct Preset {
    name: &'static str,
    title: &'static str,
    /// What else records call it.
    aliases: &'static [&'static str],
    pub family: Family,
    /// The value of each [`Switch`].
    pub switches: [u32; Switch::COUNT],
}

/// The switches of Nine Men's Morris, but for `changes`.
const fn switches(changes: &[(Switch, u32)]) -> [u32; Switch::COUNT] {
    let mut values = [0; Switch::COUNT];
    values[Stones as usize] = 9;
    values[Flying as usize] = 1;
    values[FlyingCountsHand as usize] = 1;
    values[TakeFromMills as usize] = 1;
    values[MoveLimit as usize] = 100;
    values[Repetition as usize] = 1;
    let mut index = 0;
    while index < changes.len() {
        values[changes[index].0 as usize] = changes[index].1;
        index += 1;
    }
    values
}

macro_rules! variants {
    ($($(#[$doc:meta])* $variant:ident: $name:literal, $title:literal, $aliases:expr, $family:ident,
        [$($switch:ident = $value:expr),*];)*) => {
        /// A game that moara plays.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $($(#[$doc])* $variant),*
        }

        impl Variant {
            /// Every game.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        static PRESETS: &[Preset] = &[$(Preset {
            name: $name,
            title: $title,
            aliases: &$aliases,
            family: Family::$family,
            switches: switches(&[$(($switch, $value as u32)),*]),
        }),*];
    };
}

// From Morabaraba on, the games are as the app Sanmill defines them.
variants! {
    /// Nine Men's Morris.
    #[default]
    Nine: "nine", "Nine Men's Morris", ["standard_9mm", "9", "standard", "mill", "mills", "mühle", "moara", ""],
        ThreeRings, [];
    /// Twelve Men's Morris: twelve stones, and diagonals.
    Twelve: "twelve", "Twelve Men's Morris", ["12"], ThreeRings, [Stones = 12, Diagonals = true];
    /// Lasker Morris: ten stones, which may slide before all are placed.
    Lasker: "lasker", "Lasker Morris", [], ThreeRings, [Stones = 10, EarlySlides = true];
    /// Six Men's Morris: two rings, and no flying.
    Six: "six", "Six Men's Morris", ["6"], TwoRings, [Stones = 6, Flying = false];
    /// Three Men's Morris: the first line on a 3x3 board wins.
    Three: "three", "Three Men's Morris", ["3"], ThreeMens, [Stones = 3, Flying = false];
    /// Tic-tac-toe.
    TicTacToe: "tictactoe", "Tic-tac-toe", ["noughts and crosses"], TicTacToe, [Stones = 5, Flying = false];
    /// Morabaraba: Twelve Men's Morris in which no stone swings straight back into a mill.
    Morabaraba: "morabaraba", "Morabaraba", [], ThreeRings,
        [Stones = 12, Diagonals = true, SwingBan = true, EndgameMoveLimit = 10, LimitBeatsBlock = true];
    /// Dooz: a mill closed while placing takes a stone from the opponent's hand.
    Dooz: "dooz", "Dooz", [], ThreeRings,
        [Stones = 12, Diagonals = true, MillWhilePlacing = Mill::Hand, TakeFromMillsAlways = true,
        FullBoard = Full::OneRemoval, LimitBeatsBlock = true];
    /// Russian Mill: each mill counts only once.
    Russian: "russian", "Russian Mill (One-Time Mill)", ["russian_mill", "one-time mill"], ThreeRings,
        [OneTimeMills = true, TakeFromMillsAlways = true, LimitBeatsBlock = true];
    /// Cham Gonu: a stone taken while placing blocks its point.
    ChamGonu: "chamgonu", "Cham Gonu", [], ThreeRings,
        [Stones = 12, Diagonals = true, MillWhilePlacing = Mill::Mark, Flying = false,
        TakeFromMillsAlways = true, FullBoard = Full::Loss, LimitBeatsBlock = true];
    /// Zhi Qi: Cham Gonu in which each side takes a stone from a full board.
    ZhiQi: "zhiqi", "Zhi Qi", [], ThreeRings,
        [Stones = 12, Diagonals = true, MillWhilePlacing = Mill::Mark, Flying = false,
        TakeFromMillsAlways = true, FullBoard = Full::WhiteRemovesFirst, LimitBeatsBlock = true];
    /// Cheng San Qi: nine stones, blocked points and no flying.
    ChengSanQi: "chengsanqi", "Cheng San Qi", [], ThreeRings,
        [MillWhilePlacing = Mill::Mark, Flying = false, LimitBeatsBlock = true];
    /// Da San Qi: Cham Gonu in which Black slides first, and each mill closed takes a stone.
    DaSanQi: "dasanqi", "Da San Qi", [], ThreeRings,
        [Stones = 12, Diagonals = true, MillWhilePlacing = Mill::Mark, Flying = false,
        TakeFromMillsAlways = true, FullBoard = Full::Loss, BlackSlidesFirst = true, TakePerMill = true,
        LimitBeatsBlock = true];
    /// Mul-Mulan: a stone that comes between two enemies takes both.
    MulMulan: "mulmulan", "Mul-Mulan", [], ThreeRings,
        [Diagonals = true, Flying = false, TakeFromMillsAlways = true, Intervention = true,
        LimitBeatsBlock = true];
    /// Nerenchi: twelve stones, and Black slides first.
    Nerenchi: "nerenchi", "Nerenchi", [], ThreeRings,
        [Stones = 12, Diagonals = true, TakeFromMillsAlways = true, FullBoard = Full::Loss,
        BlackSlidesFirst = true, LimitBeatsBlock = true];
    /// El Filja: the mills are counted when the board is full.
    ElFilja: "elfilja", "El Filja", [], ThreeRings,
        [Stones = 12, MillWhilePlacing = Mill::Count, Flying = false, TakeFromMillsAlways = true,
        FullBoard = Full::WhiteRemovesFirst, LimitBeatsBlock = true];
}

impl Variant {
    pub(super) const fn preset(self) -> &'static Preset {
        &PRESETS[self as usize]
    }

    /// The one-word name that options and flags use.
    pub const fn name(self) -> &'static str {
        self.preset().name
    }

    /// The name that people and game records use.
    pub(crate) const fn title(self) -> &'static str {
        self.preset().title
    }

    /// The game that a record names, whatever the case, spaces and apostrophes.
    pub(crate) fn from_title(title: &str) -> Option<Self> {
        let stem = |name: &str| {
            let mut name = name.to_lowercase();
            name.retain(char::is_alphanumeric);
            let suffixes = ["mensmorris", "menmorris", "mansmorris", "morris"];
            let stem = suffixes.iter().find_map(|suffix| name.strip_suffix(suffix));
            stem.unwrap_or(&name).to_owned()
        };
        let wanted = stem(title);
        Self::ALL.iter().copied().find(|variant| {
            let preset = variant.preset();
            let mut names = [preset.name, preset.title].into_iter();
            names.any(|name| stem(name) == wanted)
                || preset.aliases.iter().any(|name| stem(name) == wanted)
        })
    }

    /// Whether stones are taken by mills, on a board of rings.
    pub(crate) const fn has_rings(self) -> bool {
        matches!(self.preset().family, Family::ThreeRings | Family::TwoRings)
    }

    /// What people call a side in this game.
    pub(crate) const fn side_name(self, player: Player) -> &'static str {
        match self {
            Self::TicTacToe => ["X", "O"][player as usize],
            _ => ["White", "Black"][player as usize],
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no [`Variant`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown game '{0}': choose from {names}", names = variant_names())]
pub struct UnknownVariant(String);

fn variant_names() -> String {
    Vec::from_iter(Variant::ALL.iter().map(|variant| variant.name())).join(", ")
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        let mut all = Self::ALL.iter().copied();
        all.find(|variant| variant.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownVariant(excerpt(name)))
    }
}
