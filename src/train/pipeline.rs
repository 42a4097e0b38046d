//! The steps of `moara train`: which files a game needs, and how each is made.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::dataset::{self, Dataset};
use super::network::{self, Training};
use super::sample::Sample;
use super::{book, bundles, classic, scale, suite};
use crate::engine::eval::net::file::{self, NetworkFile};
use crate::engine::eval::net::inputs::{Family, STAGES};
use crate::os::write_whole;
use crate::rules::Variant;
use crate::tablebase::{Bundle, TableRules, Tables};

/// The positions of each stage in a test suite.
const SUITE_SIZE: usize = 3000;
/// The positions of each stage that are held out of the training, for validation.
const VALIDATION_SIZE: usize = 200_000;
/// One position in so many comes from games, and the others from the network's playouts.
const POSITIONS_PER_GAME_POSITION: usize = 16;
/// One position of the placing in so many comes from the first plies.
const POSITIONS_PER_OPENING: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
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

impl Product {
    /// All that the engine embeds for a game, but the book and the scale, which depend on the network.
    pub fn defaults(rules: TableRules) -> Vec<Self> {
        let has_own_endgames = rules.sliding_variant() == rules.variant || !rules.is_standard();
        let mut products = vec![Self::Opening];
        products.extend(has_own_endgames.then_some(Self::Endgames));
        products.extend((rules.variant == Variant::Nine).then_some(Self::Classic));
        products.extend(Family::of(&rules.game).map(|_| Self::Network));
        products
    }
}

/// What the pipeline needs from whoever runs it.
pub trait FrontEnd {
    /// The tables, with so many bytes for their cache.
    fn tables(&self, memory: u64) -> anyhow::Result<Tables>;
    /// Tells the user of a step.
    fn say(&self, line: &str);
    /// Begins a long job. The result is called with each amount of work done, and then dropped.
    fn progress(&self, title: &str, work: u64) -> Box<dyn Fn(u64) + Sync>;
}

/// What to make, and from what.
pub struct Pipeline {
    pub rules: TableRules,
    pub products: Vec<Product>,
    pub table_folder: PathBuf,
    pub out: PathBuf,
    /// The positions to label for each stage, on average.
    pub positions: usize,
    pub epochs: u64,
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
        self.check()?;
        std::fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot create {}", self.out.display()))?;
        for (product, bundle, name) in [
            (Product::Endgames, Bundle::Endgames, "endgames.bin"),
            (Product::Opening, Bundle::Opening, "opening.bin"),
        ] {
            if self.wants(product) {
                let bytes = bundles::pack(bundle, self.rules, &self.table_folder)
                    .context("run `moara solve --distances` first")?;
                self.write(front_end, name, bytes)?;
            }
        }
        if self.wants(Product::Suite) {
            let tables = front_end.tables(self.memory / 2)?;
            let suite = suite::critical_positions(&tables, SUITE_SIZE, self.seed)?;
            self.write(front_end, "critical.tsv", suite.into())?;
        }
        if self.wants(Product::Scale) {
            let tables = front_end.tables(self.memory / 2)?;
            let net = Family::of(&self.rules.game).map(file::embedded);
            self.write(
                front_end,
                "scale.rs",
                scale::fit(&tables, net, self.seed)?.into(),
            )?;
        }
        if self.wants(Product::Book) {
            self.make_book(front_end)?;
        }
        #[cfg(feature = "tune")]
        if self.wants(Product::Tuning) {
            let net = file::embedded(self.family()?);
            let tables = front_end.tables(self.memory / 2)?;
            let tuning = super::tune::run(&tables, net, self.seed)?;
            self.write(front_end, "tuning.txt", tuning.into())?;
        }
        if self.wants(Product::Classic) || self.wants(Product::Network) {
            self.make_evaluations(front_end)?;
        }
        Ok(())
    }

    /// Refuses what cannot be made, before any long step.
    fn check(&self) -> anyhow::Result<()> {
        if self.wants(Product::Network) {
            self.family()?;
        }
        if let Some(start) = self.start.as_ref().map(NetworkFile::net) {
            ensure!(
                start.family == self.family()?,
                "the network to go on from is for {}",
                start.family.game()
            );
            ensure!(
                start.subnet(0).is_some(),
                "the network to go on from has format 1 or 2, which is no longer trained"
            );
        }
        ensure!(
            self.is_standard_nine() || !self.wants(Product::Book),
            "the book is only for nine, without house rules"
        );
        Ok(())
    }

    fn wants(&self, product: Product) -> bool {
        self.products.contains(&product)
    }

    fn is_standard_nine(&self) -> bool {
        self.rules.variant == Variant::Nine && self.rules.is_standard()
    }

    fn family(&self) -> anyhow::Result<Family> {
        Family::of(&self.rules.game).with_context(|| {
            format!(
                "no network fits {}: they are for nine with up to 9 stones, twelve with 12 and \
                lasker with 10",
                self.rules.as_rules().summary()
            )
        })
    }

    fn write(&self, front_end: &dyn FrontEnd, name: &str, bytes: Vec<u8>) -> anyhow::Result<()> {
        let path = match self.is_standard_nine() {
            true => self.out.join(name),
            false => self.out.join(format!("{}-{name}", self.rules.name())),
        };
        let length = bytes.len();
        write_whole(&path, &[bytes], true)
            .with_context(|| format!("cannot write {}", path.display()))?;
        front_end.say(&format!("wrote {}, {length} bytes", path.display()));
        Ok(())
    }

    fn make_book(&self, front_end: &dyn FrontEnd) -> anyhow::Result<()> {
        let tables = front_end.tables(self.memory / 2)?;
        let positions = book::drawn_positions(&tables);
        let advance = front_end.progress("Searching", positions.len() as u64);
        let net = file::embedded(Family::Nine);
        let found = book::find(&tables, net, &positions, move || advance(1))?;
        self.write(front_end, "book.bin", found)
    }

    /// The classic weights and the network, which learn from the same games.
    fn make_evaluations(&self, front_end: &dyn FrontEnd) -> anyhow::Result<()> {
        let sample_bytes = STAGES * self.positions * size_of::<Sample>();
        let spare_memory = (self.memory)
            .checked_sub((sample_bytes + dataset::WORKING_BYTES) as u64)
            .context("not enough memory for so many --positions")?;
        let tables = front_end.tables(spare_memory / 2)?;
        let millions = STAGES * self.positions / 1_000_000;
        front_end.say(&format!("labelling {millions} million positions"));
        let advance = front_end.progress("Labelling", (STAGES * self.positions) as u64);
        let mut dataset = Dataset::new(&tables, self.seed, &advance);
        let from_games = (self.positions / POSITIONS_PER_GAME_POSITION).max(2 * VALIDATION_SIZE);
        dataset.add_games(from_games)?;
        if self.wants(Product::Classic) {
            let weights = classic::fit(&self.rules.game, &dataset.stages);
            self.write(front_end, "classic.rs", weights.into())?;
        }
        if self.wants(Product::Network) {
            // The samples lie game by game, so the validation set, which is the first of them,
            // comes from games of its own. No playout starts there.
            let family = self.family()?;
            let own = self.start.as_ref().map(NetworkFile::net);
            let net = own.unwrap_or_else(|| file::embedded(family));
            dataset.add_openings(self.positions / POSITIONS_PER_OPENING)?;
            // The placing has two of the three subnets, and most of the errors.
            let counts = [self.positions * 3 / 2, self.positions / 2];
            dataset.add_playouts(counts, net, VALIDATION_SIZE..from_games)?;
            let has_distances = dataset.has_distances;
            let stages = dataset.stages;
            drop((advance, tables));
            self.make_network(front_end, stages, has_distances)?;
        }
        Ok(())
    }

    fn make_network(
        &self,
        front_end: &dyn FrontEnd,
        [mut placing, mut sliding]: [Vec<Sample>; STAGES],
        has_distances: bool,
    ) -> anyhow::Result<()> {
        let (placing_validation, placing) = placing.split_at_mut(VALIDATION_SIZE);
        let (sliding_validation, sliding) = sliding.split_at_mut(VALIDATION_SIZE);
        let training = Training {
            rules: self.rules,
            family: self.family()?,
            epochs: self.epochs,
            seed: self.seed,
            start: self.start.as_ref().map(NetworkFile::net),
            weight_step: self.weight_step,
            has_distances,
        };
        let steps = training.steps(placing.len() + sliding.len());
        front_end.say(&format!("training for {steps} steps"));
        let advance = front_end.progress("Training", steps);
        let trained = training.run(placing, sliding, move || advance(1));
        for (stage, samples) in [
            ("placing", placing_validation),
            ("sliding", sliding_validation),
        ] {
            let metrics = network::validate(trained.net(), samples);
            front_end.say(&format!(
                "{stage}: {:.2}% of unseen results wrong, squared error {:.4}",
                100.0 * metrics.error_rate,
                metrics.squared_error
            ));
        }
        self.write(front_end, "network.bin", trained.bytes().into())
    }
}
