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
    let part = superellipse_frames(1, &Scene::default())?.remove(0);
    let leaf = leaf_frames(1, 2)?.remove(0);
    let part_start: Vec<_> = part.rough_start().into_iter().step_by(10).collect();
    let leaf_start = leaf.rough_start();
    // Without a floating-point unit, tracing the larger jobs would take many minutes.
    let with_fpu = &[Target::M4F, Target::M33][..];
    let jobs = [
        (
            "small part",
            superellipse_model(20, Modes::Exactly(5))?,
            &part,
            Job::FromShape(&part_start),
            &Target::ALL[..],
        ),
        (
            "part",
            superellipse_model(40, Modes::Exactly(7))?,
            &part,
            Job::Anywhere,
            with_fpu,
        ),
        (
            "leaf",
            leaf_model(Kind::Linear)?,
            &leaf,
            Job::FromShape(&leaf_start),
            with_fpu,
        ),
    ];
    let mut rows = Vec::new();
    for (name, model, frame, job, targets) in jobs {
        let search = DeviceSearch {
            model: &model,
            scalar: Scalar::F32,
            image: &frame.image,
            job,
        };
        rows.extend(sheet.measure(name, &search.firmware()?, targets)?);
    }
    sheet.block("search", table(&rows, &Figure::ALL));
    Ok(())
}
