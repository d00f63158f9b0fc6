//! A linear model with mirror symmetry.

use super::shape_model::ShapeModel;
use crate::kernel::half::Half;
use crate::num::scalar::Scalar;

/// A [`Linear`](super::linear::Linear) model that is symmetric about the plane x = 0, and so stores and
/// computes half.
///
/// It has rows for one landmark of each of its `H` pairs; a landmark on the midline is paired with
/// itself. `A` of its modes are antisymmetric, which means that mirroring the shape negates their
/// weights. The other modes, and the mean, are their own mirror images.
///
/// ```
/// use pliant::export::Mirrored;
///
/// // A pair of wings on a body. The first mode raises both, and the second tilts them.
/// static MODEL: Mirrored<f32, 3, 2, 2, 2, 1> = Mirrored::from_f32(
///     [
///         [(5.0, [0.0, 0.0]), (0.0, [1.0, 2.0])],
///         [(0.0, [0.0, 0.0]), (1.0, [0.0, 0.0])],
///     ],
///     [[0, 2], [1, 1]],
///     [false, true],
///     1.0,
/// );
///
/// let mut shape = [[0.0; 2]; 3];
/// MODEL.generate(&[1.0, 1.0], &mut shape);
/// assert_eq!(shape, [[5.0, 3.0], [0.0, 1.0], [-5.0, -1.0]]);
/// ```
///
/// Pairs that miss a landmark, or name one twice, do not compile:
///
/// ```compile_fail,E0080
/// use pliant::export::Mirrored;
/// static MODEL: Mirrored<f32, 3, 2, 1, 2, 0> =
///     Mirrored::from_f32([[(1.0, [0.0]); 2]; 2], [[0, 2], [1, 2]], [false], 1.0);
/// ```
#[derive(Clone, Debug)]
pub struct Mirrored<
    T: Scalar,
    const N: usize,
    const D: usize,
    const M: usize,
    const H: usize,
    const A: usize,
> {
    half: Half<T, N, D, M, H, A>,
    scale: f32,
}

impl<const N: usize, const D: usize, const M: usize, const H: usize, const A: usize>
    Mirrored<f32, N, D, M, H, A>
{
    /// Takes the rows of the first landmark of each pair, as a [`Table`](super::table::Table) does, and
    /// marks the antisymmetric modes. Coordinates are `scale` times the training data's.
    ///
    /// # Panics
    /// Unless each landmark is in one pair and `A` modes are marked, or past 256 modes or 32,767
    /// coordinates. In a `static`, that stops the compiler.
    pub const fn from_f32(
        rows: [[(f32, [f32; M]); D]; H],
        pairs: [[u16; 2]; H],
        antisymmetric: [bool; M],
        scale: f32,
    ) -> Self {
        let half = Half::new(&rows, &pairs, &antisymmetric);
        Self { half, scale }
    }
}

impl<const N: usize, const D: usize, const M: usize, const H: usize, const A: usize>
    Mirrored<i16, N, D, M, H, A>
{
    /// As [`Self::from_f32`], in integers.
    ///
    /// # Panics
    /// As [`Self::from_f32`] does.
    pub const fn from_i16(
        rows: [[(i16, [i16; M]); D]; H],
        pairs: [[u16; 2]; H],
        antisymmetric: [bool; M],
        scale: f32,
    ) -> Self {
        let half = Half::with_whole_means(Half::new(&rows, &pairs, &antisymmetric));
        Self { half, scale }
    }
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize, const H: usize, const A: usize>
    Mirrored<T, N, D, M, H, A>
{
    /// Writes the shape for `weights` to `out`, in landmark order. All zeros gives the mean.
    ///
    /// Costs `H × D × M` multiply-adds.
    #[inline]
    pub fn generate(&self, weights: &[T; M], out: &mut [[T; D]; N]) {
        self.half.generate(weights, out);
    }
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize, const H: usize, const A: usize>
    ShapeModel<N, D, M> for Mirrored<T, N, D, M, H, A>
{
    type Scalar = T;

    fn generate(&self, weights: &[T; M], out: &mut [[T; D]; N]) {
        self.generate(weights, out);
    }

    fn scale(&self) -> f32 {
        self.scale
    }
}
