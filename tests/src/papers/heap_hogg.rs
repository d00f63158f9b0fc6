//! Heap and Hogg's tables 1 and 2 and figures 3 to 5, on the simulated lamp.

use anyhow::Result;
use nalgebra::DMatrix;
use pliant_tools::data::Dataset;
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::{Joint, Kind, Projector, Structure};
use pliant_tools::synth::Lamp;
use pliant_tools::train::{Metric, Modes, Search, error_on, train};

use super::{options, panel, unaligned, write_picture};
use crate::markdown::{grouped, rewrite_block, table};
use crate::picture::lamp_strokes;
use crate::{Firmware, Target};

const EXAMPLES: usize = 30;
const MODES: usize = 7;
const SEEDS: u64 = 100;

/// Table 1's cumulative columns, in the order of [`Kind::ALL`], from the reparameterisation on.
const TABLE_1: [[f64; MODES + 1]; 4] = [
    [0.0, 50.92, 80.70, 87.24, 92.98, 95.74, 98.14, 98.70],
    [0.0, 60.91, 84.45, 90.27, 94.54, 96.86, 98.30, 98.84],
    [0.0, 62.96, 86.63, 92.04, 95.69, 97.56, 98.51, 99.02],
    [58.49, 76.97, 89.25, 94.61, 96.04, 97.36, 98.09, 98.59],
];
/// Table 2's cycles on a MIPS R4400, in the same order.
const TABLE_2: [u64; 4] = [215_621, 1_326_126, 1_417_455, 221_105];

pub(super) fn write() -> Result<()> {
    write_table_1()?;
    write_errors()?;
    write_table_2()?;
    let lamps = Lamp::default().sample(EXAMPLES, 1)?;
    let mut panels = Vec::new();
    for kind in [Kind::Linear, Kind::Quadratic, Kind::Hybrid] {
        let model = unaligned(&lamps, kind, 4)?;
        for mode in 0..4 {
            panels.push(panel(&model, mode, format!("{kind}, mode {}", mode + 1))?);
        }
    }
    write_picture("lamp-modes.svg", &panels, &lamp_strokes())
}

fn medians(seeds: u64, measure: impl Fn(u64) -> Result<Vec<f64>>) -> Result<Vec<f64>> {
    let runs: Vec<Vec<f64>> = (0..seeds).map(measure).collect::<Result<_>>()?;
    let median = |index: usize| {
        let mut values: Vec<f64> = runs.iter().map(|run| run[index]).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    Ok((0..runs[0].len()).map(median).collect())
}

/// One column of table 1, as medians over `seeds` sets of lamps: the percentage of the linear
/// model's summed standard deviations that is accounted for with 0 to 7 modes.
pub fn compactness(kind: Kind, seeds: u64) -> Result<Vec<f64>> {
    compactness_with(kind, &true_joints(), seeds)
}

/// A Cartesian base, and each part about its own joint.
fn true_joints() -> Search {
    let joint = |centre, axis| Some(Joint::new(centre, Some(axis)));
    let joints = [
        vec![None; 4],
        vec![joint(3, 0), joint(4, 3)],
        vec![joint(5, 4); 4],
    ]
    .concat();
    Search::Given(Structure {
        joints,
        pivots: Vec::new(),
    })
}

fn compactness_with(kind: Kind, search: &Search, seeds: u64) -> Result<Vec<f64>> {
    medians(seeds, |seed| {
        let mut lamps = Lamp::default().sample(EXAMPLES, seed)?;
        lamps.columns.clear();
        let whole = summed_deviations(lamps.shapes.values());
        let percent = |modes| Ok(100.0 * (1.0 - unexplained(&lamps, kind, search, modes)? / whole));
        (0..=MODES).map(percent).collect()
    })
}

/// The sum of the principal standard deviations of [`EXAMPLES`] rows.
fn summed_deviations(rows: &[f64]) -> f64 {
    let mut rows = DMatrix::from_column_slice(rows.len() / EXAMPLES, EXAMPLES, rows);
    let mean = rows.column_mean();
    rows.column_iter_mut().for_each(|mut row| row -= &mean);
    rows.singular_values().sum() / (EXAMPLES as f64).sqrt()
}

/// The summed standard deviations that the first `modes` leave.
fn unexplained(lamps: &Dataset, kind: Kind, search: &Search, modes: usize) -> Result<f64> {
    if kind == Kind::Hybrid {
        let mut options = options(kind, Modes::Variance(1.0));
        (options.search, options.metric) = (search.clone(), Metric::Arc);
        let variances = train(lamps, &options)?.model.training.variances;
        return Ok(variances
            .iter()
            .skip(modes)
            .map(|variance| variance.sqrt())
            .sum());
    }
    let mut residuals = lamps.shapes.values().to_vec();
    if modes > 0 {
        let model = unaligned(lamps, kind, modes)?;
        let projector = Projector::new(&model)?;
        for shape in residuals.chunks_mut(lamps.shapes.width()) {
            let nearest = model.generate(&projector.project(shape)?)?;
            shape
                .iter_mut()
                .zip(nearest)
                .for_each(|(value, nearest)| *value -= nearest);
        }
    }
    Ok(summed_deviations(&residuals))
}

fn write_table_1() -> Result<()> {
    let columns = Kind::ALL.into_iter().map(|kind| compactness(kind, SEEDS));
    let columns: Vec<Vec<f64>> = columns.collect::<Result<_>>()?;
    let row = |modes: usize| {
        let name = if modes == 0 {
            "reparameterisation".to_owned()
        } else {
            format!("mode {modes}")
        };
        let cells = columns
            .iter()
            .zip(TABLE_1)
            .map(|(ours, paper)| format!("{:.1} ({:.1})", ours[modes], paper[modes]));
        [name].into_iter().chain(cells).collect()
    };
    let headings = [
        "Cumulative %, pliant (paper)",
        "linear",
        "quadratic",
        "cubic",
        "hybrid",
    ];
    let text = table(&headings, &(0..=MODES).map(row).collect::<Vec<_>>());
    let searched = compactness_with(Kind::Hybrid, &Search::Paper, SEEDS)?[0];
    let note = format!(
        "With the joints that `--search paper` finds, the first row is {searched:.1}: it hides the wrist's turn in the shortest link of the head."
    );
    rewrite_block("lamp-compactness", &format!("{text}\n{note}"))
}

fn write_errors() -> Result<()> {
    let mut rows = Vec::new();
    for (name, kind, search, metric) in [
        ("linear", Kind::Linear, Search::Tree, Metric::PullBack),
        ("quadratic", Kind::Quadratic, Search::Tree, Metric::PullBack),
        ("cubic", Kind::Cubic, Search::Tree, Metric::PullBack),
        (
            "hybrid, `--search paper --metric arc`",
            Kind::Hybrid,
            Search::Paper,
            Metric::Arc,
        ),
        (
            "hybrid, default",
            Kind::Hybrid,
            Search::Tree,
            Metric::PullBack,
        ),
    ] {
        let mut options = options(kind, Modes::Default);
        (options.search, options.metric, options.align) = (search, metric, Default::default());
        let errors = medians(21, |seed| {
            let mut errors = Vec::new();
            for (swing, modes) in [(45.0, 1), (45.0, 2), (45.0, 3), (90.0, 3)] {
                let (mut lamp, mut options) = (Lamp::default(), options.clone());
                (lamp.swing, options.modes) = ([swing; 3], Modes::Exactly(modes));
                let model = train(&lamp.sample(EXAMPLES, seed)?, &options)?.model;
                errors.push(error_on(&model, &lamp.sample(100, 1000 + seed)?.shapes)?);
            }
            Ok(errors)
        })?;
        rows.push(
            [name.to_owned()]
                .into_iter()
                .chain(errors.iter().map(|error| format!("{error:.2}")))
                .collect(),
        );
    }
    let headings = [
        "Error, % of size",
        "±45°, 1 mode",
        "2 modes",
        "3 modes",
        "±90°, 3 modes",
    ];
    rewrite_block("lamp-errors", &table(&headings, &rows))
}

fn write_table_2() -> Result<()> {
    let lamps = Lamp::default().sample(EXAMPLES, 1)?;
    let mut cycles = Vec::new();
    for (kind, paper) in Kind::ALL.into_iter().zip(TABLE_2) {
        let model = unaligned(&lamps, kind, MODES)?;
        let estimate = |scalar: Scalar| -> Result<u64> {
            let firmware = Firmware::new("one_shape").source("model", emit(&model, scalar)?.source);
            Ok(firmware
                .build(Target::M4F)?
                .measure()?
                .region("generate")?
                .cost())
        };
        cycles.push([paper, estimate(Scalar::F32)?, estimate(Scalar::I16)?]);
    }
    let row = |(kind, own): (Kind, &[u64; 3])| {
        let cell = |(&own, linear): (&u64, u64)| {
            format!("{} ({:.1}×)", grouped(own), own as f64 / linear as f64)
        };
        [kind.to_string()]
            .into_iter()
            .chain(own.iter().zip(cycles[0]).map(cell))
            .collect()
    };
    let rows: Vec<Vec<String>> = Kind::ALL.into_iter().zip(&cycles).map(row).collect();
    let headings = [
        "Cycles",
        "paper, MIPS R4400",
        "pliant, M4F, `f32`",
        "pliant, M4F, `i16`",
    ];
    rewrite_block("lamp-cycles", &table(&headings, &rows))
}
