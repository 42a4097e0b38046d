//! The boards, as a library user sees them.

use std::collections::HashSet;

use moara::{Player, PointSet, Rules, Variant};

use crate::{played, rules};

#[test]
fn every_symmetry_is_distinct_and_keeps_lines_and_neighbours() {
    for rules in Variant::ALL.iter().map(|&variant| Rules::new(variant)) {
        let symmetries = rules.symmetries();
        let expected = if rules.points().len() == 9 { 8 } else { 16 };
        assert_eq!(HashSet::<_>::from_iter(&symmetries).len(), expected);
        assert!(
            rules
                .points()
                .into_iter()
                .all(|point| symmetries[0].image(point) == point)
        );
        let lines: HashSet<_> = rules.lines().into_iter().map(PointSet::from_iter).collect();
        for symmetry in symmetries {
            let image =
                |set: PointSet| set.map(|point| symmetry.image(point)).collect::<PointSet>();
            assert!(
                lines
                    .iter()
                    .all(|line| lines.contains(&image(line.clone())))
            );
            for point in rules.points() {
                assert_eq!(
                    image(rules.neighbours(point)),
                    rules.neighbours(symmetry.image(point))
                );
            }
        }
    }
}

#[test]
fn the_image_of_a_position_has_the_images_of_its_stones_and_marks() {
    let rules = rules("chamgonu");
    let position = played(rules, "a1 b6 d1 d6 g1xb6").position();
    let mirrored = played(rules, "g1 f6 d1 d6 a1xf6").position();
    let symmetries = rules.symmetries();
    let images = symmetries
        .iter()
        .map(|symmetry| symmetry.position(position));
    assert_eq!(images.filter(|&image| image == mirrored).count(), 1);
}

#[test]
fn sets_name_their_points() {
    let twelve = rules("twelve");
    let names = |set: PointSet| Vec::from_iter(set.map(|point| twelve.point_name(point)));
    let near = twelve.neighbours(twelve.point("a7").unwrap());
    assert_eq!(names(near.clone()), ["b6", "d7", "a4"]);
    let white = played(twelve, "d7 a4 g1").position().stones(Player::White);
    assert_eq!(names(near.clone() & white.clone()), ["d7"]);
    assert_eq!(
        ((near.clone() | white.clone()).len(), (near - white).len()),
        (4, 2)
    );
}
