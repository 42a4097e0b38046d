//! Moves and positions as text.

use moara::{Referee, Rules, Variant};
use proptest::prelude::*;

use crate::{any_rules, in_random_game, played, seeded};

const NINE: Rules = Rules::new(Variant::Nine);
const SPELLINGS: [&str; 4] = [
    "W....WW./BB....../....B... w 0,0 0 58",
    "MFEN/1.0 mill24-state-v1 W....WW./BB....../....B... w m m 0,0 - 0 58 -",
    "w:wa1,d1,a7:bb6,d6,e3:30",
    "***@****/@******@/****OO*O w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 30 ids:nodes",
];

#[test]
fn all_four_spellings_give_one_position() {
    let older_sanmill = "***@****/@******@/****OO*O w m s 3 0 3 0 0 0 30";
    for text in SPELLINGS
        .into_iter()
        .chain([older_sanmill, "w:be3,b6,d6:wa7,a1,d1:30"])
    {
        assert_eq!(
            Referee::from_fen(NINE, text).unwrap().fen(),
            SPELLINGS[0],
            "{text}"
        );
    }
    let placing = Referee::from_fen(NINE, "b:wb4,d6:bd2:2").unwrap();
    assert_eq!(placing.fen(), played(NINE, "b4 d2 d6").fen());
}

#[test]
fn small_boards_have_their_own_spelling() {
    assert_eq!(
        played(Rules::new(Variant::Six), "a5 c4").fen(),
        "W......./.B...... w 5,5"
    );
    assert_eq!(
        played(Rules::new(Variant::Three), "a3 b2").fen(),
        "W../.B./... w 2,2"
    );
    assert_eq!(
        played(Rules::new(Variant::TicTacToe), "a3 b2").fen(),
        "X../.O./... x"
    );
}

#[test]
fn captures_are_read_in_every_spelling() {
    let game = played(NINE, "a1 b6 d1 d6");
    for text in ["g1xd6", "g1 xd6", "g1/xd6", "G1XD6", " G1 xD6 "] {
        assert_eq!(NINE.move_text(game.parse_move(text).unwrap()), "g1xd6");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn whatever_is_written_is_read_back(rules in any_rules(), seed: u64) {
        in_random_game(rules, seed, |game| {
            let copy = Referee::from_fen(rules, &game.fen()).unwrap();
            assert_eq!((copy.position(), copy.fen()), (game.position(), game.fen()));
            for mv in game.legal_moves().into_iter().take(40) {
                assert_eq!(copy.parse_move(&rules.move_text(mv)), Ok(mv));
            }
        });
    }
}

#[test]
fn a_refused_move_says_why() {
    let placing = played(NINE, "a1 b6 d1 d6 e3 f6xe3 c3 e5");
    let sliding = Referee::from_fen(NINE, "WW...WW./BBB...../....B... w 0,0").unwrap();
    let cases = [
        (&placing, "hello", "a move looks like"),
        (&placing, "d4", "d4 is not a point"),
        (&placing, "b6", "b6 is occupied"),
        (&placing, "a1-a4", "White must place"),
        (&placing, "g1", "must take a stone, as in g1xe5"),
        (&placing, "g1xd6", "d6 stands in a mill"),
        (&placing, "g1xa1", "Black has no stone on a1"),
        (&placing, "g7xe5", "only a move that closes a mill"),
        (&sliding, "g1", "White has no stone left"),
        (&sliding, "b6-b4", "White has no stone on b6"),
        (&sliding, "a1-g1", "g1 is not next to a1"),
    ];
    for (game, text, reason) in cases {
        let error = game.parse_move(text).unwrap_err().to_string();
        assert!(
            error.contains(&format!("'{text}'")) && error.contains(reason),
            "{error}"
        );
    }
}

#[test]
fn a_refused_position_says_why() {
    let cases = [
        ("", "empty"),
        ("W/B w 9,9", "3 groups of 8"),
        ("......../......../.......Q w 9,9", "'Q'"),
        ("......../......../........ z 9,9", "w or b"),
        ("......../......../........ w", "hands are missing"),
        ("......../......../........ w 99,99", "'99,99'"),
        ("W......./......../........ b 9,9", "White has 10 stones"),
        ("......../......../........ w 0,0", "both sides"),
        (
            "......../......../........ w 9,9 -1",
            "'-1' is not a number",
        ),
        ("......../......../........ w 9,9 0 0 0", "too many"),
        ("w:wa1,a1:b:2", "a1 is listed twice"),
        (
            "***@****/@******@/****OO*O w m s 3 0 3 0 0 junk 0 30",
            "'junk'",
        ),
        ("w:w:b:0", "move number 0"),
        (
            "W....WW./BB....../....B... w 0,0 owed=2,0",
            "more removals than",
        ),
        (
            "W....WW./BB....../....B... w 0,0 owed=0,1",
            "not for the side to move",
        ),
        (
            "W....WW./BB....../....B... w 0,0 lastmill=d7-a7,-",
            "rule SwingBan",
        ),
        (
            "W....WW./BB....../....B... w 0,0 spent=a7.d7.g7,-",
            "rule OneTimeMills",
        ),
        ("W....WW./BB....../....B... w 0,0 ko=a7", "none of spent="),
        ("X**@****/@******@/****OO*O w p p 3 1 3 1", "marked points"),
        (
            "***@****/@******@/****OO*O w m s 4 0 3 0",
            "3 stones on the board, not 4",
        ),
    ];
    for (text, reason) in cases {
        let error = Referee::from_fen(NINE, text).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn mutated_text_is_refused_or_means_something_sound() {
    let others = [
        "X../.O./... x",
        "W../.B./... w 2,2",
        "W......./.B...... w 5,5",
        "WWW...../b.B...../.B...... b 6,6",
        "WBW.BWB./.B....../.W...... b 3,4 owed=0,2 flanked=a7.g7",
        "WWW.BB../W.W..B../.......B b 0,0 spent=b6.d6.f6,-",
        "WWW.BB../W.W..B../.......B b 0,0 lastmill=d6-d7,-",
        "WBWBWBWB/BWBWBWBW/WBWBWBWB w 0,0 ownowed=1,1",
        "MFEN/1.0 mill24-state-v1 BBB...../......../W....... b p r 8,6 b:mill:b:w:1:010000:w 0 4 -",
        "MFEN/1.0 mill24-state-v1 WWW...../B......B/........ w p r 9,10 w:mill:h:b:1:-:b 0 5 -",
        "*@O@O*O*/*@O*****/**O@**** w p r 5 4 4 5 1 0 -1 -1 -1 -1 0 0 5 ids:nodes i:w-1-1|b-0-",
        "a1-d1xb6xd6",
        "a1-d1xb6",
        "b2",
    ];
    let seeds = [&SPELLINGS[..], &others].concat();
    let alphabet: Vec<char> = "WBXO@*./:, =|;-xwbadg0123456789é\0".chars().collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..100_000 {
        let mut text: Vec<char> = rng.choice(&seeds).unwrap().chars().collect();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..=text.len());
            let end = (at + rng.usize(..2)).min(text.len());
            text.splice(
                at..end,
                rng.choice(&alphabet).copied().filter(|_| rng.u8(..5) > 0),
            );
        }
        let text = String::from_iter(text);
        let rules = Rules::new(*rng.choice(Variant::ALL).unwrap());
        if let Ok(mv) = Referee::new(rules).parse_move(&text) {
            assert!(rules.move_text(mv).eq_ignore_ascii_case(text.trim()));
        }
        if let Ok(game) = Referee::from_fen(rules, &text) {
            accepted += 1;
            assert_eq!(
                Referee::from_fen(rules, &game.fen()).as_ref(),
                Ok(&game),
                "{text}"
            );
            assert!(game.perft(1) > 0 || game.outcome().is_some(), "{text}");
            for mv in game.legal_moves().into_iter().take(3) {
                game.clone().play(mv).unwrap();
            }
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn counters_stop_at_the_largest_that_is_read() {
    let mut game =
        Referee::from_fen(NINE, "W....WW./BB....../....B... w 0,0 1000000 1000000").unwrap();
    game.play(game.parse_move("a7-a4").unwrap()).unwrap();
    assert!(game.fen().ends_with(" 1000000 1000000"), "{}", game.fen());
}
