//! `moara play`.

use crate::games::Variant;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Option<Variant>, _: &Arguments) -> anyhow::Result<()> {
    anyhow::bail!("`moara play` is not built yet")
}
