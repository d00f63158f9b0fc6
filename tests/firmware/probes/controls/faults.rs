//! One of each offence, which the link check must find, and one function that is innocent.

use firmware::{Probes, probes};

pub const INTEGER: Probes = probes![looks_up, halves];
pub const FLOAT: Probes = probes![widens, multiplies];

fn looks_up(table: &[i16], index: usize) -> i16 {
    indexes(table, index) >> 1
}

#[inline(never)]
fn indexes(table: &[i16], index: usize) -> i16 {
    table[index]
}

fn halves(value: i16) -> i16 {
    (f32::from(value) * 0.5) as i16
}

fn widens(value: f32) -> f32 {
    (f64::from(value) * 0.1) as f32
}

fn multiplies(a: f32, b: f32) -> f32 {
    a * b
}
