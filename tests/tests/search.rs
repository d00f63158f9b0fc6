//! Image search on rendered frames, where the truth is exact.

use std::f64::consts::TAU;

use pliant::search::{Frame, Polarity, Start};
use pliant::{Error, Pose};
use pliant_tools::locate::{Image, Locator, Scene, single};
use pliant_tools::model::{Contour, Kind, Model};
use pliant_tools::synth::{self, Superellipse};
use pliant_tools::train::{Modes, Options};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use xtask::Result;
use xtask::search::{
    Decoy, Labelled, decoy, leaf_frames, leaf_model, mean, model_with_profiles, percent,
    point_error, rendered, shifted, superellipse_frames, superellipse_model,
};

const PART: Superellipse = Superellipse {
    width: 16.0,
    height: 36.0,
    roundness: 0.5,
    taper: 0.2,
    bend: 0.3,
};

fn part_locator() -> Result<Locator> {
    Ok(Locator::new(&superellipse_model(40, Modes::Exactly(12))?)?)
}

fn frame_of(mut truth: Vec<[f64; 2]>, pose: Pose<f64, 2>, scene: &Scene) -> Labelled {
    pose.apply(&mut truth);
    Labelled {
        image: scene.render(&truth, 1),
        truth,
    }
}

fn part_frame(scene: &Scene) -> Labelled {
    frame_of(
        PART.outline(40),
        Pose::planar(1.0, 1.2, [80.0, 60.0]),
        scene,
    )
}

fn dark_scene() -> Scene {
    let mut scene = Scene::default();
    std::mem::swap(&mut scene.object, &mut scene.background);
    scene
}

#[test]
fn superellipses_are_found_from_no_start() -> Result<()> {
    for (scene, points, modes) in [
        (Scene::default(), 80, Modes::Default),
        (Scene::default(), 40, Modes::Exactly(7)),
        (dark_scene(), 80, Modes::Exactly(12)),
    ] {
        let model = superellipse_model(points, modes)?;
        let locator = Locator::new(&model)?;
        let search = |frame: &Labelled| {
            let located = locator.locate(&frame.image, Start::Anywhere);
            (frame.outline_error(&located.shape), located.verdict.found)
        };
        let fits: Vec<_> = superellipse_frames(200, &scene)?
            .iter()
            .map(search)
            .collect();
        let (error, good) = (
            mean(fits.iter().map(|fit| fit.0)),
            percent(fits.iter().map(|fit| fit.0 < 1.0)),
        );
        let rejected = percent(fits.iter().filter(|fit| fit.0 < 1.0).map(|fit| !fit.1));
        println!(
            "{points} points, {} modes: {error:.3} px, {good}% under 1 px, {rejected}% of those rejected",
            model.modes()
        );
        assert!(error <= 0.5 && good >= 95.0 && rejected <= 2.0);
    }
    Ok(())
}

#[test]
fn decoys_are_not_found() -> Result<()> {
    let plain = superellipse_model(80, Modes::Exactly(12))?;
    let start = Start::Box {
        top_left: [45.0, 25.0],
        bottom_right: [115.0, 95.0],
    };
    let mut shares = Vec::new();
    for (name, model) in [
        ("plain edges", plain),
        ("profiles", leaf_model(Kind::Linear)?),
    ] {
        let locator = Locator::new(&model)?;
        let (mut accepted, mut count) = (Vec::new(), 0);
        for (kind, seed) in Decoy::ALL
            .into_iter()
            .flat_map(|kind| (0..20).map(move |seed| (kind, seed)))
        {
            let image = decoy(kind, [160, 120], [80.0, 60.0], 20.0 + seed as f64, seed)?;
            for start in [start, Start::Anywhere] {
                let verdict = locator.locate(&image, start).verdict;
                accepted.extend(verdict.found.then_some((kind, verdict.quality)));
                count += 1;
            }
        }
        println!("{name}: of {count} searches, accepted {accepted:?}");
        shares.push(accepted.len() as f64 / f64::from(count));
    }
    assert!(shares.iter().all(|&share| share <= 0.01));
    Ok(())
}

#[test]
fn a_washer_is_not_a_solid_part() -> Result<()> {
    let circle = |radius: f64| {
        (0..=60).map(move |step| {
            Pose::planar(radius, TAU * f64::from(step) / 60.0, [0.0; 2]).turn([1.0, 0.0])
        })
    };
    let found = |outline: Vec<[f64; 2]>| -> Result<bool> {
        let frame = frame_of(
            outline,
            Pose::planar(1.0, 0.0, [80.0, 60.0]),
            &Scene::default(),
        );
        Ok(part_locator()?
            .locate(&frame.image, Start::Anywhere)
            .verdict
            .found)
    };
    assert!(found(circle(25.0).collect())?);
    assert!(!found(circle(25.0).chain(circle(15.0)).collect())?);
    Ok(())
}

#[test]
fn a_small_part_is_found_under_uneven_light_and_hot_pixels() -> Result<()> {
    let frame = frame_of(
        PART.outline(40),
        Pose::planar(0.4, 0.5, [50.0, 70.0]),
        &Scene::default(),
    );
    let spoil = |(index, &pixel): (usize, &u8)| match index % 4001 {
        2000 => 255,
        _ => pixel.saturating_add((index % 160 / 4) as u8),
    };
    let image = Image::new(
        160,
        frame.image.pixels().iter().enumerate().map(spoil).collect(),
    )?;
    let located = part_locator()?.locate(&image, Start::Anywhere);
    assert!(
        located.verdict.found && frame.outline_error(&located.shape) < 0.3,
        "{:?}",
        located.verdict
    );
    Ok(())
}

#[test]
fn a_large_part_is_found_in_a_large_frame() -> Result<()> {
    let frame = frame_of(
        PART.outline(200),
        Pose::planar(5.0, 1.2, [320.0, 240.0]),
        &Scene::sized([640, 480])?,
    );
    let located = part_locator()?.locate(&frame.image, Start::Anywhere);
    assert!(
        located.verdict.found && frame.outline_error(&located.shape) < 1.0,
        "{:?}",
        located.verdict
    );
    Ok(())
}

#[test]
fn polarity_is_told_from_the_frame_unless_it_is_given() -> Result<()> {
    let mut locator = part_locator()?;
    let frame = part_frame(&dark_scene());
    let rough = frame.rough_start();
    let around = Start::Box {
        top_left: [40.0, 30.0],
        bottom_right: [120.0, 88.0],
    };
    for start in [Start::Anywhere, Start::Shape(&rough), around] {
        locator.polarity = None;
        let located = locator.locate(&frame.image, start);
        assert_eq!(
            (located.verdict.found, located.verdict.polarity),
            (true, Some(Polarity::Dark)),
            "{start:?}"
        );
        assert!(frame.outline_error(&located.shape) < 0.3);
        locator.polarity = Some(Polarity::Bright);
        assert!(!locator.locate(&frame.image, start).verdict.found);
    }
    Ok(())
}

#[test]
fn edges_show_a_dent_that_the_model_hides() -> Result<()> {
    let mut outline = Superellipse {
        taper: 0.0,
        bend: 0.0,
        ..PART
    }
    .outline(400);
    for point in outline
        .iter_mut()
        .filter(|point| point[0] > 0.0 && point[1].abs() < 5.0)
    {
        point[0] -= 2.5;
    }
    let frame = frame_of(
        outline,
        Pose::planar(1.0, 0.0, [80.0, 60.0]),
        &Scene::default(),
    );
    let located = part_locator()?.locate(&frame.image, Start::Anywhere);
    let in_dent = located
        .edges
        .iter()
        .find(|edge| edge.position[0] > 80.0 && (edge.position[1] - 60.0).abs() < 3.0);
    let edge = in_dent.expect("a probe meets the dent");
    assert!(
        located.verdict.found && (edge.position[0] - 93.5).abs() < 0.3 && edge.offset < -1.5,
        "{edge:?}"
    );
    assert!(frame.outline_error(&located.seen_shape()) < 0.15);
    Ok(())
}

#[test]
fn the_previous_answer_follows_a_part_past_another_and_recovers() -> Result<()> {
    let (locator, scene) = (part_locator()?, Scene::default());
    let rival = frame_of(
        PART.outline(40),
        Pose::planar(0.6, 0.0, [140.0, 60.0]),
        &scene,
    );
    let mut located = locator.nothing();
    for step in 0..12 {
        let time = f64::from(step);
        let mut frame = frame_of(
            PART.outline(40),
            Pose::planar(1.0, 0.06 * time, [40.0 + 3.0 * time, 60.0]),
            &scene,
        );
        if step == 9 {
            frame.image = scene.render(&[], 1);
        } else if (1..9).contains(&step) {
            let both = frame.image.pixels().iter().zip(rival.image.pixels());
            frame.image = Image::new(160, both.map(|(a, b)| *a.max(b)).collect())?;
        }
        located = locator.locate_after(located, &frame.image, Start::Previous);
        assert_eq!(located.verdict.found, step != 9, "frame {step}");
        assert!(
            step == 9 || frame.outline_error(&located.shape) < 0.3,
            "frame {step}"
        );
    }
    Ok(())
}

#[test]
fn profiles_serve_every_kind_of_model_from_every_start() -> Result<()> {
    for kind in [Kind::Linear, Kind::Hybrid] {
        let locator = Locator::new(&leaf_model(kind)?)?;
        for frame in leaf_frames(8, 2)? {
            let mut partial = frame.rough_start();
            partial[..10].fill([f32::NAN; 2]);
            for start in [Start::Shape(&partial), Start::Anywhere] {
                let located = locator.locate(&frame.image, start);
                let error = frame.outline_error(&located.shape);
                assert!(
                    located.verdict.found && error < 0.4,
                    "{kind}: {error} px, {:?}",
                    located.verdict
                );
            }
        }
    }
    Ok(())
}

#[test]
fn corners_that_lie_on_no_contour_are_found() -> Result<()> {
    let ranges = [
        ("width", 25.0..=35.0),
        ("height", 15.0..=25.0),
        ("lean", -6.0..=6.0),
    ];
    let corners = |p: &[f64]| {
        vec![
            [-p[0], -p[1]],
            [p[0], -p[1]],
            [p[0] + p[2], p[1]],
            [-p[0], p[1]],
        ]
    };
    let frames = rendered(
        &synth::sample(&ranges, 30, 1, corners)?.shapes,
        &Scene::default(),
    )?;
    let model = model_with_profiles(&frames[10..], &Options::default())?;
    assert!(model.contours.is_empty());
    let locator = Locator::new(&model)?;
    let error = |frame: &Labelled| {
        point_error(
            &locator
                .locate(&frame.image, Start::Shape(&frame.rough_start()))
                .shape,
            &frame.truth,
        )
    };
    let error = mean(frames[..10].iter().map(error));
    assert!(error < 0.5, "{error} px");
    Ok(())
}

#[test]
fn a_contour_may_run_either_way() -> Result<()> {
    let mut model = superellipse_model(40, Modes::Exactly(7))?;
    let frame = part_frame(&Scene::default());
    let locate = |model: &Model| -> Result<_> {
        Ok(Locator::new(model)?.locate(&frame.image, Start::Anywhere))
    };
    let forwards = locate(&model)?;
    model.contours = vec![Contour {
        closed: true,
        landmarks: (0..40).rev().collect(),
    }];
    let backwards = locate(&model)?;
    assert_eq!(backwards.verdict.polarity, Some(Polarity::Bright));
    assert!(
        backwards.verdict.found
            && frame.outline_error(&backwards.shape) < frame.outline_error(&forwards.shape) + 0.01
    );
    Ok(())
}

#[test]
fn shifting_frame_and_start_shifts_the_answer() -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (leaves, parts) = (Locator::new(&leaf_model(Kind::Linear)?)?, part_locator()?);
    let part = part_frame(&Scene::default());
    let leaf_frames = leaf_frames(10, 3)?;
    for (locator, frame) in leaf_frames
        .iter()
        .map(|frame| (&leaves, frame))
        .chain([(&parts, &part)])
    {
        let shift = [(); 2].map(|()| random.random_range(1..300u32));
        let moved = |points: &[[f32; 2]]| -> Vec<f64> {
            let coordinates = points.as_flattened().iter().zip(shift.iter().cycle());
            coordinates
                .map(|(&value, &by)| f64::from(value) + f64::from(by))
                .collect()
        };
        let start = frame.rough_start();
        let expected = moved(&locator.locate(&frame.image, Start::Shape(&start)).shape);
        let located = locator.locate(
            &shifted(&frame.image, shift)?,
            Start::Shape(&single(&moved(&start))),
        );
        let difference = point_error(&located.shape, expected.as_chunks().0);
        assert!(
            difference < 1e-4,
            "{difference} px after a shift of {shift:?}"
        );
    }
    Ok(())
}

#[test]
fn a_frame_must_fit_its_buffer() {
    let buffer = [0; 100];
    let frame = |length: usize, width, height, stride| {
        Frame::new(&buffer[..length], width, height, stride).map(drop)
    };
    assert_eq!(frame(98, 8, 10, 10), Ok(()));
    assert_eq!(frame(97, 8, 10, 10), Err(Error::BufferTooSmall));
    assert_eq!(frame(100, 8, 10, usize::MAX), Err(Error::BufferTooSmall));
    for (width, height, stride) in [(0, 5, 5), (5, 0, 5), (6, 5, 5), (1, 20_000, 1)] {
        assert_eq!(frame(100, width, height, stride), Err(Error::BadFrame));
    }
}

#[test]
fn absurd_frames_and_starts_find_nothing() -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let cases = [
        (part_locator()?, part_frame(&Scene::default())),
        (
            Locator::new(&leaf_model(Kind::Hybrid)?)?,
            leaf_frames(1, 2)?.remove(0),
        ),
    ];
    for (locator, frame) in cases {
        let good = frame.rough_start();
        for (width, height) in [
            (1, 1),
            (1, 50),
            (50, 1),
            (2, 2),
            (3, 3),
            (9, 9),
            (16_384, 3),
        ] {
            let image = Image::new(
                width,
                (0..width * height).map(|_| random.random()).collect(),
            )?;
            for start in [Start::Anywhere, Start::Previous, Start::Shape(&good)] {
                assert!(
                    !locator.locate(&image, start).verdict.found,
                    "{width} × {height}"
                );
            }
        }
        assert!(
            !locator
                .locate(&frame.image, Start::Shape(&good[1..]))
                .verdict
                .found
        );
        for wild in [
            0.0,
            1e-20,
            -200.0,
            300.0,
            32_767.0,
            -32_768.0,
            1e9,
            f32::MAX,
            f32::INFINITY,
            f32::NAN,
        ] {
            let each = |change: fn(f32, f32) -> f32| -> Vec<_> {
                good.iter()
                    .map(|point| point.map(|value| change(value, wild)))
                    .collect()
            };
            let (scaled, moved) = (
                each(|value, wild| value * wild),
                each(|value, wild| value + wild + 999.0),
            );
            let corner = Start::Box {
                top_left: [-1.0; 2],
                bottom_right: [wild * wild; 2],
            };
            for start in [Start::Shape(&scaled), Start::Shape(&moved), corner] {
                assert!(
                    !locator.locate(&frame.image, start).verdict.found,
                    "{start:?}"
                );
            }
        }
    }
    Ok(())
}
