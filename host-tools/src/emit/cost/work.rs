//! Cores, and what a stage costs on one.

use std::fmt;
use std::ops::Add;

/// A processor for which there is an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Core {
    /// Cortex-M0+.
    M0,
    /// Cortex-M3, which stands for a Cortex-M33 with neither an FPU nor the `dsp` feature too.
    M3,
    /// Cortex-M4F, which stands for a Cortex-M33 with both too.
    M4F,
    /// RV32IMAC.
    Rv32,
}

impl Core {
    pub(super) const ALL: [Self; 4] = [Self::M0, Self::M3, Self::M4F, Self::Rv32];

    /// This core's entry of a list in the order of [`Self::ALL`].
    pub(super) fn pick<T: Copy>(self, values: [T; 4]) -> T {
        values[self as usize]
    }
}

impl fmt::Display for Core {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick(["M0+", "M3", "M4F", "RV32"]))
    }
}

/// The costs of one stage. Stages add up, as if each called the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    pub(super) cycles: usize,
    pub(super) code: usize,
    pub(super) stack: usize,
}

pub(super) const fn work(cycles: usize, code: usize, stack: usize) -> Work {
    Work {
        cycles,
        code,
        stack,
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        work(
            self.cycles + other.cycles,
            self.code + other.code,
            self.stack + other.stack,
        )
    }
}

impl Work {
    /// The same code, run `count` times.
    pub(super) fn times(self, count: usize) -> Self {
        match count {
            0 => Self::default(),
            _ => work(self.cycles * count, self.code, self.stack),
        }
    }
}
