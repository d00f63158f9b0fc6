//! Runs the firmware program `fit`, and holds it to the desktop's bits.

use std::fmt::Write;

use anyhow::Result;
use bytemuck::NoUninit;
use pliant::fit::{Coordinate, HIDDEN};
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::fit::Fit;
use pliant_tools::model::Model;

use super::{Shape, Trial, random};
use crate::{Firmware, Measurement, OptLevel, Region, Run, Target};

/// The cores on which long runs are measured.
pub const BUDGETED: [Target; 3] = [Target::M0, Target::M4F, Target::Rv32];
/// How many of the fits are packed too.
const PACKED: usize = 2;

/// A type of points, as the program takes it.
pub trait Input: Coordinate + NoUninit + Sync {
    /// The program's module `input`.
    const SOURCE: &str;
    /// The time step that it gives.
    const TIME_STEP: Self::Time;

    /// A coordinate, which is NaN if it is hidden, of a shape of the given size.
    fn of(value: f32, size: f32) -> Self;

    /// As the program sends it.
    fn bits(self) -> u32;
}

impl Input for i16 {
    const SOURCE: &str =
        "pub type Type = i16; pub const WORD: i32 = 0; pub const TIME_STEP: u32 = 33;
        pub fn bits(value: i16) -> u32 { value as u32 }";
    const TIME_STEP: u32 = 33;

    /// A shape is 1,000 units across.
    fn of(value: f32, size: f32) -> Self {
        if value.is_nan() {
            HIDDEN
        } else {
            (1000.0 * value / size).round() as i16
        }
    }

    fn bits(self) -> u32 {
        self as u32
    }
}

impl Input for f32 {
    const SOURCE: &str =
        "pub type Type = f32; pub const WORD: f32 = 0.0; pub const TIME_STEP: f32 = 0.1;
        pub fn bits(value: f32) -> u32 { value.to_bits() }";
    const TIME_STEP: f32 = 0.1;

    fn of(value: f32, _: f32) -> Self {
        value
    }

    fn bits(self) -> u32 {
        self.to_bits()
    }
}

/// Frames to fit one by one, and frames to track.
pub struct Job<'a, T, const D: usize> {
    trial: &'a Trial<D>,
    alone: Vec<Vec<[T; D]>>,
    stream: Vec<Vec<[T; D]>>,
}

impl<'a, T: Input, const D: usize> Job<'a, T, D> {
    /// `alone` shapes with 15% wrong points, and the first `frames` of a noisy stream.
    pub fn new(trial: &'a Trial<D>, alone: usize, frames: usize) -> Self {
        let (mut random, truth) = (random(1), trial.truth.iter());
        let convert = |shape: &Shape<D>| Self::convert(shape, trial);
        let spoil = |truth: &Shape<D>| {
            let mut shape = truth.clone();
            trial.misplace(&mut shape, &mut random);
            convert(&shape)
        };
        Self {
            trial,
            alone: truth
                .step_by(trial.truth.len() / alone)
                .take(alone)
                .map(spoil)
                .collect(),
            stream: trial.stream(1)[..frames].iter().map(convert).collect(),
        }
    }

    /// The same frames alone and as a stream, just as they are.
    pub fn of(trial: &'a Trial<D>, frames: &[Shape<D>]) -> Self {
        let frames: Vec<_> = frames
            .iter()
            .map(|shape| Self::convert(shape, trial))
            .collect();
        Self {
            trial,
            alone: frames.clone(),
            stream: frames,
        }
    }

    fn convert(shape: &Shape<D>, trial: &Trial<D>) -> Vec<[T; D]> {
        let convert = |point: &[f32; D]| point.map(|value| T::of(value, trial.size));
        shape.iter().map(convert).collect()
    }

    /// The program with this job's frames, and its model emitted as `scalar`.
    pub fn firmware(&self, scalar: Scalar) -> Firmware {
        Firmware::new("fit")
            .source(
                "input",
                format!("pub const PACKED: usize = {PACKED}; {}", T::SOURCE),
            )
            .source("model", emit(&self.trial.model, scalar).unwrap().source)
            .values("alone", self.alone.concat().as_flattened())
            .values("stream", self.stream.concat().as_flattened())
    }

    /// Measures the program, which must find the same bits as the desktop does.
    pub fn costs(&self, level: OptLevel, target: Target) -> Result<Costs> {
        let measurement = self
            .firmware(Scalar::I16)
            .opt_level(level)
            .build(target)?
            .measure()?;
        self.assert_matches_host(&measurement.run);
        Ok(Costs::of(&measurement))
    }

    /// Asserts that a run found the same bits as the desktop does, packets included.
    pub fn assert_matches_host(&self, run: &Run) {
        let (fitter, mut tracker) = (&self.trial.fitter, self.trial.fitter.tracker());
        let mut sent = run.values::<u32>().into_iter();
        let mut expect = |frame: usize, expected: Vec<u32>| {
            let found: Vec<u32> = sent.by_ref().take(expected.len()).collect();
            assert_eq!(found, expected, "frame {frame}");
        };
        let bits = |values: &[T]| values.iter().map(|value| value.bits()).collect::<Vec<_>>();
        let report = |fit: &Fit<D, T>| {
            let rejected = fit
                .rejected
                .iter()
                .filter(|&&is_rejected| is_rejected)
                .count();
            let rest = vec![
                fit.outcome.residual.bits(),
                fit.outcome.verdict as u32,
                rejected as u32,
                fit.swapped().count() as u32,
            ];
            let uncertainties: Vec<T> = (0..)
                .map_while(|landmark| fit.uncertainty(landmark))
                .collect();
            [
                bits(fit.shape.as_flattened()),
                bits(&fit.weights),
                rest,
                bits(&uncertainties),
            ]
            .concat()
        };
        for (frame, points) in self.alone.iter().enumerate() {
            let (fit, mut packet) = (fitter.fit(points, &[]).unwrap(), [0; 20]);
            expect(frame, report(&fit));
            if frame < PACKED {
                fitter.pack(&fit, &mut packet).unwrap();
                expect(frame, packet.map(u32::from).to_vec());
                expect(
                    frame,
                    bits(fitter.unpack_as(&packet).unwrap().shape.as_flattened()),
                );
            }
        }
        for (frame, points) in self.stream.iter().enumerate() {
            expect(
                frame,
                report(&tracker.update(points, &[], T::TIME_STEP).unwrap()),
            );
        }
        assert_eq!(sent.next(), None);
    }
}

/// The mean and the worst cost of some calls.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    /// Estimated cycles, or instructions on a core that has no estimate.
    pub mean: u64,
    /// The same for the slowest call.
    pub worst: u64,
    /// The deepest stack.
    pub stack_bytes: usize,
}

/// What a run of the program cost.
#[derive(Debug)]
pub struct Costs {
    /// A fit.
    pub fit: Spread,
    /// A tracked frame, whether it was followed or fitted afresh.
    pub frame: Spread,
    /// A frame that was followed.
    pub followed: Spread,
    /// The percentage of frames that were fitted afresh.
    pub refitted: f64,
    /// Packing a fit.
    pub pack: Spread,
    /// Unpacking it.
    pub unpack: Spread,
    /// The size of the scratch.
    pub scratch_bytes: usize,
    /// The size of a tracker.
    pub tracker_bytes: usize,
}

impl Costs {
    /// Reads a run of the program.
    pub fn of(measurement: &Measurement) -> Self {
        let named = |names: &[&str]| -> Vec<&Region> {
            let regions = measurement.regions.iter();
            regions
                .filter(|region| names.contains(&region.name.as_str()))
                .collect()
        };
        let spread = |regions: &[&Region]| Spread {
            mean: regions.iter().map(|region| region.cost()).sum::<u64>()
                / regions.len().max(1) as u64,
            worst: regions
                .iter()
                .map(|region| region.cost())
                .max()
                .unwrap_or(0),
            stack_bytes: regions
                .iter()
                .map(|region| region.stack_bytes)
                .max()
                .unwrap_or(0),
        };
        let (lines, frames) = (measurement.run.lines(), named(&["followed", "refitted"]));
        let mut sizes = lines
            .iter()
            .filter_map(|line| line.strip_prefix("bytes: ")?.parse().ok());
        Self {
            fit: spread(&named(&["fit"])),
            frame: spread(&frames),
            followed: spread(&named(&["followed"])),
            refitted: 100.0 * named(&["refitted"]).len() as f64 / frames.len() as f64,
            pack: spread(&named(&["pack"])),
            unpack: spread(&named(&["unpack"])),
            scratch_bytes: sizes.next().unwrap(),
            tracker_bytes: sizes.next().unwrap(),
        }
    }
}

/// The bytes of a model's tables that fitting, tracking and packing link.
pub fn table_bytes(model: &Model) -> Result<usize> {
    let tables = emit(model, Scalar::I16)?.table_bytes.into_iter();
    let linked = tables.filter(|(name, _)| ["VIEW", "FITTER", "PACKER"].contains(name));
    Ok(linked.map(|(_, bytes)| bytes).sum())
}

/// The flash that it takes to fit, track, pack and unpack with all of `models`, less their tables.
pub fn code_bytes(models: &[&Model], target: Target, level: OptLevel) -> Result<usize> {
    let (mut modules, mut calls, mut tables) = (String::new(), String::new(), 0);
    for (index, model) in models.iter().enumerate() {
        tables += table_bytes(model)?;
        let source = emit(model, Scalar::I16)?.source;
        writeln!(modules, "mod model{index} {{\n{source}}}")?;
        writeln!(calls, "keypoints!(model{index});")?;
    }
    let source = format!("use super::black_box;\n{modules}pub fn run() {{\n{calls}}}\n");
    let firmware = Firmware::new("keypoint_code")
        .source("models", source)
        .opt_level(level);
    Ok(firmware.build(target)?.measure()?.regions[0].flash_bytes - tables)
}
