//! Cleans a stream of keypoints, logs a joint's angle and packs each frame into 20 bytes.

#![no_std]
#![no_main]

use {cortex_m as _, defmt_semihosting as _};

#[path = "../model.rs"]
mod model;

use model::{FITTER, JOINTS, MODEL, PACKER, Points, SCRATCH, Tracker, landmark};
use pliant::{Error, Pose, ShapeModel};

const SECONDS_PER_FRAME: f32 = 1.0 / 30.0;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut tracker = Tracker::new(&FITTER);
    let mut scratch = [0.0; SCRATCH];
    for frame in 0..12 {
        if let Err(error) = clean(&mut tracker, &detect(frame), &mut scratch) {
            defmt::println!("{}: {}", tracker.status(), error);
        }
    }
    semihosting::process::exit(0)
}

fn clean(tracker: &mut Tracker, points: &Points, scratch: &mut [f32]) -> Result<(), Error> {
    let fit = tracker.update(points, None, SECONDS_PER_FRAME, scratch)?;
    if !fit.is_ok() {
        defmt::println!("{}: {}", tracker.status(), fit.verdict);
        return Ok(());
    }
    let elbow = JOINTS.of(&fit, scratch)?.angle(landmark::ELBOW);
    let packet = PACKER.pack(&fit, scratch)?;
    defmt::println!(
        "{}: elbow {} degrees, rejected {}, packet {:02x}",
        tracker.status(),
        elbow.map(|angle| angle.to_degrees() as i32),
        fit.rejected.as_slice(),
        packet
    );
    Ok(())
}

/// Stands in for a keypoint network that watches a lamp, in pixels.
fn detect(frame: i16) -> Points {
    let mut shape = [[0; model::DIMS]; model::LANDMARKS];
    MODEL.generate(&[200 * frame, -400 * frame, 0], &mut shape);
    let mut points = shape.map(|point| point.map(f32::from));
    Pose::planar(100.0 / MODEL.scale(), 0.2, [160.0, 120.0]).apply(&mut points);

    let mut random = frame as u32;
    for value in points.as_flattened_mut() {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        *value += (random >> 24) as f32 / 128.0 - 1.0;
    }
    match frame {
        3 | 4 => points[landmark::ELBOW] = [f32::NAN; 2],
        7 => points[landmark::WRIST][0] += 30.0,
        9 => points.fill([f32::NAN; 2]),
        _ => {}
    }
    points
}
