//! `moara serve`, over a socket: its routes and its guards. tests/browser covers the page.

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use common::{Dialogue, PATIENCE, moara};
use serde_json::{Value, json};

/// White's mill has just taken b6, and Black is to move.
const OPENING: &str = "1. a7 b6 2. d7 d6 3. g7xb6";

struct Site {
    port: u16,
    #[allow(dead_code)]
    server: Dialogue,
}

impl Site {
    fn start() -> Self {
        Self::with(&["serve", "--port", "0"])
    }

    fn with(arguments: &[&str]) -> Self {
        let mut server = Dialogue::start(arguments);
        let line = server.line().unwrap();
        let (_, rest) = line.split_once("http://127.0.0.1:").unwrap();
        Self {
            port: rest.split_once('/').unwrap().0.parse().unwrap(),
            server,
        }
    }

    /// `PORT` in the head stands for the server's.
    fn send(&self, head: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let head = head.replace("PORT", &self.port.to_string());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }

    fn get(&self, path: &str, headers: &str) -> Response {
        Response::read(self.send(&format!("GET {path} HTTP/1.1\r\n{headers}\r\n"), b""))
    }

    fn begin_post(&self, body: &[u8]) -> TcpStream {
        let origin = "Origin: http://127.0.0.1:PORT";
        let length = format!("Content-Length: {}", body.len());
        // This version of HTTP leaves the replies without chunks around them.
        let head = format!("POST /api/board HTTP/1.0\r\n{HOST}{origin}\r\n{length}\r\n\r\n");
        self.send(&head, body)
    }

    fn post(&self, name: &str, fields: Value) -> Response {
        Response::read(self.begin_post(json!({ name: fields }).to_string().as_bytes()))
    }

    fn json(&self, name: &str, fields: Value) -> Value {
        self.post(name, fields).json()
    }

    fn open(&self, file: &[u8]) -> Response {
        Response::read(self.begin_post(&[br#"{"open":{"game":"nine"}}"#, file].concat()))
    }

    /// An analysis that is still running, and its exact values.
    fn analysis(&self, record: &str) -> (BufReader<TcpStream>, String) {
        let body = json!({ "analyse": { "record": record, "ply": 0 } }).to_string();
        let mut answer = BufReader::new(self.begin_post(body.as_bytes()));
        let mut lines = answer.by_ref().lines().map(Result::unwrap);
        let values = lines.find(|line| line.starts_with("{\"values")).unwrap();
        (answer, values)
    }
}

const HOST: &str = "Host: 127.0.0.1:PORT\r\n";

#[derive(Debug)]
struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Response {
    fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{self:?}");
        serde_json::from_str(self.body.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, status: u16, reason: &str) {
        assert!(
            self.status == status && self.body.contains(reason),
            "{self:?}"
        );
    }
}

fn move_request(record: &Value, level: u32) -> Value {
    json!({ "record": record, "level": level, "movetime": 20, "seed": 1 })
}

#[test]
fn every_asset_is_served_under_a_strict_policy() {
    let site = Site::start();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/app/web/assets");
    for file in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let response = site.get(&format!("/{}", file.file_name().display()), HOST);
        assert_eq!(response.body, std::fs::read_to_string(file.path()).unwrap());
        assert!(
            response
                .head
                .contains("policy: default-src 'none'; script-src 'self';")
        );
    }
    assert!(site.get("/?x", HOST).head.contains("text/html"));
    for path in ["/../Cargo.toml", "/assets.rs", "//main.js", "*"] {
        site.get(path, HOST).assert_refused(404, "no such page");
    }
    site.post("setoption", json!({}))
        .assert_refused(400, "unknown variant");
    site.get("/api/board", HOST).assert_refused(405, "POST");
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let site = Site::start();
    let local = "Host: LOCALHOST:PORT\r\nOrigin: http://localhost:PORT\r\n";
    assert_eq!(site.get("/", local).status, 200);
    site.get("/", "").assert_refused(403, "Host");
    for host in [
        "example.test:PORT",
        "localhost.example.test:PORT",
        "localhost",
        "localhost:1",
    ] {
        site.get("/", &format!("Host: {host}\r\n"))
            .assert_refused(403, "Host");
    }
    site.get("/", &HOST.repeat(2)).assert_refused(400, "twice");
    for origin in [
        "null",
        "http://example.test",
        "http://127.0.0.1:1",
        "https://127.0.0.1:PORT",
    ] {
        let head = format!("POST /api/board HTTP/1.1\r\n{HOST}Origin: {origin}\r\n\r\n");
        Response::read(site.send(&head, b"")).assert_refused(403, "Origin");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_only() {
    let site = Site::start();
    let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
    let loopback = u32::from_ne_bytes([127, 0, 0, 1]);
    assert!(sockets.contains(&format!(
        "{loopback:08X}:{:04X} 00000000:0000 0A",
        site.port
    )));
}

#[test]
fn a_named_port_that_is_taken_is_an_error() {
    let site = Site::start();
    let port = site.port.to_string();
    let output = moara().args(["serve", "--port", &port]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && message.contains(&format!("listen on port {port}")));
}

#[test]
fn large_and_malformed_requests_are_refused() {
    let site = Site::start();
    let long = format!("{HOST}Cookie: {}\r\n", "a".repeat(40_000));
    site.get("/", &long).assert_refused(431, "");
    site.get("/", &"A: b\r\n".repeat(65))
        .assert_refused(431, "");
    Response::read(site.send("\u{1}hello\r\n\r\n", b"")).assert_refused(400, "");
    for (header, status, reason) in [
        ("Content-Length: 4194305", 413, "4 MB"),
        ("Content-Length: -1", 400, ""),
        ("Transfer-Encoding: chunked", 411, "Content-Length"),
        ("Content-Length: 0", 400, "JSON"),
    ] {
        let head = format!("POST /api/board HTTP/1.1\r\n{HOST}{header}\r\n\r\n");
        Response::read(site.send(&head, b"")).assert_refused(status, reason);
    }
    Response::read(site.begin_post(&[b'['; 100_000])).assert_refused(400, "JSON");
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_body_is_refused_without_swelling() {
    let site = Site::start();
    let objects = "{\"a\":0},".repeat(500_000);
    for start in ["", "{\"edit\":{\"x\":", "{\"edit\":{\"record\":"] {
        let body = format!("{start}[{objects}0]}}}}");
        Response::read(site.begin_post(body.as_bytes())).assert_refused(400, "JSON");
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", site.server.id())).unwrap();
    let peak = status
        .split_once("VmHWM:")
        .unwrap()
        .1
        .split_whitespace()
        .next();
    assert!(
        peak.unwrap().parse::<u32>().unwrap() < 60_000,
        "{peak:?} kB"
    );
}

#[test]
fn idle_connections_are_counted_and_timed_out() {
    let site = Site::start();
    let start = Instant::now();
    let idle: Vec<_> = (0..64)
        .map(|_| site.send("GET / HTTP/1.1\r\n", b""))
        .collect();
    assert_eq!(site.get("/", HOST).status, 200);
    assert!(
        start.elapsed() > Duration::from_secs(9),
        "it should have had to wait"
    );
    for mut stream in idle {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0, "it should be closed");
    }
}

#[test]
fn no_request_sets_an_option_or_an_unbounded_effort() {
    let site = Site::start();
    for (field, value, status, reason) in [
        ("TablePath", json!("tables"), 400, "unknown field"),
        ("Threads", json!(2), 400, "unknown field"),
        ("level", json!("1\nsetoption"), 400, "invalid type"),
        ("level", json!(21), 200, "from 0 to 20"),
        ("movetime", json!(30_001), 200, "from 1 to 30000"),
        ("movetime", json!(0), 200, "from 1 to 30000"),
        ("record", json!("[FEN \"W\"]\n*"), 200, "bad position"),
    ] {
        let mut request = move_request(&json!(OPENING), 0);
        request[field] = value;
        site.post("move", request).assert_refused(status, reason);
    }
    let review = site.post("review", json!({ "record": OPENING, "movetime": 2001 }));
    review.assert_refused(200, "from 1 to 2000");
}

#[test]
fn searches_are_counted_and_stop_when_the_page_leaves() {
    let site = Site::start();
    let endless = || site.analysis("[Variant \"twelve\"]\n1. d6").0;
    let mut running: Vec<_> = (0..4).map(|_| endless()).collect();
    let request = move_request(&json!(OPENING), 0);
    site.post("move", request.clone())
        .assert_refused(503, "busy");
    site.json("edit", json!({ "record": OPENING }));
    drop(running.pop());
    // The other three are still searching another game, and do not disturb this one.
    assert!(site.json("move", request)["move"].is_string());
    for mut other in running {
        other.get_ref().set_nonblocking(true).unwrap();
        let rest = other.read_to_end(&mut Vec::new());
        assert!(rest.is_err(), "it should not have ended");
    }
}

#[test]
fn the_engine_plays_a_legal_move_in_every_game() {
    let site = Site::with(&["serve", "--port", "0", "--game", "six"]);
    let catalogue = site.json("catalogue", json!({}));
    assert_eq!(catalogue["chosen"], "six");
    let games = catalogue["games"].as_array().unwrap();
    let count = |game: &Value, list: &str| game[list].as_array().unwrap().len();
    let links: Vec<_> = games.iter().map(|game| count(game, "links")).collect();
    assert_eq!(links, [32, 40, 32, 20, 16, 16]);
    for game in games {
        let view = site.json("new", json!({ "game": game["name"] }));
        assert_eq!(count(&view, "legal"), count(game, "points"));
        let mv = &site.json("move", move_request(&view["record"], 20))["move"];
        let request = json!({ "record": view["record"], "change": { "play": mv } });
        assert_eq!(
            site.json("edit", request)["stones"][mv.as_str().unwrap()],
            0
        );
    }
}

#[test]
fn the_referee_rules_on_moves_and_endings() {
    let site = Site::start();
    let edit =
        |record: &Value, change| site.post("edit", json!({ "record": record, "change": change }));
    let view = site.json("edit", json!({ "record": OPENING }));
    assert_eq!(view["position"], "WWW...../.B....../........ b 6,7");
    assert_eq!(view["mills"], json!([["a7", "d7", "g7"]]));
    edit(&view["record"], json!({ "play": "a7" })).assert_refused(200, "a7 is occupied");
    let resigned = edit(&view["record"], json!("resign")).json();
    assert_eq!(resigned["ending"][1], "White wins: Black resigned");
    edit(&resigned["record"], json!("resign")).assert_refused(200, "over");
    assert!(edit(&resigned["record"], json!("undo")).json()["ending"].is_null());
}

#[test]
fn analysis_has_exact_values_and_follows_house_rules() {
    let site = Site::start();
    let fen = "[FEN \"WW....../BB....../W...B... w 0,0\"]\n*";
    let flying = site.analysis(fen).1;
    assert!(
        flying.starts_with(r#"{"values":[["c5-g7x"#)
            && flying.contains(r#"{"kind":"win","value":1}"#),
        "{flying}"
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
        let games = &site.open(bytes).json()["games"];
        assert!(games[1].to_string().contains("d6 is occupied"));
        let saved = games[0]["Ok"]["record"].as_str().unwrap();
        assert!(saved.contains("[White \"Jürgen <b>\"]") && saved.contains("{süß} (1. a1)"));
    }
    site.open(b"").assert_refused(200, "no game");
    let many = site.open("1. d6 f4 *\n\n".repeat(501).as_bytes()).json();
    assert!(many["games"].as_array().unwrap().len() == 500 && many["more"] == true);
}

#[test]
fn a_review_shows_progress_and_names_the_losing_move() {
    let record = "[Variant \"tictactoe\"]\n1. b2 {centre} b3 2. a3 c1 3. a1 a2 4. c3 1-0";
    let response = Site::start().post("review", json!({ "record": record, "movetime": 10 }));
    assert!(response.body.starts_with("{\"reviewed\":1}\n"));
    let review = &response.json()["review"];
    assert_eq!(review["moves"][1]["losing_move"], "proven");
    assert!(review["annotated"].as_str().unwrap().contains("{centre}"));
}
