//! What the server lets in, and its limits.

use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::common::moara;
use crate::{HOST, OPENING, Response, Site, move_request};

fn assert_folder_is_served(site: &Site, folder: &Path, address: &str) {
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let address = format!("{address}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            site.get(&address, HOST).assert_refused(404, "no such page");
            assert_folder_is_served(site, &entry.path(), &address);
            continue;
        }
        let response = site.get(&address, HOST);
        assert_eq!(
            response.body,
            std::fs::read_to_string(entry.path()).unwrap()
        );
        let policy = "policy: default-src 'none'; script-src 'self';";
        assert!(response.head.contains(policy));
    }
}

#[test]
fn every_asset_is_served_under_a_strict_policy() {
    let site = Site::start();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page");
    assert_folder_is_served(&site, &page, "");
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
fn a_port_that_is_taken_is_an_error_that_says_where_the_games_are() {
    let site = Site::start();
    let port = site.port.to_string();
    let output = moara().args(["serve", "--port", &port]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && message.contains(&format!("listen on port {port}")));
    assert!(message.contains(&format!("http://127.0.0.1:{port}/")) && message.contains("games"));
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
    let score = r#"{"edit":{"change":{"review":[{"played":{"score":{"value":"#;
    for start in [score, "", "{\"edit\":{\"x\":", "{\"edit\":{\"record\":"] {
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
    let review = site.post(
        "review",
        json!({ "record": OPENING, "movetime": 2001, "from": 0 }),
    );
    review.assert_refused(200, "from 1 to 2000");
}

#[test]
fn searches_are_counted_and_stop_when_the_page_leaves() {
    let site = Site::start();
    let endless = || site.analysis("[Variant \"twelve\"]\n1. d6 *").0;
    let mut running: Vec<_> = (0..4).map(|_| endless()).collect();
    let request = move_request(&json!(OPENING), 0);
    site.post("move", request.clone())
        .assert_refused(503, "busy");
    site.get("/tablebase/nine", HOST)
        .assert_refused(503, "busy");
    site.json("edit", json!({ "record": OPENING, "path": "" }));
    drop(running.pop());
    // The other three are still searching another game, and do not disturb this one.
    assert!(site.json("move", request)["move"].is_string());
    for mut other in running {
        other.get_ref().set_nonblocking(true).unwrap();
        let rest = other.read_to_end(&mut Vec::new());
        assert!(rest.is_err(), "it should not have ended");
    }
}
