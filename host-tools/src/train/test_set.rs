//! A model's error on a test set of the user's own.

use super::nearest::Nearest;
use crate::data::Shapes;
use crate::geometry::in_dims;
use crate::model::Model;
use crate::statistics::size;
use crate::{Error, Result};

/// The r.m.s. distance between the landmarks of complete `shapes` and those of the model, with
/// pose and weights fitted to each, in percent of the shapes' size.
pub fn error_on(model: &Model, shapes: &Shapes) -> Result<f64> {
    fn squared_error<const D: usize>(model: &Model, shapes: &Shapes) -> Result<f64> {
        let nearest = Nearest::<D>::new(model)?;
        shapes
            .iter()
            .map(|shape| Ok(nearest.fit(shape, shape)?.squared_error))
            .sum()
    }
    if shapes.is_empty() || shapes.dims() != model.dims {
        return Err(Error::new(format!(
            "the test set holds no {}-D shapes",
            model.dims
        )));
    }
    let squared_error = in_dims!(model.dims, squared_error(model, shapes))?;
    Ok(100.0 * (squared_error / (shapes.len() * shapes.landmarks()) as f64).sqrt() / size(shapes))
}
