//! Fitting, tracking and packing, for small and large models.

use anyhow::Result;
use pliant_tools::emit::Scalar;
use pliant_tools::model::Kind;

use super::{Figure, Sheet, table};
use crate::keypoints::{Costs, Job, Trial, swimming};
use crate::{Target, markdown};

/// Kind, landmarks, modes and number type.
const MODELS: [(Kind, usize, usize, Scalar); 5] = [
    (Kind::Hybrid, 18, 8, Scalar::F32),
    (Kind::Linear, 21, 12, Scalar::F32),
    (Kind::Linear, 21, 12, Scalar::I16),
    (Kind::Hybrid, 21, 12, Scalar::F32),
    (Kind::Linear, 68, 16, Scalar::F32),
];

pub fn measure(sheet: &mut Sheet) -> Result<()> {
    let (mut cycles, mut memory) = (Vec::new(), Vec::new());
    let m4f = Target::ALL
        .iter()
        .take_while(|&&target| target != Target::M4F)
        .count();
    for (kind, landmarks, modes, scalar) in MODELS {
        let trial = Trial::<2>::split(&swimming(landmarks, 1200), kind, modes);
        let label = format!("{kind} {landmarks}×{modes} {scalar}");
        let firmware = Job::new(&trial, 1, 2).firmware(scalar);
        let (rows, runs) = sheet.measure_with_runs(&label, &firmware, &Target::ALL)?;
        let mut bytes: Vec<u64> = Costs::scratch_bytes(&runs[m4f])
            .iter()
            .map(|&bytes| bytes as u64)
            .collect();
        for row in rows.into_iter().filter(|row| !row.name.ends_with("afresh")) {
            if row.name.ends_with("fit") || row.name.ends_with("frame") {
                bytes.push(row.worst(Figure::Stack, Target::M4F)?);
                bytes.push(row.worst(Figure::Flash, Target::M4F)?);
            }
            cycles.push(row);
        }
        memory.push(
            [label]
                .into_iter()
                .chain(bytes.into_iter().map(markdown::grouped))
                .collect(),
        );
    }
    let headings = [
        "Model",
        "`FIT_SCRATCH`",
        "`SCRATCH`",
        "`Tracker`",
        "Fit: stack",
        "Fit: flash",
        "Track: stack",
        "Track: flash",
    ];
    sheet.block("fitting", table(&cycles, &[Figure::Cycles]));
    sheet.block("fitting-memory", markdown::table(&headings, &memory));
    Ok(())
}
