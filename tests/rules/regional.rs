//! What the regional games add, above all where random play seldom goes.

use moara::{Player, Reason, Referee};

use crate::{legal, played, rules};

/// Fills the board with diagonals, or without, and makes no mill.
const FILLING: &str = "a4 a1 b4 a7 c3 b2 c5 b6 d2 c4 d6 d1 d7 d3 e4 d5 e5 e3 f2 f4 g1 f6 g7 g4";

fn after(game: &str, fen: &str, moves: &str) -> Referee {
    let mut game = Referee::from_fen(rules(game), fen).unwrap();
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

fn refusal(game: &Referee, text: &str) -> String {
    game.parse_move(text).unwrap_err().to_string()
}

fn result(game: &Referee) -> Option<(Option<Player>, Reason)> {
    game.outcome()
        .map(|outcome| (outcome.winner, outcome.reason))
}

/// The side to move, and what White and Black owe.
fn turn(game: &Referee) -> (Player, [u8; 2]) {
    let position = game.position();
    (
        position.side_to_move(),
        [Player::White, Player::Black].map(|side| position.owed(side)),
    )
}

#[test]
fn a_stone_may_not_swing_straight_back() {
    let fen = "WWW.BBB./W.W....B/B....B.B w 0,0";
    let game = after("morabaraba", fen, "d7-d6xc5 d3-e3");
    assert!(refusal(&game, "d6-d7xb4").contains("SwingBan"));
    assert!(game.fen().ends_with("lastmill=d7-d6,-"), "{}", game.fen());
    after("twelve", fen, "d7-d6xc5 d3-e3 d6-d7xb4");
    after(
        "morabaraba",
        fen,
        "d7-d6xc5 d3-e3 g7-g4 e3-d3 g4-g7 d3-e3 d6-d7xb4",
    );
}

#[test]
fn ten_quiet_plies_draw_once_a_side_has_three_stones() {
    let ending = |stones, quiet| {
        result(&after(
            "morabaraba",
            &format!("{stones}/B.B.B.B./........ w 0,0 {quiet} 60"),
            "a7-d7",
        ))
    };
    assert_eq!(ending("W..W.W..", 9), Some((None, Reason::MoveLimit)));
    assert_eq!((ending("W..W.W..", 8), ending("W..W.WW.", 9)), (None, None));
}

#[test]
fn in_sanmills_games_the_move_limit_comes_before_a_block() {
    let ending = |game| {
        result(&after(
            game,
            "BBB.W.WB/.W.....W/........ w 0,0 99 150",
            "g1-g4",
        ))
    };
    assert_eq!(ending("chengsanqi"), Some((None, Reason::MoveLimit)));
    assert_eq!(
        ending("nine MillWhilePlacing=mark"),
        Some((Some(Player::White), Reason::Blocked))
    );
}

#[test]
fn a_mill_in_dooz_takes_from_the_hand_and_then_from_the_board() {
    let game = played(rules("dooz"), "a1 b6 d1 d6");
    assert!(refusal(&game, "g1xb6").contains("MillWhilePlacing"));
    assert_eq!(
        played(rules("dooz"), "a1 b6 d1 d6 g1")
            .position()
            .hand(Player::Black),
        9
    );
    assert!(
        legal(&after("dooz", ".....WW./BB..B.../........ w 1,0", "")).contains(&"g1xb6".into())
    );
    let again = played(
        rules("dooz MillWhilePlacing=hand-and-again"),
        "a1 b6 d1 d6 g1",
    );
    assert_eq!(turn(&again), (Player::White, [0, 0]));
}

#[test]
fn a_mill_counts_once_and_others_can_spend_it() {
    let game = after(
        "russian",
        "W.W...../.W..BBB./B....... w 0,0 spent=a7.d7.g7,-",
        "",
    );
    assert!(refusal(&game, "d6-d7xc5").contains("OneTimeMills"));
    let covered = "spent=a7.a4.a1.d7.d6.d5.g7.g4.g1,-";
    assert!(
        legal(&after(
            "russian",
            &format!("W.W...../.W..BBB./B....... w 0,0 {covered}"),
            ""
        ))
        .contains(&"d6-d7".into())
    );
}

#[test]
fn marks_block_their_points_until_the_placing_ends() {
    let game = played(rules("chamgonu"), "a1 b6 d1 d6 g1xb6");
    assert_eq!(game.fen(), "....WWW./bB....../........ b 9,10");
    assert!(refusal(&game, "b6").contains("b6 is marked"));
    let game = after("chengsanqi", "....WWW./bB.B..../........ b 0,1", "e3");
    assert!(game.position().marks().is_empty());
}

#[test]
fn each_mill_takes_a_stone_in_either_order() {
    let game = played(rules("dasanqi"), "a7 b6 a4 d6 d1 f4 g1 d2");
    assert!(refusal(&game, "a1xb6").contains("must take another stone"));
    assert!(refusal(&game, "a1xb6xd6xf4").contains("take 2 stones"));
    assert_eq!(game.parse_move("a1xd6xb6"), game.parse_move("a1 xb6 xd6"));
    assert_eq!(
        legal(&game)
            .iter()
            .filter(|mv| mv.starts_with("a1x"))
            .count(),
        6
    );
    let once = played(rules("nine"), "a7 b6 a4 d6 d1 f4 g1 d2");
    assert!(refusal(&once, "a1xb6xd6").contains("these rules take one stone"));
}

#[test]
fn the_game_ends_with_removals_still_owed() {
    let game = after("dasanqi", "W...WW.W/BB.B..../........ w 1,0", "a1xb6");
    assert_eq!(
        result(&game),
        Some((Some(Player::White), Reason::TooFewStones))
    );
}

#[test]
fn black_places_last_and_slides_first_with_no_pass_between() {
    let game = after("nerenchi", "W..W.W../B.B...../........ b 0,1", "e3");
    assert_eq!(turn(&game), (Player::Black, [0, 0]));
    assert!(legal(&game).contains(&"e3-e4".into()));
}

#[test]
fn a_full_board_is_settled_by_the_games_rule() {
    let full = |game| played(rules(game), FILLING);
    assert_eq!(result(&full("morabaraba")), Some((None, Reason::FullBoard)));
    for game in ["chamgonu", "dasanqi", "nerenchi"] {
        assert_eq!(
            result(&full(game)),
            Some((Some(Player::Black), Reason::FullBoard))
        );
    }
    assert_eq!(turn(&full("zhiqi")), (Player::White, [1, 1]));
    assert_eq!(
        turn(&full("twelve FullBoard=black-removes-first")),
        (Player::Black, [1, 1])
    );
    assert_eq!(
        turn(&full("dooz BlackSlidesFirst=true")),
        (Player::Black, [0, 1])
    );
    assert!(refusal(&full("dooz"), "a4-a1").contains("must first remove a stone, as in x"));
    assert_eq!(
        turn(&played(rules("dooz"), &format!("{FILLING} xa1"))),
        (Player::Black, [0, 0])
    );
}

#[test]
fn el_filja_counts_the_mills_when_the_placing_ends() {
    let game = played(rules("elfilja"), FILLING);
    assert_eq!(turn(&game), (Player::White, [1, 1]));
    assert!(refusal(&game, "xa1").contains("White has no stone on a1"));
    let counted = |fen| turn(&after("elfilja", fen, "c4")).1;
    assert_eq!(counted("WWWWW.../BBB...../........ b 0,1"), [2, 1]);
    assert_eq!(counted("WWW...../BBB...../........ b 0,1"), [1, 1]);
    assert_eq!(counted("WW.W..../BBBBB.../........ b 0,1"), [1, 2]);
}

#[test]
fn an_intervention_takes_both_stones_across_the_rings_and_wastes_a_mill() {
    let takes = |game, fen, step: &str| {
        let moves = legal(&after(game, fen, "")).into_iter();
        Vec::from_iter(moves.filter(|mv| mv.starts_with(step)))
    };
    assert_eq!(
        takes("mulmulan", ".B....../B.B...../.B...... w 5,5", "d6"),
        ["d6xd7xd5"]
    );
    let with_mill = ".B..B.../W.W...../.B...... w 5,5";
    assert_eq!(takes("mulmulan", with_mill, "d6"), ["d6xd7xd5"]);
    assert!(refusal(&after("mulmulan", with_mill, ""), "d6xg1").contains("Intervention"));
    assert_eq!(
        takes("mulmulan TakePerMill=true", with_mill, "d6"),
        ["d6xd7xd5", "d6xg1"]
    );
    assert_eq!(
        takes(
            "nine Intervention=true",
            "BBB...../......../.B...... w 5,5",
            "d6"
        ),
        ["d6xd5"]
    );
}

#[test]
fn laskers_flying_can_need_an_empty_hand() {
    let fen = "W..W..../BB..B.../........ w 1,1";
    after("lasker", fen, "a7-f6");
    assert!(
        refusal(&after("lasker FlyingCountsHand=false", fen, ""), "a7-f6")
            .contains("FlyingCountsHand")
    );
}

#[test]
fn a_removal_with_no_target_lapses() {
    let game = after("dasanqi", "W...WW.W/......../........ w 1,5", "a1");
    assert_eq!(turn(&game), (Player::Black, [0, 0]));
    let game = after("dasanqi", "W...WW.W/B......./........ w 1,5", "a1xb6");
    assert_eq!(turn(&game), (Player::Black, [0, 0]));
}

#[test]
fn a_full_board_that_no_removal_can_open_loses() {
    let rules = "twelve TakeFromMills=false FullBoard=white-removes-first";
    let game = after(rules, "WWWWBBBB/WWWWBBBB/WWWWBBBB w 0,0", "");
    assert_eq!(
        result(&game),
        Some((Some(Player::Black), Reason::FullBoard))
    );
}

#[test]
fn a_hand_with_nowhere_to_go_is_no_position() {
    let error =
        Referee::from_fen(rules("chamgonu"), "WWWWbBBB/WWWWBBBB/WWWWBBBB b 0,1").unwrap_err();
    assert!(
        error.to_string().contains("Black has 13 stones marked"),
        "{error}"
    );
}
