//! The mixtures of rules that tables cannot hold, each with its reason.

#[cfg(feature = "cli")]
use crate::rules::Rules;
use crate::rules::morris::MillWhilePlacing::{Count, Hand, HandAndAgain, Mark, Take};
use crate::rules::morris::{Board, Regional};

/// The solver looks past a swing ban, and past a slide that a placement must answer, by so many
/// quiet plies.
pub const LOOKAHEAD_PLIES: u32 = 2;

/// Why no table can hold the positions of `game` in which the hands are empty.
/// `move_limit` is zero for none.
pub fn obstacles_to_sliding(game: &Regional, move_limit: u32) -> Vec<&'static str> {
    // Only where three lines meet can a slide close two mills.
    let takes_two = game.take_per_mill && game.morris.board == Board::TWELVE;
    let mill_may_take_nothing = !game.morris.take_from_mills;
    those_that_apply([
        (
            game.one_time_mills,
            "spent mills must be remembered (OneTimeMills)",
        ),
        (
            game.swing_ban && mill_may_take_nothing,
            "a quiet slide can set a ban (SwingBan with TakeFromMills=false)",
        ),
        (
            game.swing_ban && game.intervention,
            "a ban can outlast a move (SwingBan with Intervention)",
        ),
        (
            game.swing_ban && takes_two,
            "a swing can take two stones (SwingBan with TakePerMill)",
        ),
        (
            game.swing_ban && has_shortest_limit(game, move_limit),
            "the game can be drawn before a ban ends (SwingBan with a limit below 3 plies)",
        ),
        (takes_two && game.intervention, CHOICE_OF_REWARD),
        (takes_two && mill_may_take_nothing, LAPSING_CAPTURE),
    ])
}

/// Why none can hold its placing, beside the [`obstacles_to_sliding`].
pub fn obstacles_to_placing(game: &Regional, move_limit: u32) -> Vec<&'static str> {
    let mill = game.mill_while_placing;
    let ends_otherwise = game.black_slides_first || game.opens_full_board();
    let takes_otherwise = game.take_per_mill || game.intervention;
    let takes_several = game.take_per_mill && mill == Take;
    those_that_apply([
        (
            mill == Mark,
            "marked points must be remembered (MillWhilePlacing=mark)",
        ),
        (
            mill == HandAndAgain,
            "a side can move again at any time (MillWhilePlacing=hand-and-again)",
        ),
        (
            game.morris.early_slides && (mill != Take || ends_otherwise || game.swing_ban),
            "stones slide before the placing ends (lasker with MillWhilePlacing, \
            BlackSlidesFirst, SwingBan or a FullBoard that removes)",
        ),
        (
            mill == Hand && (takes_otherwise || game.black_slides_first || game.swing_ban),
            "the hands empty unevenly (MillWhilePlacing=hand with TakePerMill, Intervention, \
            BlackSlidesFirst or SwingBan)",
        ),
        (
            mill == Hand && has_shortest_limit(game, move_limit),
            "a slide can draw the game (MillWhilePlacing=hand with a limit below 3 plies)",
        ),
        (
            mill == Count && game.intervention,
            "stones are taken before the count (MillWhilePlacing=count with Intervention)",
        ),
        (takes_several && game.intervention, CHOICE_OF_REWARD),
        (
            takes_several && !game.morris.take_from_mills,
            LAPSING_CAPTURE,
        ),
    ])
}

/// Every reason why tables cannot hold the whole game.
#[cfg(feature = "cli")]
pub fn obstacles(rules: &Rules) -> Vec<&'static str> {
    let Some(game) = rules.regional() else {
        return Vec::new();
    };
    let mut reasons = obstacles_to_sliding(&game, rules.move_limit());
    for reason in obstacles_to_placing(&game, rules.move_limit()) {
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    reasons
}

const CHOICE_OF_REWARD: &str = "a step chooses its reward (TakePerMill with Intervention)";
const LAPSING_CAPTURE: &str = "a second capture can lapse (TakePerMill with TakeFromMills=false)";

fn has_shortest_limit(game: &Regional, move_limit: u32) -> bool {
    let is_short = |limit: u32| (1..=LOOKAHEAD_PLIES).contains(&limit);
    is_short(move_limit) || is_short(game.endgame_move_limit)
}

fn those_that_apply<const N: usize>(reasons: [(bool, &'static str); N]) -> Vec<&'static str> {
    let applies = |(applies, reason): (bool, _)| applies.then_some(reason);
    reasons.into_iter().filter_map(applies).collect()
}
