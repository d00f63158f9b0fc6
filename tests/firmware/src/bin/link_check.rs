//! Holds every probe, so that the linker must keep all that they need. It is never run.

#![no_std]
#![no_main]

firmware::source!(probes);
firmware::entry!(main);

fn main() {
    core::hint::black_box((&probes::INTEGER_PROBES, &probes::FLOAT_PROBES));
}
