//! The step of `moara train` that makes a network: it reports, resumes, and ends with a match.

use anyhow::{Context, ensure};

use super::duel;
use super::network::{EXACT_ROUNDS, Metrics, ROUNDS, Settings, Training};
use super::pipeline::{FrontEnd, Pipeline};
use super::sample::Sample;
use crate::engine::eval::net::BuiltIn;
use crate::engine::eval::net::file::{Checkpoint, NetworkFile};
use crate::engine::eval::net::inputs::Family;
use crate::os::write_whole;
use crate::tablebase::TableRules;

/// The positions that a large network has use for, and a general one.
const LARGE_POSITIONS: usize = 120_000_000;
const GENERAL_POSITIONS: usize = 20_000_000;
/// The bytes of a position while its round is being played and labelled.
const WORKING_BYTES: usize = 200;
/// A round's positions are too scattered for a larger cache to pay.
const CACHE_BYTES: u64 = 256 << 20;
const ROUNDS_PER_REPORT: u32 = 8;
/// The closing match has a pair of games for so many positions, within bounds, to stay the lesser part.
const POSITIONS_PER_PAIR: usize = 10_000;
const FEWEST_PAIRS: usize = 10;
const MOST_PAIRS: usize = 200;

impl Pipeline {
    pub(super) fn network_settings(&self) -> anyhow::Result<Settings> {
        let rules = self.rules;
        let game = rules.regional().context("only ring games have networks")?;
        let is_standard = TableRules::describing(game).is_standard();
        let mut family = Family::of(&game.morris).filter(|_| is_standard);
        if let Some(start) = &self.start {
            let name = start.game_name();
            ensure!(
                start.serves(&rules),
                "the network to go on from is for {name}"
            );
            ensure!(
                start.net().subnet(0).is_some(),
                "the network to go on from has format 1 or 2, which is no longer trained"
            );
            family = Some(start.net().family);
        }
        let family = family.unwrap_or(Family::general(game.morris.board));
        let usual = if family.is_general() {
            GENERAL_POSITIONS
        } else {
            LARGE_POSITIONS
        };
        let positions = self.positions.unwrap_or(usual);
        let bytes =
            positions / ROUNDS as usize * (EXACT_ROUNDS * size_of::<Sample>() + WORKING_BYTES);
        ensure!(
            bytes as u64 + CACHE_BYTES <= self.memory,
            "not enough memory for so many --positions"
        );
        Ok(Settings {
            rules,
            game,
            family,
            positions,
            passes: self.passes,
            seed: self.seed,
            weight_step: self.weight_step,
            is_trained: self.start.is_some(),
        })
    }

    /// Tells the checkpoints of this training from those of another.
    fn fingerprint(&self, settings: &Settings) -> anyhow::Result<u32> {
        let Settings {
            rules,
            positions,
            passes,
            seed,
            weight_step,
            ..
        } = settings;
        let mut bytes = format!(
            "{} {positions} {passes} {seed} {weight_step}",
            rules.file_stem()
        )
        .into_bytes();
        if let Some(start) = &self.start {
            bytes.extend(start.bytes()?);
        }
        Ok(crc32fast::hash(&bytes))
    }

    pub(super) fn make_network(&self, front_end: &dyn FrontEnd) -> anyhow::Result<()> {
        let settings = self.network_settings()?;
        let fingerprint = self.fingerprint(&settings)?;
        let path = self.path_of("network.unfinished.bin");
        let shown = path.display();
        let unfinished = path.exists().then(|| NetworkFile::read(&path)).transpose();
        let unfinished = unfinished
            .map_err(|error| anyhow::anyhow!("{shown} {error}: delete it to start afresh"))?;
        let checkpoint = unfinished.as_ref().map(|file| file.checkpoint);
        ensure!(
            checkpoint.is_none_or(|it| it.settings == fingerprint),
            "{shown} is from a training with other flags: give those to resume it, or delete it"
        );
        let first_round = checkpoint.map_or(0, |it| it.rounds_done.min(ROUNDS));

        let table_rules = TableRules::for_any_phase(&self.rules);
        let tables = table_rules
            .map(|rules| front_end.tables(rules, CACHE_BYTES))
            .transpose()?;
        let start = unfinished.as_ref().or(self.start.as_ref());
        let mut training = Training::new(settings, tables.as_ref(), start.map(NetworkFile::net));
        let millions = settings.positions as f64 / 1e6;
        front_end.say(&match first_round {
            0 => format!("playing {millions} million positions, in {ROUNDS} rounds"),
            _ => format!("resuming after round {first_round} of {ROUNDS}"),
        });
        let advance = front_end.progress("Training", (ROUNDS - first_round).into());
        for round in first_round..ROUNDS {
            let rounds_done = round + 1;
            let labels = training.play(round);
            if rounds_done % ROUNDS_PER_REPORT == 0 {
                front_end.say(&format!(
                    "round {rounds_done}: {}",
                    in_words(&training.measure(&labels))
                ));
            }
            training.learn(round, &labels);
            training.network.checkpoint = Checkpoint {
                rounds_done,
                settings: fingerprint,
            };
            write_whole(&path, &[training.network.bytes()?], true)
                .with_context(|| format!("cannot write {shown}"))?;
            for fault in tables.iter().flat_map(|tables| tables.take_faults()) {
                front_end.say(&format!("warning: {fault}"));
            }
            advance(1);
        }
        drop(advance);
        training.network.checkpoint = Checkpoint::default();
        self.write(front_end, "network.bin", training.network.bytes()?)?;
        std::fs::remove_file(&path).with_context(|| format!("cannot delete {shown}"))?;
        let pairs = (settings.positions / POSITIONS_PER_PAIR).clamp(FEWEST_PAIRS, MOST_PAIRS);
        self.compare(front_end, &training.network, pairs);
        Ok(())
    }

    fn compare(&self, front_end: &dyn FrontEnd, new: &NetworkFile, pairs: usize) {
        let (old, name) = match (&self.start, BuiltIn::serving(&self.rules)) {
            (Some(start), _) => (Some(start.net()), "the network that it went on from"),
            (None, Some(built_in)) => (Some(built_in.net()), "the built-in network"),
            (None, None) => (None, "the classic evaluation"),
        };
        let duel = duel::play(self.rules, new.net(), old, pairs, self.seed);
        front_end.say(&format!(
            "it scores {:.0}% +/- {:.0} against {name}, in {} games at {} nodes a move",
            100.0 * duel.score,
            100.0 * duel.margin,
            2 * pairs,
            duel::NODES
        ));
    }
}

fn in_words(metrics: &Metrics) -> String {
    let mut words = format!(
        "squared error {:.4} in new positions, {:.0}% of them from tables",
        metrics.squared_error,
        100.0 * metrics.exact_share
    );
    for (stage, rate) in ["placing", "sliding"].into_iter().zip(metrics.error_rates) {
        if let Some(rate) = rate {
            words += &format!("; {:.1}% of their {stage} wrong", 100.0 * rate);
        }
    }
    words
}
