//! The workloads in `f32` without `pliant`: nalgebra with libm, and plain loops with micromath.

use anyhow::{Result, ensure};
use pliant::export::{Step, decoding_order};
use pliant_tools::model::Model;

use super::{Figure, Sheet, table};
use crate::{Firmware, Measurement, Target, Workload, markdown};

/// Past this share of the shape's size, or of a standard deviation, a peer has done another job.
const LARGEST_ERROR: f64 = 0.05;

/// `mean + columns × input` and then a remap, as the program computes it.
struct Job {
    name: String,
    mean: Vec<f64>,
    columns: Vec<Vec<f64>>,
    steps: Vec<Step>,
    input: Vec<f64>,
    expected: Vec<f64>,
    /// What errors are a share of.
    unit: f64,
}

pub fn measure(sheet: &mut Sheet) -> Result<()> {
    let mut jobs = Vec::new();
    for workload in Workload::ALL {
        jobs.push(Job::generation(workload, &workload.model()?)?);
    }
    jobs.insert(2, Job::projection(&Workload::L1.model()?)?);
    let tables: String = jobs.iter().map(Job::module).collect();
    let firmware = Firmware::new("peers").source("tables", tables);
    let (rows, measurements) = sheet.measure_whole("", &firmware, &Target::ALL)?;

    let mut errors = vec![[0.0; 2]; jobs.len()];
    for Measurement { run, .. } in measurements {
        let mut sent = run.values::<f32>().into_iter();
        for (job, errors) in jobs.iter().zip(&mut errors) {
            for worst in errors {
                *worst = job.error(&mut sent)?.max(*worst);
            }
        }
    }
    let line = |(job, errors): (&Job, [f64; 2])| {
        let [first, second] = errors.map(|error| format!("{error:.0e}"));
        vec![job.name.clone(), first, second]
    };
    let lines: Vec<_> = jobs.iter().zip(errors).map(line).collect();
    let headings = ["Error", "nalgebra and libm", "plain loops and micromath"];
    sheet.block("peers", table(&rows, &Figure::ALL));
    sheet.block("peer-errors", markdown::table(&headings, &lines));
    Ok(())
}

/// Up to two standard deviations, of either sign.
fn weights(model: &Model) -> Vec<f64> {
    let weight = |mode: usize| 2.0 * (1.0 + 2.0 * mode as f64).sin();
    (0..model.modes()).map(weight).collect()
}

fn transposed(rows: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let column = |index| rows.iter().map(|row: &Vec<f64>| row[index]).collect();
    (0..rows[0].len()).map(column).collect()
}

fn array(values: &[f64]) -> String {
    let singles: Vec<_> = values.iter().map(|&value| value as f32).collect();
    format!("{singles:?}")
}

fn arrays(rows: &[Vec<f64>]) -> String {
    let rows: Vec<_> = rows.iter().map(|row| array(row)).collect();
    format!("[{}]", rows.join(", "))
}

impl Job {
    fn generation(workload: Workload, model: &Model) -> Result<Self> {
        let links = model.structure.links();
        let mut steps = vec![Step::BLANK; links.len()];
        decoding_order(&links, &mut steps, &mut vec![false; links.len()])?;
        Ok(Self {
            name: format!("{workload:?}"),
            mean: model.mean.clone(),
            columns: model.columns.clone(),
            steps,
            input: weights(model),
            expected: model.generate(&weights(model))?,
            unit: model.size,
        })
    }

    /// The mean shape is folded into a constant for each mode.
    fn projection(model: &Model) -> Result<Self> {
        let constant = |row: &Vec<f64>| row.iter().zip(&model.mean).map(|(a, b)| -a * b).sum();
        Ok(Self {
            name: "P1".to_owned(),
            mean: model.analysis.iter().map(constant).collect(),
            columns: transposed(&model.analysis),
            steps: Vec::new(),
            input: model.generate(&weights(model))?,
            expected: weights(model),
            unit: 1.0,
        })
    }

    fn module(&self) -> String {
        let joint = |step: &Step| Some((step.point, step.link.centre()?, step.link.axis()));
        let joints: Vec<_> = self.steps.iter().filter_map(joint).collect();
        format!(
            "#[allow(clippy::approx_constant)]
            pub mod {module} {{
                pub const NAME: &str = {name:?};
                pub const INPUTS: usize = {inputs};
                pub const OUTPUTS: usize = {outputs};
                pub const JOINTS: &[crate::Joint] = &{joints:?};
                pub const MEAN: [f32; OUTPUTS] = {mean};
                pub const COLUMNS: [[f32; OUTPUTS]; INPUTS] = {columns};
                pub static ROWS: [[f32; INPUTS]; OUTPUTS] = {rows};
                pub static INPUT: [f32; INPUTS] = {input};
            }}\n",
            module = self.name.to_lowercase(),
            name = self.name,
            inputs = self.input.len(),
            outputs = self.mean.len(),
            mean = array(&self.mean),
            columns = arrays(&self.columns),
            rows = arrays(&transposed(&self.columns)),
            input = array(&self.input),
        )
    }

    /// The worst error in the next result that the program sent.
    fn error(&self, sent: &mut impl Iterator<Item = f32>) -> Result<f64> {
        let mut worst = 0.0;
        for expected in &self.expected {
            let found = sent.next().map_or(f64::NAN, f64::from);
            let error = (found - expected).abs() / self.unit;
            ensure!(error < LARGEST_ERROR, "{} is off by {error}", self.name);
            worst = error.max(worst);
        }
        Ok(worst)
    }
}
