//! The hybrid in three dimensions.

use super::{ShapeModel, length_per_sum};
use crate::decode::bones::Bones;
use crate::decode::{Decoder, Pipeline};
use crate::topology::Order;
use crate::vector::{dot, each, scaled};
use crate::{Link, Real, Scalar, Step, Table};

/// A 3-D model of bones that swing about their parents; see [`decode::bones`](crate::decode::bones).
#[derive(Clone, Debug)]
pub struct Skeleton<T: Scalar, const N: usize, const M: usize> {
    table: Table<T, N, 3, M>,
    pub(crate) steps: [Step; N],
    pub(crate) rests: [[T; 4]; N],
    polar: [bool; N],
    scale: f32,
}

impl<T: Scalar, const N: usize, const M: usize> Skeleton<T, N, M> {
    /// A model whose coordinates are `scale` times the training data's. `rests` are unit
    /// quaternions `[w, x, y, z]`; as `i16`, 32767 is one.
    ///
    /// # Panics
    /// If the links form a cycle or name a missing point. In a `static`, that stops the compiler.
    pub const fn new(
        table: Table<T, N, 3, M>,
        links: [Link; N],
        rests: [[T; 4]; N],
        scale: f32,
    ) -> Self {
        let steps = *Order::new(&links).steps();
        Self {
            table,
            steps,
            rests,
            polar: polar_points(&steps),
            scale,
        }
    }

    /// Writes the shape for `weights` to `out`, in landmark order. All zeros gives the mean.
    ///
    /// Costs `3 × N × M` multiply-adds, and a division and two quaternion products for each bone.
    #[inline]
    pub fn generate(&self, weights: &[T; M], out: &mut [[T; 3]; N]) {
        T::place_bones(&self.table, &self.steps, &self.rests, weights, out);
    }
}

impl<T: Scalar, const N: usize, const M: usize> ShapeModel<N, 3, M> for Skeleton<T, N, M> {
    type Scalar = T;

    fn generate(&self, weights: &[T; M], out: &mut [[T; 3]; N]) {
        self.generate(weights, out);
    }

    fn scale(&self) -> f32 {
        self.scale
    }

    fn decoder(&self) -> impl Decoder<f32, 3> {
        let length = length_per_sum::<T>(self.scale);
        let unit = move |point: usize, axis| match (self.polar.get(point), axis) {
            (Some(true), 1..) => Some((point, T::SWING_PER_SUM)),
            _ => Some((point, length)),
        };
        let rest = |point: usize| {
            let rest = each(*self.rests.get(point)?, T::to_f32);
            Some(scaled(dot(rest, rest).square_root().recip(), rest))
        };
        Pipeline {
            rows: self.table.in_units(unit),
            degree: 1,
            remap: Bones {
                steps: &self.steps,
                rest,
            },
            landmarks: N,
        }
    }
}

/// Marks the points whose parameters, after the first, are not lengths.
const fn polar_points<const P: usize>(steps: &[Step; P]) -> [bool; P] {
    let mut polar = [false; P];
    let mut index = 0;
    while index < P {
        polar[steps[index].point as usize] = !matches!(steps[index].link, Link::Cartesian);
        index += 1;
    }
    polar
}
