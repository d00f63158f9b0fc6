//! The paths of generation that depend on a model's kind of table: mirrored, too large for the
//! assembly, or with links that are not a tree.

use core::hint::black_box;

use firmware::{Probes, probes};
use pliant::export::{self, Hybrid, Linear, Link, Mirrored, Table};

pub const INTEGER: Probes = probes![
    Mirrored::<i16, 9, 2, 7, 5, 3>::generate,
    Mirrored::<i16, 9, 3, 12, 6, 0>::generate,
    Mirrored::<i16, 9, 3, 90, 5, 40>::generate,
    Linear::<i16, 3, 2, 1100>::generate,
    export::mirrored_coordinates,
    with_axes_in_integers,
];

pub const FLOAT: Probes = probes![
    Mirrored::<f32, 9, 2, 7, 5, 3>::generate,
    Mirrored::<f32, 9, 3, 90, 5, 40>::generate,
    with_axes_in_floats,
];

// Only a model that has such links refers to their code, so these probes need real ones.
const LINKS: [Link; 3] = [
    Link::Cartesian,
    Link::Cartesian,
    Link::Relative { centre: 0, axis: 1 },
];

fn with_axes_in_integers(weights: &[i16; 2], out: &mut [[i16; 2]; 3]) {
    static MODEL: Hybrid<i16, 3, 2, 3> =
        Hybrid::new(Table::from_i16([[(1, [1; 2]); 2]; 3]), LINKS, 1.0, 30);
    black_box(&MODEL).generate(weights, out);
}

fn with_axes_in_floats(weights: &[f32; 2], out: &mut [[f32; 2]; 3]) {
    static MODEL: Hybrid<f32, 3, 2, 3> =
        Hybrid::new(Table::from_f32([[(1.0, [1.0; 2]); 2]; 3]), LINKS, 1.0, 0);
    black_box(&MODEL).generate(weights, out);
}
