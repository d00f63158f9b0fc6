//! Each landmark's own limits.

use pliant::export::{LEAST_OWN, Limits, Magnitude, Tether, grade};

use crate::Result;
use crate::model::neighbours::Neighbour;
use crate::model::{HeldOutFits, Model};
use crate::numbers::mean;

/// The least distance of a wrong point, as a share of size.
pub(super) const WRONG_DISTANCE: f64 = 0.1;
/// A point is wrong at this many times the distance that its landmark's absence would leave.
const WRONG: f64 = 4.0;
/// Up to this many times its share of the own residual, a landmark's residual may be the subject's.
const OWN: f64 = 4.5;
/// But only up to this share of the way to wrong.
const MOST_OWN: f64 = 2.0 / 3.0;
/// A landmark is stiff if no training shape took it this share of the way to wrong.
const STIFF: f64 = 0.5;
/// A tether may be this many times longer or shorter than in training, and this share of size besides.
const SLACK: [f64; 2] = [1.25, 0.03];
/// A second tether is of use if it is at most this many times as long as the first. A longer one
/// crosses to another limb, and breaks in just those poses that tethers are for.
const SECOND: f64 = 1.5;

/// The coordinates of a shape that pose and modes cannot take up, which are at least one.
fn free_coordinates(model: &Model) -> f64 {
    let unknowns = model.modes() + model.alignment.method.freedom().count(model.dims);
    (model.dims * model.landmarks)
        .saturating_sub(unknowns)
        .max(1) as f64
}

/// The residual that a shape with no noise may leave. It lies between the median and the high one, and
/// varies the more from shape to shape, the fewer coordinates are free.
pub(super) fn own_residual(model: &Model, fits: &HeldOutFits) -> f64 {
    let free = free_coordinates(model);
    ((fits.median_residual * fits.high_residual).sqrt() * (0.97 + 8.0 / (free * free.sqrt())))
        .max(1e-4)
}

/// What the model lacks counts as noise. It is much the same at neighbouring points, so no more of them
/// average it out than there are modes. Sixteen bits cannot work with under 1% of size.
pub(super) fn least_noise(model: &Model, fits: &HeldOutFits) -> f64 {
    let density = model.landmarks as f64 / model.modes().max(1) as f64;
    (own_residual(model, fits) * density.max(1.0).sqrt()).max(0.01)
}

/// The limits of each point but for `unseen`, for a calibration with this `wrong_distance`.
pub(super) fn limits(
    model: &Model,
    fits: &HeldOutFits,
    wrong_distance: f64,
) -> Result<Vec<Limits>> {
    let residuals = &model.training.landmark_residuals;
    let usual = mean(residuals.iter().map(|residual| residual * residual))
        .sqrt()
        .max(1e-9);
    let free_share = free_coordinates(model) / (model.dims * model.landmarks) as f64;
    let travels = model.travels()?;
    let of = |(landmark, neighbours): (usize, Vec<Neighbour>)| {
        let (residual, share, wrong) = match residuals.get(landmark) {
            Some(&residual) => (
                residual,
                residual / usual,
                (WRONG * residual / free_share).clamp(WRONG_DISTANCE, 2.0 * WRONG_DISTANCE),
            ),
            None => (fits.median_residual, 1.0, wrong_distance),
        };
        let reach = (OWN * share * own_residual(model, fits)).min(wrong * MOST_OWN);
        Limits {
            residual: grade(Magnitude::from_f32(residual as f32)),
            wrong: (64.0 * (wrong / wrong_distance).powi(2)).round() as u8,
            firmness: (256.0 * (f64::from(LEAST_OWN.to_f32()) / reach).powi(2)).ceil() as u8,
            unseen: Limits::NONE.unseen,
            tethers: tethers(&neighbours, travels[landmark] < wrong * STIFF),
        }
    };
    let mut limits: Vec<Limits> = model
        .neighbours()?
        .into_iter()
        .enumerate()
        .map(of)
        .collect();
    limits.resize(model.points(), Limits::NONE);
    Ok(limits)
}

/// A landmark that `is_stiff` is in a rare pose only as one of a part, so its second tether never holds.
fn tethers(neighbours: &[Neighbour], is_stiff: bool) -> [Tether; 2] {
    let Some(first) = neighbours.first() else {
        return Limits::NONE.tethers;
    };
    let second = neighbours
        .get(1)
        .filter(|second| second.span[1] <= SECOND * first.span[1]);
    let mut tethers = [first, second.unwrap_or(first)].map(|&Neighbour { landmark, span }| {
        let [shortest, longest] = [span[0] / SLACK[0] - SLACK[1], span[1] * SLACK[0] + SLACK[1]];
        Tether(
            landmark as u16,
            (128.0 * shortest) as u8,
            (128.0 * longest).ceil() as u8,
        )
    });
    if is_stiff {
        tethers[1].1 = u8::MAX;
    }
    tethers
}
