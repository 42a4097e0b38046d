//! Choosing house rules.

use moara::{Engine, FullBoard, OptionKind, Player, PointSet, Referee, Rules, Variant};

use crate::rules;

#[test]
fn a_senseless_mixture_is_refused_with_the_reason() {
    let cases = [
        ("nine", "Castling", "true", "unknown rule 'Castling'"),
        ("nine", "Stones", "13", "from 3 to 12"),
        ("nine", "MillWhilePlacing", "burn", "one of take, hand"),
        ("six", "Stones", "9", "16 points"),
        ("six", "Diagonals", "true", "no place for Diagonals"),
        ("tictactoe", "SwingBan", "true", "no place for SwingBan"),
        ("three", "Flying", "true", "no place for Flying"),
        ("dooz", "TakeFromMills", "false", "TakeFromMillsAlways"),
    ];
    for (game, name, value, reason) in cases {
        let mut changed = rules(game);
        let error = changed.set(name, value).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
        assert_eq!(changed, rules(game));
    }
}

#[test]
fn flying_can_be_added_to_each_ring_game_that_lacks_it() {
    let games = "six chamgonu zhiqi chengsanqi dasanqi mulmulan elfilja";
    for game in games.split(' ') {
        let inner_ring = if game == "six" { "" } else { "/........" };
        let fen = format!("W..W.W../B..B.BB.{inner_ring} w 0,0");
        let from_the_corner = |text: &str| {
            let game = Referee::from_fen(rules(text), &fen).unwrap();
            let corner = game.rules().points()[0];
            let moves = game.legal_moves().into_iter();
            let targets = moves
                .filter(|mv| mv.from() == Some(corner))
                .map(|mv| mv.to());
            PointSet::from_iter(targets).len()
        };
        let empty_points = rules(game).points().len() - 7;
        assert_eq!(from_the_corner(game), 2, "{game}");
        assert_eq!(
            from_the_corner(&format!("{game} Flying=true")),
            empty_points,
            "{game}"
        );
    }
}

#[test]
fn house_rules_are_what_differs_from_the_game() {
    assert_eq!(
        rules("morabaraba Stones=12 SwingBan=true"),
        rules("morabaraba")
    );
    assert_eq!(rules("dooz FullBoard=draw FullBoard=game"), rules("dooz"));
    let listed = rules("nine full_board=LOSS stones=12").house_rules();
    assert_eq!(
        listed,
        [("Stones", "12".into()), ("FullBoard", "loss".into())]
    );
}

#[test]
fn each_game_and_rule_is_described() {
    let texts = [
        "nine Flying=false",
        "nine SwingBan=true",
        "nine Stones=8",
        "lasker FlyingCountsHand=false",
    ];
    let all = Variant::ALL
        .iter()
        .map(|&variant| Rules::new(variant))
        .chain(texts.map(rules));
    let described: std::collections::HashSet<_> = all.map(|rules| rules.describe()).collect();
    assert_eq!(described.len(), Variant::ALL.len() + texts.len());
}

#[test]
fn options_outlast_a_change_of_game_which_decides_the_rest() {
    let mut engine = Engine::new();
    engine.set_option("Stones", "11").unwrap();
    engine.set_option("Game", "dooz").unwrap();
    assert_eq!(engine.rules(), rules("dooz Stones=11"));
    assert_eq!(engine.rules().full_board(), FullBoard::OneRemoval);
    let error = engine.set_option("Game", "six").unwrap_err();
    assert!(
        error.to_string().contains("do not hold 11 Stones"),
        "{error}"
    );
    engine.set_option("Stones", "game").unwrap();
    assert_eq!(
        Referee::new(engine.rules()).position().hand(Player::Black),
        12
    );
}

#[test]
fn a_client_that_sends_every_default_changes_no_game() {
    for &variant in Variant::ALL {
        let mut engine = Engine::new();
        engine.set_option("Game", variant.name()).unwrap();
        for option in Engine::options()
            .iter()
            .filter(|option| option.name != "Game")
        {
            let default = match option.kind {
                OptionKind::Check { default } => default.to_string(),
                OptionKind::Spin { default, .. } => default.to_string(),
                OptionKind::Combo { default, .. } | OptionKind::Text { default } => default.into(),
                _ => continue,
            };
            engine.set_option(option.name, &default).unwrap();
        }
        assert_eq!(engine.rules(), Rules::new(variant));
    }
}

#[test]
fn the_network_stays_where_it_plays_better_and_tables_only_where_they_hold() {
    let mut engine = Engine::new();
    engine.set_option("TablePath", "").unwrap();
    let cases = [
        ("nine", true, true),
        ("nine MoveLimit=30", true, true),
        ("twelve Stones=9 Diagonals=false", true, true),
        ("nine Flying=false", true, true),
        ("nine SwingBan=true", true, true),
        ("nine SwingBan=true Intervention=true", true, false),
        // With empty hands this is Twelve Men's.
        ("nine Diagonals=true", false, true),
        ("russian", true, false),
        ("russian Stones=8", false, false),
        ("twelve", true, true),
        ("lasker", true, true),
        ("morabaraba", true, true),
        ("zhiqi", true, true),
        ("zhiqi Flying=true", false, true),
    ];
    for (text, has_network, has_tables) in cases {
        let game = Referee::from_fen(rules(text), "W.BB.W.B/...W..../........ w 0,0").unwrap();
        let uses_network = engine.explain(&game)[0].name.contains("chance");
        assert_eq!(
            (uses_network, engine.exact(&game).is_some()),
            (has_network, has_tables),
            "{text}"
        );
    }
}
