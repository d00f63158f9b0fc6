//! `cargo xtask bench`: what each feature costs on each core.
//!
//! A feature is a module with one function, which fills a [`Sheet`]:
//!
//! ```ignore
//! pub fn measure(sheet: &mut Sheet) -> Result<()> {
//!     let rows = sheet.measure("hand", &Firmware::new("fit").source("model", model), &Target::ALL)?;
//!     sheet.block("fitting", table(&rows, &Figure::ALL));
//!     Ok(())
//! }
//! ```
//!
//! Its blocks go into the manual (see [`markdown`]), and its instruction counts into
//! `tests/baselines/FEATURE.json`.

mod baseline;
mod drawing;
mod fitting;
mod generation;
mod peers;
mod search;
mod sheet;

use anyhow::{Context, Result, bail, ensure};

pub use sheet::{Figure, Row, Sheet, table};

use crate::{markdown, setup};

type Feature = (&'static str, fn(&mut Sheet) -> Result<()>);

#[rustfmt::skip]
const FEATURES: &[Feature] = &[
    ("drawing", drawing::measure),
    ("fitting", fitting::measure),
    ("generation", generation::measure),
    ("peers", peers::measure),
    ("search", search::measure),
];

/// Measures the named features, or all, and rewrites their baselines and their blocks in the manual.
pub fn publish(features: &[String]) -> Result<()> {
    for_each_sheet(features, true, |feature, sheet| {
        for (name, text) in &sheet.blocks {
            println!("{name}\n\n{text}");
        }
        baseline::write(feature, &sheet.instructions)?;
        (sheet.blocks.iter()).try_for_each(|(name, text)| markdown::rewrite_block(name, text))
    })
}

/// Measures the named features, or all, and fails where a count has risen by 5% over its baseline.
pub fn check(features: &[String]) -> Result<()> {
    for_each_sheet(features, false, |feature, sheet| {
        for (name, _) in &sheet.blocks {
            markdown::pages_with_block(name)?;
        }
        baseline::check(feature, &sheet.instructions)?;
        let counts = sheet.instructions.len();
        println!("{feature}: none of {counts} instruction counts has risen by 5%");
        Ok(())
    })
}

/// One feature's failure does not stop the others.
fn for_each_sheet(
    names: &[String],
    is_published: bool,
    finish: impl Fn(&str, Sheet) -> Result<()>,
) -> Result<()> {
    let known: Vec<_> = FEATURES.iter().map(|&(name, _)| name).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("`{name}` is not one of {}", known.join(", "));
    }
    setup()?;
    let mut failed = Vec::new();
    for &(name, measure) in FEATURES {
        if names.is_empty() || names.iter().any(|chosen| chosen == name) {
            eprintln!("Measuring {name}.");
            let mut sheet = Sheet {
                is_published,
                ..Sheet::default()
            };
            let result = measure(&mut sheet).and_then(|()| finish(name, sheet));
            if let Err(error) = result.context(name) {
                eprintln!("{error:#}");
                failed.push(name);
            }
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}
