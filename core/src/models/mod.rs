//! The kinds of model, with their sizes in their types.

mod hybrid;
mod linear;
mod mirrored;
mod polynomial;
mod skeleton;

pub use hybrid::Hybrid;
pub use linear::Linear;
pub use mirrored::Mirrored;
pub use polynomial::Polynomial;
pub use skeleton::Skeleton;

pub(crate) use polynomial::write_features;

use crate::Scalar;
use crate::decode::Decoder;

/// What every model of `N` landmarks in `D` dimensions with `M` modes can do.
pub trait ShapeModel<const N: usize, const D: usize, const M: usize> {
    /// The type of weights and coordinates.
    type Scalar: Scalar;

    /// Writes the shape for `weights` to `out`, in landmark order.
    fn generate(&self, weights: &[Self::Scalar; M], out: &mut [[Self::Scalar; D]; N]);

    /// Generated coordinates for each unit of the training data: 1 in `f32`.
    fn scale(&self) -> f32;

    /// The model in `f32` and in the training data's units, whatever it was emitted as.
    fn decoder(&self) -> impl Decoder<f32, D>;
}

/// What a length's sum is worth in the training data's units.
fn length_per_sum<T: Scalar>(scale: f32) -> f32 {
    T::LENGTH_PER_SUM / scale
}

/// Has `place` write all `P` points, and keeps the first `N`, which are the landmarks.
#[inline(always)]
fn hiding_pivots<T: Scalar, const N: usize, const D: usize, const P: usize>(
    out: &mut [[T; D]; N],
    place: impl FnOnce(&mut [[T; D]; P]),
) {
    if let Ok(all) = out.as_mut_slice().try_into() {
        return place(all);
    }
    let mut all = [[T::default(); D]; P];
    place(&mut all);
    if let Some(landmarks) = all.first_chunk() {
        *out = *landmarks;
    }
}
