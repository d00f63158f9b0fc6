//! Checks at start-up that the tables in flash give the shapes that they gave on the desktop.

use crate::error::Error;
use crate::model::shape_model::ShapeModel;
use crate::num::scalar::Scalar;

/// Weights and the shape that they must generate. `pliant emit` writes a few as `TEST_VECTORS`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TestVector<T, const N: usize, const D: usize, const M: usize> {
    /// The input.
    pub weights: [T; M],
    /// The expected output.
    pub shape: [[T; D]; N],
    /// How far a coordinate may be from the expected one: zero for integers.
    pub tolerance: T,
}

/// Generates each vector's shape and compares it. Needs stack for one shape.
///
/// # Errors
/// [`Error::SelfTestFailed`] if a coordinate differs.
pub fn self_test<T: Scalar, const N: usize, const D: usize, const M: usize>(
    model: &impl ShapeModel<N, D, M, Scalar = T>,
    vectors: &[TestVector<T, N, D, M>],
) -> Result<(), Error> {
    // Left to see through the model, the compiler could run this test itself and never read flash.
    let model = core::hint::black_box(model);
    let mut shape = [[T::default(); D]; N];
    for vector in vectors {
        model.generate(&vector.weights, &mut shape);
        let mut pairs = shape.as_flattened().iter().zip(vector.shape.as_flattened());
        if !pairs.all(|(found, &expected)| found.lies_within(vector.tolerance, expected)) {
            return Err(Error::SelfTestFailed);
        }
    }
    Ok(())
}
