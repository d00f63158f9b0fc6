//! Behaves as its input says, so that the harness can be tested.

#![no_std]
#![no_main]

use core::hint::black_box;

use firmware::{bench, println, send, values};

firmware::source!(settings);
firmware::entry!(main);

static TABLE: [u8; 1000] = [7; 1000];

fn main() {
    match black_box(settings::BEHAVIOUR) {
        "echo" => {
            for value in values!("numbers", i16) {
                println!("got {value}");
                send(&[*value, !*value]);
            }
        }
        "measure" => measure(),
        "hang" => loop {
            black_box(());
        },
        other => panic!("told to {other}"),
    }
}

fn measure() {
    bench("empty", || {});
    for rounds in [1000, 2000] {
        bench(format_args!("loop {rounds}"), || spin(black_box(rounds)));
    }
    bench("stack", || {
        black_box(&mut [1_u8; 2000]);
    });
    bench("table", || TABLE.get(black_box(3)).map(black_box));
}

/// Two instructions a round.
#[inline(never)]
fn spin(rounds: u32) {
    // SAFETY: only counts a register down.
    unsafe {
        #[cfg(target_arch = "arm")]
        core::arch::asm!("2: subs r0, #1", "bne 2b", inout("r0") rounds => _);
        #[cfg(target_arch = "riscv32")]
        core::arch::asm!("2: addi a0, a0, -1", "bnez a0, 2b", inout("a0") rounds => _);
    }
}
