//! What `MODEL.generate` costs on each core, from a formula, before anything is flashed.
//!
//! The figures are for `opt-level = 3`. A test holds them against traces from QEMU.

mod kernels;
mod work;

pub use work::Core;
use work::{Work, work};

use pliant::export::Link;

use super::mirrored::Half;
use super::{Context, Scalar};
use crate::model::Kind;

/// Estimates for one call of `MODEL.generate` on one core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// The core.
    pub core: Core,
    /// Cycles at zero wait states; on RV32, instructions.
    pub cycles: usize,
    /// Flash beside `MODEL` itself: code, the sine table, and any float routines.
    pub code_bytes: usize,
    /// Stack. The weights and the shape are the caller's.
    pub stack_bytes: usize,
}

/// Compiled code, whose costs were measured: for each core in `i16`, and then in `f32`.
struct Measured([Work; 4], [Work; 4]);

#[rustfmt::skip]
mod measured {
    use super::{Measured, work};

    const NONE: super::Work = work(0, 0, 0);

    /// A multiplication and an addition where there is no FPU, with the routines for both.
    pub const SOFT_PRODUCT: Measured = Measured(
        [NONE; 4],
        [work(333, 1700, 140), work(191, 1480, 80), NONE, work(117, 1700, 40)],
    );
    /// A polynomial's feature.
    pub const FEATURE: Measured = Measured(
        [work(10, 150, 30), work(7, 250, 16), work(7, 200, 30), work(6, 150, 0)],
        [work(140, 60, 0), work(80, 60, 0), work(5, 60, 0), work(50, 60, 0)],
    );
    /// Any point of a hybrid that is not a tree.
    pub const POINT: Measured = Measured(
        [work(60, 1000, 100), work(50, 900, 60), work(50, 900, 60), work(35, 900, 20)],
        [work(50, 2900, 380), work(40, 3100, 240), work(50, 450, 40), work(30, 4300, 20)],
    );
    /// A polar link, outside the kernels for trees.
    pub const LINK: Measured = Measured(
        [work(90, 1400, 0), work(40, 1400, 0), work(40, 1400, 0), work(40, 1400, 0)],
        [work(4100, 400, 10), work(2290, 300, 10), work(85, 200, 0), work(1475, 400, 20)],
    );
    /// What an axis adds to its link.
    pub const AXIS: Measured = Measured(
        [work(365, 400, 0), work(165, 0, 0), work(160, 0, 0), work(75, 0, 0)],
        [work(3750, 1000, 40), work(1770, 1000, 0), work(70, 0, 0), work(1220, 1200, 0)],
    );
    /// A skeleton's bone.
    pub const BONE: Measured = Measured(
        [work(3130, 2680, 260), work(645, 2460, 80), work(500, 2480, 80), work(566, 2170, 130)],
        [work(13000, 1850, 160), work(7480, 1800, 120), work(214, 580, 70), work(4680, 2700, 90)],
    );
}

/// The size of `MODEL`, which is the same on every core.
pub(super) fn model_bytes(context: &Context<'_>) -> usize {
    const STEP: usize = 8;
    let (model, scalar) = (context.model, context.scalar.bytes());
    let cells = context.folded.mean.len() * (context.folded.columns + 1);
    let (table, points) = ((cells * scalar).next_multiple_of(4), model.points());
    let rest = match (Half::of(model), model.kind, model.dims) {
        (Some(half), ..) => half.bytes(scalar),
        // Steps, a flag, a function for other links, and the bits of a turn.
        (None, Kind::Hybrid, 2) => table + points * STEP + 2 + 4 + 4,
        // Steps, rest rotations, and the bits of a swing.
        (None, Kind::Hybrid, _) => table + points * (STEP + 4 * scalar) + 4,
        (None, ..) => table,
    };
    (rest + size_of::<f32>()).next_multiple_of(4)
}

/// An estimate for each core.
pub(super) fn costs(context: &Context<'_>) -> Vec<Cost> {
    let cost = |core: Core| {
        let job = Job { context, core };
        let call = core.pick([
            work(18, 10, 4),
            work(14, 10, 0),
            work(14, 10, 0),
            work(8, 10, 0),
        ]);
        let total = call + job.features() + job.table() + job.remap();
        Cost {
            core,
            cycles: total.cycles,
            code_bytes: total.code,
            stack_bytes: total.stack.next_multiple_of(8),
        }
    };
    Core::ALL.map(cost).to_vec()
}

struct Job<'a> {
    context: &'a Context<'a>,
    core: Core,
}

impl Job<'_> {
    fn measured(&self, costs: &Measured) -> Work {
        self.core.pick(match self.context.scalar {
            Scalar::I16 => costs.0,
            Scalar::F32 => costs.1,
        })
    }

    fn has_kernels(&self) -> bool {
        self.context.scalar == Scalar::I16 || self.core == Core::M4F
    }

    fn features(&self) -> Work {
        let (model, columns) = (self.context.model, self.context.folded.columns);
        if columns == model.modes() {
            return Work::default();
        }
        let room = work(0, 0, columns * self.context.scalar.bytes());
        self.measured(&measured::FEATURE).times(columns) + room
    }

    fn table(&self) -> Work {
        let (model, scalar) = (self.context.model, self.context.scalar);
        let (rows, columns) = (self.context.folded.mean.len(), self.context.folded.columns);
        // The compiler unrolls a row, and keeps its features on the stack.
        let product = self.measured(&measured::SOFT_PRODUCT) + work(0, 16 * columns, 4 * columns);
        match (Half::of(model), self.has_kernels()) {
            (Some(half), true) => kernels::mirror(self.core, scalar, &half),
            (Some(half), false) => {
                product.times(half.pairs.len() * model.dims * (columns + 1))
                    + work(0, self.core.pick([200, 200, 0, 700]), 0)
            }
            (None, true) => kernels::multiply(self.core, scalar, rows, columns),
            (None, false) => product.times(rows * columns),
        }
    }

    fn remap(&self) -> Work {
        let (model, scalar) = (self.context.model, self.context.scalar);
        let (links, points) = (&self.context.folded.links, model.points());
        let polar = links
            .iter()
            .filter(|&&link| link != Link::Cartesian)
            .count();
        let axes = links.iter().filter(|link| link.axis().is_some()).count();
        if links.is_empty() {
            return Work::default();
        }
        if model.dims == 3 {
            // A frame for each point, and in integers also its sums and its wider coordinates.
            let scratch = points * if scalar == Scalar::I16 { 40 } else { 16 };
            return self.measured(&measured::BONE).times(polar) + work(0, 0, scratch);
        }
        let is_tree = axes == 0 && polar + 1 == points;
        let placing = if self.has_kernels() && is_tree {
            kernels::tree(self.core, scalar, polar)
        } else {
            self.measured(&measured::POINT)
                .times(if is_tree { 0 } else { points })
                + self.measured(&measured::LINK).times(polar)
                + self.measured(&measured::AXIS).times(axes)
        };
        // Hidden pivots need a longer shape, which is cleared and then copied.
        let shape = 2 * points * scalar.bytes();
        let hiding = work(105 + shape * 7 / 4, 850, shape).times((points > model.landmarks).into());
        placing + hiding + work(0, 0, 8 * points)
    }
}
