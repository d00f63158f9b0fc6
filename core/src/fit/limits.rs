//! What training found out about each landmark.

use crate::num::magnitude::Magnitude;

/// One landmark's own limits. `pliant emit` writes one for each point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Limits {
    /// The [grade] of the distance that the model leaves there on shapes that it has not seen.
    pub residual: u8,
    /// The square of its wrong distance, in 64ths of that of the calibration's.
    pub wrong: u8,
    /// The square of [`LEAST_OWN`](super::tuning::LEAST_OWN), in 256ths of that of the distance up to
    /// which what the model leaves there may be the subject's own shape.
    pub firmness: u8,
    /// The grade of its uncertainty without its point: where a tethered one is kept, and where none near
    /// it is.
    pub unseen: [u8; 2],
    /// The one or two landmarks that it keeps closest to. A lone one stands twice. If the second can
    /// never hold, the landmark is in a rare pose only as one of a part.
    pub tethers: [Tether; 2],
}

/// Another landmark, and the least and the greatest distance from it, in 128ths of size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Tether(pub u16, pub u8, pub u8);

impl Limits {
    /// Those of a point that nothing is known of, such as a hidden pivot.
    pub const NONE: Self = Self::new(0, 64, u8::MAX, [u8::MAX; 2], [(u16::MAX, 0, u8::MAX); 2]);

    /// From its fields in order, which keeps an emitted row short.
    pub const fn new(
        residual: u8,
        wrong: u8,
        firmness: u8,
        unseen: [u8; 2],
        [a, b]: [(u16, u8, u8); 2],
    ) -> Self {
        Self {
            residual,
            wrong,
            firmness,
            unseen,
            tethers: [Tether(a.0, a.1, a.2), Tether(b.0, b.1, b.2)],
        }
    }
}

/// The grade of the whole size.
const WHOLE: i32 = 112;

/// A share of size of up to two, to the nearest eighth of an octave. It leaves room in seven bits.
#[inline(always)]
pub const fn grade(share: Magnitude) -> u8 {
    match ((share.0 + (1 << 12)) >> 13) + WHOLE {
        ..1 => 1,
        120.. => 120,
        grade => grade as u8,
    }
}

/// The share of size that a grade stands for.
#[inline(always)]
pub const fn share_of(grade: u8) -> Magnitude {
    Magnitude((grade as i32 - WHOLE) << 13)
}
