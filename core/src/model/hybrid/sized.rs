//! A hybrid with its sizes in its type.

use super::polar::Polar;
use crate::kernel::dispatch::place_tree;
use crate::kernel::tree::{Link, Order};
use crate::model::shape_model::ShapeModel;
use crate::model::table::Table;
use crate::num::scalar::Scalar;

/// A planar model in which points may turn about other points (Heap and Hogg, section 4).
///
/// Of its `P` points, the first `N` are landmarks and the rest are pivots that no landmark marks.
/// Where an axis lies along another link, `pliant emit` adds that link's angle into the table and
/// writes [`Link::Polar`], which is the paper's map for as long as radii are positive.
///
/// A topology with a cycle does not compile:
///
/// ```compile_fail,E0080
/// use pliant::export::{Hybrid, Link, Table};
/// const LINKS: [Link; 2] = [Link::Polar { centre: 1 }, Link::Polar { centre: 0 }];
/// static MODEL: Hybrid<f32, 2, 1, 2> = Hybrid::new(Table::from_f32([[(1.0, [0.0]); 2]; 2]), LINKS, 1.0, 0);
/// ```
///
/// Nor does one that names a missing point:
///
/// ```compile_fail,E0080
/// use pliant::export::{Hybrid, Link, Table};
/// const LINKS: [Link; 2] = [Link::Cartesian, Link::Polar { centre: 2 }];
/// static MODEL: Hybrid<f32, 2, 1, 2> = Hybrid::new(Table::from_f32([[(1.0, [0.0]); 2]; 2]), LINKS, 1.0, 0);
/// ```
///
/// This one does:
///
/// ```
/// use pliant::export::{Hybrid, Link, Table};
/// const LINKS: [Link; 2] = [Link::Cartesian, Link::Polar { centre: 0 }];
/// static MODEL: Hybrid<f32, 2, 1, 2> = Hybrid::new(Table::from_f32([[(1.0, [0.0]); 2]; 2]), LINKS, 1.0, 0);
/// ```
#[derive(Clone, Debug)]
pub struct Hybrid<T: Scalar, const N: usize, const M: usize, const P: usize> {
    /// In the order of the steps.
    table: Table<T, P, 2, M>,
    order: Order<P>,
    /// Set unless the links are a tree, so that only then is its code linked.
    place_any: Option<Placer<Self, T, M, P>>,
    scale: f32,
    turn_bits: u32,
}

type Placer<H, T, const M: usize, const P: usize> = fn(&H, &[T; M], &mut [[T; 2]; P]);

impl<T: Polar, const N: usize, const M: usize, const P: usize> Hybrid<T, N, M, P> {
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
        let order = Order::new(&links);
        Self {
            table: Table {
                matrix: table.matrix.in_order_of(order.steps()),
            },
            place_any: match order.tree() {
                Some(_) => None,
                None => Some(Self::place_any),
            },
            order,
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
            if let Some(tree) = self.order.tree() {
                self.table.with_sums(weights, |sums| {
                    place_tree(tree, self.turn_bits, sums, all);
                });
            } else if let Some(place_any) = self.place_any {
                place_any(self, weights, all);
            }
        });
    }

    fn place_any(&self, weights: &[T; M], out: &mut [[T; 2]; P]) {
        self.table.with_sums(weights, |sums| {
            for (&step, &sums) in self.order.steps().iter().zip(sums) {
                T::place_point(step, self.turn_bits, sums, out);
            }
        });
    }
}

impl<T: Polar, const N: usize, const M: usize, const P: usize> ShapeModel<N, 2, M>
    for Hybrid<T, N, M, P>
{
    type Scalar = T;

    fn generate(&self, weights: &[T; M], out: &mut [[T; 2]; N]) {
        self.generate(weights, out);
    }

    fn scale(&self) -> f32 {
        self.scale
    }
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
