//! `moara review`.

use crate::games::Variant;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Option<Variant>, _: &Arguments) -> anyhow::Result<()> {
    anyhow::bail!("`moara review` is not built yet")
}
