//! Fitting, tracking and packing, for small and large models of every kind.

use anyhow::Result;
use pliant_tools::emit::Scalar;
use pliant_tools::model::{Kind, Model};
use rayon::prelude::*;

use super::Sheet;
use crate::keypoints::{
    BUDGETED, Costs, Input, Job, Spread, Trial, code_bytes, swimming, table_bytes, twisting,
};
use crate::markdown::{grouped, table};
use crate::{OptLevel, Target};

const LEVELS: [OptLevel; 2] = [OptLevel::Three, OptLevel::S];

type Rows = Vec<Vec<String>>;

pub fn measure(sheet: &mut Sheet) -> Result<()> {
    let planar =
        |kind, landmarks, modes| Trial::<2>::split(&swimming(landmarks, 1200), kind, modes);
    let spatial =
        |kind, landmarks, modes| Trial::<3>::split(&twisting(landmarks, 1200), kind, modes);
    let main = [
        planar(Kind::Linear, 21, 12),
        planar(Kind::Linear, 68, 16),
        planar(Kind::Hybrid, 18, 8),
    ];
    let others = [
        planar(Kind::Linear, 9, 5),
        planar(Kind::Quadratic, 14, 6),
        planar(Kind::Hybrid, 7, 3),
        planar(Kind::Hybrid, 21, 12),
    ];
    let solids = [spatial(Kind::Linear, 33, 10), spatial(Kind::Hybrid, 19, 8)];

    let (mut cycles, mut memory) = (Rows::new(), Rows::new());
    for trial in main.iter().chain(&others) {
        let costs = briefly::<i16, 2>(sheet, label(&trial.model), trial, &mut cycles)?;
        memory.push(bytes(&trial.model, &costs)?);
    }
    for trial in &solids {
        let costs = briefly::<i16, 3>(sheet, label(&trial.model), trial, &mut cycles)?;
        memory.push(bytes(&trial.model, &costs)?);
    }
    let name = format!("{}, `f32` points", label(&main[0].model));
    briefly::<f32, 2>(sheet, name, &main[0], &mut cycles)?;
    sheet.block(
        "fitting-sizes",
        by_core("Thousands", &Target::ALL, &cycles, "†"),
    );
    sheet.block(
        "fitting-memory",
        table(
            &["Model", "Tables", "Scratch", "`Tracker`", "Stack"],
            &memory,
        ),
    );

    // These take minutes, and the counts above already guard the same code.
    if sheet.is_published {
        sheet.block("fitting", at_length(&main)?);
        sheet.block(
            "fitting-code",
            code([
                &main[0].model,
                &main[2].model,
                &solids[0].model,
                &solids[1].model,
            ])?,
        );
    }
    Ok(())
}

/// Adds a row of the mean fit, followed frame, pack and unpack of a few shapes, on every core.
fn briefly<T: Input, const D: usize>(
    sheet: &mut Sheet,
    name: String,
    trial: &Trial<D>,
    rows: &mut Rows,
) -> Result<Vec<Costs>> {
    let firmware = Job::<T, D>::new(trial, 4, 8).firmware(Scalar::I16);
    let measurements = sheet.measure_whole(&name, &firmware, &Target::ALL)?.1;
    let costs: Vec<Costs> = measurements.iter().map(Costs::of).collect();
    let cell = |costs: &Costs| {
        [costs.fit, costs.followed, costs.pack, costs.unpack]
            .map(|spread| thousands(spread.mean))
            .join(" / ")
    };
    rows.push([name].into_iter().chain(costs.iter().map(cell)).collect());
    Ok(costs)
}

fn at_length(trials: &[Trial<2>]) -> Result<String> {
    let mut rows = Rows::new();
    for trial in trials {
        let job = Job::<i16, 2>::new(trial, 16, 200);
        let runs: Vec<_> = LEVELS
            .iter()
            .flat_map(|&level| BUDGETED.map(|target| (level, target)))
            .collect();
        let costs = runs
            .par_iter()
            .map(|&(level, target)| job.costs(level, target));
        for (level, costs) in LEVELS
            .iter()
            .zip(costs.collect::<Result<Vec<_>>>()?.chunks(BUDGETED.len()))
        {
            let both = |spread: Spread| {
                format!("{} ({})", thousands(spread.mean), thousands(spread.worst))
            };
            let cells = costs
                .iter()
                .map(|costs| format!("{} / {}", both(costs.fit), both(costs.frame)));
            let name = format!("{}, `opt-level` {level}", label(&trial.model));
            rows.push([name].into_iter().chain(cells).collect());
        }
    }
    Ok(by_core("Thousands", &BUDGETED, &rows, "†"))
}

fn code(models: [&Model; 4]) -> Result<String> {
    let mut rows = Rows::new();
    for (model, level) in models
        .into_iter()
        .flat_map(|model| LEVELS.map(|level| (model, level)))
    {
        let bytes = Target::ALL
            .par_iter()
            .map(|&target| Ok(grouped(code_bytes(&[model], target, level)? as u64)));
        let name = format!("{}-D {}, `opt-level` {level}", model.dims, model.kind);
        rows.push([vec![name], bytes.collect::<Result<_>>()?].concat());
    }
    Ok(by_core("Bytes", &Target::ALL, &rows, ""))
}

fn bytes(model: &Model, costs: &[Costs]) -> Result<Vec<String>> {
    let stack = costs
        .iter()
        .map(|costs| costs.frame.stack_bytes)
        .max()
        .unwrap_or(0);
    let bytes = [
        table_bytes(model)?,
        costs[0].scratch_bytes,
        costs[0].tracker_bytes,
        stack,
    ];
    Ok([label(model)]
        .into_iter()
        .chain(bytes.map(|bytes| grouped(bytes as u64)))
        .collect())
}

fn label(model: &Model) -> String {
    let space = if model.dims == 3 { "3-D " } else { "" };
    format!(
        "{space}{} {}×{}",
        model.kind,
        model.landmarks,
        model.modes()
    )
}

fn thousands(count: u64) -> String {
    grouped((count + 500) / 1000)
}

/// `mark` follows the name of each core that has no timing model.
fn by_core(corner: &str, targets: &[Target], rows: &Rows, mark: &str) -> String {
    let heading =
        |target: &Target| format!("{target}{}", if target.has_timing() { "" } else { mark });
    let headings: Vec<String> = [corner.to_owned()]
        .into_iter()
        .chain(targets.iter().map(heading))
        .collect();
    table(&headings, rows)
}
