//! The sized tracker, joints and packer, on a model small enough to work out by hand.

use core::f32::consts::{FRAC_PI_2, PI};

use pliant::export::{
    self, Arms, Fitting, Format, Kind, Limits, Link, Magnitude, Starts, Step, View,
};
use pliant::fit::{Calibration, Fitter, HIDDEN, Joints};
use pliant::pack::Packer;
use pliant::track::{Status, Tracker, Trackers};
use pliant::{Error, Freedom, Pose};

const fn step(point: u16, link: Link) -> Step {
    Step { point, link }
}

/// A table that is zero but for a mode's entries in the two angles.
const fn swinging(stride: usize, entry: i16) -> [i16; 48] {
    let mut table = [0; 48];
    (table[7 * stride], table[9 * stride]) = (entry, entry);
    table
}

/// A base of three points, and two that swing by a quarter of a radian for each standard deviation,
/// about a hidden pivot at (4, 0). A length is 1/1024.
static VIEW: View<'_, 2> = {
    const UNIT: i32 = 1024 << 8;
    const UPRIGHT: i32 = 1 << 26;
    const SWINGS: Link = Link::Polar { centre: 5 };
    View {
        landmarks: 5,
        unit: Magnitude::power_of_two(-10),
        integer_unit: Magnitude::ONE,
        origin: [0; 2],
        deviation_bits: 11,
        shifts: &[0],
        means: &[
            [0, 0],
            [0, 2 * UNIT],
            [2 * UNIT, -UNIT],
            [2 * UNIT, UPRIGHT],
            [3 * UNIT, UPRIGHT],
            [4 * UNIT, 0],
        ],
        rows: &swinging(4, 5215),
        length_bits: 8,
        columns: &swinging(1, 1 << 14),
        jacobian_unit: Magnitude::power_of_two(-14),
        arc: Magnitude::power_of_two(3),
        both_hands: false,
        kind: Kind::hybrid(
            const {
                &[
                    step(0, Link::Cartesian),
                    step(1, Link::Cartesian),
                    step(2, Link::Cartesian),
                    step(5, Link::Cartesian),
                    step(3, SWINGS),
                    step(4, SWINGS),
                ]
            },
            28,
        ),
    }
};
const MEAN: [i16; 12] = [0, 0, 0, 2048, 2048, -1024, 4096, 2048, 4096, 3072, 4096, 0];
static FITTING: Fitting<'_, 2> = Fitting {
    view: &VIEW,
    starts: Starts {
        coefficients: &[0; 16],
        shapes: [MEAN; 4].as_flattened(),
        extents: &[Magnitude::ONE; 4],
    },
    own_residual: Magnitude::from_f32(1e-4),
    least_noise: Magnitude::from_f32(0.01),
    limits: &[Limits::NONE; 6],
    pairs: None,
    triangles: &[],
};
const CALIBRATION: Calibration = Calibration {
    freedom: Freedom::Similarity,
    size: 5.0,
    typical_residual: 1e-4,
    residual_limit: 0.03,
    weight_limit: 4.0,
    wrong_distance: 0.1,
    steps: 5,
};
const SCRATCH: usize = export::scratch_len(&VIEW);
static FITTER: Fitter<'_, 5, 2, 1, SCRATCH> = Fitter::new(&FITTING, CALIBRATION);
const ARMS: Arms = Arms {
    ends: [0, 4],
    is_paired: false,
};
static JOINTS: Joints<'_, 5, 2, 1, SCRATCH, 6> =
    Joints::new(&VIEW, [None, None, None, None, None, Some(ARMS)]);

fn seen(weight: f32, pose: Pose<f32, 2>) -> [[f32; 2]; 5] {
    let (sine, cosine) = (FRAC_PI_2 + 0.25 * weight).sin_cos();
    let arm = |length: f32| [4.0 + length * cosine, length * sine];
    let shape = [[0.0, 0.0], [0.0, 2.0], [2.0, -1.0], arm(2.0), arm(3.0)];
    shape.map(|point| pose.transform(point))
}

#[test]
fn a_pivot_that_no_landmark_marks_is_measured() -> Result<(), Error> {
    let scratch = &mut [0.0; SCRATCH];
    let fit = FITTER.fit(
        &seen(1.0, Pose::planar(10.0, 2.0, [7.0, 9.0])),
        None,
        scratch,
    )?;
    let linkage = JOINTS.of(&fit, scratch)?;
    assert!((linkage.angle(5).unwrap() - (1.5 * PI + 0.25)).abs() < 1e-3);
    assert!((linkage.length(5, 4).unwrap() - 30.0).abs() < 2e-2);
    assert_eq!(
        [linkage.angle(4), linkage.angle(6), linkage.length(0, 6)],
        [None; 3]
    );
    Ok(())
}

#[test]
fn integer_points_give_integer_answers() -> Result<(), Error> {
    let (scratch, pose) = (&mut [0; SCRATCH], Pose::planar(100.0, 2.0, [700.0, -900.0]));
    let truth = seen(1.0, pose).map(|point| point.map(|value| value.round() as i16));
    let mut points = truth;
    points[3][1] = HIDDEN;
    let fit = FITTER.fit(&points, Some(&[255, 255, 128, 255, 255]), scratch)?;
    let is_near = |(found, truth): (&i16, &i16)| found.abs_diff(*truth) <= 1;
    assert!(
        fit.is_ok()
            && fit
                .shape
                .as_flattened()
                .iter()
                .zip(truth.as_flattened())
                .all(is_near)
    );
    assert!(fit.weights[0].abs_diff(8192) < 100, "{fit:?}");
    // This model's `i16` coordinates are its lengths.
    assert!(
        fit.pose
            .transform([0, 2048])
            .iter()
            .zip(&truth[1])
            .all(is_near)
    );

    let linkage = JOINTS.of(&fit, scratch)?;
    let turns = 0.75 + 0.25 / (2.0 * PI);
    assert!(
        linkage
            .angle(5)
            .unwrap()
            .abs_diff((turns * 65_536.0) as u16)
            < 40
    );
    assert!(linkage.length(5, 4).unwrap().abs_diff(300) <= 1);
    Ok(())
}

#[test]
fn the_heading_runs_on_through_whole_turns() -> Result<(), Error> {
    let mut tracker = Tracker::new(&FITTER);
    for frame in 0..200 {
        let angle = -0.07 * frame as f32;
        let points = seen(0.5, Pose::planar(1.0, angle, [0.0; 2]));
        tracker.update(&points, None, 0.02, &mut [0.0; SCRATCH])?;
        assert!((tracker.heading() - angle).abs() < 0.01, "frame {frame}");
    }
    assert_eq!(tracker.status(), Status::Following);
    assert_eq!(
        tracker.update(&[[0.0; 2]; 5], None, 0.02, &mut [0.0; SCRATCH][1..]),
        Err(Error::BufferTooSmall)
    );
    Ok(())
}

#[test]
fn good_points_are_kept_and_the_models_own_shape_is_to_hand() -> Result<(), Error> {
    let (scratch, pose) = (&mut [0.0; SCRATCH], Pose::planar(10.0, 2.0, [7.0, 9.0]));
    let fitting = Fitting {
        own_residual: Magnitude::from_f32(0.01),
        ..FITTING
    };
    let fitter = Fitter::<5, 2, 1, SCRATCH>::new(&fitting, CALIBRATION);
    let mut points = seen(1.0, pose);
    points[1][0] += 0.5;
    let fit = fitter.fit(&points, None, scratch)?;
    let gap = |shape: [[f32; 2]; 5]| (shape[1][0] - points[1][0]).hypot(shape[1][1] - points[1][1]);
    assert!(fit.is_ok() && gap(fit.shape) < 0.02, "{fit:?}");
    assert!(gap(fitter.model_shape(&fit, scratch)?) > 0.1);
    assert!(fit.uncertainty(4).is_some_and(|share| share < 0.02) && fit.uncertainty(5).is_none());
    Ok(())
}

#[test]
fn subjects_keep_their_numbers_while_there_is_room() -> Result<(), Error> {
    let (mut trackers, scratch) = (
        Trackers::<5, 2, 1, SCRATCH, 2>::new(&FITTER),
        &mut [0; SCRATCH],
    );
    let [a, b, c] = [0.0, 20.0, 40.0].map(|x| seen(0.5, Pose::planar(1.0, 0.3, [x, 0.0])));
    let mut identities = |detections: &[[[f32; 2]; 5]]| {
        let mut found = vec![0; detections.len()];
        for subject in trackers.update(detections, None, 0.02, scratch)? {
            found[subject.detection] = subject.identity;
        }
        Ok::<_, Error>(found)
    };
    assert_eq!(identities(&[a, b])?, [1, 2]);
    assert_eq!(identities(&[c, b, a])?, [0, 2, 1]);
    for _ in 0..30 {
        assert_eq!(identities(&[c, a])?, [0, 1]);
    }
    assert_eq!(identities(&[c, a])?, [3, 1]);
    Ok(())
}

#[test]
fn a_packet_reads_as_the_manual_says() -> Result<(), Error> {
    let format = Format {
        view: &VIEW,
        fingerprint: 0x1234,
        freedom: Freedom::Similarity,
        size: 5.0,
        ranks: &[24],
    };
    let (packer, scratch) = (
        Packer::<5, 2, 1, SCRATCH>::new(format).resized::<12>(),
        &mut [0.0; SCRATCH],
    );
    let fit = FITTER.fit(
        &seen(-1.3, Pose::planar(3.0, 1.0, [40.0, -9.0])),
        None,
        scratch,
    )?;
    let packet = packer.pack(&fit, scratch)?;

    let mut bits = packet
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| u32::from(byte >> bit & 1)));
    let mut field = |width: u32| {
        bits.by_ref()
            .take(width as usize)
            .fold(0, |value, bit| 2 * value + bit)
    };
    let spanning = |cell: u32, width: u32, range: f32| {
        range * ((2 * cell + 1) as f32 / (1 << width) as f32 - 1.0)
    };
    assert_eq!([field(1), field(4)], [1, 3]);
    let stretch = [0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0][field(3) as usize];
    assert!((spanning(field(16), 16, 4.0 * stretch) - fit.weights[0]).abs() < 1e-3);
    assert!((fit.weights[0] + 1.3).abs() < 5e-3);
    assert_eq!(field(6), 0);
    let scale = 2f32.powi(field(5) as i32 - 16) * (1.0 + (field(8) as f32 + 0.5) / 256.0);
    assert!((scale - 3.0).abs() < 0.005 && (spanning(field(11), 11, PI) - 1.0).abs() < 0.002);
    for expected in [40.0, -9.0] {
        assert!((spanning(field(13), 13, scale * 5.0 * 4.0) - expected).abs() < 0.01);
    }
    let mut crc = 0x1234u16;
    for byte in [&[10], &packet[..10]].concat() {
        crc = (0..8).fold(crc ^ u16::from(byte) << 8, |crc, _| {
            (crc << 1) ^ ((crc >> 15) * 0x1021)
        });
    }
    assert_eq!(field(16), u32::from(crc));
    assert_eq!(
        packer.resized::<20>().unpack(&packet, scratch),
        Err(Error::BadPacket)
    );
    Ok(())
}
