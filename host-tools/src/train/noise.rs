//! Finds how many modes stand clear of the noise.
//!
//! On shapes that a model has not seen, a mode of noise explains no more than any other direction
//! would: an even share of what is left. Unlike the training variances, this needs no correction for
//! few shapes, and unlike the held-out error, it does not always ask for more.

use nalgebra::{DMatrix, DVector};
use pliant::Pose;
use rayon::prelude::*;

use super::folds::Fold;
use super::{Examples, Modes, spin, velocities};
use crate::Result;
use crate::geometry::{in_dims, points};
use crate::model::{Kind, Model, Projector, Runtime};
use crate::numbers::evenly_spaced;
use crate::statistics::visibility;

/// A mode is clear if it explains this many even shares, and this many standard errors more.
const CLEAR: [f64; 2] = [1.25, 3.0];
/// A mode that is clear further than this past the last clear one is so by chance.
const LOOKAHEAD: usize = 3;
/// With fewer shapes than this, a mode of nearly twice the noise is not clear, and one shape more or
/// less changes the count by several. So only a cliff ends the modes.
const FEW_SHAPES: f64 = 50.0;
/// A wrong point shows only in what the modes leave, so they get at most two thirds of the freedom,
/// unless the last of them explains this many shares: all that is left is then noise.
const CLIFF: f64 = 10.0;
/// A mode that moves the landmarks by less than this share of size is lost in `i16` rounding.
const FAINTEST: f64 = 3e-4;
/// Nobody labels so badly as to leave this share of size, so more than this is shape.
const ROUGHEST: f64 = 0.05;

/// Why a model has no more modes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Limit {
    Noise,
    Freedom,
    Cap,
}

impl Limit {
    /// What to tell the user of a model with this many modes.
    pub(super) fn note(self, modes: usize) -> Option<String> {
        let kept = crate::words::counted(modes, "mode");
        match self {
            Self::Noise => None,
            Self::Freedom => Some(format!(
                "Kept {kept}: more stand clear of the noise, but would hide a wrong point among so few landmarks; --modes asks for more."
            )),
            Self::Cap => Some(format!(
                "Stopped at the default's cap of {kept}, though more stand clear of the noise; --modes asks for more."
            )),
        }
    }
}

/// What each mode explains of held-out shapes, given the modes before it.
struct Spectrum(Vec<Sums>);

/// Over the shapes that have freedom left for one mode. Squares are shares of size, squared.
#[derive(Clone, Copy, Default)]
struct Sums {
    shapes: f64,
    explained: f64,
    left: f64,
    freedom_left: f64,
}

/// The number of modes to keep, from folds that have one more than the cap if they can.
pub(super) fn clear_modes(examples: &Examples, folds: &[Fold]) -> Result<(usize, Limit)> {
    let measure = |fold: &Fold| {
        in_dims!(
            fold.model.dims,
            Spectrum::of(&fold.model, examples, &fold.rows)
        )
    };
    let spectra: Vec<Result<Spectrum>> = folds.par_iter().map(measure).collect();
    let available = folds
        .iter()
        .map(|fold| fold.model.modes())
        .min()
        .unwrap_or(0);
    let mut all = Spectrum(vec![Sums::default(); available]);
    for spectrum in spectra {
        all.0
            .iter_mut()
            .zip(spectrum?.0)
            .for_each(|(all, more)| all.add(more));
    }
    let model = &folds[0].model;
    let freedom = model.landmarks * model.dims - model.alignment.method.freedom().count(model.dims);
    Ok(all.count(model.landmarks as f64, freedom))
}

impl Sums {
    fn add(&mut self, more: Self) {
        self.shapes += more.shapes;
        self.explained += more.explained;
        self.left += more.left;
        self.freedom_left += more.freedom_left;
    }

    fn is_clear(&self) -> bool {
        self.shares() > CLEAR[0] + CLEAR[1] * (2.0 / self.shapes).sqrt()
    }

    /// How many even shares of what is left the mode explains.
    fn shares(&self) -> f64 {
        (self.explained / self.shapes) / (self.left / self.freedom_left)
    }
}

impl Spectrum {
    fn count(&self, landmarks: f64, freedom: usize) -> (usize, Limit) {
        let movement = |square: f64, sums: &Sums| (square / sums.shapes / landmarks).sqrt();
        // The folds of a few shapes lack modes that the whole set has.
        let count_to = |last: Option<usize>| match last.map_or(0, |last| last + 1) {
            count if count == self.0.len() => count.max(Modes::DEFAULT_MOST.min(freedom)),
            count => count,
        };
        let visible = self
            .0
            .iter()
            .rposition(|sums| movement(sums.explained, sums) > FAINTEST);
        let modes = &self.0[..visible.map_or(0, |last| last + 1)];
        let cliff = modes.iter().rposition(|sums| sums.shares() > CLIFF);
        let mut last = cliff;
        for (mode, sums) in modes
            .iter()
            .enumerate()
            .skip(cliff.map_or(0, |cliff| cliff + 1))
        {
            if sums.is_clear() && last.is_none_or(|last| mode <= last + LOOKAHEAD) {
                last = Some(mode);
            }
        }
        let is_unproven = self.0[0].shapes < FEW_SHAPES && (cliff.is_none() || last != cliff);
        let wanted = count_to(if is_unproven { visible } else { last });
        let room = (2 * freedom / 3).max(cliff.map_or(0, |cliff| cliff + 1));
        let rough = count_to(
            self.0
                .iter()
                .rposition(|sums| movement(sums.left, sums) > ROUGHEST),
        );
        match wanted.min(room).max(rough + 1) {
            count if count > Modes::DEFAULT_MOST && count_to(last) > Modes::DEFAULT_MOST => {
                (Modes::DEFAULT_MOST, Limit::Cap)
            }
            count if count < count_to(last).min(self.0.len()) => (count, Limit::Freedom),
            count => (count.min(Modes::DEFAULT_MOST), Limit::Noise),
        }
    }

    /// Linearises the model about each shape, and takes the pose and then each mode out of it in turn.
    fn of<const D: usize>(model: &Model, examples: &Examples, rows: &[usize]) -> Result<Self> {
        const STEP: f64 = 1e-5;
        let (runtime, projector) = (Runtime::<f64, D>::new(model)?, Projector::new(model)?);
        let (freedom, width) = (model.alignment.method.freedom(), model.landmarks * D);
        let (poses, modes) = (freedom.count(D), model.modes());
        let generate =
            |weights: &[f64]| DVector::from_vec(runtime.generate(weights).into_flattened());
        let mut all = vec![Sums::default(); modes];
        for index in evenly_spaced(
            rows.len(),
            (2_000_000 / (width * (modes + poses).pow(2))).max(25),
        ) {
            let weights = spin::project(
                model,
                (&projector, &runtime),
                examples.complete.shape(rows[index]),
            )?;
            let (shape, seen) = (
                generate(&weights),
                points::<f64, D>(examples.seen(rows[index])),
            );
            let (fitted, is_seen) = (points::<f64, D>(shape.as_slice()), visibility(seen));
            let Ok(pose) = Pose::between(fitted, seen, &is_seen, freedom) else {
                continue;
            };
            let back = pose.inverse();
            let mut left =
                DVector::from_iterator(width, seen.iter().flat_map(|&point| back.transform(point)))
                    - &shape;
            let mut directions =
                DMatrix::from_fn(width, poses + modes, |row, column| match column < poses {
                    true => velocities::by_pose(fitted[row / D], column)[row % D],
                    false => 0.0,
                });
            for mode in 0..modes {
                let direction = if model.kind == Kind::Linear {
                    DVector::from_column_slice(&model.columns[mode])
                } else {
                    let mut moved = weights.clone();
                    moved[mode] += STEP;
                    (generate(&moved) - &shape) / STEP
                };
                left.axpy(weights[mode], &direction, 1.0);
                directions.set_column(poses + mode, &direction);
            }
            let mut freedom_left = width;
            for row in (0..width).filter(|row| is_seen[row / D] == 0.0) {
                directions.row_mut(row).fill(0.0);
                left[row] = 0.0;
                freedom_left -= 1;
            }
            left /= model.size;
            for column in 0..(poses + modes).min(freedom_left) {
                let explained = take_out(&mut directions, column, &mut left);
                if let Some(sums) = column.checked_sub(poses).map(|mode| &mut all[mode]) {
                    let (left, freedom_left) =
                        (left.norm_squared(), (freedom_left - column - 1) as f64);
                    sums.add(Sums {
                        shapes: 1.0,
                        explained,
                        left,
                        freedom_left,
                    });
                }
            }
        }
        Ok(Self(all))
    }
}

/// One step of modified Gram-Schmidt. Returns the square that a column takes out of `left`.
fn take_out(directions: &mut DMatrix<f64>, column: usize, left: &mut DVector<f64>) -> f64 {
    let Some(unit) = directions.column(column).try_normalize(f64::MIN_POSITIVE) else {
        return 0.0;
    };
    for mut later in directions.column_iter_mut().skip(column + 1) {
        later.axpy(-later.dot(&unit), &unit, 1.0);
    }
    let along = left.dot(&unit);
    left.axpy(-along, &unit, 1.0);
    along * along
}
