//! The five bare-metal targets and the boards on which QEMU runs them.

use std::fmt;
use std::ops::Range;

/// A core, with its Rust target and its QEMU board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    /// Cortex-M0+, on a board with 256 KB of flash and only 16 KB of RAM.
    M0,
    /// Cortex-M3.
    M3,
    /// Cortex-M4 with its floating-point unit.
    M4F,
    /// Cortex-M33 with its floating-point unit.
    M33,
    /// RV32IMAC.
    Rv32,
}

const KB: u32 = 1024;
const MB: u32 = 1024 * KB;

impl Target {
    /// Every target.
    pub const ALL: [Self; 5] = [Self::M0, Self::M3, Self::M4F, Self::M33, Self::Rv32];

    /// The name by which `rustc` knows it.
    pub fn triple(self) -> &'static str {
        match self {
            Self::M0 => "thumbv6m-none-eabi",
            Self::M3 => "thumbv7m-none-eabi",
            Self::M4F => "thumbv7em-none-eabihf",
            Self::M33 => "thumbv8m.main-none-eabihf",
            Self::Rv32 => "riscv32imac-unknown-none-elf",
        }
    }

    /// Whether its maker publishes the instruction timings that an estimate of cycles needs.
    pub fn has_timing(self) -> bool {
        matches!(self, Self::M0 | Self::M3 | Self::M4F)
    }

    pub(crate) fn emulator(self) -> &'static str {
        match self {
            Self::Rv32 => "qemu-system-riscv32",
            _ => "qemu-system-arm",
        }
    }

    /// QEMU's arguments that select the board.
    pub(crate) fn board(self) -> &'static [&'static str] {
        match self {
            Self::M0 => &["-machine", "microbit"],
            Self::M3 => &["-machine", "mps2-an385"],
            Self::M4F => &["-machine", "mps2-an386"],
            Self::M33 => &["-machine", "mps2-an505"],
            Self::Rv32 => &["-machine", "virt", "-bios", "none"],
        }
    }

    /// The addresses of the board's flash and of its RAM.
    pub(crate) fn memory(self) -> [Range<u32>; 2] {
        let banks = match self {
            Self::M0 => [(0, 256 * KB), (0x2000_0000, 16 * KB)],
            Self::M3 | Self::M4F => [(0, 4 * MB), (0x2000_0000, 4 * MB)],
            Self::M33 => [(0x1000_0000, 4 * MB), (0x3800_0000, 2 * MB)],
            Self::Rv32 => [(0x8000_0000, 4 * MB), (0x8040_0000, 4 * MB)],
        };
        banks.map(|(start, bytes)| start..start + bytes)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::M0 => "M0+",
            Self::M3 => "M3",
            Self::M4F => "M4F",
            Self::M33 => "M33",
            Self::Rv32 => "RV32",
        })
    }
}
