//! Serves the page, carries its requests to [`crate::web::requests`], and answers as a tablebase.

mod api;
mod assets;
mod guard;
mod response;
mod tablebase;

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

pub use api::Api;
use response::{Refusal, Response};

/// Further connections wait in the system's queue.
const MAX_CONNECTIONS: usize = 64;
const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_HEADERS: usize = 64;
/// The time for a request's head to arrive, and again for its body.
const PATIENCE: Duration = Duration::from_secs(10);
/// Outlasts the longest review, and frees a connection whose client has stopped reading.
const MAX_CONNECTION_TIME: Duration = Duration::from_secs(360);
/// How long to go on reading after a response. Closing with unread input would lose it.
const LINGER: Duration = Duration::from_secs(1);
/// Searches run on the runtime's threads.
const STACK_BYTES: usize = 8 << 20;

/// Answers requests, one to a connection, until the process ends.
pub fn serve(listener: TcpListener, api: Api) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let api = Arc::new(api);
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime
        .enable_all()
        .thread_stack_size(STACK_BYTES)
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        while let Ok(slot) = connections.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, _)) => {
                    let api = api.clone();
                    tokio::spawn(async move {
                        let _ = timeout(MAX_CONNECTION_TIME, attend(stream, port, &api)).await;
                        drop(slot);
                    });
                }
                Err(error) => {
                    log::warn!("cannot take a connection: {error}");
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
        Ok(())
    })
}

/// Listens on the loopback interface only. Port 0 is any free one.
pub fn listen(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

async fn attend(mut stream: TcpStream, port: u16, api: &Api) {
    // This fails only on a connection that is already lost, as its first read will show.
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async move {
        let response = route(request, port, api).await;
        Ok::<_, Infallible>(response.unwrap_or_else(Response::from))
    });
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_headers(MAX_HEADERS)
        .max_header_size(MAX_HEAD_BYTES)
        .keep_alive(false)
        .serve_connection(TokioIo::new(&mut stream), service);
    if let Err(error) = served.await {
        log::debug!("a connection failed: {error}");
    }
    let _ = timeout(LINGER, drain(&stream)).await;
}

async fn drain(stream: &TcpStream) -> io::Result<()> {
    loop {
        stream.readable().await?;
        match stream.try_read(&mut [0; 16 << 10]) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
            _ => tokio::task::yield_now().await,
        }
    }
}

async fn route(request: Request<Incoming>, port: u16, api: &Api) -> Result<Response, Refusal> {
    guard::admit(request.headers(), port)?;
    if request.uri().path() == "/api/board" {
        guard::require_method(&request, Method::POST)?;
        return api.answer(request.into_body()).await;
    }
    if let Some(game) = request.uri().path().strip_prefix("/tablebase/") {
        guard::require_method(&request, Method::GET)?;
        return api.look_up(game, request.uri().query().unwrap_or("")).await;
    }
    let unknown = || Refusal::new(StatusCode::NOT_FOUND, "there is no such page");
    let asset = assets::find(request.uri().path()).ok_or_else(unknown)?;
    guard::require_method(&request, Method::GET)?;
    Ok(response::whole(asset.media_type, asset.bytes))
}
