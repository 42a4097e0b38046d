//! Other programs' positions, with the state that the regional games add.

use moara::{Player, Referee};

use crate::{legal, played, rules};

fn mfen(game: &str, fields: &str) -> Result<Referee, String> {
    let text = format!("MFEN/1.0 mill24-state-v1 {fields}");
    Referee::from_fen(rules(game), &text).map_err(|error| error.to_string())
}

#[test]
fn a_pending_removal_is_the_first_move() {
    let sanmill = "*@O@O*O*/*@O*****/**O@**** w p r 5 4 4 5 1 0 -1 -1 -1 -1 0 0 5 ids:nodes";
    let game = Referee::from_fen(rules("nine"), sanmill).unwrap();
    assert_eq!(legal(&game), ["xe3", "xe5", "xf6", "xg1"]);
    let game = mfen(
        "nine",
        "BBB...../......../W....... b p r 8,6 b:mill:b:w:1:010000:w 0 4 -",
    )
    .unwrap();
    assert_eq!(game.fen(), "BBB...../......../W....... b 8,6 owed=0,1");
    let game = mfen(
        "dooz",
        "WWW...../B......B/........ w p r 9,10 w:mill:h:b:1:-:b 0 5 -",
    )
    .unwrap();
    assert_eq!(
        (
            game.position().hand(Player::Black),
            game.position().side_to_move()
        ),
        (9, Player::Black)
    );
}

#[test]
fn mfen_has_marks_last_mills_spent_lines_and_finished_games() {
    let marked = "WWW...../b......B/........ b p p 9,10 - 0 5 -";
    assert_eq!(
        mfen("chamgonu", marked).unwrap().position().marks().len(),
        1
    );
    let state = |game, field| {
        mfen(
            game,
            &format!("W.W.W.../B.B.B.../........ w m m 0,0 - 4 18 - {field}"),
        )
        .unwrap()
        .fen()
    };
    assert!(state("morabaraba", "lm=d1,d7;-,-").ends_with("lastmill=d1-d7,-"));
    assert!(state("russian", "ul=0003,0000").ends_with("spent=a7.d7.g7.g4.g1,-"));
    let finished = mfen(
        "nine",
        "WWW..B../...B..../........ - o o 0,0 - 0 23 w:fewer-than-minimum",
    )
    .unwrap();
    assert_eq!(finished.outcome().unwrap().winner, Some(Player::White));
}

#[test]
fn mfen_that_contradicts_itself_or_the_rules_is_refused() {
    let (empty, mill) = ("......../......../........", "WWW...B./......B./........");
    let cases = [
        (format!("{empty} w r p 9,9 - 0 0 -"), "its phase"),
        (format!("{empty} w m m 9,9 - 0 0 -"), "its phase"),
        (format!("{empty} w p r 9,9 - 0 0 -"), "its action"),
        (
            format!("{empty} w p p 9,9 - 0 0 - lm=-,-;-,-"),
            "no use for 'lm=",
        ),
        (
            format!("{empty} w p p 9,9 - 0 0 - ul=0000,0000"),
            "no use for 'ul=",
        ),
        (
            format!("{empty} w p p 9,9 - 0 0 - x-b= x-a="),
            "out of order",
        ),
        (format!("{empty} w p p 9,9 - 0 0 w:resignation"), "its side"),
        (
            format!("{empty} - o o 9,9 - 0 0 w:board-full"),
            "its outcome is '-'",
        ),
        (
            format!("{mill} b p r 6,7 w:mill:b:b:1:004040:b 0 5 -"),
            "not for the side to move",
        ),
        (
            format!("{mill} w p r 6,7 w:mill:b:b:1:000001:b 0 5 -"),
            "not one that these rules give",
        ),
        (
            format!("{mill} w p r 6,7 w:leap:b:b:1:000040:b 0 5 -"),
            "not one that these rules give",
        ),
        (
            "WWW...../b......B/........ b p p 6,7 - 0 5 -".into(),
            "marked points",
        ),
        (
            "W.W...../B.B.B.../........ w m m 0,0 - 4 42 -".into(),
            "b:fewer-than-minimum",
        ),
    ];
    for (fields, reason) in cases {
        let error = mfen("nine", &fields).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
    let other = format!("MFEN/1.0 mill9-state-v1 {empty} w p p 9,9 - 0 0 -");
    assert!(
        Referee::from_fen(rules("nine"), &other)
            .unwrap_err()
            .to_string()
            .contains("mill24-state-v1")
    );
}

#[test]
fn a_game_won_by_the_last_placement_reads_back_with_its_mark() {
    let rules = rules("nerenchi Stones=3 MillWhilePlacing=mark BlackSlidesFirst=false");
    let game = played(rules, "b4 c5 a1 a7 b2 b6xa1");
    let read = Referee::from_fen(rules, &game.fen()).unwrap();
    assert_eq!(read.position(), game.position());
    assert_eq!(read.outcome().unwrap().winner, Some(Player::Black));
}
