//! Which of the embedded networks plays a game.

use std::sync::OnceLock;

use super::Net;
use super::file::{NetworkFile, plays_alike};
use super::inputs::Family;
use crate::engine::embedded::NETWORKS;
use crate::rules::Rules;

/// An embedded network, which is unpacked when it is first used.
#[derive(Clone, Copy)]
pub struct BuiltIn(usize);

impl BuiltIn {
    /// That of the game which plays alike, or else that of the large family which serves this one.
    pub fn serving(rules: &Rules) -> Option<Self> {
        let game = rules.regional()?;
        let family = Family::serving(&game);
        let learnt = || {
            NETWORKS
                .iter()
                .filter_map(|&(variant, _)| Rules::new(variant).regional())
        };
        let alike = learnt().position(|learnt| plays_alike(&learnt, &game));
        let related = || {
            family.and(learnt().position(|it| it.is_plain() && Family::of(&it.morris) == family))
        };
        alike.or_else(related).map(Self)
    }

    pub fn net(self) -> Net<'static> {
        static UNPACKED: [OnceLock<NetworkFile>; NETWORKS.len()] = [const { OnceLock::new() }; _];
        let (_, file) = NETWORKS[self.0];
        let unpack = || NetworkFile::parse(file()).expect("a test unpacks them all");
        UNPACKED[self.0].get_or_init(unpack).net()
    }
}
