//! Rules that Morris programs are known to get wrong.

use moara::{Player, Reason, Referee, Rules, Variant};

use crate::{legal, played};

const NINE: Rules = Rules::new(Variant::Nine);
const ALL_PLACED: &str = "d2 d6 f4 b4 g4 e4 d7 d5 c5 d1 e3 a4 c4 d3 f6 f2 g7 b6";

fn result(game: &Referee) -> Option<(Option<Player>, Reason)> {
    game.outcome()
        .map(|outcome| (outcome.winner, outcome.reason))
}

fn captures(game: &Referee) -> Vec<String> {
    legal(game)
        .into_iter()
        .filter(|text| text.contains('x'))
        .collect()
}

#[test]
fn perft_matches_other_programs() {
    let counts = [
        (Variant::Nine, 6, 99_274_176),
        (Variant::Twelve, 5, 5_150_880),
        (Variant::Lasker, 5, 7_911_352),
        (Variant::TicTacToe, 9, 127_872),
    ];
    for (variant, depth, leaves) in counts {
        assert_eq!(
            Referee::new(Rules::new(variant)).perft(depth),
            leaves,
            "{variant}"
        );
    }
}

#[test]
fn stones_in_mills_are_taken_only_when_there_are_no_others() {
    let moves = "a1 b6 d1 d6 e3 f6xe3";
    let game = played(NINE, moves);
    assert_eq!(legal(&game).len(), 21);
    assert_eq!(captures(&game), ["g1xb6", "g1xd6", "g1xf6"]);
    assert!(game.parse_move("g1").is_err());
    assert_eq!(
        captures(&played(NINE, &format!("{moves} c3 e5"))),
        ["g1xe5"]
    );

    let mut strict = NINE;
    strict.set("TakeFromMills", "false").unwrap();
    assert!(captures(&played(strict, moves)).is_empty());
    assert!(played(strict, moves).parse_move("g1").is_ok());
}

#[test]
fn a_side_blocked_at_the_end_of_placing_loses() {
    let game = played(
        NINE,
        "a4 a1 a7 b2 b4 c4 b6 d5 c5 e3 d6 f4 d7 f6 e4 g4 e5 g7",
    );
    assert_eq!(result(&game), Some((Some(Player::Black), Reason::Blocked)));
}

#[test]
fn the_last_placed_stone_can_close_a_mill() {
    let game = played(
        NINE,
        "d2 d6 f4 b4 g4 e4 d7 d5 c5 d1 e3 a4 c4 d3 g7 b6 a1 b2xd2",
    );
    assert_eq!(
        (
            game.fen().matches('W').count(),
            game.fen().matches('B').count()
        ),
        (8, 9)
    );
    assert_eq!(
        legal(&game)
            .iter()
            .filter(|text| text.contains('-'))
            .count(),
        5
    );
    assert_eq!(legal(&game).len(), 5);
}

#[test]
fn a_double_mill_takes_one_stone() {
    let game = played(NINE, "a7 b6 a4 d6 d1 f4 g1 d2 a1xd2");
    assert_eq!(game.fen().matches('B').count(), 3);
    assert_eq!(game.position().side_to_move(), Player::Black);
}

#[test]
fn the_third_occurrence_draws() {
    let moves = format!("{ALL_PLACED}{}", " g4-g1 a4-a1 g1-g4 a1-a4".repeat(2));
    let mut game = played(NINE, &moves);
    assert_eq!(result(&game), Some((None, Reason::Repetition)));
    game.undo();
    assert_eq!(result(&game), None);

    let mut endless = NINE;
    endless.set("Repetition", "false").unwrap();
    assert_eq!(result(&played(endless, &moves)), None);
}

#[test]
fn the_hundredth_quiet_ply_draws() {
    let mut game = played(NINE, ALL_PLACED);
    let mut rng = fastrand::Rng::with_seed(1);
    while game.moves().len() < 18 + 100 {
        assert_eq!(result(&game), None);
        let quiet = game
            .legal_moves()
            .into_iter()
            .filter(|mv| mv.capture().is_none());
        game.play(rng.choice(quiet.collect::<Vec<_>>()).unwrap())
            .unwrap();
        if result(&game).is_some_and(|(_, reason)| reason != Reason::MoveLimit) {
            game.undo();
        }
    }
    assert_eq!(result(&game), Some((None, Reason::MoveLimit)));
    assert_eq!(game.moves().len(), 118);
}

#[test]
fn a_block_on_the_hundredth_ply_wins() {
    let after = |text| {
        let mut game = Referee::from_fen(NINE, "BBB.W.WB/.W.....W/........ w 0,0 99 150").unwrap();
        game.play(game.parse_move(text).unwrap()).unwrap();
        result(&game)
    };
    assert_eq!(after("g1-d1"), Some((None, Reason::MoveLimit)));
    assert_eq!(after("g1-g4"), Some((Some(Player::White), Reason::Blocked)));
}

#[test]
fn a_full_board_draws_or_by_option_loses() {
    let moves = "a4 a1 b4 a7 c3 b2 c5 b6 d2 c4 d6 d1 d7 d3 e4 d5 e5 e3 f2 f4 g1 f6 g7 g4";
    let mut rules = Rules::new(Variant::Twelve);
    assert_eq!(
        played(rules, moves).outcome().unwrap().to_string(),
        "Draw: full board"
    );
    rules.set("FullBoard", "loss").unwrap();
    assert_eq!(
        played(rules, moves).outcome().unwrap().to_string(),
        "Black wins: full board"
    );
}

#[test]
fn diagonals_are_mills_in_twelve() {
    assert_eq!(
        captures(&played(Rules::new(Variant::Twelve), "a7 d2 b6 f4")),
        ["c5xd2", "c5xf4"]
    );
}

#[test]
fn lasker_slides_while_placing_and_flies_with_a_stone_in_hand() {
    let lasker = Rules::new(Variant::Lasker);
    let moves = legal(&played(lasker, "d2 d6"));
    assert_eq!(moves.len(), 26);
    assert!(moves.contains(&"d2-d3".into()));
    let game = Referee::from_fen(lasker, ".BBBB.../.BWB..../.BBB.W.B w 1,0").unwrap();
    assert_eq!([1, 2, 3].map(|depth| game.perft(depth)), [36, 365, 10288]);
}

#[test]
fn a_game_has_a_greatest_length() {
    let mut game = played(NINE, ALL_PLACED);
    let mut shuffle = ["g4-g1", "a4-a1", "g1-g4", "a1-a4"].into_iter().cycle();
    let error = loop {
        if let Err(error) = game.play(game.parse_move(shuffle.next().unwrap()).unwrap()) {
            break error;
        }
    };
    assert_eq!(game.moves().len(), Referee::MAX_PLIES);
    assert!(
        error
            .to_string()
            .ends_with("a game has at most 10000 plies")
    );
}
