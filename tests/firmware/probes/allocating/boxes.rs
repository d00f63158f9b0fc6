//! Needs an allocator, so the link check must refuse to build it.

extern crate alloc;

use alloc::boxed::Box;
use firmware::{Probes, probes};

pub const INTEGER: Probes = probes![Box::<i16>::new];
pub const FLOAT: Probes = probes![];
