//! What `pliant emit` says that generation costs, against traces from QEMU.

use pliant_tools::emit::Scalar;
use pliant_tools::model::Kind::{Cubic, Linear, Quadratic};
use xtask::Result;
use xtask::jobs::{ESTIMATED, Job, Recipe, check_estimates, program};

/// Each kind, at sizes that take each branch of the formula, and whether to try `f32` too.
const MODELS: [(Recipe, usize, bool); 17] = [
    (Recipe::Dense(Linear, 4, 2), 1, false),
    (Recipe::Dense(Linear, 45, 2), 6, true),
    (Recipe::Dense(Linear, 21, 3), 9, false),
    (Recipe::Dense(Linear, 29, 2), 14, true),
    (Recipe::Dense(Linear, 17, 3), 37, true),
    (Recipe::Dense(Quadratic, 24, 2), 3, true),
    (Recipe::Dense(Cubic, 19, 2), 7, false),
    (Recipe::Mirrored(37, 2), 6, true),
    (Recipe::Mirrored(30, 2), 19, true),
    (Recipe::Mirrored(24, 3), 10, true),
    (Recipe::Worm(6), 2, false),
    (Recipe::Worm(17), 5, true),
    (Recipe::Worm(40), 11, false),
    (Recipe::HiddenPivots, 3, true),
    (Recipe::PaperLamp, 3, true),
    (Recipe::Skeleton(7), 3, true),
    (Recipe::Skeleton(22), 10, true),
];

#[test]
#[ignore = "long: cargo xtask check-long"]
fn estimates_match_what_runs() -> Result<()> {
    let mut jobs = Vec::new();
    for (recipe, modes, in_floats) in MODELS {
        let model = recipe.model(modes)?;
        for scalar in [Scalar::I16]
            .into_iter()
            .chain(in_floats.then_some(Scalar::F32))
        {
            jobs.push(Job::new(
                format!("{recipe:?} x {modes} {scalar}"),
                &model,
                scalar,
            )?);
        }
    }
    let mut faults = Vec::new();
    for target in ESTIMATED {
        let measurement = program(&jobs)?.build(target)?.measure()?;
        assert_eq!(measurement.regions.len(), jobs.len());
        faults.extend(check_estimates(&jobs, target, &measurement.regions, &measurement.run).err());
    }
    assert!(faults.is_empty(), "{faults:#?}");
    Ok(())
}
