//! Models of any kind and size, and a program that measures them.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use pliant_tools::data::Dataset;
use pliant_tools::emit::{Core, Emitted, Scalar, emit};
use pliant_tools::model::{Align, Kind, Model};
use pliant_tools::synth::{self, Lamp, Superellipses, Worm};
use pliant_tools::train::{HiddenPivots, Modes, Options, Pairs, Search, train};

use crate::{Firmware, Region, Run, Target};

/// The targets for which `emit` gives estimates.
pub const ESTIMATED: [Target; 4] = [Target::M0, Target::M3, Target::M4F, Target::Rv32];

const SHAPES: usize = 200;
const SEED: u64 = 1;

/// How to train a model on seeded synthetic shapes.
#[derive(Clone, Copy, Debug)]
pub enum Recipe {
    /// A linear or polynomial model of landmarks in two or three dimensions.
    Dense(Kind, usize, usize),
    /// A symmetric model of landmarks in two or three dimensions.
    Mirrored(usize, usize),
    /// The symmetric model of 80 landmarks on superellipses.
    MirroredSuperellipse,
    /// A tree of this many landmarks.
    Worm(usize),
    /// The lamp with no landmark on a joint.
    HiddenPivots,
    /// The lamp as the paper's search finds it: several Cartesian points, and links with axes.
    PaperLamp,
    /// A skeleton of this many landmarks.
    Skeleton(usize),
}

impl Recipe {
    /// Trains the model.
    pub fn model(self, modes: usize) -> Result<Model> {
        let mut options = Options::default();
        (options.modes, options.align) = (Modes::Exactly(modes), Align::None);
        options.hidden_pivots = HiddenPivots::Never;
        let (mut lamp, mut worm) = (Lamp::default(), Worm::default());
        let (kind, data) = match self {
            Self::Dense(kind, landmarks, dims) => (kind, ring(landmarks, dims, modes)?),
            Self::Mirrored(landmarks, dims) => {
                let pairs = (1..landmarks.div_ceil(2)).map(|own| [own, landmarks - own]);
                options.symmetry = Some(Pairs::Given(pairs.collect()));
                (Kind::Linear, ring(landmarks, dims, modes)?)
            }
            Self::MirroredSuperellipse => {
                options.symmetry = Some(Pairs::Detect);
                (Kind::Linear, Superellipses::default().sample(SHAPES, SEED)?)
            }
            Self::Worm(points) => {
                (worm.points, options.align) = (points, Align::Rigid);
                (Kind::Hybrid, worm.sample(SHAPES, SEED)?)
            }
            Self::HiddenPivots => {
                (lamp.marked_joints, options.hidden_pivots) = (false, HiddenPivots::Always);
                (Kind::Hybrid, lamp.sample(SHAPES, SEED)?)
            }
            Self::PaperLamp => {
                options.search = Search::Paper;
                (Kind::Hybrid, lamp.sample(SHAPES, SEED)?)
            }
            Self::Skeleton(landmarks) => (Kind::Hybrid, ring(landmarks, 3, modes)?),
        };
        options.kind = Some(kind);
        options.parameters = Some(Vec::new());
        Ok(train(&data, &options)?.model)
    }
}

/// A ring, about the plane x = 0, with `modes` ripples of falling size and unrelated directions.
fn ring(landmarks: usize, dims: usize, modes: usize) -> Result<Dataset> {
    let names: Vec<String> = (0..modes).map(|mode| format!("ripple{mode}")).collect();
    let ranges: Vec<_> = names.iter().map(|name| (&**name, -1.0..=1.0)).collect();
    let coordinate = move |sizes: &[f64], landmark: usize, axis: usize| {
        let turn = std::f64::consts::TAU * landmark as f64 / landmarks as f64;
        let ripple = |(mode, size): (usize, &f64)| {
            let phase = ((mode + 1) * (3 * landmark + axis + 1).pow(2)) as f64;
            0.1 * size * phase.sin() / (mode + 2) as f64
        };
        let ripples: f64 = sizes.iter().enumerate().map(ripple).sum();
        [turn.sin(), turn.cos(), 0.3 * (2.0 * turn).cos()][axis] + ripples
    };
    fn sample<const D: usize>(
        ranges: &[synth::Range<'_>],
        landmarks: usize,
        coordinate: impl Fn(&[f64], usize, usize) -> f64,
    ) -> pliant_tools::Result<Dataset> {
        synth::sample(ranges, SHAPES, SEED, |sizes| {
            let point = |landmark| std::array::from_fn(|axis| coordinate(sizes, landmark, axis));
            (0..landmarks).map(point).collect::<Vec<[f64; D]>>()
        })
    }
    Ok(match dims {
        2 => sample::<2>(&ranges, landmarks, coordinate)?,
        _ => sample::<3>(&ranges, landmarks, coordinate)?,
    })
}

/// One emitted model, and the names under which it is measured.
#[derive(Clone, Debug)]
pub struct Job {
    /// The name of the region that generates.
    pub name: String,
    /// The name of the region that projects, if there is one.
    pub projection: Option<String>,
    /// The module, and what `emit` said of it.
    pub emitted: Emitted,
}

impl Job {
    /// A job that only generates.
    pub fn new(name: impl Into<String>, model: &Model, scalar: Scalar) -> Result<Self> {
        Ok(Self {
            name: name.into(),
            projection: None,
            emitted: emit(model, scalar)?,
        })
    }
}

/// A program that measures each job in turn, and sends the size of each `MODEL` as a `u32`.
pub fn program(jobs: &[Job]) -> Result<Firmware> {
    let (mut modules, mut calls) = (String::new(), String::new());
    for (index, job) in jobs.iter().enumerate() {
        writeln!(modules, "mod model{index} {{\n{}}}", job.emitted.source)?;
        writeln!(calls, "generate!({:?}, model{index});", job.name)?;
        if let Some(name) = &job.projection {
            writeln!(calls, "project!({name:?}, model{index});")?;
        }
    }
    let source = format!("use super::black_box;\n{modules}pub fn run() {{\n{calls}}}\n");
    Ok(Firmware::new("jobs").source("jobs", source))
}

/// Fails unless `emit` was exact about each model's size, within 10% on its cycles, and near on its
/// code and stack, which depend on the compiler.
pub fn check_estimates(jobs: &[Job], target: Target, regions: &[Region], run: &Run) -> Result<()> {
    let core = match target {
        Target::M0 => Core::M0,
        Target::M3 => Core::M3,
        Target::M4F | Target::M33 => Core::M4F,
        Target::Rv32 => Core::Rv32,
    };
    let sizes = run.values::<u32>();
    ensure!(sizes.len() == jobs.len(), "a job sent no size");
    let mut faults = Vec::new();
    for (Job { name, emitted, .. }, size) in jobs.iter().zip(sizes) {
        let region = regions.iter().find(|region| region.name == *name);
        let region = region.with_context(|| format!("{name} did not run"))?;
        let cost = emitted.costs.iter().find(|cost| cost.core == core);
        let (cost, size) = (cost.context("a core has no estimate")?, size as usize);
        for (figure, estimate, found, percent, least) in [
            ("table", emitted.table_bytes[0].1, size, 0, 0),
            ("cycles", cost.cycles, region.cost() as usize, 10, 0),
            (
                "code",
                cost.code_bytes,
                region.flash_bytes.saturating_sub(size),
                30,
                150,
            ),
            ("stack", cost.stack_bytes, region.stack_bytes, 30, 64),
        ] {
            if estimate.abs_diff(found) > (found * percent / 100).max(least) {
                faults.push(format!(
                    "{name} on the {core}: {figure} {estimate}, not {found}"
                ));
            }
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
