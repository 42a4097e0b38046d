//! As much HTTP as the page needs: one bounded request to a connection, and one response.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_HEADERS: usize = 64;
const MAX_BODY_BYTES: usize = 4 << 20;
/// The time for a whole request to arrive, and for each write to be taken.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long to go on reading after a refusal. Closing with unread input would lose the response.
const LINGER: Duration = Duration::from_secs(1);

/// The page may load its own files and call its own server, and nothing else.
const POLICY: &str = "Content-Security-Policy: default-src 'none'; script-src 'self'; \
    style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n";

#[derive(Clone, Copy, Debug)]
pub enum Status {
    Ok,
    BadRequest,
    Forbidden,
    NotFound,
    WrongMethod(&'static str),
    Timeout,
    LengthRequired,
    BodyTooLarge,
    HeadTooLarge,
    Busy,
}

impl Status {
    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::WrongMethod(_) => "405 Method Not Allowed",
            Self::Timeout => "408 Request Timeout",
            Self::LengthRequired => "411 Length Required",
            Self::BodyTooLarge => "413 Content Too Large",
            Self::HeadTooLarge => "431 Request Header Fields Too Large",
            Self::Busy => "503 Service Unavailable",
        }
    }
}

/// Why a request gets no proper answer.
#[derive(Debug)]
pub struct Refusal {
    status: Status,
    reason: String,
}

impl Refusal {
    pub fn new(status: Status, reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self { status, reason }
    }

    pub fn bad(reason: impl ToString) -> Self {
        Self::new(Status::BadRequest, reason)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => {
                Self::new(Status::Timeout, "the request took too long to arrive")
            }
            _ => Self::bad(error),
        }
    }
}

/// A request without its body.
pub struct Head {
    method: String,
    pub target: String,
    headers: Vec<(String, String)>,
}

impl Head {
    /// The head and its length, once `bytes` hold all of it.
    fn parse(bytes: &[u8]) -> Result<Option<(Self, usize)>, Refusal> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        let length = match request.parse(&bytes[..bytes.len().min(MAX_HEAD_BYTES)]) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if bytes.len() < MAX_HEAD_BYTES => return Ok(None),
            Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                let reason = format!("at most {MAX_HEADERS} headers, in {MAX_HEAD_BYTES} bytes");
                return Err(Refusal::new(Status::HeadTooLarge, reason));
            }
            Err(error) => return Err(Refusal::bad(format!("this is not HTTP: {error}"))),
        };
        let headers = request.headers.iter().map(|header| {
            let value = String::from_utf8_lossy(header.value);
            (header.name.to_ascii_lowercase(), value.trim().to_owned())
        });
        let head = Self {
            method: request.method.unwrap_or_default().into(),
            target: request.path.unwrap_or_default().into(),
            headers: headers.collect(),
        };
        Ok(Some((head, length)))
    }

    /// The value of a header that may come only once. `name` is in lower case.
    pub fn header(&self, name: &str) -> Result<Option<&str>, Refusal> {
        let mut found = self.headers.iter().filter(|header| header.0 == name);
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(|header| header.1.as_str())),
            _ => Err(Refusal::bad(format!("the header {name} comes twice"))),
        }
    }

    pub fn require_method(&self, method: &'static str) -> Result<(), Refusal> {
        let wrong = || Refusal::new(Status::WrongMethod(method), format!("use {method} here"));
        (self.method == method).then_some(()).ok_or_else(wrong)
    }
}

/// One connection.
pub struct Client {
    stream: TcpStream,
    /// What has been read and not yet used.
    received: Vec<u8>,
    deadline: Instant,
    answering: bool,
}

impl Client {
    pub fn new(stream: TcpStream) -> Self {
        // These fail only on a connection that is already lost, as its first read will show.
        let _ = stream.set_nodelay(true);
        let _ = stream.set_write_timeout(Some(PATIENCE));
        Self {
            stream,
            received: Vec::new(),
            deadline: Instant::now() + PATIENCE,
            answering: false,
        }
    }

    pub fn read_head(&mut self) -> Result<Head, Refusal> {
        loop {
            self.receive()?;
            if let Some((head, length)) = Head::parse(&self.received)? {
                self.received.drain(..length);
                return Ok(head);
            }
        }
    }

    pub fn read_body(&mut self, head: &Head) -> Result<Vec<u8>, Refusal> {
        let length = match (
            head.header("content-length")?,
            head.header("transfer-encoding")?,
        ) {
            (Some(length), None) => length.parse::<u64>(),
            _ => {
                return Err(Refusal::new(
                    Status::LengthRequired,
                    "give a Content-Length",
                ));
            }
        };
        let length = length.map_err(|_| Refusal::bad("Content-Length is not a number"))?;
        if length > MAX_BODY_BYTES as u64 {
            let reason = format!("a request has at most {} MB", MAX_BODY_BYTES >> 20);
            return Err(Refusal::new(Status::BodyTooLarge, reason));
        }
        while self.received.len() < length as usize {
            self.receive()?;
        }
        Ok(self.received.drain(..length as usize).collect())
    }

    fn receive(&mut self) -> io::Result<()> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        let mut buffer = [0; 16 << 10];
        match self.stream.read(&mut buffer) {
            Ok(0) => return Err(io::Error::other("the request is cut short")),
            Ok(count) => self.received.extend(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub fn send(&mut self, kind: &str, body: &str) -> Result<(), Refusal> {
        Ok(self.respond(Status::Ok, kind, Some(body))?)
    }

    /// Begins a response that ends with the connection. `on_hangup` is called when the client
    /// stops listening, or at the latest when the connection closes.
    pub fn stream(&mut self, on_hangup: impl FnOnce() + Send + 'static) -> io::Result<&TcpStream> {
        let mut watched = self.stream.try_clone()?;
        watched.set_read_timeout(None)?;
        thread::Builder::new().spawn(move || {
            let _ = io::copy(&mut watched, &mut io::sink());
            on_hangup();
        })?;
        self.respond(Status::Ok, "text/plain", None)?;
        Ok(&self.stream)
    }

    pub fn refuse(&mut self, refusal: &Refusal) {
        if !self.answering {
            let _ = self.respond(refusal.status, "text/plain", Some(&refusal.reason));
            let _ = self.stream.shutdown(Shutdown::Write);
            self.deadline = Instant::now() + LINGER;
            while self.receive().is_ok() {
                self.received.clear();
            }
        }
    }

    pub fn close(self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    fn respond(&mut self, status: Status, kind: &str, body: Option<&str>) -> io::Result<()> {
        self.answering = true;
        let mut text = format!("HTTP/1.1 {}\r\n{POLICY}", status.line());
        text += &format!("Content-Type: {kind}; charset=utf-8\r\n");
        if let Status::WrongMethod(method) = status {
            text += &format!("Allow: {method}\r\n");
        }
        if let Some(body) = body {
            text += &format!("Content-Length: {}\r\n", body.len());
        }
        text.extend(["\r\n", body.unwrap_or_default()]);
        self.stream.write_all(text.as_bytes())
    }
}
