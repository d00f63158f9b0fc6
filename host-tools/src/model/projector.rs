//! Closed-form projection on the desktop.

use super::Model;
use super::runtime::next_power;
use super::structure::Chart;
use crate::geometry::{dot, in_dims, points};
use crate::{Error, Result};

/// Finds the weights of complete shapes, treating each as the training shapes were treated.
#[derive(Clone, Debug)]
pub struct Projector<'a> {
    model: &'a Model,
    chart: Chart,
}

impl<'a> Projector<'a> {
    /// Prepares a model.
    pub fn new(model: &'a Model) -> Result<Self> {
        model.validate()?;
        Ok(Self {
            model,
            chart: Chart::new(&model.structure)?,
        })
    }

    /// The weights of a shape `x0, y0, x1, …` in any pose, in standard deviations.
    pub fn project(&self, shape: &[f64]) -> Result<Vec<f64>> {
        let model = self.model;
        if shape.len() != model.landmarks * model.dims {
            return Err(Error::new(format!(
                "the shape has {} coordinates, but the model has {} landmarks in {}-D",
                shape.len(),
                model.landmarks,
                model.dims
            )));
        }
        let mut change = in_dims!(model.dims, Self::parameters(self, shape));
        change
            .iter_mut()
            .zip(&model.mean)
            .for_each(|(value, mean)| *value -= mean);
        if !change.iter().all(|value| value.is_finite()) {
            return Err(Error::new(
                "the shape lacks a point, or has all its points in one place",
            ));
        }
        let degree = model.kind.degree();
        let weight = |(row, curve): (&Vec<f64>, &[Vec<f64>])| {
            let weight = dot(row, &change);
            if degree == 1 {
                return weight;
            }
            // Heap and Hogg, section 3: each mode sees what the curves before it leave.
            let weight = weight.clamp(-4.0, 4.0);
            let mut feature = weight;
            for column in curve {
                change
                    .iter_mut()
                    .zip(column)
                    .for_each(|(value, slope)| *value -= feature * slope);
                feature = next_power(feature, weight);
            }
            weight
        };
        Ok(model
            .analysis
            .iter()
            .zip(model.columns.chunks(degree))
            .map(weight)
            .collect())
    }

    fn parameters<const D: usize>(&self, shape: &[f64]) -> Vec<f64> {
        let mut placed = vec![[0.0; D]; self.model.points()];
        self.model
            .alignment
            .place(&self.model.structure, points(shape), &mut placed);
        self.chart.measure(&mut placed);
        placed.into_flattened()
    }
}
