//! Responses, whole or streamed, and the headers that they all carry.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use http_body_util::{Either, Full};
use hyper::body::{Body, Bytes, Frame};
use hyper::header::{ALLOW, HeaderValue};
use hyper::{Method, StatusCode};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::engine::Control;

/// The page may load its own files, show pictures that it makes, and call its own server.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

pub type Response = hyper::Response<Either<Full<Bytes>, Lines>>;

/// Lines as some work sends them. A client that hangs up stops the work.
pub struct Lines(pub UnboundedReceiver<String>, pub Control);

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let frame = |line: String| Ok(Frame::data((line + "\n").into()));
        self.0.poll_recv(context).map(|line| line.map(frame))
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.1.stop();
    }
}

pub fn whole(media_type: &str, body: impl Into<Bytes>) -> Response {
    respond(media_type, Either::Left(Full::new(body.into())))
}

pub fn streamed(lines: Lines) -> Response {
    respond("application/jsonl; charset=utf-8", Either::Right(lines))
}

fn respond(media_type: &str, body: Either<Full<Bytes>, Lines>) -> Response {
    hyper::Response::builder()
        .header("content-type", media_type)
        .header("content-security-policy", POLICY)
        .header("cross-origin-resource-policy", "same-origin")
        .header("x-content-type-options", "nosniff")
        .header("cache-control", "no-store")
        .body(body)
        .expect("the headers are our own")
}

/// Why a request does not reach the board.
pub struct Refusal {
    status: StatusCode,
    reason: String,
    allowed: Option<Method>,
}

impl Refusal {
    pub fn new(status: StatusCode, reason: impl ToString) -> Self {
        Self {
            status,
            reason: reason.to_string(),
            allowed: None,
        }
    }

    pub fn allowing(method: Method) -> Self {
        let mut refusal = Self::new(StatusCode::METHOD_NOT_ALLOWED, format!("use {method} here"));
        refusal.allowed = Some(method);
        refusal
    }
}

impl From<Refusal> for Response {
    fn from(refusal: Refusal) -> Self {
        let mut response = whole("text/plain; charset=utf-8", refusal.reason);
        *response.status_mut() = refusal.status;
        let allowed = (refusal.allowed).and_then(|m| HeaderValue::from_str(m.as_str()).ok());
        (response.headers_mut()).extend(allowed.map(|method| (ALLOW, method)));
        response
    }
}
