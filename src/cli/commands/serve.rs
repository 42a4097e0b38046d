//! `moara serve`.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, bail};

use crate::cli::table_folder::TableFolder;
use crate::rules::RuleChoice;
use crate::web::server::{self, Api};

/// Play, analyse and review on a board in your browser
#[derive(clap::Args)]
pub struct Arguments {
    /// The port on 127.0.0.1, or 0 for any free one. A browser keeps a list of games for each port
    #[arg(long, default_value_t = 6627)]
    port: u16,

    #[command(flatten)]
    tables: TableFolder,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let chosen = (choice != RuleChoice::default()).then_some(choice.rules()?);
    let api = Api::new(chosen, arguments.tables.as_option()?);
    let port = arguments.port;
    let listener = match server::listen(port) {
        // Moving to a free port would hide the saved games, and strand those played there.
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "cannot listen on port {port}: it is taken. If moara is already running, open \
             http://127.0.0.1:{port}/. If not, end the program that has the port, or choose \
             another with --port; your browser keeps a separate list of games for each port"
        ),
        listener => listener.with_context(|| format!("cannot listen on port {port}"))?,
    };
    let address = listener.local_addr()?;
    writeln!(
        io::stdout(),
        "Open http://{address}/ in your browser. Ctrl-C ends the server."
    )?;
    Ok(server::serve(listener, api)?)
}
