//! Integer points, sound and not. Tests are built with overflow checks, so no sum may overflow unseen.

use pliant::fit::{HIDDEN, INTEGER_PINNED};
use pliant_tools::data::Dataset;
use pliant_tools::fit::Fit;
use pliant_tools::model::{Align, Kind};
use pliant_tools::train::{Modes, Options, train};
use rand::RngExt;
use rand::seq::IndexedRandom;
use xtask::keypoints::{Trial, distance, random, swimming, twisting};

const _: () = assert!(cfg!(debug_assertions), "these tests need overflow checks");

/// Every kind with every freedom of pose, for shapes that are 1,000 across.
fn trials<const D: usize>(mut data: Dataset) -> Vec<(Trial<D>, Align)> {
    data.shapes
        .values_mut()
        .iter_mut()
        .for_each(|value| *value *= 10.0);
    let trial = |(kind, align)| {
        let mut options = Options::default();
        (options.kind, options.modes, options.align) = (Some(kind), Modes::Exactly(6), align);
        (
            Trial::new(train(&data, &options).unwrap().model, &data),
            align,
        )
    };
    let aligns = [Align::Similarity, Align::Rigid, Align::None];
    Kind::ALL
        .into_iter()
        .flat_map(|kind| aligns.map(|align| (kind, align)))
        .map(trial)
        .collect()
}

fn whole<const D: usize>(shape: &[[f32; D]]) -> Vec<[i16; D]> {
    shape
        .iter()
        .map(|point| point.map(|value| value.round() as i16))
        .collect()
}

fn apart<const D: usize>(a: [i16; D], b: [i16; D]) -> f32 {
    distance(a.map(f32::from), b.map(f32::from))
}

fn furthest_apart<const D: usize>(a: &[[i16; D]], b: &[[i16; D]]) -> f32 {
    a.iter()
        .zip(b)
        .map(|(&a, &b)| apart(a, b))
        .fold(0.0, f32::max)
}

fn extreme(random: &mut impl RngExt) -> i16 {
    let any = random.random();
    *[i16::MIN, -i16::MAX, i16::MAX, -1, 0, 1, any, any >> 7]
        .choose(random)
        .unwrap()
}

fn spoil<const D: usize>(points: &mut [[i16; D]], random: &mut impl RngExt) {
    let (share, centre) = (random.random_range(0.0..1.0), points[0]);
    let (shift, gain): ([i16; D], f32) = (
        [(); D].map(|()| extreme(random)),
        2f32.powf(random.random_range(-11.0..7.0)),
    );
    let way = random.random_range(0..6);
    for point in points {
        let is_picked = random.random_bool(share);
        for (axis, value) in point.iter_mut().enumerate() {
            *value = match way {
                0 if is_picked => extreme(random),
                1 if is_picked => shift[axis],
                2 => value.wrapping_add(shift[axis]),
                3 => {
                    (gain * f32::from(*value - centre[axis])
                        + share as f32 * f32::from(shift[axis])) as i16
                }
                4 if axis > 0 => shift[axis],
                5 => random.random(),
                _ => *value,
            };
        }
    }
}

/// A fit that is ok has most of the trusted points near its shape, and the pins on it.
fn assert_is_honest<const D: usize>(fit: &Fit<D, i16>, points: &[[i16; D]], confidences: &[u16]) {
    let size = fit
        .shape
        .iter()
        .map(|&from| furthest_apart(&fit.shape, &vec![from; points.len()]))
        .fold(0.0, f32::max);
    let (mut near, mut trusted) = (0, 0);
    for (at, &point) in points
        .iter()
        .enumerate()
        .filter(|(_, point)| !point.contains(&HIDDEN))
    {
        let (gap, confidence) = (
            apart(point, fit.shape[at]),
            confidences.get(at).copied().unwrap_or(255),
        );
        let allowed = 2.0
            + size
                * if confidence == INTEGER_PINNED {
                    0.03
                } else {
                    0.4
                };
        assert!(
            gap <= allowed || fit.rejected[at] || confidence == 0,
            "{points:?} gave {fit:?}"
        );
        trusted += confidence.min(64);
        near += if gap <= allowed {
            confidence.min(64)
        } else {
            0
        };
    }
    assert!(
        3 * near >= 2 * trusted && trusted > 0,
        "{points:?} gave {fit:?}"
    );
}

fn assert_outlives_bad_frames<const D: usize>(data: Dataset) {
    let (mut random, mut judged) = (random(1), [0; 2]);
    for (trial, align) in trials::<D>(data) {
        let mut tracker = trial.fitter.tracker();
        for truth in trial.truth.iter().map(|shape| whole(shape)) {
            for _ in 0..8 {
                let (mut points, mut confidences) = (truth.clone(), Vec::new());
                spoil(&mut points, &mut random);
                if random.random() {
                    let any = random.random();
                    let choices = &[0, 1, 255, 100, u16::MAX, INTEGER_PINNED, any]
                        [..random.random_range(1..8)];
                    confidences.resize_with(points.len(), || *choices.choose(&mut random).unwrap());
                }
                let time_step = random
                    .random::<u32>()
                    .unbounded_shr(random.random_range(0..40));
                let fits = [
                    trial.fitter.fit(&points, &confidences),
                    tracker.update(&points, &confidences, time_step),
                ];
                for fit in fits.into_iter().flatten() {
                    judged[usize::from(fit.is_ok())] += 1;
                    let mut packet = [0; 20];
                    let unpacked = trial
                        .fitter
                        .pack(&fit, &mut packet)
                        .and_then(|()| trial.fitter.unpack_as::<i16>(&packet));
                    assert!(
                        unpacked.is_err()
                            || unpacked.is_ok_and(|unpacked| unpacked.header.is_ok == fit.is_ok())
                    );
                    assert!(trial.fitter.linkage(&fit).unwrap().starts_with(&fit.shape));
                    if fit.is_ok() {
                        assert_is_honest(&fit, &points, &confidences);
                    }
                }
            }
            let alone = furthest_apart(&trial.fitter.fit(&truth, &[]).unwrap().shape, &truth);
            let tracked = [(); 12].map(|()| tracker.update(&truth, &[], 33).unwrap());
            let error = furthest_apart(&tracked[11].shape, &truth);
            assert!(
                error < alone + 0.01 * trial.size,
                "{} {align:?}: {error} against {alone}",
                trial.model.kind
            );
        }
    }
    assert!(judged.iter().all(|&count| count > 500), "{judged:?}");
}

#[test]
fn no_frame_in_the_plane_overflows_misleads_or_harms_a_tracker() {
    assert_outlives_bad_frames::<2>(swimming(14, 150));
}

#[test]
fn nor_does_one_in_space() {
    assert_outlives_bad_frames::<3>(twisting(10, 100));
}

#[test]
fn no_packet_with_a_sound_check_overflows() {
    fn try_packets<const D: usize>(data: Dataset) -> usize {
        let (mut random, mut read) = (random(1), 0);
        for (trial, _) in trials::<D>(data) {
            // A check is linear, so one packet shows what the fingerprint adds to every other's.
            let check = |payload: &[u8]| {
                let shift = |crc: u16, _| (crc << 1) ^ ((crc >> 15) * 0x1021);
                payload.iter().fold(0, |crc, &byte| {
                    (0..8).fold(crc ^ u16::from(byte) << 8, shift)
                })
            };
            let mut packet = [0; 20];
            trial
                .fitter
                .pack(
                    &trial.fitter.fit(&trial.truth[0], &[]).unwrap(),
                    &mut packet,
                )
                .unwrap();
            let offset = check(&packet[..18]) ^ u16::from_be_bytes([packet[18], packet[19]]);
            for _ in 0..1000 {
                packet.fill_with(|| extreme(&mut random) as u8);
                [packet[18], packet[19]] = (check(&packet[..18]) ^ offset).to_be_bytes();
                let (floats, integers) = (
                    trial.fitter.unpack(&packet),
                    trial.fitter.unpack_as::<i16>(&packet),
                );
                assert_ne!(floats, Err(pliant::Error::BadPacket));
                if let (Ok(floats), Ok(integers)) = (floats, integers) {
                    let size = floats.header.pose.scale * trial.size;
                    assert!(
                        furthest_apart(&whole(&floats.shape), &integers.shape) <= 2.0 + 2e-3 * size,
                        "{packet:?}"
                    );
                    read += 1;
                }
            }
        }
        read
    }
    assert!(try_packets::<2>(swimming(14, 60)) > 1000 && try_packets::<3>(twisting(10, 60)) > 1000);
}

#[test]
fn integers_and_floats_give_one_answer_and_pins_hold() {
    for (trial, align) in trials::<2>(swimming(14, 150)) {
        for points in trial.truth.iter().step_by(7).map(|shape| whole(shape)) {
            let case = format!("{} {align:?}", trial.model.kind);
            let floats: Vec<_> = points.iter().map(|point| point.map(f32::from)).collect();
            let (fit, other) = (
                trial.fitter.fit(&points, &[]).unwrap(),
                trial.fitter.fit(&floats, &[]).unwrap(),
            );
            assert!(
                fit.is_ok() && furthest_apart(&fit.shape, &whole(&other.shape)) < 1.5,
                "{case}"
            );

            let (pins, mut confidences) = ([0, 13], [0; 14]);
            pins.iter()
                .for_each(|&pin| confidences[pin] = INTEGER_PINNED);
            let posed = trial.fitter.fit(&points, &confidences).unwrap();
            let misses = pins.map(|pin| apart(posed.shape[pin], points[pin]));
            // Two pins alone may lead a polynomial with no pose astray, and the verdict then says so.
            let is_held = misses.iter().all(|&miss| miss < 0.01 * trial.size);
            let may_miss = trial.model.kind.degree() > 1 && align == Align::None;
            assert!(
                is_held && posed.is_ok() || may_miss && !posed.is_ok(),
                "{case}: {misses:?}"
            );
        }
    }
}
