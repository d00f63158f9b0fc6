//! A model's shapes in floating point, for sizes that are known only at run time.

use pliant::Real;
use pliant::export::{Step, bones, polar};

use super::{Folded, Model};
use crate::geometry::{in_dims, points_mut};
use crate::{Error, Result};

/// A polynomial's next feature. The features of a weight `b` are `b`, `b²/4` and `b³/16`, so that
/// all have the weight's own range of ±4, in integers too.
pub(crate) fn next_power<R: Real>(feature: R, weight: R) -> R {
    feature * weight * R::of(0.25)
}

/// A model ready to generate shapes: in `f64`, or in `f32` to do just what the device does.
#[derive(Clone, Debug)]
pub struct Runtime<R, const D: usize> {
    mean: Vec<R>,
    coefficients: Vec<R>,
    columns: usize,
    degree: usize,
    landmarks: usize,
    steps: Vec<Step>,
    rests: Vec<[R; 4]>,
}

impl<R: Real, const D: usize> Runtime<R, D> {
    /// Prepares a model, which must have `D` dimensions.
    pub fn new(model: &Model) -> Result<Self> {
        if model.dims != D {
            return Err(Error::new(format!(
                "the model is {}-D, not {D}-D",
                model.dims
            )));
        }
        let folded = Folded::new(model)?;
        let convert = |value: f64| R::from(value).unwrap_or(R::infinity());
        Ok(Self {
            mean: folded.mean.into_iter().map(convert).collect(),
            coefficients: folded.coefficients.into_iter().map(convert).collect(),
            columns: folded.columns,
            degree: model.kind.degree(),
            landmarks: model.landmarks,
            steps: folded.steps,
            rests: model
                .structure
                .rests()
                .into_iter()
                .map(|rest| rest.map(convert))
                .collect(),
        })
    }

    /// The landmarks for `weights` in standard deviations. Omitted ones are zero.
    pub fn generate(&self, weights: &[R]) -> Vec<[R; D]> {
        let powers = |&weight: &R| {
            std::iter::successors(Some(weight), move |&power| Some(next_power(power, weight)))
                .take(self.degree)
        };
        let features: Vec<R> = weights.iter().flat_map(powers).collect();
        let parameter = |(row, &mean): (&[R], &R)| {
            let terms = row.iter().zip(&features);
            terms.fold(mean, |sum, (&coefficient, &feature)| {
                sum + coefficient * feature
            })
        };
        let rows = self.coefficients.chunks_exact(self.columns).zip(&self.mean);
        let mut shape: Vec<R> = rows.map(parameter).collect();
        if D == 2 {
            for &step in &self.steps {
                polar::place_point(step, points_mut(&mut shape));
            }
        } else {
            let rest = |point: usize| self.rests.get(point).copied();
            bones::place(
                &self.steps,
                rest,
                points_mut(&mut shape),
                &mut self.rests.clone(),
            );
        }
        points_mut(&mut shape)[..self.landmarks].to_vec()
    }
}

impl Model {
    /// The coordinates `x0, y0, x1, …` for `weights` in standard deviations. Omitted ones are zero.
    ///
    /// To generate many shapes, make one [`Runtime`].
    pub fn generate(&self, weights: &[f64]) -> Result<Vec<f64>> {
        fn generate<const D: usize>(model: &Model, weights: &[f64]) -> Result<Vec<f64>> {
            Ok(Runtime::<f64, D>::new(model)?
                .generate(weights)
                .into_flattened())
        }
        if weights.len() > self.modes() {
            return Err(Error::new(format!(
                "{} weights were given, but the model has {} modes",
                weights.len(),
                self.modes()
            )));
        }
        let shape = in_dims!(self.dims, generate(self, weights))?;
        if !shape.iter().all(|value| value.is_finite()) {
            return Err(Error::new("these weights give no finite shape")
                .with_help("weights are in standard deviations; plausible ones lie within ±3"));
        }
        Ok(shape)
    }
}
