//! What one feature measures, and the tables that it makes of that.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::baseline::Counts;
use crate::{Firmware, Measurement, Region, Target, markdown};

/// One feature's instruction counts, and its blocks for the manual.
#[derive(Default)]
pub struct Sheet {
    /// Whether its blocks go into the manual, where otherwise only its counts are checked.
    pub(super) is_published: bool,
    pub(super) instructions: Counts,
    pub(super) blocks: Vec<(String, String)>,
}

/// One job, on each core that ran it.
#[derive(Clone, Debug)]
pub struct Row {
    /// What a table calls it.
    pub name: String,
    /// Each time that it ran, by core.
    pub regions: BTreeMap<Target, Vec<Region>>,
}

/// What a table says about a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Estimated cycles; instructions on the M33 and RV32.
    Cycles,
    /// Bytes of all code and tables that the job links.
    Flash,
    /// Bytes of stack at the deepest.
    Stack,
}

impl Sheet {
    /// Runs a program on each of `targets`, and gives a row for each name that it gave a region,
    /// in their order. A row is called `LABEL: REGION`, or by the one of them that is not empty.
    pub fn measure(
        &mut self,
        label: &str,
        firmware: &Firmware,
        targets: &[Target],
    ) -> Result<Vec<Row>> {
        Ok(self.measure_whole(label, firmware, targets)?.0)
    }

    /// As [`Self::measure`], with the whole measurement on each of `targets`.
    pub fn measure_whole(
        &mut self,
        label: &str,
        firmware: &Firmware,
        targets: &[Target],
    ) -> Result<(Vec<Row>, Vec<Measurement>)> {
        let measurements = (targets.par_iter())
            .map(|&target| firmware.build(target)?.measure())
            .collect::<Result<Vec<_>>>()?;
        let mut rows = Vec::<Row>::new();
        for (&target, measurement) in targets.iter().zip(&measurements) {
            for region in measurement.regions.iter().cloned() {
                let name = match (label, region.name.as_str()) {
                    ("", name) | (name, "") => name.to_owned(),
                    (label, name) => format!("{label}: {name}"),
                };
                let known = rows.iter().position(|row| row.name == name);
                let index = known.unwrap_or_else(|| {
                    let regions = BTreeMap::new();
                    rows.push(Row { name, regions });
                    rows.len() - 1
                });
                rows[index].regions.entry(target).or_default().push(region);
            }
        }
        rows.iter().try_for_each(|row| self.record(row))?;
        Ok((rows, measurements))
    }

    /// Gives the text of the manual's block `name`.
    pub fn block(&mut self, name: &str, text: String) {
        self.blocks.push((name.to_owned(), text));
    }

    fn record(&mut self, row: &Row) -> Result<()> {
        for (target, regions) in &row.regions {
            let job = format!("{} on the {target}", row.name);
            ensure!(!self.instructions.contains_key(&job), "{job} ran twice");
            let total = regions.iter().map(|region| region.instructions).sum();
            self.instructions.insert(job, total);
        }
        Ok(())
    }
}

impl Row {
    /// The greatest value of `figure` over the times that the job ran on `target`.
    pub fn worst(&self, figure: Figure, target: Target) -> Result<u64> {
        let regions = self.regions.get(&target).into_iter().flatten();
        (regions.map(|region| figure.of(region)).max())
            .with_context(|| format!("{} did not run on the {target}", self.name))
    }
}

impl Figure {
    /// Cycles, flash and stack.
    pub const ALL: [Self; 3] = [Self::Cycles, Self::Flash, Self::Stack];

    fn of(self, region: &Region) -> u64 {
        match self {
            Self::Cycles => region.cost(),
            Self::Flash => region.flash_bytes as u64,
            Self::Stack => region.stack_bytes as u64,
        }
    }

    fn unit(self) -> &'static str {
        match self {
            Self::Cycles => "cycles",
            Self::Flash => "flash, B",
            Self::Stack => "stack, B",
        }
    }
}

/// A table with a column for each core, and a line for the worst of each figure of each row.
pub fn table(rows: &[Row], figures: &[Figure]) -> String {
    let targets: BTreeSet<_> = rows.iter().flat_map(|row| row.regions.keys()).collect();
    let mut lines = Vec::new();
    for row in rows {
        for (index, &figure) in figures.iter().enumerate() {
            let mut line = vec![if index == 0 { &row.name } else { "" }.to_owned()];
            line.extend((figures.len() > 1).then(|| figure.unit().to_owned()));
            line.extend(targets.iter().map(|&&target| {
                (row.worst(figure, target).map(markdown::grouped)).unwrap_or_default()
            }));
            lines.push(line);
        }
    }
    let mut headings = match figures {
        [only] => vec![format!("Job ({})", only.unit())],
        _ => vec!["Job".to_owned(), String::new()],
    };
    // Marks the cores that have no timing model.
    let in_instructions = |target| figures.contains(&Figure::Cycles) && !Target::has_timing(target);
    headings.extend(
        targets
            .iter()
            .map(|&&target| match in_instructions(target) {
                true => format!("{target}†"),
                false => target.to_string(),
            }),
    );
    let mut text = markdown::table(&headings, &lines);
    if targets.iter().any(|&&target| in_instructions(target)) {
        text += "\nCycles are estimates. † Instructions in place of cycles.\n";
    }
    text
}
