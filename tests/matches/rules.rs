//! Matches under any rules.

use moara::Variant;

use crate::folder::Folder;
use crate::stand_in;

const TWO: &str =
    "match -each cmd=moara depth=1 option.Hash=1 -rounds 1 -pgnout file=games.pgn -engine -engine";

#[test]
fn every_game_is_played_to_its_end_with_whole_turns_and_with_tokens() {
    for game in Variant::ALL {
        let has_three_rings = moara::Rules::new(*game).points().len() == 24;
        let keys = if has_three_rings {
            "proto=sanmill args=--split-captures"
        } else {
            "proto=ugi"
        };
        let folder = Folder::new();
        let output = folder.run(&format!("{TWO} {keys} -game {game} -strict"));
        assert_eq!(
            folder.tags("games.pgn", "Termination"),
            ["normal"; 2],
            "{output}"
        );
        assert!(
            folder
                .run(&format!("--game {game} stats games.pgn"))
                .contains("Games: 2,")
        );
    }
}

#[test]
fn house_rules_are_passed_on_recorded_and_resumed() {
    let folder = Folder::new();
    let output = folder.run(&format!(
        "--rule Stones=5 {TWO} -rule Flying=false --rule=SwingBan=true -log file=log"
    ));
    assert!(
        output.contains("Playing Nine Men's Morris (Stones=5, Flying=false, SwingBan=true)"),
        "{output}"
    );
    assert!(!output.contains("Forfeits"), "{output}");
    assert!(
        folder
            .read("log")
            .contains("> setoption name Stones value 5\n")
    );
    assert_eq!(folder.tags("games.pgn", "Stones"), ["5"; 2]);
    let resumed = folder.run(&format!(
        "{TWO} -rule SwingBan=true Stones=5 Flying=false -resume"
    ));
    assert!(resumed.contains("Resuming after 2 games"));
    folder.refuses(
        &format!("{TWO} -rule Stones=5 -resume"),
        "a different match",
    );
    folder.refuses("stats --rule Stones=6 games.pgn", "its games are");
}

#[test]
fn the_referee_follows_a_rule_that_is_set_as_an_option() {
    let folder = Folder::new();
    let output = folder.run(&format!("{TWO} -each option.Flying=false -rounds 3"));
    assert!(
        output.contains("all play Nine Men's Morris (Flying=false)")
            && !output.contains("Forfeits"),
        "{output}"
    );
    assert_eq!(folder.tags("games.pgn", "Flying"), ["false"; 6]);
}

#[test]
fn lasker_against_sanmill_flies_only_with_an_empty_hand() {
    let folder = Folder::new();
    let line = format!("{TWO} proto=sanmill args=--split-captures -game lasker");
    assert!(
        folder
            .run(&line)
            .contains("all play Lasker Morris (FlyingCountsHand=false)")
    );
    folder.write("book", "W..W..../BB..B.../........ w 1,1 moves a7-f6");
    folder.refuses(
        &format!("{line} -openings file=book"),
        "line 1: illegal move 'a7-f6'",
    );
}

#[test]
fn rules_that_an_engine_cannot_be_told_are_refused() {
    let folder = Folder::new();
    for (extra, cause) in [
        (
            "proto=sanmill -rule TakeFromMills=false",
            "proto=sanmill cannot play nine",
        ),
        (
            "proto=sanmill -game lasker -rule FlyingCountsHand=true",
            "only with an empty hand",
        ),
        (
            "proto=sanmill option.MayFly=false",
            "option.MayFly changes the rules",
        ),
        (
            "option.Flying=false -rule Flying=true",
            "must be the same for all",
        ),
        ("-rule Flying", "bad value '' for Flying"),
        ("-rule Gravity=true", "unknown rule 'Gravity'"),
        (
            &format!("{} -rule Flying=false", stand_in("fault=none")),
            "it lists no option Flying",
        ),
    ] {
        folder.refuses(&format!("{TWO} {extra}"), cause);
    }
}
