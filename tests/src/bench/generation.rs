//! Generation, projection and posing, against the ceilings that the project holds itself to.

use anyhow::{Context, Result, ensure};
use pliant_tools::emit::Scalar::{self, F32, I16};
use pliant_tools::model::{Kind, Model};

use super::{Figure, Row, Sheet, table};
use crate::Target::{M0, M3, M4F, Rv32};
use crate::jobs::{ESTIMATED, Job, Recipe, check_estimates, program};
use crate::{Firmware, Measurement, OptLevel, Target, Workload, markdown};

const HEADLINE: [&str; 5] = ["L1", "L2", "P1", "H1", "H2"];

/// For the headline jobs: the most cycles that they may take, and what tuned CMSIS-DSP takes.
#[rustfmt::skip]
const CEILINGS: [(Target, Scalar, [u64; 5], [u64; 5]); 5] = [
    (M0,   I16, [5500, 9400, 5500, 1600, 3700], [8469, 15895, 8259, 3781, 8438]),
    (M3,   I16, [4500, 8700, 4400,  980, 2220], [5192, 10488, 6057, 1964, 4452]),
    (M4F,  I16, [1650, 3150, 1600,  500, 1150], [2068,  4281, 2434, 1520, 3474]),
    (M4F,  F32, [4100, 7500, 4100, 1090, 2500], [4346,  8927, 5710, 2196, 5019]),
    (Rv32, I16, [4200, 8000, 4300,  950, 2200], [4500,  8495, 5453, 2187, 4921]),
];

/// Landmarks, dimensions and modes of linear models that no kernel was tuned for.
const UNTUNED: [[usize; 3]; 4] = [[33, 2, 5], [56, 2, 12], [106, 2, 24], [72, 3, 9]];

/// A model, what its rows are called, and the most that rounding may move it as a share of its size.
type Entry = (String, Option<String>, Model, f64);

pub fn measure(sheet: &mut Sheet) -> Result<()> {
    let models = models()?;
    let mut jobs = Vec::new();
    for scalar in [I16, F32] {
        for (name, projection, model, tolerance) in &models {
            if scalar == I16 || !name.starts_with("linear") {
                let mut job = Job::new(format!("{name}, {scalar}"), model, scalar)?;
                job.projection = projection.as_ref().map(|name| format!("{name}, {scalar}"));
                let error = job.emitted.worst_error;
                ensure!(error <= *tolerance, "rounding moves {name} by {error:.1e}");
                jobs.push(job);
            }
        }
    }
    let (rows, measurements) = sheet.measure_whole("", &program(&jobs)?, &Target::ALL)?;
    let small = program(&jobs[..5])?.opt_level(OptLevel::S);
    let small = sheet.measure("s", &small, &[M0, M3, M4F, Rv32])?;
    let poses = sheet.measure("pose", &Firmware::new("posing"), &Target::ALL)?;

    let generates = |row: &Row| {
        let name = row.name.trim_start_matches("s: ");
        jobs.iter().any(|job| job.name == name)
    };
    let (generation, projection): (Vec<_>, Vec<_>) = rows.iter().cloned().partition(generates);
    let small: Vec<_> = small.into_iter().filter(generates).collect();
    sheet.block("against-cmsis", against_cmsis(&rows)?);
    sheet.block("generation", table(&generation, &Figure::ALL));
    sheet.block("generation-for-size", table(&small, &[Figure::Cycles]));
    sheet.block("generation-errors", errors(&jobs));
    sheet.block("projection", table(&projection, &Figure::ALL));
    sheet.block("posing", table(&poses, &Figure::ALL));

    for (target, Measurement { run, .. }) in Target::ALL.into_iter().zip(&measurements) {
        if ESTIMATED.contains(&target) {
            let regions = generation.iter().flat_map(|row| &row.regions[&target]);
            check_estimates(&jobs, target, &regions.cloned().collect::<Vec<_>>(), run)?;
        }
    }
    check_ceilings(&rows, &small, &jobs)
}

fn models() -> Result<Vec<Entry>> {
    const LINEAR: f64 = 3e-4;
    const HYBRID: f64 = 1e-3;
    let entry = |name: &str, projection: Option<&str>, model, tolerance| {
        (
            name.to_owned(),
            projection.map(str::to_owned),
            model,
            tolerance,
        )
    };
    let cubic = Recipe::Dense(Kind::Cubic, 20, 2).model(3)?;
    let skeleton = Recipe::Skeleton(19).model(8)?;
    let mut models = vec![
        entry("L1", Some("P1"), Workload::L1.model()?, LINEAR),
        entry("L2", Some("on to L2"), Workload::L2.model()?, LINEAR),
        entry("H1", Some("on to H1"), Workload::H1.model()?, HYBRID),
        entry("H2", None, Workload::H2.model()?, HYBRID),
        entry(
            "mirrored L1",
            None,
            Recipe::MirroredSuperellipse.model(7)?,
            LINEAR,
        ),
        entry(
            "mirrored 68×16",
            None,
            Recipe::Mirrored(68, 2).model(16)?,
            LINEAR,
        ),
        entry("cubic 20×3", Some("on to the cubic"), cubic, LINEAR),
        entry(
            "skeleton 19×8",
            Some("on to the skeleton"),
            skeleton,
            HYBRID,
        ),
    ];
    for size @ [landmarks, dims, modes] in [[8, 2, 2]].into_iter().chain(UNTUNED) {
        let model = Recipe::Dense(Kind::Linear, landmarks, dims).model(modes)?;
        models.push((linear_name(size), None, model, LINEAR));
    }
    Ok(models)
}

fn linear_name([landmarks, dims, modes]: [usize; 3]) -> String {
    format!("linear {landmarks}×{modes}, {dims}-D")
}

fn figure(rows: &[Row], name: &str, figure: Figure, target: Target) -> Result<u64> {
    let row = rows.iter().find(|row| row.name == name);
    row.with_context(|| format!("{name} did not run"))?
        .worst(figure, target)
}

fn against_cmsis(rows: &[Row]) -> Result<String> {
    let mut lines = Vec::new();
    for (target, scalar, _, theirs) in CEILINGS {
        let mark = if target == Rv32 { "†" } else { "" };
        let mut line = vec![format!("{target}{mark}, {scalar}")];
        for (job, theirs) in HEADLINE.into_iter().zip(theirs) {
            let ours = figure(rows, &format!("{job}, {scalar}"), Figure::Cycles, target)?;
            let percent = (100 * ours + theirs / 2) / theirs;
            line.push(format!("{} ({percent}%)", markdown::grouped(ours)));
        }
        lines.push(line);
    }
    Ok(markdown::table(
        &[["Core"].as_slice(), &HEADLINE].concat(),
        &lines,
    ))
}

fn errors(jobs: &[Job]) -> String {
    let line = |job: &Job| {
        let bytes = markdown::grouped(job.emitted.table_bytes[0].1 as u64);
        let error = format!("{:.1e}", job.emitted.worst_error);
        Some(vec![
            job.name.strip_suffix(", i16")?.to_owned(),
            bytes,
            error,
        ])
    };
    let lines: Vec<_> = jobs.iter().filter_map(line).collect();
    markdown::table(&["Model in i16", "`MODEL`, B", "Worst error"], &lines)
}

fn check_ceilings(rows: &[Row], small: &[Row], jobs: &[Job]) -> Result<()> {
    let mut misses = Vec::new();
    let mut at_most = |what: String, found: u64, most: u64| {
        misses.extend((found > most).then(|| format!("{what}: {found}, over {most}")));
    };
    let cycles = |name: &str, target| figure(rows, name, Figure::Cycles, target);
    let mut cycles_at_most = |name: String, target, most| -> Result<()> {
        at_most(
            format!("{name} on the {target}"),
            cycles(&name, target)?,
            most,
        );
        Ok(())
    };
    for (target, scalar, ceilings, _) in CEILINGS {
        for (job, most) in HEADLINE.into_iter().zip(ceilings) {
            cycles_at_most(format!("{job}, {scalar}"), target, most)?;
        }
    }
    for (target, most) in [(M4F, 1200), (M0, 4200)] {
        cycles_at_most("mirrored L1, i16".to_owned(), target, most)?;
    }
    // The bound is what the loads and multiplies of a dense table cost.
    for size @ [landmarks, dims, modes] in UNTUNED {
        for (target, per_row) in [(M4F, modes + 2), (M3, 3 * (modes + 1))] {
            let most = (landmarks * dims * per_row * 145 / 100) as u64;
            cycles_at_most(format!("{}, i16", linear_name(size)), target, most)?;
        }
    }
    for (row, job) in small.iter().zip(jobs) {
        for target in ESTIMATED {
            let most = cycles(&job.name, target)? * 5 / 4;
            at_most(
                format!("{} on the {target}", row.name),
                row.worst(Figure::Cycles, target)?,
                most,
            );
        }
    }
    let table_bytes = |job: &Job| job.emitted.table_bytes[0].1 as u64;
    for job in jobs.iter().filter(|job| job.name.ends_with("i16")) {
        let is_hybrid = job.name.starts_with('H') || job.name.starts_with("skeleton");
        for target in Target::ALL {
            let code =
                figure(rows, &job.name, Figure::Flash, target)?.saturating_sub(table_bytes(job));
            let most = if is_hybrid { 4096 } else { 1536 };
            at_most(format!("code of {} on the {target}", job.name), code, most);
        }
    }
    let [whole, half] = [0, 4].map(|index| table_bytes(&jobs[index]));
    at_most("the mirrored table".to_owned(), half, whole * 60 / 100);
    ensure!(misses.is_empty(), "{}", misses.join("\n"));
    Ok(())
}
