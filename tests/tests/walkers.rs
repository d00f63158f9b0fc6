//! People who walk: disturbed streams, swapped sides, several subjects and joints.

use pliant::track::Status;
use pliant_tools::data::{Column, Dataset, Shapes};
use pliant_tools::fit::{Options, fit_rows, track_rows};
use pliant_tools::model::{Kind, Model};
use pliant_tools::train::{self, train};
use rand::seq::SliceRandom;
use xtask::Result;
use xtask::keypoints::{
    Disturbance, Shape, Trial, WALKER_LANDMARKS, Walker, distance, random, walkers,
};

fn trials() -> [Trial<2>; 2] {
    let data = walkers(170, 1);
    [
        Trial::by_default(&data, |row| row >= 120),
        Trial::split(&data, Kind::Linear, 6),
    ]
}

fn furthest(found: &Shape<2>, truth: &Shape<2>) -> f32 {
    let distances = found.iter().zip(truth).map(|(&a, &b)| distance(a, b));
    distances.fold(0.0, f32::max)
}

fn rows(frames: &[Shape<2>]) -> Dataset {
    let values = frames
        .concat()
        .into_iter()
        .flatten()
        .map(f64::from)
        .collect();
    Shapes::new(WALKER_LANDMARKS, 2, values).unwrap().into()
}

fn cells<'a>(data: &'a Dataset, name: &str) -> Vec<&'a str> {
    data.column(name).unwrap().iter().collect()
}

#[test]
fn no_disturbance_sends_an_ok_row_further_out_than_it_came() {
    for trial in trials() {
        for disturbance in Disturbance::ALL {
            let mut ok = 0;
            for seed in 0..50 {
                let mut tracker = trial.fitter.tracker();
                for (index, frame) in disturbance.stream(seed).iter().enumerate() {
                    let fit = tracker.update(&frame.seen, &[], frame.time_step).unwrap();
                    let harm =
                        furthest(&fit.shape, &frame.truth) - furthest(&frame.seen, &frame.truth);
                    assert!(
                        !fit.is_ok() || harm <= 0.03 * trial.size,
                        "{}, {disturbance:?}, seed {seed}, frame {index}: {harm}",
                        trial.model.kind
                    );
                    ok += usize::from(fit.is_ok());
                }
            }
            assert!(ok >= 50 * 59, "{disturbance:?}: {ok}");
        }
    }
}

#[test]
fn swapped_sides_are_swapped_back_and_reported() {
    for trial in trials() {
        for disturbance in [Disturbance::LegSwap, Disturbance::BodySwap] {
            let (mut swapped, mut undone) = (0, 0);
            for seed in 0..50 {
                let mut tracker = trial.fitter.tracker();
                for frame in disturbance.stream(seed) {
                    let fit = tracker.update(&frame.seen, &[], frame.time_step).unwrap();
                    if frame.seen == frame.good {
                        assert_eq!(fit.swapped().count(), 0, "{disturbance:?}, seed {seed}");
                        continue;
                    }
                    let is_back = furthest(&fit.shape, &frame.truth) < 0.03 * trial.size;
                    swapped += 1;
                    undone += usize::from(fit.is_ok() && is_back && fit.swapped().count() >= 2);
                }
            }
            assert!(
                100 * undone >= 95 * swapped,
                "{disturbance:?}: {undone} of {swapped}"
            );
        }
    }
}

#[test]
fn one_frame_alone_shows_most_swaps() {
    for trial in trials() {
        // While the arms hang straight, swapped legs are just the next stride.
        for (first, least_undone, most_misleading) in [(1, 95, 0), (9, 50, 10)] {
            let (mut undone, mut misleading) = (0, 0);
            for truth in &trial.truth {
                let mut seen = truth.clone();
                seen[first..].chunks_mut(2).for_each(<[_]>::reverse);
                let fit = trial.fitter.fit(&seen, &[]).unwrap();
                undone +=
                    usize::from(fit.is_ok() && furthest(&fit.shape, truth) < 0.04 * trial.size);
                misleading += usize::from(trial.misleads(&fit, truth));
            }
            let count = trial.truth.len();
            assert!(
                100 * undone >= least_undone * count && 100 * misleading <= most_misleading * count,
                "from {first}: {undone} and {misleading} of {count}"
            );
        }
    }
}

#[test]
fn walkers_who_cross_keep_their_identities() {
    for trial in trials() {
        for seed in 0..50 {
            let mut random = random(seed);
            let mut people = [(); 2].map(|()| Walker::new(&mut random));
            // The second comes the other way, or is overtaken.
            people[1].speed = if seed % 2 == 0 { -people[1].speed } else { 1.0 };
            people[1].start[0] += 40.0 * (people[0].speed - people[1].speed);
            let (mut trackers, mut known) = (trial.fitter.trackers(3), [None; 2]);
            for frame in 0..80 {
                let mut order = vec![0, 1];
                order.shuffle(&mut random);
                // In half the streams, one hides the other as they pass.
                order.retain(|&person| person == 0 || seed % 4 < 2 || !(37..44).contains(&frame));
                let seen: Vec<_> = order
                    .iter()
                    .map(|&person| people[person].seen_at(frame as f32, &mut random))
                    .collect();
                let detections: Vec<_> = seen.iter().map(|points| (&points[..], &[][..])).collect();
                let subjects = trackers.update(&detections, 1.0).unwrap();
                assert_eq!(subjects.len(), order.len());
                for subject in subjects {
                    let first = *known[order[subject.detection]].get_or_insert(subject.identity);
                    assert_eq!(subject.identity, first, "seed {seed}, frame {frame}");
                }
            }
        }
    }
}

#[test]
fn a_file_of_two_people_has_their_numbers_statuses_and_swaps() -> Result<()> {
    let ([trial, _], mut random) = (trials(), random(4));
    let mut people = [(); 2].map(|()| Walker::new(&mut random));
    people[1].start[0] += 500.0;
    let order = |row: usize| (row + row / 2) % 2;
    let mut frames: Vec<_> = (0..20)
        .map(|row| people[order(row)].seen_at((row / 2) as f32, &mut random))
        .collect();
    frames[16][1..].chunks_mut(2).for_each(<[_]>::reverse);
    let (mut data, mut options) = (rows(&frames), Options::default());
    let stamps = (0..20).map(|row| format!("2026-05-31 23:59:59.{:03}", 40 * (row / 2)));
    data.columns.push(Column::new("time", stamps));
    let track = |options: &Options| track_rows(&trial.model, &data, Some("time"), options);
    assert!(track(&options)?.data.notes.concat().contains("--subjects"));

    (options.subjects, options.details) = (Some(2), true);
    let tracked = track(&options)?.data;
    let expected: Vec<_> = (0..20).map(|row| ["1", "2"][order(row)]).collect();
    assert_eq!(cells(&tracked, "subject"), expected);
    assert_eq!(
        cells(&tracked, "status")[..4],
        ["found", "found", "following", "following"]
    );
    let swapped = cells(&tracked, "swapped");
    assert!(swapped[16].contains("left_ankle|right_ankle") && swapped[..16].concat().is_empty());

    options.subjects = Some(1);
    let crowded = track(&options)?.data;
    assert_eq!(cells(&crowded, "subject")[..4], ["1", "", "", "1"]);
    assert!(
        crowded
            .notes
            .concat()
            .contains("No tracker was free for 10 rows")
    );
    options.subjects = Some(0);
    assert!(track(&options).is_err());
    Ok(())
}

#[test]
fn one_who_is_long_gone_gives_way_to_a_newcomer() {
    let ([trial, _], mut random) = (trials(), random(5));
    let (person, mut trackers) = (Walker::new(&mut random), trial.fitter.trackers(1));
    let identities = [(0.0, 1.0), (1.0, 1.0), (900.0, 1.0), (900.0, 5000.0)].map(|(time, step)| {
        let subjects = trackers
            .update(&[(&person.at(time), &[][..])], step)
            .unwrap();
        subjects.first().map(|subject| subject.identity)
    });
    assert_eq!(identities, [Some(1), Some(1), None, Some(2)]);
}

#[test]
fn a_jump_to_another_person_shows_in_the_status() {
    let ([trial, _], mut random) = (trials(), random(6));
    let (people, mut tracker) = (
        [(); 2].map(|()| Walker::new(&mut random)),
        trial.fitter.tracker(),
    );
    for frame in 0..30 {
        let person = frame / 15;
        let seen = people[person].seen_at((frame + 40 * person) as f32, &mut random);
        assert!(tracker.update(&seen, &[], 1.0).unwrap().is_ok());
        assert_eq!(
            tracker.status() == Status::Found,
            frame % 15 == 0,
            "frame {frame}"
        );
    }
}

#[test]
fn every_kind_measures_joints_alike_on_both_sides() -> Result<()> {
    let (mut known, fresh) = (walkers(120, 1), walkers(20, 2));
    // Across the shoulders and the hips, down the trunk and along each limb.
    known.links = vec![[1, 2], [7, 8]];
    for side in 0..2 {
        known.links.extend(
            [[1, 3], [3, 5], [1, 7], [7, 9], [9, 11]].map(|link| link.map(|end| end + side)),
        );
    }
    let mut options = Options::default();
    options.joints = true;
    let skeleton = std::mem::take(&mut known.links);
    for (kind, has_skeleton) in Kind::ALL
        .into_iter()
        .flat_map(|kind| [(kind, true), (kind, false)])
    {
        known.links = if has_skeleton {
            skeleton.clone()
        } else {
            Vec::new()
        };
        let mut training = train::Options::default();
        training.kind = Some(kind);
        let model: Model = train(&known, &training)?.model;
        let measured = fit_rows(&model, &fresh, &options)?.data;
        for [from, joint, to] in [
            [1, 7, 9],
            [2, 8, 10],
            [7, 9, 11],
            [8, 10, 12],
            [1, 3, 5],
            [2, 4, 6],
        ] {
            // The trunk is rigid, so only a skeleton says which of its points a hip is linked to.
            if !has_skeleton && from < 3 && joint > 6 {
                continue;
            }
            let angles = cells(&measured, &format!("angle at {}", known.names[joint]));
            for (angle, shape) in angles.into_iter().zip(fresh.shapes.iter()) {
                let arm = |end: usize| {
                    nalgebra::Vector2::from_fn(|axis, _| {
                        shape[2 * end + axis] - shape[2 * joint + axis]
                    })
                };
                let expected = arm(from).angle(&arm(to)).to_degrees();
                assert!(
                    (angle.parse::<f64>()? - expected).abs() < 4.0,
                    "{kind}, {has_skeleton}, {joint}: {angle} against {expected}"
                );
            }
        }
    }
    Ok(())
}
