//! Regions whose cost the host measures from QEMU's trace.

use core::arch::asm;
use core::fmt::Display;
use core::hint::black_box;

use crate::println;

const PAINT: u32 = 0xC5A7_3E91;
/// How much of the stack is watched. Painting more would only lengthen the trace.
const WATCHED_BYTES: usize = 64 * 1024;

unsafe extern "C" {
    /// The lowest address that the stack may use, from the linker script.
    static stack_limit: u32;
}

/// Runs `work` as one region of `Elf::measure`, and returns its result.
///
/// The figures include one call and its return. Take inputs from [`values!`](crate::values) or
/// through `black_box`, and name a model inside `work` so that its tables count as its flash.
#[inline(never)]
pub fn bench<R>(name: impl Display, mut work: impl FnOnce() -> R) -> R {
    let top = stack_pointer();
    let bottom = (&raw const stack_limit as usize).max(top - WATCHED_BYTES);
    let mut word = bottom;
    while word < top {
        // SAFETY: nothing lives below the stack pointer, and no interrupt is enabled.
        unsafe { (word as *mut u32).write_volatile(PAINT) };
        word += 4;
    }
    black_box(&mut work);

    bench_start();
    let result = measured(work);
    bench_stop();

    let mut deepest = bottom;
    // SAFETY: these words are RAM, and were written above.
    while deepest < top && unsafe { (deepest as *const u32).read_volatile() } == PAINT {
        deepest += 4;
    }
    assert!(deepest > bottom, "`{name}` used all of the watched stack");
    println!("bench: {name}\nstack: {}", top - deepest);
    black_box(result)
}

// A function of its own, so that its frame lies in the painted stack and its code has a size.
#[inline(never)]
fn measured<R>(work: impl FnOnce() -> R) -> R {
    work()
}

// The markers have different bodies, or the compiler would fold them into one.
#[inline(never)]
#[unsafe(no_mangle)]
extern "C" fn bench_start() {
    // SAFETY: does nothing, but the compiler must assume that it touches memory.
    unsafe { asm!("nop", options(nostack)) }
}

#[inline(never)]
#[unsafe(no_mangle)]
extern "C" fn bench_stop() {
    // SAFETY: as in `bench_start`.
    unsafe { asm!("nop", "nop", options(nostack)) }
}

#[inline(always)]
fn stack_pointer() -> usize {
    let address;
    // SAFETY: only reads a register.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) address);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) address);
    }
    address
}
