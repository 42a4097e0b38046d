//! `moara serve`.

use std::io::{self, Write};

use anyhow::Context;

use crate::app::table_folder::TableFolder;
use crate::app::web::{Server, ServerSettings};
use crate::rules::Variant;

/// A browser keeps its saved game by port, so the usual one is always tried first.
const USUAL_PORT: u16 = 6627;

/// Play, analyse and review on a board in your browser
#[derive(clap::Args)]
pub struct Arguments {
    /// The port on 127.0.0.1, or 0 for any free one [default: 6627, or a free one if it is taken]
    #[arg(long)]
    port: Option<u16>,

    #[command(flatten)]
    tables: TableFolder,
}

pub fn run(variant: Option<Variant>, arguments: &Arguments) -> anyhow::Result<()> {
    let bind = |port| {
        let tables = arguments.tables.to_read();
        Server::bind(port, ServerSettings { variant, tables })
            .with_context(|| format!("cannot listen on port {port}"))
    };
    let server = match (bind(arguments.port.unwrap_or(USUAL_PORT)), arguments.port) {
        (Err(error), None) => {
            writeln!(io::stderr(), "note: {error:#}; taking a free port")?;
            bind(0)?
        }
        (server, _) => server?,
    };
    let url = server.url();
    writeln!(
        io::stdout(),
        "Open {url} in your browser. Ctrl-C ends the server."
    )?;
    server.run()
}
