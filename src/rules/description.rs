//! The rules in plain words.

use super::morris::{Board, MillWhilePlacing, Regional};
use super::{FullBoard, Rules, Variant};

impl Rules {
    /// The game and its house rules on one line: `Lasker Morris (Flying=false)`.
    pub(crate) fn summary(&self) -> String {
        let changes = self.house_rules().into_iter();
        let changes = Vec::from_iter(changes.map(|(name, value)| format!("{name}={value}")));
        match changes.join(", ").as_str() {
            "" => self.variant.title().into(),
            changes => format!("{} ({changes})", self.variant.title()),
        }
    }

    /// All the rules in force, a sentence or two each.
    pub fn describe(&self) -> Vec<String> {
        let mut lines = match self.regional() {
            Some(game) => [setting_out(&game), capturing(&game), moving(&game)].concat(),
            None if self.variant == Variant::TicTacToe => {
                let rule = "X and O mark empty points in turn, X first. Three in a row wins, \
                    and a full board draws.";
                return vec![rule.into()];
            }
            None => vec![
                "The sides place three stones each in turn, White first, and then slide them \
                    along a line to the next empty point."
                    .into(),
                "Three in a row wins. A side that cannot move loses.".into(),
            ],
        };
        if self.move_limit() > 0 {
            let limit = self.move_limit();
            lines.push(format!(
                "{limit} plies without a placement or a capture draw."
            ));
        }
        if let Some(limit @ 1..) = self.regional().map(|game| game.endgame_move_limit) {
            lines.push(format!(
                "While a side has just three stones on the board, {limit} plies without a \
                placement or a capture draw."
            ));
        }
        if self.repetition() {
            lines.push("The third occurrence of a position draws.".into());
        }
        lines
    }
}

fn setting_out(game: &Regional) -> Vec<String> {
    let board = match game.morris.board {
        Board::SIX => "two rings",
        Board::TWELVE => "three rings with diagonals",
        _ => "three rings",
    };
    let order = match game.morris.early_slides {
        true => "A turn places one, or slides one along a line to the next empty point.",
        false => "The sides place them all, then slide them along a line to the next empty point.",
    };
    let stones = game.morris.stones;
    vec![format!(
        "Each side has {stones} stones, the board has {board}, and White begins. {order}"
    )]
}

fn capturing(game: &Regional) -> Vec<String> {
    let mill = match game.take_per_mill {
        true => "Three in a row are a mill. Each mill that a move closes takes an enemy stone.",
        false => "Three in a row are a mill. Closing one, or several, takes one enemy stone.",
    };
    let protection = match game.morris {
        morris if morris.take_from_mills_always => "Any stone may be taken, even from a mill.",
        morris if morris.take_from_mills => "Stones in mills are safe, unless all are in mills.",
        _ => "Stones in mills are always safe.",
    };
    let while_placing = match game.mill_while_placing {
        MillWhilePlacing::Take => "",
        MillWhilePlacing::Hand => {
            "A mill closed by a placement takes from the opponent's hand, while that has stones."
        }
        MillWhilePlacing::HandAndAgain => {
            "A mill closed by a placement takes from the opponent's hand, while that has stones, \
            and its maker then moves again."
        }
        MillWhilePlacing::Mark => {
            "A stone taken while placing leaves a mark, and nothing enters there until the \
            placing ends."
        }
        MillWhilePlacing::Count => {
            "A mill closed by a placement takes nothing at once. When the placing ends, the side \
            with fewer mills takes a stone for each, or one if it has none, and the other takes \
            one more. With equal mills each takes that many, and with none each gives up a stone \
            of its own."
        }
    };
    let one_time = "A mill counts once: a line whose points have all been in your mills takes \
        nothing.";
    let intervention = "A stone that arrives between two enemy stones on a line takes both.";
    sentences([
        (true, mill),
        (true, protection),
        (true, while_placing),
        (game.one_time_mills, one_time),
        (game.intervention, intervention),
    ])
}

fn moving(game: &Regional) -> Vec<String> {
    let full_board = match game.full_board {
        FullBoard::Draw => "A full board draws.",
        FullBoard::Loss => "On a full board White loses.",
        FullBoard::WhiteRemovesFirst => "On a full board White takes a stone, then Black does.",
        FullBoard::BlackRemovesFirst => "On a full board Black takes a stone, then White does.",
        FullBoard::OneRemoval => {
            "On a full board the side that would slide first takes a stone, and the other slides."
        }
    };
    let morris = game.morris;
    let flying = match (
        morris.flying,
        morris.early_slides,
        morris.most_in_hand_to_fly,
    ) {
        (false, ..) => "No stone flies.",
        (true, true, 0) => "A side with three stones, none in hand, flies to any empty point.",
        (true, true, _) => "A side with three stones, the hand included, flies to any empty point.",
        (true, false, _) => "A side with three stones flies to any empty point.",
    };
    let can_fill = 2 * u32::from(morris.stones) == morris.board.points.count_ones()
        && game.mill_while_placing != MillWhilePlacing::Count;
    let swing = "A stone that has closed a mill by moving may not move straight back to close \
        another.";
    sentences([
        (
            game.black_slides_first,
            "When the placing ends, Black moves first.",
        ),
        (can_fill, full_board),
        (game.swing_ban, swing),
        (true, flying),
        (
            true,
            "A side with fewer than three stones, or with no move, loses.",
        ),
    ])
}

fn sentences<const N: usize>(candidates: [(bool, &str); N]) -> Vec<String> {
    let holding = candidates.into_iter();
    let holding = holding.filter(|(holds, sentence)| *holds && !sentence.is_empty());
    holding.map(|(_, sentence)| sentence.into()).collect()
}
