//! Swings a lamp through each of its modes, and logs the shapes.

#![no_std]
#![no_main]

use {cortex_m as _, defmt_semihosting as _};

// Written by `pliant emit model.json --scalar i16 -o src/model.rs`.
mod model;

use model::{DEVIATION, DIMS, LANDMARKS, MODEL, MODES, TEST_VECTORS};

#[cortex_m_rt::entry]
fn main() -> ! {
    if let Err(error) = pliant::self_test(&MODEL, &TEST_VECTORS) {
        defmt::error!("{}", error);
        semihosting::process::exit(1);
    }

    let mut shape = [[0; DIMS]; LANDMARKS];
    for mode in 0..MODES {
        for deviations in -2..=2 {
            let mut weights = [0; MODES];
            weights[mode] = deviations * DEVIATION;
            MODEL.generate(&weights, &mut shape);
            defmt::println!("mode {} at {} s.d.: {}", mode + 1, deviations, shape);
        }
    }
    semihosting::process::exit(0)
}
