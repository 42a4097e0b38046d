//! `GET /tablebase/GAME`, as docs/http.md describes it.

use serde_json::{Value, json};

use crate::{HOST, Response, Site};

/// White wins in 25 plies.
const ENDGAME: &str = "W.BB.W.B/...W..../........_w_0,0";

fn ask(site: &Site, address: &str) -> Value {
    site.get(&format!("/tablebase/{address}"), HOST).json()
}

#[test]
fn a_position_and_its_moves_get_their_values_the_best_first() {
    let site = Site::start();
    let answer = ask(&site, &format!("nine?fen={ENDGAME}"));
    assert_eq!(answer["category"], "win");
    assert_eq!(answer["dtm"], 25);
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 3 * 18);
    assert_eq!(moves[0]["category"], "loss");
    assert_eq!(moves[0]["dtm"], -24);
    let order = ["loss", "draw", "win"];
    let rank = |mv: &Value| order.iter().position(|it| mv["category"] == *it).unwrap();
    assert!(moves.is_sorted_by_key(rank));

    let best = moves[0]["move"].as_str().unwrap();
    let next = ask(&site, &format!("nine?fen={ENDGAME}&moves={best}"));
    for field in ["fen", "category", "dtz", "dtm", "ending"] {
        assert_eq!(next[field], moves[0][field], "{field}");
    }
    let encoded = ENDGAME.replace('/', "%2F").replace('_', "+");
    assert_eq!(ask(&site, &format!("nine?fen={encoded}")), answer);
}

#[test]
fn values_follow_the_rules_and_the_count_of_quiet_plies() {
    let site = Site::start();
    let late = format!("nine?fen={ENDGAME}_98_200");
    assert_eq!(ask(&site, &late)["category"], "cursed-win");
    assert_eq!(
        ask(&site, &format!("{late}&rules=MoveLimit=0"))["category"],
        "win"
    );

    let over = ask(&site, "tictactoe?moves=a1,a2,b1,b2,c1");
    assert_eq!([&over["category"], &over["ending"]], ["loss", "line"]);
    assert_eq!([&over["dtm"], &over["dtz"]], [0, 0]);
    assert_eq!(over["moves"], json!([]));

    let unsolved = ask(&site, "russian");
    assert_eq!(unsolved["category"], "unknown");
    assert_eq!(unsolved["moves"].as_array().unwrap().len(), 24);
}

#[test]
fn drawing_moves_count_their_traps_on_request() {
    let site = Site::start();
    let answer = ask(&site, "tictactoe?traps=true");
    for (text, losing) in [("a1", 7), ("b2", 4), ("b1", 4)] {
        let mut moves = answer["moves"].as_array().unwrap().iter();
        let entry = moves.find(|entry| entry["move"] == text).unwrap();
        let trap = &entry["trap"];
        assert_eq!([&trap["losing"], &trap["replies"]], [losing, 8]);
        assert!(trap["difficulty"].as_u64().unwrap() <= 100);
    }
    assert_eq!(ask(&site, "tictactoe")["moves"][0].get("trap"), None);
}

#[test]
fn a_bad_question_is_refused_with_its_cause() {
    let site = Site::start();
    for (address, status, reason) in [
        ("chess", 404, "unknown game 'chess'"),
        ("nine?fen=W", 400, "bad position"),
        ("nine?fen=", 400, "bad position"),
        ("nine?moves=d6,d6", 400, "d6 is occupied"),
        ("nine?rules=Stones=99", 400, "Stones"),
        ("nine?FEN=x", 400, "unknown parameter 'FEN'"),
        ("nine?moves=d6&moves=f4", 400, "comes twice"),
        ("nine?traps=%ff", 400, "true or false"),
    ] {
        let response = site.get(&format!("/tablebase/{address}"), HOST);
        response.assert_refused(status, reason);
    }
}

#[test]
fn it_is_under_the_servers_guards() {
    let site = Site::start();
    site.get("/tablebase/nine", "Host: example.test:PORT\r\n")
        .assert_refused(403, "Host");
    site.get("/tablebase/nine", &format!("{HOST}Origin: null\r\n"))
        .assert_refused(403, "Origin");
    let post = format!("POST /tablebase/nine HTTP/1.1\r\n{HOST}\r\n");
    Response::read(site.send(&post, b"")).assert_refused(405, "GET");
}
