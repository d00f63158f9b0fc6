//! Finding a shape in a frame.

use firmware::{Probes, probes};
use pliant::export::{Ellipse, window_at};
use pliant::search::{Frame, Location, Search};

pub const INTEGER: Probes = probes![Frame::new];

pub const FLOAT: Probes = probes![
    Search::<9, 3, 12, 900>::locate,
    Search::<9, 3, 12, 900>::with_polarity,
    Location::<9, 3, 9>::default,
    Location::<9, 3, 9>::edge,
    Ellipse::from_moments,
    window_at,
];
