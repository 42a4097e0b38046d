//! The steps of `moara train`: which files a game needs, and how each is made.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::ValueEnum;

use super::{book, bundles, classic, scale, suite};
use crate::engine::eval::net::file::NetworkFile;
use crate::engine::eval::net::{BuiltIn, Net};
use crate::os::write_whole;
use crate::rules::{GAMES_OWN, Rules, Variant};
use crate::tablebase::{Bundle, TableRules, Tables, obstacles};

/// The positions of each stage in a test suite.
const SUITE_SIZE: usize = 3000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Product {
    /// endgames.bin: the tables up to four stones a side
    Endgames,
    /// opening.bin: the tables of the first plies
    Opening,
    /// classic.rs: the weights of Eval=classic
    Classic,
    /// network.bin: the network of Eval=net
    Network,
    /// book.bin: drawing moves that the embedded network misses where the opening of nine ends
    #[value(alias = "lifelines")]
    Book,
    /// scale.rs: the chances that each evaluation's values stand for, given the embedded network
    Scale,
    /// critical.tsv: positions in which few moves keep the result, for counting errors
    Suite,
    /// tuning.txt: the numbers with which the search errs least, given the embedded network
    #[cfg(feature = "tune")]
    Tuning,
}

/// What the pipeline needs from whoever runs it.
pub trait FrontEnd {
    /// The tables that are exact under `rules`, with so many bytes for their cache.
    fn tables(&self, rules: TableRules, memory: u64) -> anyhow::Result<Tables>;
    /// Tells the user of a step.
    fn say(&self, line: &str);
    /// Begins a long job. The result is called with each amount of work done, and then dropped.
    fn progress(&self, title: &str, work: u64) -> Box<dyn Fn(u64) + Sync>;
}

/// What to make, and from what.
pub struct Pipeline {
    pub rules: Rules,
    /// If empty: the network, and whatever else the engine embeds that the tables allow.
    pub products: Vec<Product>,
    pub table_folder: Option<PathBuf>,
    pub out: PathBuf,
    /// The positions to play. `None` is as many as the game's network has use for.
    pub positions: Option<usize>,
    pub passes: u32,
    pub seed: u64,
    /// The network that the training goes on from.
    pub start: Option<NetworkFile>,
    /// The patches' weights are multiples of this.
    pub weight_step: u8,
    /// The bytes that the run may take.
    pub memory: u64,
}

impl Pipeline {
    pub fn run(&self, front_end: &dyn FrontEnd) -> anyhow::Result<()> {
        let products = match self.products.is_empty() {
            true => self.default_products(),
            false => self.products.clone(),
        };
        // What cannot be made is refused before any long step.
        for &product in &products {
            self.check(product)?;
        }
        std::fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot create {}", self.out.display()))?;
        for product in Product::value_variants()
            .iter()
            .filter(|it| products.contains(it))
        {
            self.make(*product, front_end)?;
        }
        Ok(())
    }

    /// The book and the scale are not among them, since they depend on the embedded network.
    fn default_products(&self) -> Vec<Product> {
        let is_solved = |bundle| {
            let tables = TableRules::for_any_phase(&self.rules).zip(self.table_folder.as_ref());
            tables.is_some_and(|(rules, folder)| bundles::is_solved(bundle, rules, folder))
        };
        // With empty hands, Lasker Morris is Nine Men's.
        let has_own_endgames = self.game() != Rules::new(Variant::Lasker);
        let is_nine = TableRules::new(&self.rules)
            .is_some_and(|it| it.variant == Variant::Nine && it.is_plain());
        let wanted = [
            (
                Product::Endgames,
                has_own_endgames && is_solved(Bundle::Endgames),
            ),
            (Product::Opening, is_solved(Bundle::Opening)),
            (Product::Classic, is_nine && is_solved(Bundle::Opening)),
            (Product::Network, true),
        ];
        wanted
            .into_iter()
            .filter(|&(_, is_wanted)| is_wanted)
            .map(|(product, _)| product)
            .collect()
    }

    fn check(&self, product: Product) -> anyhow::Result<()> {
        ensure!(
            self.rules.variant.has_rings(),
            "{} needs no training: the search solves it at once",
            self.rules.variant
        );
        match product {
            Product::Network => self.network_settings().map(drop),
            Product::Book if self.game() != Rules::default() => {
                bail!("the book is only for nine, without house rules")
            }
            _ => self.table_rules(product).map(drop),
        }
    }

    /// The rules of the tables that `product` is made from.
    fn table_rules(&self, product: Product) -> anyhow::Result<TableRules> {
        let rules = match product {
            Product::Endgames => TableRules::for_any_phase(&self.rules),
            _ => TableRules::new(&self.rules),
        };
        rules.with_context(|| {
            format!(
                "that needs tables, which cannot hold all of {}: {}; --make network needs none",
                self.rules.summary(),
                obstacles(&self.rules).join("; ")
            )
        })
    }

    fn make(&self, product: Product, front_end: &dyn FrontEnd) -> anyhow::Result<()> {
        let tables = || front_end.tables(self.table_rules(product)?, self.memory / 2);
        let pack = |bundle| {
            let folder = self.table_folder.as_ref();
            let folder = folder.context("no folder is set for tables: name one with --tables")?;
            bundles::pack(bundle, self.table_rules(product)?, folder)
                .context("run `moara solve --distances` first")
        };
        let embedded = || BuiltIn::serving(&self.rules).map(BuiltIn::net);
        let (name, bytes) = match product {
            Product::Network => return self.make_network(front_end),
            Product::Endgames => ("endgames.bin", pack(Bundle::Endgames)?),
            Product::Opening => ("opening.bin", pack(Bundle::Opening)?),
            Product::Classic => ("classic.rs", classic::fit(&tables()?, self.seed)?.into()),
            Product::Book => {
                let net = embedded().context("nine has a network")?;
                ("book.bin", make_book(&tables()?, net, front_end)?)
            }
            Product::Scale => (
                "scale.rs",
                scale::fit(&tables()?, embedded(), self.seed)?.into(),
            ),
            Product::Suite => {
                let suite = suite::critical_positions(&tables()?, SUITE_SIZE, self.seed)?;
                ("critical.tsv", suite.into())
            }
            #[cfg(feature = "tune")]
            Product::Tuning => {
                let net = embedded().context("no network is embedded for these rules")?;
                (
                    "tuning.txt",
                    super::tune::run(&tables()?, net, self.seed)?.into(),
                )
            }
        };
        self.write(front_end, name, bytes)
    }

    /// The rules without the house rules about draws, which no file is named after.
    fn game(&self) -> Rules {
        let mut rules = self.rules;
        for rule in ["MoveLimit", "EndgameMoveLimit", "Repetition"] {
            rules
                .set(rule, GAMES_OWN)
                .expect("a draw rule goes with any other");
        }
        rules
    }

    pub(super) fn path_of(&self, name: &str) -> PathBuf {
        match self.game() == Rules::default() {
            true => self.out.join(name),
            false => self.out.join(format!("{}-{name}", self.game().file_stem())),
        }
    }

    pub(super) fn write(
        &self,
        front_end: &dyn FrontEnd,
        name: &str,
        bytes: Vec<u8>,
    ) -> anyhow::Result<()> {
        let path = self.path_of(name);
        let length = bytes.len();
        write_whole(&path, &[bytes], true)
            .with_context(|| format!("cannot write {}", path.display()))?;
        front_end.say(&format!("wrote {}, {length} bytes", path.display()));
        Ok(())
    }
}

fn make_book(tables: &Tables, net: Net, front_end: &dyn FrontEnd) -> anyhow::Result<Vec<u8>> {
    let positions = book::drawn_positions(tables);
    let advance = front_end.progress("Searching", positions.len() as u64);
    Ok(book::find(tables, net, &positions, move || advance(1))?)
}
