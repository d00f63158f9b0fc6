//! The hybrid in three dimensions.

use super::{ShapeModel, length_per_sum};
use crate::decode::bones::Bones;
use crate::decode::{Decoder, Pipeline};
use crate::fixed::bones::SWING_BITS;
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
    swing_bits: u32,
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
        Self::with_swing_bits(table, links, rests, scale, SWING_BITS)
    }

    /// As [`Self::new`], where the sum of an `i16` swing has `swing_bits` of fraction. Joints that
    /// swing less leave room for more bits, and so round less.
    ///
    /// # Panics
    /// As [`Self::new`] does, and unless `swing_bits` is from 23 to 31.
    pub const fn with_swing_bits(
        table: Table<T, N, 3, M>,
        links: [Link; N],
        rests: [[T; 4]; N],
        scale: f32,
        swing_bits: u32,
    ) -> Self {
        assert!(matches!(swing_bits, 23..=31), "a swing has 23 to 31 bits");
        let steps = *Order::new(&links).steps();
        Self {
            table,
            steps,
            rests,
            polar: polar_points(&steps),
            scale,
            swing_bits,
        }
    }

    /// Writes the shape for `weights` to `out`, in landmark order. All zeros gives the mean.
    ///
    /// Costs `3 × N × M` multiply-adds, and a division and two quaternion products for each bone.
    #[inline]
    pub fn generate(&self, weights: &[T; M], out: &mut [[T; 3]; N]) {
        T::place_bones(
            &self.table,
            &self.steps,
            &self.rests,
            self.swing_bits,
            weights,
            out,
        );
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
        let swing = T::swing_per_sum(self.swing_bits);
        let unit = move |point: usize, axis| match (self.polar.get(point), axis) {
            (Some(true), 1..) => Some((point, swing)),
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
