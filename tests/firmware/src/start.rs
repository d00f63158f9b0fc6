//! From reset to `main`, and the ways in which a run fails.
//!
//! QEMU loads every section at its run address into zeroed memory, so nothing is copied or cleared.

use core::arch::global_asm;
use core::panic::PanicInfo;

use crate::{exit, println};

const PANICKED: u8 = 101;
const FAULTED: u8 = 102;

/// Names the program's `fn()`. The run succeeds when it returns.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn firmware_main() -> ! {
            $main();
            $crate::exit(0)
        }
    };
}

#[cfg(target_arch = "arm")]
global_asm!(
    ".section .start, \"ax\"",
    ".word stack_top",
    ".word reset",
    ".rept 14",
    ".word {fault}",
    ".endr",
    ".global reset",
    ".thumb_func",
    "reset:",
    ".if {has_fpu}",
    // CPACR: full access to the floating-point unit.
    "ldr r0, =0xE000ED88",
    "ldr r1, =0x00F00000",
    "str r1, [r0]",
    "dsb",
    "isb",
    ".endif",
    "bl firmware_main",
    ".ltorg",
    fault = sym fault,
    has_fpu = const cfg!(target_abi = "eabihf") as u8,
);

#[cfg(target_arch = "riscv32")]
global_asm!(
    ".section .start, \"ax\"",
    ".global reset",
    "reset:",
    "la sp, stack_top",
    "la t0, 1f",
    "csrw mtvec, t0",
    "tail firmware_main",
    ".balign 4",
    "1: la sp, stack_top",
    "tail {fault}",
    fault = sym fault,
);

extern "C" fn fault() -> ! {
    crate::host::print_text("the processor faulted\n");
    exit(FAULTED)
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    report_panic(info)
}

// Every panic ends here, and the link check looks for this name.
#[inline(never)]
#[unsafe(no_mangle)]
fn report_panic(info: &PanicInfo) -> ! {
    println!("{info}");
    exit(PANICKED)
}
