//! The board's requests.

use serde_json::{Value, json};

use crate::{OPENING, Site, move_request};

impl Site {
    /// The end of a sheet, with a record's lines.
    fn with_sheet(&self, record: &Value, sheet: Value) -> Value {
        let request = json!({ "record": record, "path": sheet["moves"], "sheet": sheet });
        self.json("edit", request)
    }

    fn edit(&self, record: &Value, path: &str, change: Value) -> Value {
        self.json(
            "edit",
            json!({ "record": record, "path": path, "change": change }),
        )
    }
}

fn sheet(moves: &str, ending: Value) -> Value {
    json!({ "moves": moves, "ending": ending, "names": [null, null], "clock": null })
}

fn move_text(view: &Value) -> String {
    let (_, moves) = view["record"].as_str().unwrap().split_once("\n\n").unwrap();
    Vec::from_iter(moves.split_whitespace()).join(" ")
}

#[test]
fn the_engine_plays_a_legal_move_in_every_game() {
    let site = Site::with(&[
        "serve",
        "--port",
        "0",
        "--game",
        "six",
        "--rule",
        "MoveLimit=60",
    ]);
    let catalogue = site.json("catalogue", json!({}));
    let chosen = json!({ "game": "six", "rules": { "MoveLimit": "60" } });
    assert_eq!(catalogue["chosen"], chosen);
    assert_eq!(catalogue["games"].as_array().unwrap().len(), 16);
    for game in catalogue["games"].as_array().unwrap() {
        let view = site.json("new", json!({ "game": game["name"] }));
        let count = |list: &Value| list.as_array().unwrap().len();
        assert_eq!(count(&view["legal"]), count(&view["board"]["points"]));
        let mv = &site.json("move", move_request(&view["record"], 20))["move"];
        let played = site.edit(&view["record"], "", json!({ "try": mv }));
        assert_eq!(&played["nodes"][1]["move"], mv);
    }
}

#[test]
fn a_turn_is_played_token_by_token_and_refused_with_its_reason() {
    let site = Site::start();
    let record = json!(OPENING);
    let midway = site.edit(&record, "a7 b6 d7 d6", json!({ "try": "g7" }));
    assert_eq!(
        (&midway["pending"], &midway["owed"]),
        (&json!("g7"), &json!(1))
    );
    assert_eq!(midway["legal"].as_array().unwrap().len(), 2);
    assert_eq!(midway["mills"], json!([["a7", "d7", "g7"]]));
    for (path, change, reason) in [
        ("a7", json!({ "try": "a7" }), "a7 is occupied"),
        ("a7", json!("delete"), "only a move that was tried"),
        ("a7", json!({ "review": [] }), "other moves"),
        ("", json!({ "try": "a1 ".repeat(1001) }), "at most 1000"),
    ] {
        let request = json!({ "record": record, "path": path, "change": change });
        site.post("edit", request).assert_refused(200, reason);
    }
}

#[test]
fn the_main_line_is_always_the_sheet() {
    let site = Site::start();
    let tried = site.edit(&json!("1. d6 f4 *"), "d6 f4", json!({ "try": "d2 b4 a1" }));
    assert_eq!(move_text(&tried), "1. d6 f4 (1... f4 2. d2 b4 3. a1) *");
    assert_eq!(tried["sheet"], sheet("d6 f4", Value::Null));
    let played = site.with_sheet(&tried["record"], sheet("d6 f4 d2", Value::Null));
    assert_eq!(move_text(&played), "1. d6 f4 2. d2 (2. d2 b4 3. a1) *");

    let resignation = json!({ "winner": 1, "reason": "resignation" });
    let resigned = site.with_sheet(&played["record"], sheet("d6", resignation.clone()));
    let other = site.edit(&resigned["record"], "", json!({ "try": "g7" }));
    let promoted = site.edit(&other["record"], "g7", json!("promote"));
    let deleted = site.edit(&promoted["record"], "d6 f4", json!("delete"));
    assert_eq!(move_text(&deleted), "1. d6 (1. g7) 0-1");
    assert_eq!(deleted["sheet"], sheet("d6", resignation));
}

#[test]
fn a_line_tried_before_any_move_is_no_game() {
    let site = Site::start();
    let start = json!("[FEN \"WW....../BB....../W...B... w 0,0\"]\n*");
    let tried = site.edit(&start, "", json!({ "try": "c5-g7xe3" }));
    let reread = site.edit(&tried["record"], "", Value::Null);
    assert_eq!(reread["sheet"], sheet("", Value::Null));
    assert_eq!(reread["summary"]["result"], "*");
    assert_eq!(reread["nodes"][1]["move"], "c5-g7xe3");
    let played = site.with_sheet(&tried["record"], sheet("c5-g7xe3", Value::Null));
    assert_eq!(move_text(&played), "10. c5-g7xe3 1-0");
    assert!(!played["record"].to_string().contains("Analysis"));
}

#[test]
fn a_sheets_names_and_clocks_are_written() {
    let timed = json!({
        "moves": "d6 f4",
        "ending": { "winner": 1, "reason": "time" },
        "names": ["Ana \"A\"", null],
        "clock": { "base": 300_000, "increment": 2000, "left": [302_000, 61_900] },
    });
    let view = Site::start().with_sheet(&json!("1. d6 {[%clk 0:00:01] old} *"), timed);
    let expected = "1. d6 {[%clk 0:05:02] old} 1... f4 {[%clk 0:01:01]} 0-1";
    assert_eq!(move_text(&view), expected);
    let record = view["record"].as_str().unwrap();
    for tag in [
        r#"White "Ana \"A\"""#,
        "TimeControl \"300+2",
        "time forfeit",
    ] {
        assert!(record.contains(tag), "{record}");
    }
}

#[test]
fn a_comment_replaces_only_the_authors_words() {
    let site = Site::start();
    let mut view =
        json!({ "record": "1. d6 $14 {[%clk 0:05:00] old} ({why} 1. a1) (1. d6 {copy} f4) *" });
    for (path, text) in [
        ("d6", "n"),
        ("d6", "new"),
        ("a1", "[%cal a1]"),
        ("a1", "[%cal a1] x"),
    ] {
        let comment = json!({ "path": path, "preface": "", "text": text });
        view = site.edit(&view["record"], "", json!({ "comment": comment }));
    }
    let expected = "1. d6 $14 {new} {[%clk 0:05:00]} (1. a1 {[%cal a1] x}) (1. d6 f4) *";
    assert_eq!(move_text(&view), expected);
    assert_eq!(view["nodes"][1]["mark"], " +=");
}

#[test]
fn refusals_are_typed() {
    let site = Site::start();
    let conflict = "TakeFromMills=false,TakeFromMillsAlways=true";
    let too_many = "WWW...../......../........ w 9,9";
    for (request, cause) in [
        (
            json!({ "game": "chess" }),
            json!({ "kind": "unknown_game" }),
        ),
        (
            json!({ "game": "nine", "rules": conflict }),
            json!({ "kind": "rules_conflict", "rules": ["TakeFromMillsAlways", "TakeFromMills"] }),
        ),
        (
            json!({ "game": "nine", "position": too_many }),
            json!({ "kind": "stone_count", "total": 12, "most": 9 }),
        ),
        (
            json!({ "game": "nine", "sheet": sheet("d6 d6", Value::Null) }),
            json!({ "kind": "occupied", "text": "d6" }),
        ),
    ] {
        let refusal: Value = site.post("new", request).body.parse().unwrap();
        assert_eq!(refusal["cause"], cause);
    }
}

#[test]
fn analysis_has_exact_values_and_follows_house_rules() {
    let site = Site::start();
    let fen = "[FEN \"WW....../BB....../W...B... w 0,0\"]\n*";
    let flying: Value = serde_json::from_str(&site.analysis(fen).1).unwrap();
    assert_eq!(
        flying["values"][0]["score"],
        json!({ "kind": "win", "value": 1 })
    );
    let grounded = site.analysis(&format!("[Flying \"false\"]\n{fen}")).1;
    assert!(!grounded.contains("c5-g7"), "{grounded}");
}

#[test]
fn records_open_in_any_encoding_and_keep_their_words() {
    let site = Site::start();
    let text = "[White \"Jürgen <b>\"]\n\n1. d6 {süß} (1. a1) f4 *\n\n1. d6 d6 *\n";
    let utf16 = format!("\u{feff}{text}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    for bytes in [text.as_bytes(), &utf16, &latin1] {
        let opened: Value = site.open(bytes).body.parse().unwrap();
        let games = &opened["games"];
        assert!(games[1]["refused"].to_string().contains("d6 is occupied"));
        let saved = games[0]["record"].as_str().unwrap();
        assert!(saved.contains("[White \"Jürgen <b>\"]") && saved.contains("{süß} (1. a1)"));
    }
    site.open(b"").assert_refused(200, "no game");
    let many = site.open("1. d6 f4 *\n\n".repeat(5001).as_bytes()).json();
    assert!(many["games"].as_array().unwrap().len() == 5000 && many["more"] == true);
}

#[test]
fn a_review_resumes_and_is_written_into_the_game_as_it_then_is() {
    let site = Site::start();
    let record = json!("[Variant \"tictactoe\"]\n1. b2 {centre} b3 2. a3 c1 3. a1 a2 4. c3 1-0");
    let review = |from: usize| -> Vec<Value> {
        let replies = site.post(
            "review",
            json!({ "record": record, "movetime": 10, "from": from }),
        );
        (replies.body.lines().map(|line| line.parse().unwrap())).collect()
    };
    let found = [&review(0)[..3], &review(3)].concat();
    let tried = site.edit(&record, "", json!({ "try": "a2" }));
    let view = site.edit(&tried["record"], "a2", json!({ "review": found }));
    let nodes = &view["nodes"];
    assert_eq!(nodes[view["node"].as_u64().unwrap() as usize]["move"], "a2");
    assert_eq!(
        (&nodes[1]["comment"], &nodes[2]["mark"]),
        (&json!("centre"), &json!(""))
    );
    assert_eq!(nodes[2]["finding"]["losing"], true);
}

#[test]
fn a_search_tree_has_whites_values_and_its_own_count() {
    let site = Site::start();
    let record = "[Variant \"tictactoe\"]\n[FEN \"OO./XX./X.. o\"]\n*";
    let request =
        |depth| json!({ "record": record, "path": "", "depth": depth, "method": "alphabeta" });
    let trace = site.json("trace", request(2));
    assert_eq!(
        trace["visits"][0]["value"],
        json!({ "kind": "loss", "value": 1 })
    );
    let visits = trace["visits"].as_array().unwrap().len();
    assert_eq!(trace["counts"][1], json!(["alphabeta", visits]));
    site.post("trace", request(7))
        .assert_refused(200, "from 1 to 6");
}
