//! Searches of a 160 × 120 frame, by profiles and by plain edges.

use anyhow::Result;
use pliant_tools::emit::Scalar;
use pliant_tools::locate::Scene;
use pliant_tools::model::Kind;
use pliant_tools::train::Modes;

use super::{Figure, Sheet, table};
use crate::Target;
use crate::search::{
    DeviceSearch, Job, leaf_frames, leaf_model, superellipse_frames, superellipse_model,
};

pub fn measure(sheet: &mut Sheet) -> Result<()> {
    let leaf = leaf_frames(1, 2)?.remove(0);
    let start = leaf.rough_start();
    let profiles = DeviceSearch {
        model: &leaf_model(Kind::Linear)?,
        scalar: Scalar::F32,
        image: &leaf.image,
        job: Job::FromShape(&start),
    };
    let mut rows = sheet.measure("leaf", &profiles.firmware()?, &Target::ALL)?;

    let model = &superellipse_model(40, Modes::Exactly(7))?;
    let image = &superellipse_frames(1, &Scene::default())?[0].image;
    let plain = DeviceSearch {
        model,
        scalar: Scalar::F32,
        image,
        job: Job::Anywhere,
    };
    // Without a floating-point unit, the trace of eight attempts would take minutes.
    rows.extend(sheet.measure("part", &plain.firmware()?, &[Target::M4F, Target::M33])?);
    sheet.block("search", table(&rows, &Figure::ALL));
    Ok(())
}
