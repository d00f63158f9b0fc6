//! Every decoder's derivatives against central differences, and each remap against its inverse.

use pliant::decode::bones::{self, Bones};
use pliant::decode::polar::{self, Polar};
use pliant::decode::{Decoder, Dense, Identity, Pipeline, Remap};
use pliant::{Error, Link, Step, decoding_order};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const POINTS: usize = 6;
const MODES: usize = 2;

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

fn assert_derivatives<const D: usize>(remap: impl Remap<f64, D>, degree: usize, numbers: &[f64]) {
    let (weights, numbers) = numbers.split_at(MODES);
    let mean: Vec<[f64; D]> = (0..POINTS)
        .map(|point| std::array::from_fn(|axis| if axis == 0 { 2.0 + point as f64 } else { 0.4 }))
        .collect();
    let decoder = Pipeline {
        rows: Dense {
            mean: &mean,
            coefficients: &numbers[..POINTS * D * MODES * degree],
            columns: MODES * degree,
        },
        degree,
        remap,
        landmarks: POINTS - 1,
    };
    let shape_at = |mode: usize, change: f64| {
        let mut weights = weights.to_vec();
        weights[mode] += change;
        let mut shape = [[0.0; D]; POINTS - 1];
        let mut scratch = vec![f64::NAN; decoder.scratch_len()];
        decoder.shape(&weights, &mut shape, &mut scratch).unwrap();
        shape
    };
    let mut visited = 0;
    let mut scratch = vec![f64::NAN; decoder.scratch_len()];
    let compare = |landmark: usize, slopes: &[[f64; D]]| {
        for (mode, slope) in slopes.iter().enumerate() {
            let (after, before) = (shape_at(mode, 1e-6), shape_at(mode, -1e-6));
            for (axis, slope) in slope.iter().enumerate() {
                let expected = (after[landmark][axis] - before[landmark][axis]) / 2e-6;
                assert!(
                    (slope - expected).abs() < 1e-6,
                    "{slope} against {expected}"
                );
                visited += 1;
            }
        }
    };
    decoder.derivatives(weights, &mut scratch, compare).unwrap();
    assert_eq!(visited, (POINTS - 1) * MODES * D);
    let short = decoder.derivatives(weights, &mut scratch[1..], |_, _| ());
    assert_eq!(short, Err(Error::BufferTooSmall));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn derivatives_match_central_differences(numbers in vec(-0.7..0.7, 120)) {
        let steps = order(&LINKS).unwrap();
        for degree in 1..=3 {
            assert_derivatives::<3>(Identity, degree, &numbers);
        }
        assert_derivatives(Polar(&steps), 1, &numbers);
        assert_derivatives(Bones { steps: &steps, rest }, 1, &numbers);
    }

    #[test]
    fn the_polar_map_is_undone_by_its_remap(shape in prop::array::uniform6([-9.0..9.0f64, -9.0..9.0f64])) {
        let mut points: Vec<_> = (0..POINTS)
            .map(|point| polar::measure(point, LINKS[point], 0.0, &shape).unwrap())
            .collect();
        polar::place(&order(&LINKS).unwrap(), &mut points);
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
