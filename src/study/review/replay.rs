//! Goes through a recorded game.

use crate::rules::{Move, Reason, Referee, Rules};
use crate::study::record::Record;

/// Plays a move, and forgets the history that no draw rule can need any more, so that the cost of a
/// move does not grow with the game.
pub fn advance(game: &mut Referee, mv: Move) -> Option<()> {
    game.play(mv).ok()?;
    if mv.is_zeroing() || !game.rules().repetition() {
        *game = Referee::from_setup(game.rules(), game.setup());
    }
    Some(())
}

/// The record's rules, less any draw rule that the players went on past.
pub fn rules_as_played(record: &Record) -> Rules {
    let mut rules = record.rules;
    loop {
        let mut game = Referee::from_setup(rules, record.start);
        let ignored = record.main.turns.iter().find_map(|turn| {
            let ending = game
                .outcome()
                .map(|end| (end.reason, game.setup().quiet_plies));
            advance(&mut game, turn.mv).and(ending)
        });
        match ignored {
            Some((Reason::Repetition, _)) => rules = rules.without_repetition(),
            Some((Reason::MoveLimit, quiet)) if (1..=quiet).contains(&rules.move_limit()) => {
                rules
                    .set("MoveLimit", "0")
                    .expect("any game may go without");
            }
            Some((Reason::MoveLimit, _)) if rules.set("EndgameMoveLimit", "0").is_ok() => {}
            _ => return rules,
        }
    }
}
