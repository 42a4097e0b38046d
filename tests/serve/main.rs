//! `moara serve`, over a socket: its guards, the board's requests and the tablebase.
//! tests/browser covers the page.

mod board;
#[path = "../common/mod.rs"]
mod common;
mod guards;
mod tablebase;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use common::{Dialogue, PATIENCE};
use serde_json::{Value, json};

/// White's mill has just taken b6, and Black is to move.
const OPENING: &str = "1. a7 b6 2. d7 d6 3. g7xb6 *";

struct Site {
    port: u16,
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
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

    /// An analysis that is still running, and its first reply.
    fn analysis(&self, record: &str) -> (BufReader<TcpStream>, String) {
        let body = json!({ "analyse": { "record": record, "path": "" } }).to_string();
        let mut answer = BufReader::new(self.begin_post(body.as_bytes()));
        let mut lines = answer.by_ref().lines().map(Result::unwrap);
        let first = lines.find(|line| line.starts_with('{')).unwrap();
        (answer, first)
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
        assert!(!self.body.contains("{\"refused"), "{self:?}");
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
    json!({ "record": record, "path": "", "level": level, "movetime": 20, "seed": 1 })
}
