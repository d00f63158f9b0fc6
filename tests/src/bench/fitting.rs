//! Fitting, tracking and packing, for small and large models of every kind.

use anyhow::Result;
use pliant_tools::emit::Scalar;
use pliant_tools::model::Kind;
use rayon::prelude::*;

use super::Sheet;
use crate::keypoints::{Costs, Job, Spread, Trial, code_bytes, swimming, twisting};
use crate::markdown::{grouped, table};
use crate::{Firmware, OptLevel, Target};

/// How many fits and frames a mean is of: for the three models that have budgets, and for the rest.
const LONG: [usize; 2] = [16, 200];
const SHORT: [usize; 2] = [4, 8];
const LEVELS: [OptLevel; 2] = [OptLevel::Three, OptLevel::S];

#[derive(Default)]
struct Tables {
    cycles: Vec<Vec<String>>,
    others: Vec<Vec<String>>,
    memory: Vec<Vec<String>>,
}

pub fn measure(sheet: &mut Sheet) -> Result<()> {
    let mut tables = Tables::default();
    let planar =
        |kind, landmarks, modes| Trial::<2>::split(&swimming(landmarks, 1200), kind, modes);
    let spatial =
        |kind, landmarks, modes| Trial::<3>::split(&twisting(landmarks, 1200), kind, modes);
    let hand = planar(Kind::Linear, 21, 12);
    for trial in [
        &hand,
        &planar(Kind::Linear, 68, 16),
        &planar(Kind::Hybrid, 18, 8),
    ] {
        tables.add_main(sheet, trial)?;
    }
    for (kind, landmarks, modes) in [
        (Kind::Linear, 9, 5),
        (Kind::Quadratic, 14, 6),
        (Kind::Hybrid, 7, 3),
        (Kind::Hybrid, 21, 12),
    ] {
        tables.add_other(sheet, &planar(kind, landmarks, modes))?;
    }
    tables.add_other(sheet, &spatial(Kind::Linear, 33, 10))?;
    tables.add_other(sheet, &spatial(Kind::Hybrid, 19, 8))?;
    let floats = Job::<f32, 2>::new(&hand, SHORT[0], SHORT[1]).firmware(Scalar::F32);
    tables.add_brief(sheet, &format!("{}, `f32` points", label(&hand)), &floats)?;

    let mut code = Vec::new();
    for (name, model) in [
        ("2-D", &hand.model),
        ("3-D", &spatial(Kind::Hybrid, 19, 8).model),
    ] {
        for level in LEVELS {
            let bytes = Target::ALL
                .par_iter()
                .map(|&target| Ok(grouped(code_bytes(&[model], target, level)? as u64)));
            code.push(
                [
                    vec![format!("{name}, `opt-level` {level}")],
                    bytes.collect::<Result<_>>()?,
                ]
                .concat(),
            );
        }
    }
    sheet.block(
        "fitting",
        by_core("Mean (worst), thousands", &tables.cycles, "†"),
    );
    sheet.block(
        "fitting-others",
        by_core("Fit; followed frame, thousands", &tables.others, "†"),
    );
    sheet.block("fitting-code", by_core("Code, bytes", &code, ""));
    sheet.block(
        "fitting-memory",
        table(
            &["Model", "Tables", "Scratch", "`Tracker`", "Stack"],
            &tables.memory,
        ),
    );
    Ok(())
}

impl Tables {
    fn add_main(&mut self, sheet: &mut Sheet, trial: &Trial<2>) -> Result<()> {
        let job = Job::<i16, 2>::new(trial, LONG[0], LONG[1]);
        for level in LEVELS {
            let name = format!("{}, `opt-level` {level}", label(trial));
            let costs = costs(sheet, &name, &job.firmware(Scalar::I16).opt_level(level))?;
            let both = |spread: Spread| {
                format!("{} ({})", thousands(spread.mean), thousands(spread.worst))
            };
            self.cycles
                .push(row(format!("{name}: fit"), &costs, |costs| both(costs.fit)));
            self.cycles
                .push(row(format!("{name}: frame"), &costs, |costs| {
                    both(costs.frame)
                }));
            if level == OptLevel::S {
                let packets = |costs: &Costs| {
                    format!(
                        "{}; {}",
                        thousands(costs.pack.mean),
                        thousands(costs.unpack.mean)
                    )
                };
                self.cycles
                    .push(row(format!("{name}: pack; unpack"), &costs, packets));
                self.add_memory(trial, &costs)?;
            }
        }
        Ok(())
    }

    fn add_other<const D: usize>(&mut self, sheet: &mut Sheet, trial: &Trial<D>) -> Result<()> {
        let firmware = Job::<i16, D>::new(trial, SHORT[0], SHORT[1]).firmware(Scalar::I16);
        let costs = self.add_brief(sheet, &label(trial), &firmware)?;
        self.add_memory(trial, &costs)
    }

    fn add_brief(
        &mut self,
        sheet: &mut Sheet,
        name: &str,
        firmware: &Firmware,
    ) -> Result<Vec<Costs>> {
        let costs = costs(sheet, name, firmware)?;
        let both = |costs: &Costs| {
            format!(
                "{}; {}",
                thousands(costs.fit.mean),
                thousands(costs.followed.mean)
            )
        };
        self.others.push(row(name.to_owned(), &costs, both));
        Ok(costs)
    }

    fn add_memory<const D: usize>(&mut self, trial: &Trial<D>, costs: &[Costs]) -> Result<()> {
        let stack = costs
            .iter()
            .map(|costs| costs.frame.stack_bytes)
            .max()
            .unwrap_or(0);
        let bytes = [
            crate::keypoints::table_bytes(&trial.model)?,
            costs[0].scratch_bytes,
            costs[0].tracker_bytes,
            stack,
        ];
        self.memory.push(
            [label(trial)]
                .into_iter()
                .chain(bytes.map(|bytes| grouped(bytes as u64)))
                .collect(),
        );
        Ok(())
    }
}

fn label<const D: usize>(trial: &Trial<D>) -> String {
    let model = &trial.model;
    format!(
        "{}{} {}×{}",
        if D == 3 { "3-D " } else { "" },
        model.kind,
        model.landmarks,
        model.modes()
    )
}

fn costs(sheet: &mut Sheet, name: &str, firmware: &Firmware) -> Result<Vec<Costs>> {
    let measurements = sheet.measure_whole(name, firmware, &Target::ALL)?.1;
    Ok(measurements.iter().map(Costs::of).collect())
}

fn thousands(count: u64) -> String {
    grouped((count + 500) / 1000)
}

fn row(name: String, costs: &[Costs], cell: impl Fn(&Costs) -> String) -> Vec<String> {
    [name].into_iter().chain(costs.iter().map(cell)).collect()
}

/// `mark` follows the name of each core that has no timing model.
fn by_core(corner: &str, rows: &[Vec<String>], mark: &str) -> String {
    let heading =
        |target: Target| format!("{target}{}", if target.has_timing() { "" } else { mark });
    let headings: Vec<String> = [corner.to_owned()]
        .into_iter()
        .chain(Target::ALL.map(heading))
        .collect();
    table(&headings, rows)
}
