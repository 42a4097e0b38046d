//! The board in the browser.
//!
//! The server remembers nothing. A page holds its game as PGN and sends it with each request, and
//! each search is a protocol session of its own, so no tab can disturb another.

mod assets;
mod fields;
mod games;
mod guard;
mod http;
mod review;
mod search;
mod slots;
mod view;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use crate::rules::Variant;
use fields::Fields;
use http::{Client, Refusal, Status};
use slots::{Slot, Slots};

/// Further connections wait in the system's queue.
const MAX_CONNECTIONS: usize = 64;
/// Searches and reviews at once. Each has one thread and the default hash table.
const MAX_SEARCHES: usize = 4;
/// How long a search waits for another to end, such as the one that it replaces.
const SEARCH_WAIT: Duration = Duration::from_secs(3);
/// A review searches on its connection's thread.
const STACK_BYTES: usize = 8 << 20;

/// What the command line decides, and no request can change.
pub struct ServerSettings {
    /// The game to start at once, if one was named.
    pub variant: Option<Variant>,
    /// The folder of the solved tables.
    pub tables: Option<PathBuf>,
}

pub struct Server {
    listener: TcpListener,
    port: u16,
    settings: ServerSettings,
    searches: Slots,
}

impl Server {
    /// Listens on the loopback interface. Port 0 is any free one.
    pub fn bind(port: u16, settings: ServerSettings) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self {
            port: listener.local_addr()?.port(),
            listener,
            settings,
            searches: Slots::new(MAX_SEARCHES),
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Answers requests, one to a connection, until the process ends.
    pub fn run(&self) -> ! {
        let connections = Slots::new(MAX_CONNECTIONS);
        thread::scope(|scope| {
            loop {
                let slot = connections.take(Duration::MAX);
                let started = self.listener.accept().and_then(|(stream, _)| {
                    let thread = thread::Builder::new().stack_size(STACK_BYTES);
                    thread.spawn_scoped(scope, move || {
                        self.attend(stream);
                        drop(slot);
                    })
                });
                if let Err(error) = started {
                    log::warn!("cannot take a connection: {error}");
                    thread::sleep(Duration::from_millis(100));
                }
            }
        })
    }

    fn attend(&self, stream: TcpStream) {
        let mut client = Client::new(stream);
        if let Err(refusal) = self.answer(&mut client) {
            log::debug!("refused: {refusal:?}");
            client.refuse(&refusal);
        }
        client.close();
    }

    fn answer(&self, client: &mut Client) -> Result<(), Refusal> {
        let head = client.read_head()?;
        guard::admit(&head, self.port)?;
        let (path, query) = head.target.split_once('?').unwrap_or((&head.target, ""));
        let unknown = || Refusal::new(Status::NotFound, "there is no such page");
        let Some(route) = path.strip_prefix("/api/") else {
            let (kind, text) = assets::find(path).ok_or_else(unknown)?;
            head.require_method("GET")?;
            return client.send(kind, text);
        };
        head.require_method("POST")?;
        let body = client.read_body(&head)?;
        let fields = |names| Fields::parse(&body, names);
        let answer = match route {
            "games" => view::catalogue(self.settings.variant),
            "open" => games::open(&body, query)?,
            "new" => games::start(&fields(&["game", "position", "white", "black"])?)?,
            "show" => games::show(&fields(&["record", "ply"])?)?,
            "play" => games::play(&fields(&["record", "ply", "move"])?)?,
            "undo" => games::undo(&fields(&["record", "ply"])?)?,
            "resign" => games::resign(&fields(&["record"])?)?,
            "move" => {
                let fields = fields(&["record", "ply", "level", "movetime", "seed"])?;
                return self.search(search::for_move(&fields)?, client);
            }
            "analyse" => {
                return self.search(search::for_analysis(&fields(&["record", "ply"])?)?, client);
            }
            "review" => {
                let request = review::Request::new(&fields(&["record", "movetime"])?)?;
                let _slot = self.search_slot()?;
                return request.run(&self.table_path(), client);
            }
            _ => return Err(unknown()),
        };
        client.send("application/json", &answer.to_string())
    }

    fn search(&self, script: search::Script, client: &mut Client) -> Result<(), Refusal> {
        let _slot = self.search_slot()?;
        script.run(&self.table_path(), client)
    }

    fn search_slot(&self) -> Result<Slot<'_>, Refusal> {
        self.searches.take(SEARCH_WAIT).ok_or_else(|| {
            let reason = format!("the engine is busy with {MAX_SEARCHES} searches for other tabs");
            Refusal::new(Status::Busy, reason)
        })
    }

    /// The value of the engine's `TablePath` option.
    fn table_path(&self) -> String {
        let folder = self.settings.tables.as_ref();
        folder.map_or("<empty>".into(), |folder| folder.display().to_string())
    }
}
