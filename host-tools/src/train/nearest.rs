//! The shape of a model that is nearest to a given one, by the device's own solver.

use pliant::decode::Decoder;
use pliant::solver::{Estimate, Target, refine, refine_scratch_len};

use crate::geometry::{points, squared_distance};
use crate::model::{Model, Projector, Runtime};
use crate::statistics::visibility;
use crate::{Error, Result};

const MOST_STEPS: usize = 5;

pub(crate) struct Nearest<'a, const D: usize> {
    model: &'a Model,
    runtime: Runtime<f64, D>,
    projector: Projector<'a>,
}

pub(crate) struct Fitted<const D: usize> {
    /// In the given shape's own pose.
    pub(crate) shape: Vec<[f64; D]>,
    /// Summed over the seen points.
    pub(crate) squared_error: f64,
    /// How many were seen.
    pub(crate) points: f64,
    /// The largest squared distance to one of them.
    pub(super) worst_square: f64,
    /// The model's size at the fitted scale.
    pub(super) size: f64,
    pub(super) weights: Vec<f64>,
}

impl<'a, const D: usize> Nearest<'a, D> {
    pub(crate) fn new(model: &'a Model) -> Result<Self> {
        Ok(Self {
            model,
            runtime: Runtime::new(model)?,
            projector: Projector::new(model)?,
        })
    }

    /// Fits pose and weights to the points of `seen`, starting from the projection of `complete`.
    pub(crate) fn fit(&self, complete: &[f64], seen: &[f64]) -> Result<Fitted<D>> {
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
        let target = Target {
            points: seen,
            confidences: &confidences,
            prior: if count < seen.len() as f64 {
                2.0 * noise
            } else {
                0.0
            },
            freedom: model.alignment.method.freedom(),
        };
        let mut weights = self.projector.project(complete)?;
        let mut shape = vec![[0.0; D]; seen.len()];
        let mut scratch =
            vec![0.0; self.runtime.scratch_len() + refine_scratch_len(D, weights.len())];
        let mut estimate = Estimate {
            weights: &mut weights,
            shape: &mut shape,
            pose: Default::default(),
        };
        let failed =
            |error: pliant::Error| Error::new(format!("a shape cannot be fitted: {error}"));
        estimate
            .settle(&self.runtime, &target, &mut scratch)
            .map_err(failed)?;
        for _ in 0..MOST_STEPS {
            let (scale, before) = (
                estimate.pose.scale,
                target.cost(&estimate, estimate.pose.scale),
            );
            refine(&self.runtime, &target, &mut estimate, &mut scratch).map_err(failed)?;
            if target.cost(&estimate, scale) > 0.999 * before {
                break;
            }
        }
        estimate.pose.apply(estimate.shape);
        let size = estimate.pose.scale
            * model.size
            * pliant::fit::shrinkage(estimate.shape, model.size, target.freedom);
        let errors = shape
            .iter()
            .zip(seen)
            .map(|(found, seen)| squared_distance(found, seen))
            .filter(|error| !error.is_nan());
        Ok(Fitted {
            squared_error: errors.clone().sum(),
            points: count,
            worst_square: errors.fold(0.0, f64::max),
            size,
            weights,
            shape,
        })
    }
}
