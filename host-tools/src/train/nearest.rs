//! The shape of a model that is nearest to a given one, by the device's own solver.
//!
//! That finds the weights in integers, to about 10⁻⁴ of the shape's size. Their shape, its pose and
//! its error are then worked out in `f64`, and the projection is kept where it is better.

use pliant::Pose;
use pliant::export::{Descent, Magnitude, nearest, step_scratch_len};

use super::spin;
use crate::geometry::{dot, points, squared_distance};
use crate::model::{Model, Projector, Runtime, ViewTables};
use crate::statistics::visibility;
use crate::{Error, Result};

const MOST_STEPS: u8 = 5;

pub(crate) struct Nearest<'a, const D: usize> {
    model: &'a Model,
    runtime: Runtime<f64, D>,
    tables: ViewTables,
    projector: Projector<'a>,
}

pub(crate) struct Fitted<const D: usize> {
    /// In the given shape's own pose.
    pub(crate) shape: Vec<[f64; D]>,
    /// Summed over the seen points.
    pub(crate) squared_error: f64,
    /// How many were seen.
    pub(crate) points: f64,
    /// The model's size at the fitted scale.
    pub(super) size: f64,
    pub(super) weights: Vec<f64>,
}

impl<'a, const D: usize> Nearest<'a, D> {
    pub(crate) fn new(model: &'a Model) -> Result<Self> {
        Ok(Self {
            model,
            runtime: Runtime::new(model)?,
            tables: ViewTables::new(model)?,
            projector: Projector::new(model)?,
        })
    }

    /// Fits pose and weights to the points of `seen`, starting from the projection of `complete`.
    pub(crate) fn fit(&self, complete: &[f64], seen: &[f64]) -> Result<Fitted<D>> {
        let plain = self.fit_plain(complete, seen);
        if !self.model.both_hands {
            return plain;
        }
        let reflect = |shape: &mut [f64]| shape.iter_mut().step_by(D).for_each(|x| *x = -*x);
        let (mut complete, mut seen) = (complete.to_vec(), seen.to_vec());
        reflect(&mut complete);
        reflect(&mut seen);
        // The wrong hand of a round shape may have no pose at all.
        let Ok(mut mirrored) = self.fit_plain(&complete, &seen) else {
            return plain;
        };
        reflect(mirrored.shape.as_flattened_mut());
        let better = plain
            .ok()
            .filter(|plain| plain.squared_error <= mirrored.squared_error);
        Ok(better.unwrap_or(mirrored))
    }

    fn fit_plain(&self, complete: &[f64], seen: &[f64]) -> Result<Fitted<D>> {
        let (model, seen) = (self.model, points::<f64, D>(seen));
        let confidences = visibility(seen);
        let count: f64 = confidences.iter().sum();
        // With every point seen the fit is plain least squares. With gaps, the weights are held
        // to their distribution as firmly as the variance that the modes leave says they should be.
        let unexplained =
            model.training.total_variance - model.training.variances.iter().sum::<f64>();
        let noise = (unexplained.max(0.0) / complete.len() as f64)
            .sqrt()
            .max(1e-4 * model.size);
        let descent = Descent {
            freedom: model.alignment.method.freedom(),
            noise: if count < seen.len() as f64 {
                2.0 * noise as f32
            } else {
                0.0
            },
            steps: MOST_STEPS,
            stall: 0.995,
        };
        let failed =
            |error: pliant::Error| Error::new(format!("a shape cannot be fitted: {error}"));
        let settle = |weights: Vec<f64>| {
            let mut shape = self.runtime.generate(&weights);
            let pose =
                Pose::between(&shape, seen, &confidences, descent.freedom).map_err(failed)?;
            pose.apply(&mut shape);
            let misfit: f64 = squared_errors(&shape, seen).sum();
            let cost = misfit / pose.scale.powi(2)
                + f64::from(descent.noise).powi(2) * dot(&weights, &weights);
            Ok::<_, Error>((cost, weights, shape, pose))
        };
        let projected = settle(spin::project(
            model,
            (&self.projector, &self.runtime),
            complete,
        )?)?;

        // Into the model's frame while they are still `f64`, since they may be far from the origin.
        let (back, view) = (projected.3.inverse(), self.tables.view::<D>());
        let near = |&point: &[f64; D]| back.transform(point).map(|value| value as f32);
        let near: Vec<[f32; D]> = seen.iter().map(near).collect();
        let mut weights: Vec<f32> = projected.1.iter().map(|&weight| weight as f32).collect();
        let mut scratch = vec![0; step_scratch_len(&view)];
        let estimate = nearest(
            &view,
            descent,
            (&near, Pose::default()),
            &mut weights,
            &mut scratch,
        )
        .map_err(failed)?;
        let shrinkage = estimate.shrinkage(Magnitude::from_f32(model.size as f32) / view.unit);
        let refined = settle(weights.into_iter().map(f64::from).collect()).ok();
        let (_, weights, shape, pose) = refined
            .filter(|refined| refined.0 < projected.0)
            .unwrap_or(projected);
        let size = pose.scale * model.size * f64::from(shrinkage.to_f32());
        Ok(Fitted {
            squared_error: squared_errors(&shape, seen).sum(),
            points: count,
            size,
            weights,
            shape,
        })
    }
}

/// For each seen point.
fn squared_errors<const D: usize>(
    shape: &[[f64; D]],
    seen: &[[f64; D]],
) -> impl Iterator<Item = f64> {
    let squares = shape
        .iter()
        .zip(seen)
        .map(|(found, seen)| squared_distance(found, seen));
    squares.filter(|square| !square.is_nan())
}
