//! One bad row among good ones.

use pliant_tools::data::Dataset;
use pliant_tools::model::{Align, Kind};
use pliant_tools::synth::{Lamp, Worm};
use pliant_tools::train::{Fault, Modes, Options, Remedy, error_on, train};
use rand::seq::SliceRandom;
use xtask::keypoints::random;
use xtask::mistakes::{Mistake, points_left_out};

use crate::{by_default, fish, noisy};

fn with(mistake: Mistake, row: usize, seed: u64) -> (Dataset, Fault) {
    let mut data = fish(60, 1);
    let fault = mistake.make(&mut data.shapes, row, &mut random(seed));
    (data, fault)
}

/// The screening of the defaults, before a model that is quick to build.
fn screening() -> Options {
    let mut options = Options::default();
    (options.kind, options.modes) = (Some(Kind::Linear), Modes::Exactly(1));
    options
}

#[test]
fn each_mistake_is_found_and_mended() {
    let (clean, fresh) = (by_default(&fish(60, 1)), fish(100, 2).shapes);
    assert_eq!(clean.outliers, []);
    let usual = error_on(&clean.model, &fresh).unwrap();
    for (mistake, seed) in Mistake::ALL
        .into_iter()
        .flat_map(|it| (0..8).map(move |seed| (it, seed)))
    {
        let (data, fault) = with(mistake, 7 * seed as usize, seed);
        let trained = by_default(&data);
        let [outlier] = &trained.outliers[..] else {
            panic!("{fault:?}: {:?}", trained.outliers);
        };
        assert_eq!(
            (outlier.row, outlier.remedy),
            (7 * seed as usize, Remedy::Mended)
        );
        match (&outlier.fault, &fault) {
            (Fault::Units(found), Fault::Units(made)) => assert!((found / made - 1.0).abs() < 0.3),
            (found, made) => assert_eq!(found, made),
        }
        let model = trained.model;
        assert!(!model.both_hands && (model.size / clean.model.size - 1.0).abs() < 0.01);
        let error = error_on(&model, &fresh).unwrap();
        assert!(error < 1.02 * usual, "{fault:?}: {error} against {usual}");
    }
}

#[test]
fn a_note_names_the_row_and_the_landmark() {
    let mut data = fish(60, 1);
    data.names = (0..11)
        .map(|landmark| format!("scale_{landmark}"))
        .collect();
    data.shapes.shape_mut(41)[6] *= 10.0;
    let notes = by_default(&data).notes.concat();
    let expected = format!(
        "{}: landmark \"scale_3\" is far out of place",
        data.place(41)
    );
    assert!(notes.contains(&expected), "{notes}");
}

#[test]
fn what_cannot_be_mended_is_left_out() {
    let mut shuffled = fish(60, 1);
    shuffled
        .shapes
        .shape_mut(5)
        .as_chunks_mut::<2>()
        .0
        .shuffle(&mut random(1));
    // Where size is part of the shape, the right size is not known.
    let mut rigid = Options::default();
    rigid.align = Align::Rigid;
    for (data, options) in [
        (shuffled, Options::default()),
        (with(Mistake::Units, 5, 1).0, rigid),
    ] {
        let trained = train(&data, &options).unwrap();
        let found: Vec<_> = trained
            .outliers
            .iter()
            .map(|it| (it.row, it.remedy))
            .collect();
        assert_eq!(found, [(5, Remedy::LeftOut)]);
        assert_eq!(trained.model.training.shapes, 59);
    }
}

#[test]
fn outliers_are_kept_when_that_is_asked_for() {
    let mut options = Options::default();
    options.keep_outliers = true;
    let usual = by_default(&fish(60, 1)).model.training.total_variance;
    for mistake in [Mistake::Typo, Mistake::Swap, Mistake::Mirror] {
        let trained = train(&with(mistake, 9, 1).0, &options).unwrap();
        assert_eq!(trained.outliers[0].remedy, Remedy::Kept);
        assert!(
            trained.model.training.total_variance > 1.2 * usual,
            "{mistake:?}"
        );
    }
}

#[test]
fn a_rare_pose_stays_in() {
    let (mut calm, mut wild) = (Lamp::default(), Lamp::default());
    (calm.swing, wild.swing) = ([10.0; 3], [120.0; 3]);
    let is_blamed = |&seed: &u64| {
        let (mut data, rare) = (
            calm.sample(100, seed).unwrap(),
            wild.sample(1, seed).unwrap(),
        );
        data.shapes
            .shape_mut(50)
            .copy_from_slice(rare.shapes.shape(0));
        !train(&data, &screening()).unwrap().outliers.is_empty()
    };
    let blamed: Vec<u64> = (0..200).filter(is_blamed).collect();
    println!("{} of 200 were blamed", blamed.len());
    assert!(blamed.len() <= 2, "{blamed:?}");
}

#[test]
#[ignore = "long: cargo xtask check-long"]
fn clean_sets_of_any_size_lose_hardly_a_point_and_keep_their_hand() {
    for (count, seeds) in [
        (8, 100),
        (11, 100),
        (15, 100),
        (22, 100),
        (30, 100),
        (100, 20),
        (3000, 1),
    ] {
        let (mut lost, mut points, mut flipped) = (0, 0, 0);
        for seed in 0..seeds {
            let lamps = Lamp::default().sample(count, seed).unwrap();
            for data in [
                fish(count, seed),
                Worm::default().sample(count, seed).unwrap(),
                lamps,
            ] {
                let (trained, landmarks) =
                    (train(&data, &screening()).unwrap(), data.shapes.landmarks());
                let outliers = || trained.outliers.iter();
                flipped += u64::from(
                    trained.model.both_hands || outliers().any(|it| it.fault == Fault::Mirrored),
                );
                lost += outliers()
                    .map(|it| points_left_out(it, landmarks))
                    .sum::<usize>();
                points += count * landmarks;
            }
        }
        println!(
            "{count} shapes: {lost} of {points} points left out, {flipped} of {} sets flipped",
            3 * seeds
        );
        // A few worms may by chance all bend hard, one way or the other.
        let by_chance = if count < 30 { 3 * seeds / 100 } else { 0 };
        assert!(
            200 * lost <= points && flipped <= by_chance,
            "{count} shapes"
        );
    }
}

#[test]
fn odd_shapes_that_agree_with_each_other_stay_in() {
    type Change = fn(&mut [f64]);
    let raised_fin: Change = |shape| shape[5] += 40.0;
    let other_species: Change = |shape| {
        for (value, step) in shape
            .iter_mut()
            .zip([14.0, -9.0, 0.0, 20.0, -16.0].iter().cycle())
        {
            *value += step;
        }
    };
    let adult: Change = |shape| shape.iter_mut().for_each(|value| *value *= 3.5);
    for (change, align) in [
        (raised_fin, Align::Similarity),
        (other_species, Align::Similarity),
        (adult, Align::Rigid),
    ] {
        let mut options = screening();
        options.align = align;
        let outliers = |odd: usize| {
            let mut data = noisy(fish(1, 1).select_rows([0; 200]), 0.5, 2);
            (0..odd).for_each(|row| change(data.shapes.shape_mut(13 * row)));
            train(&data, &options).unwrap().outliers.len()
        };
        assert_eq!([1, 4, 12].map(outliers), [1, 0, 0], "{align:?}");
    }
}

#[test]
fn the_same_slip_of_a_decimal_point_in_several_rows_is_still_a_slip() {
    let mut data = fish(100, 1);
    (0..5).for_each(|row| data.shapes.shape_mut(17 * row)[4] *= 10.0);
    let faults: Vec<Fault> = by_default(&data)
        .outliers
        .into_iter()
        .map(|it| it.fault)
        .collect();
    assert_eq!(faults, vec![Fault::Points(vec![2]); 5]);
}

#[test]
fn a_shape_in_the_wrong_place_is_left_out_only_where_place_counts() {
    let (mut data, mut options) = (fish(60, 1), screening());
    data.shapes
        .shape_mut(8)
        .iter_mut()
        .for_each(|value| *value += 2000.0);
    assert_eq!(train(&data, &options).unwrap().outliers, []);
    options.align = Align::None;
    let outliers = train(&data, &options).unwrap().outliers;
    let found: Vec<_> = outliers
        .into_iter()
        .map(|it| (it.row, it.fault, it.remedy))
        .collect();
    assert_eq!(found, [(8, Fault::Place, Remedy::LeftOut)]);
}
