//! Each way of placing linked points against its inverse, and the order that they are placed in.

use pliant::Error;
use pliant::export::{Link, Step, bones, decoding_order, polar};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const POINTS: usize = 6;

/// Out of order on purpose, with an axis that lies along no link.
const LINKS: [Link; POINTS] = [
    Link::Relative { centre: 4, axis: 2 },
    Link::Relative { centre: 0, axis: 5 },
    Link::Cartesian,
    Link::Polar { centre: 1 },
    Link::Polar { centre: 2 },
    Link::Cartesian,
];

fn order(links: &[Link]) -> Result<Vec<Step>, Error> {
    let mut steps = vec![Step::BLANK; links.len()];
    decoding_order(links, &mut steps, &mut vec![false; links.len()]).map(|()| steps)
}

fn rest(point: usize) -> Option<[f64; 4]> {
    Some(bones::swing(0.3 * point as f64, 0.5 - 0.2 * point as f64))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_polar_map_is_undone_by_its_remap(shape in prop::array::uniform6([-9.0..9.0f64, -9.0..9.0f64])) {
        let mut points: Vec<_> = (0..POINTS)
            .map(|point| polar::measure(point, LINKS[point], 0.0, &shape).unwrap())
            .collect();
        for step in order(&LINKS).unwrap() {
            polar::place_point(step, &mut points);
        }
        for (found, expected) in points.as_flattened().iter().zip(shape.as_flattened()) {
            prop_assert!((found - expected).abs() < 1e-9);
        }
    }

    #[test]
    fn measured_bones_are_placed_where_they_were(shape in prop::array::uniform6(prop::array::uniform3(-9.0..9.0f64))) {
        let (steps, mut points, mut frames) = (order(&LINKS).unwrap(), shape, [[0.0; 4]; POINTS]);
        bones::measure(&steps, rest, &shape, &mut points, &mut frames);
        bones::place(&steps, rest, &mut points, &mut frames);
        for (found, expected) in points.as_flattened().iter().zip(shape.as_flattened()) {
            prop_assert!((found - expected).abs() < 1e-8);
        }
    }
}

#[test]
fn bad_topologies_are_refused() {
    let polar = |centre| Link::Polar { centre };
    let relative = |centre, axis| Link::Relative { centre, axis };
    assert_eq!(order(&[polar(0)]), Err(Error::Cycle));
    assert_eq!(
        order(&[Link::Cartesian, relative(0, 2), polar(1)]),
        Err(Error::Cycle)
    );
    assert_eq!(order(&[Link::Cartesian, polar(2)]), Err(Error::BadLink));
    assert_eq!(
        order(&[Link::Cartesian, relative(0, 0)]),
        Err(Error::BadLink)
    );
}
