//! The Cartesian-polar hybrid in the plane.

use super::{ShapeModel, hiding_pivots, length_per_sum, polar_points};
use crate::decode::polar::Polar;
use crate::decode::{Decoder, Pipeline};
use crate::topology::checked_order;
use crate::{Link, Scalar, Step, Table};

/// A planar model in which points may turn about other points (Heap and Hogg, section 4).
///
/// Of its `P` points, the first `N` are landmarks and the rest are pivots that no landmark marks.
/// Where an axis lies along another link, `pliant emit` adds that link's angle into the table and
/// writes [`Link::Polar`], which is the paper's map for as long as radii are positive.
///
/// A topology with a cycle does not compile:
///
/// ```compile_fail,E0080
/// use pliant::{Hybrid, Link, Table};
/// const LINKS: [Link; 2] = [Link::Polar { centre: 1 }, Link::Polar { centre: 0 }];
/// static MODEL: Hybrid<f32, 2, 1, 2> = Hybrid::new(Table::from_f32([[(1.0, [0.0]); 2]; 2]), LINKS, 1.0, 0);
/// ```
///
/// Nor does one that names a missing point:
///
/// ```compile_fail,E0080
/// use pliant::{Hybrid, Link, Table};
/// const LINKS: [Link; 2] = [Link::Cartesian, Link::Polar { centre: 2 }];
/// static MODEL: Hybrid<f32, 2, 1, 2> = Hybrid::new(Table::from_f32([[(1.0, [0.0]); 2]; 2]), LINKS, 1.0, 0);
/// ```
///
/// This one does:
///
/// ```
/// use pliant::{Hybrid, Link, Table};
/// const LINKS: [Link; 2] = [Link::Cartesian, Link::Polar { centre: 0 }];
/// static MODEL: Hybrid<f32, 2, 1, 2> = Hybrid::new(Table::from_f32([[(1.0, [0.0]); 2]; 2]), LINKS, 1.0, 0);
/// ```
#[derive(Clone, Debug)]
pub struct Hybrid<T: Scalar, const N: usize, const M: usize, const P: usize> {
    table: Table<T, P, 2, M>,
    steps: [Step; P],
    polar: [bool; P],
    scale: f32,
    turn_bits: u32,
}

impl<T: Scalar, const N: usize, const M: usize, const P: usize> Hybrid<T, N, M, P> {
    /// A model whose coordinates are `scale` times the training data's. In `i16`, one turn is
    /// `2^turn_bits` in an angle's sum; in `f32`, angles are radians and `turn_bits` is ignored.
    ///
    /// # Panics
    /// If the links form a cycle or name a missing point. In a `static`, that stops the compiler.
    pub const fn new(
        table: Table<T, P, 2, M>,
        links: [Link; P],
        scale: f32,
        turn_bits: u32,
    ) -> Self {
        const { assert!(N <= P, "every landmark needs a point") };
        let steps = checked_order(&links);
        Self {
            table,
            steps,
            polar: polar_points(&steps),
            scale,
            turn_bits,
        }
    }

    /// Writes the shape for `weights` to `out`, in landmark order. All zeros gives the mean.
    ///
    /// Costs `2 × P × M` multiply-adds, and a sine and cosine for each polar point.
    #[inline]
    pub fn generate(&self, weights: &[T; M], out: &mut [[T; 2]; N]) {
        hiding_pivots(out, |all| {
            T::place_polar(&self.table, &self.steps, self.turn_bits, weights, all);
        });
    }
}

impl<T: Scalar, const N: usize, const M: usize, const P: usize> ShapeModel<N, 2, M>
    for Hybrid<T, N, M, P>
{
    type Scalar = T;

    fn generate(&self, weights: &[T; M], out: &mut [[T; 2]; N]) {
        self.generate(weights, out);
    }

    fn scale(&self) -> f32 {
        self.scale
    }

    fn decoder(&self) -> impl Decoder<f32, 2> {
        let (length, angle) = (
            length_per_sum::<T>(self.scale),
            T::radians_per_sum(self.turn_bits),
        );
        let unit = move |point: usize, axis| match (self.polar.get(point), axis) {
            (Some(true), 1) => angle,
            _ => length,
        };
        Pipeline {
            rows: self.table.in_units(unit),
            degree: 1,
            remap: Polar(&self.steps),
            landmarks: N,
        }
    }
}
