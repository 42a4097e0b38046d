//! Which of the embedded networks plays a game.

use std::sync::{LazyLock, OnceLock};

use super::Net;
use super::file::{NetworkFile, most_alike};
use super::inputs::Family;
use crate::engine::embedded::NETWORKS;
use crate::rules::morris::Regional;
use crate::rules::{Rules, Variant};

/// An embedded network, which is unpacked when it is first used.
#[derive(Clone, Copy)]
pub struct BuiltIn(usize);

impl BuiltIn {
    /// That of the game which plays most alike, or else that of the large family which serves this one.
    pub fn serving(rules: &Rules) -> Option<Self> {
        static LEARNT: LazyLock<Vec<Regional>> = LazyLock::new(|| {
            let game = |&(variant, _): &(Variant, _)| Rules::new(variant).regional();
            NETWORKS.iter().filter_map(game).collect()
        });
        let game = rules.regional()?;
        let related = || {
            let family = Family::serving(&game)?;
            let is_of_family =
                |it: &Regional| it.is_plain() && Family::of(&it.morris) == Some(family);
            LEARNT.iter().position(is_of_family)
        };
        most_alike(&game, &LEARNT).or_else(related).map(Self)
    }

    pub fn net(self) -> Net<'static> {
        static UNPACKED: [OnceLock<NetworkFile>; NETWORKS.len()] = [const { OnceLock::new() }; _];
        let (_, file) = NETWORKS[self.0];
        let unpack = || NetworkFile::parse(file()).expect("a test unpacks them all");
        UNPACKED[self.0].get_or_init(unpack).net()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_the_games_that_play_alike_the_nearest_gives_its_network() {
        use Variant::{ChamGonu, Morabaraba, Six, Twelve, ZhiQi};
        for (variant, rule, value, nearest) in [
            (Morabaraba, "EndgameMoveLimit", "20", Morabaraba),
            (Morabaraba, "SwingBan", "false", Twelve),
            (Twelve, "SwingBan", "true", Morabaraba),
            (Six, "SwingBan", "true", Six),
            (ZhiQi, "MoveLimit", "50", ZhiQi),
            (ZhiQi, "FullBoard", "loss", ChamGonu),
        ] {
            let mut rules = Rules::new(variant);
            rules.set(rule, value).unwrap();
            let BuiltIn(place) = BuiltIn::serving(&rules).unwrap();
            assert_eq!(NETWORKS[place].0, nearest, "{variant} with {rule}={value}");
        }
    }
}
