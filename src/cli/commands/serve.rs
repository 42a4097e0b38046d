//! `moara serve`.

use std::io::{self, Write};

use anyhow::Context;

use crate::cli::table_folder::TableFolder;
use crate::rules::RuleChoice;
use crate::web::server::{self, Api};

/// A browser keeps its saved games by port, so the usual one is always tried first.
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

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let chosen = (choice != RuleChoice::default()).then_some(choice.rules()?);
    let api = Api::new(chosen, arguments.tables.as_option()?);
    let listen =
        |port| server::listen(port).with_context(|| format!("cannot listen on port {port}"));
    let listener = match (listen(arguments.port.unwrap_or(USUAL_PORT)), arguments.port) {
        (Err(error), None) => {
            writeln!(io::stderr(), "note: {error:#}; taking a free port")?;
            listen(0)?
        }
        (listener, _) => listener?,
    };
    let address = listener.local_addr()?;
    writeln!(
        io::stdout(),
        "Open http://{address}/ in your browser. Ctrl-C ends the server."
    )?;
    Ok(server::serve(listener, api)?)
}
