//! The sized tracker, joints and packer, on a model small enough to work out by hand.

use core::f32::consts::{FRAC_PI_2, PI};

use pliant::fit::{Calibration, Fitter};
use pliant::joints::Joints;
use pliant::pack::{Format, Packer};
use pliant::track::{Status, Tracker};
use pliant::{Error, Freedom, Hybrid, Link, Pose, Table};

type Arm = Hybrid<f32, 5, 1, 6>;

/// A base of three points, and two that swing about a hidden pivot at (4, 0).
static MODEL: Arm = Arm::new(
    Table::from_f32([
        [(0.0, [0.0]), (0.0, [0.0])],
        [(0.0, [0.0]), (2.0, [0.0])],
        [(2.0, [0.0]), (-1.0, [0.0])],
        [(2.0, [0.0]), (FRAC_PI_2, [0.25])],
        [(3.0, [0.0]), (FRAC_PI_2, [0.25])],
        [(4.0, [0.0]), (0.0, [0.0])],
    ]),
    {
        let (fixed, swings) = (Link::Cartesian, Link::Polar { centre: 5 });
        [fixed, fixed, fixed, swings, swings, fixed]
    },
    1.0,
    0,
);
const CALIBRATION: Calibration<'_> = Calibration {
    freedom: Freedom::Similarity,
    size: 5.0,
    typical_residual: 1e-4,
    residual_limit: 0.03,
    weight_limit: 4.0,
    wrong_distance: 0.1,
    steps: 5,
    start_unit: 1.0,
    starts: &[],
};
static FITTER: Fitter<'_, Arm, 5, 2, 1> = Fitter::new(&MODEL, CALIBRATION);

fn seen(weight: f32, pose: Pose<f32, 2>) -> [[f32; 2]; 5] {
    let mut shape = [[0.0; 2]; 5];
    MODEL.generate(&[weight], &mut shape);
    shape.map(|point| pose.transform(point))
}

#[test]
fn a_pivot_that_no_landmark_marks_is_measured() -> Result<(), Error> {
    let joints = Joints::<_, 5, 2, 1, 6>::new(&MODEL, [None, None, None, None, None, Some([0, 4])]);
    let scratch = &mut [0.0; 80];
    let fit = FITTER.fit(
        &seen(1.0, Pose::planar(10.0, 2.0, [7.0, 9.0])),
        None,
        scratch,
    )?;
    let linkage = joints.of(&fit, scratch)?;
    assert!((linkage.angle(5).unwrap() - (1.5 * PI + 0.25)).abs() < 1e-3);
    assert!((linkage.length(5, 4).unwrap() - 30.0).abs() < 1e-2);
    assert_eq!(
        [linkage.angle(4), linkage.angle(6), linkage.length(0, 6)],
        [None; 3]
    );
    Ok(())
}

#[test]
fn the_heading_runs_on_through_whole_turns() -> Result<(), Error> {
    let mut tracker = Tracker::new(&FITTER);
    for frame in 0..200 {
        let angle = -0.07 * frame as f32;
        let points = seen(0.5, Pose::planar(1.0, angle, [0.0; 2]));
        tracker.update(&points, None, 0.02, &mut [0.0; 80])?;
        assert!((tracker.heading() - angle).abs() < 0.01, "frame {frame}");
    }
    assert_eq!(tracker.status(), Status::Following);
    assert_eq!(
        tracker.update(&[[0.0; 2]; 5], None, 0.02, &mut [0.0; 9]),
        Err(Error::BufferTooSmall)
    );
    Ok(())
}

#[test]
fn a_packet_reads_as_the_manual_says() -> Result<(), Error> {
    let format = Format {
        fingerprint: 0x1234,
        freedom: Freedom::Similarity,
        size: 5.0,
        ranks: &[24],
    };
    let (packer, scratch) = (
        Packer::<_, 5, 2, 1>::new(&MODEL, format).resized::<12>(),
        &mut [0.0; 80],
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
    assert!((spanning(field(16), 16, 4.0 * stretch) + 1.3).abs() < 1e-3);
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
