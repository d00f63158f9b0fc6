//! Runs the firmware program `fit`, and holds it to the desktop's answers.

use pliant_tools::emit::{Scalar, emit};
use pliant_tools::fit::Fit;

use super::{Shape, Trial, distance, random};
use crate::{Firmware, Measurement, Run};

/// Frames to fit one by one, and frames to track.
pub struct Job<'a, const D: usize> {
    trial: &'a Trial<D>,
    alone: Vec<Shape<D>>,
    stream: Vec<Shape<D>>,
}

impl<'a, const D: usize> Job<'a, D> {
    /// `alone` shapes with wrong points, and the first `frames` of a noisy stream. The first shape
    /// has just one, which takes longest, and the others 15%.
    pub fn new(trial: &'a Trial<D>, alone: usize, frames: usize) -> Self {
        let mut random = random(1);
        let spread = trial
            .truth
            .iter()
            .step_by(trial.truth.len() / alone)
            .take(alone);
        let mut alone: Vec<Shape<D>> = spread.cloned().collect();
        alone[0][1][0] += 0.4 * trial.size;
        for shape in &mut alone[1..] {
            trial.misplace(shape, &mut random);
        }
        let stream = trial.stream(1)[..frames].to_vec();
        Self {
            trial,
            alone,
            stream,
        }
    }

    /// The program with this job's model and frames.
    pub fn firmware(&self, scalar: Scalar) -> Firmware {
        Firmware::new("fit")
            .source("model", emit(&self.trial.model, scalar).unwrap().source)
            .values("alone", self.alone.concat().as_flattened())
            .values("stream", self.stream.concat().as_flattened())
    }

    /// Asserts that no landmark is further from the desktop's than `tolerance`, a share of size,
    /// and that the desktop reads the device's packets as the device does.
    pub fn assert_matches_host(&self, run: &Run, tolerance: f32) {
        let (fitter, mut tracker) = (&self.trial.fitter, self.trial.fitter.tracker());
        let alone = self.alone.iter().map(|shape| fitter.fit(shape, &[]));
        let tracked = self
            .stream
            .iter()
            .map(|frame| tracker.update(frame, &[], 0.1));
        let expected: Vec<Fit<D>> = alone.chain(tracked).map(Result::unwrap).collect();

        let (sent, width) = (run.values::<f32>(), D * self.trial.model.landmarks);
        let record = 2 * width + 2 + 20;
        assert_eq!(sent.len(), expected.len() * record);
        for (frame, (sent, expected)) in sent.chunks(record).zip(&expected).enumerate() {
            let assert_near = |found: &[f32], expected: &[[f32; D]]| {
                for (&found, &expected) in found.as_chunks().0.iter().zip(expected) {
                    let gap = distance(found, expected) / self.trial.size;
                    assert!(gap <= tolerance, "frame {frame} is {gap} of size out");
                }
            };
            let (flags, packet) = sent[2 * width..].split_at(2);
            let rejected = expected.rejected.iter().filter(|&&flag| flag).count();
            assert_eq!(
                flags,
                [f32::from(expected.is_ok()), rejected as f32],
                "frame {frame}"
            );
            assert_near(&sent[..width], &expected.shape);
            let packet: Vec<u8> = packet.iter().map(|&byte| byte as u8).collect();
            assert_near(
                &sent[width..2 * width],
                &fitter.unpack(&packet).unwrap().shape,
            );
        }
    }
}

/// The worst that a run's frames cost.
#[derive(Debug)]
pub struct Costs {
    /// Estimated cycles of a fit.
    pub fit_cycles: u64,
    /// Its stack and scratch.
    pub fit_bytes: usize,
    /// Estimated cycles of a frame that was followed, not fitted afresh.
    pub followed_cycles: u64,
    /// How many were.
    pub followed_frames: usize,
}

impl Costs {
    /// Reads a run of the program.
    pub fn of(measurement: &Measurement) -> Self {
        let regions = |name| {
            measurement
                .regions
                .iter()
                .filter(move |region| region.name == name)
        };
        let stack = regions("fit")
            .map(|region| region.stack_bytes)
            .max()
            .unwrap();
        Self {
            fit_cycles: regions("fit").map(|region| region.cost()).max().unwrap(),
            fit_bytes: Self::scratch_bytes(&measurement.run)[0] + stack,
            followed_cycles: regions("tracked frame")
                .map(|region| region.cost())
                .max()
                .unwrap(),
            followed_frames: regions("tracked frame").count(),
        }
    }

    /// The bytes of scratch for fitting, of scratch for everything, and of a tracker.
    pub fn scratch_bytes(run: &Run) -> Vec<usize> {
        let lines = run.lines();
        let sizes = lines.iter().filter_map(|line| line.strip_prefix("bytes: "));
        sizes.map(|bytes| bytes.parse().unwrap()).collect()
    }
}
