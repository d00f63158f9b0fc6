//! A skeleton and its projector, with their sizes in their types.

use super::{bones, integer};
use crate::kernel::tree::{Link, Order, Step};
use crate::model::analysis::Analysis;
use crate::model::shape_model::ShapeModel;
use crate::model::table::Table;
use crate::num::q23::Q23;
use crate::num::scalar::Scalar;

/// A number type that has bones.
pub trait Jointed: Scalar {
    /// Writes the shape for `weights`.
    fn generate<const N: usize, const M: usize>(
        model: &Skeleton<Self, N, M>,
        weights: &[Self; M],
        out: &mut [[Self; 3]; N],
    );

    /// The parameters of a shape.
    fn measure<const N: usize, const M: usize>(
        model: &Skeleton<Self, N, M>,
        shape: &[[Self; 3]; N],
    ) -> [[Self; 3]; N];
}

/// A 3-D model of bones that swing about their parents.
#[derive(Clone, Debug)]
pub struct Skeleton<T: Scalar, const N: usize, const M: usize> {
    table: Table<T, N, 3, M>,
    steps: [Step; N],
    rests: [[T; 4]; N],
    scale: f32,
    swing_bits: u32,
}

impl<T: Jointed, const N: usize, const M: usize> Skeleton<T, N, M> {
    /// A model whose coordinates are `scale` times the training data's. `rests` are unit
    /// quaternions `[w, x, y, z]`; as `i16`, 32767 is one.
    /// The sum of an `i16` swing has `swing_bits` of fraction; `f32` ignores them.
    ///
    /// # Panics
    /// If the links form a cycle or name a missing point, and unless `swing_bits` is from 23 to 31.
    /// In a `static`, that stops the compiler.
    pub const fn new(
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
            scale,
            swing_bits,
        }
    }

    /// Writes the shape for `weights` to `out`, in landmark order. All zeros gives the mean.
    ///
    /// Costs `3 × N × M` multiply-adds, and a division and two quaternion products for each bone.
    #[inline]
    pub fn generate(&self, weights: &[T; M], out: &mut [[T; 3]; N]) {
        T::generate(self, weights, out);
    }
}

impl<T: Jointed, const N: usize, const M: usize> ShapeModel<N, 3, M> for Skeleton<T, N, M> {
    type Scalar = T;

    fn generate(&self, weights: &[T; M], out: &mut [[T; 3]; N]) {
        self.generate(weights, out);
    }

    fn scale(&self) -> f32 {
        self.scale
    }
}

impl Jointed for f32 {
    fn generate<const N: usize, const M: usize>(
        model: &Skeleton<Self, N, M>,
        weights: &[Self; M],
        out: &mut [[Self; 3]; N],
    ) {
        model.table.multiply(weights, out);
        let rest = |point: usize| model.rests.get(point).copied();
        bones::place(&model.steps, rest, out, &mut [[0.0; 4]; N]);
    }

    fn measure<const N: usize, const M: usize>(
        model: &Skeleton<Self, N, M>,
        shape: &[[Self; 3]; N],
    ) -> [[Self; 3]; N] {
        let mut parameters = *shape;
        let rest = |point: usize| model.rests.get(point).copied();
        bones::measure(
            &model.steps,
            rest,
            shape,
            &mut parameters,
            &mut [[0.0; 4]; N],
        );
        parameters
    }
}

impl Jointed for i16 {
    fn generate<const N: usize, const M: usize>(
        model: &Skeleton<Self, N, M>,
        weights: &[Self; M],
        out: &mut [[Self; 3]; N],
    ) {
        let bones = integer::Bones {
            steps: &model.steps,
            rests: &model.rests,
            swing_bits: model.swing_bits,
        };
        let (mut points, mut frames) = ([[Q23(0); 3]; N], [[Q23(0); 4]; N]);
        model.table.with_sums(weights, |sums| {
            bones.place((sums, 16), (&mut points, &mut frames), out);
        });
    }

    fn measure<const N: usize, const M: usize>(
        model: &Skeleton<Self, N, M>,
        shape: &[[Self; 3]; N],
    ) -> [[Self; 3]; N] {
        integer::measure(&model.steps, &model.rests, shape)
    }
}

/// Projects shapes on to a [`Skeleton`].
#[derive(Clone, Debug)]
pub struct SkeletonProjector<'a, T: Scalar, const N: usize, const M: usize> {
    model: &'a Skeleton<T, N, M>,
    analysis: Analysis<T, N, 3, M>,
}

impl<'a, T: Jointed, const N: usize, const M: usize> SkeletonProjector<'a, T, N, M> {
    /// Wraps the table that `pliant emit` writes.
    pub const fn new(model: &'a Skeleton<T, N, M>, analysis: Analysis<T, N, 3, M>) -> Self {
        Self { model, analysis }
    }

    /// Writes the weights of `shape`, which must have the rotation and scale of generated shapes.
    pub fn project(&self, shape: &[[T; 3]; N], weights: &mut [T; M]) {
        let parameters = T::measure(self.model, shape);
        self.analysis.weights(&parameters, weights);
    }
}
