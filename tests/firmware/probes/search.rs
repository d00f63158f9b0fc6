//! Finding a shape in a frame.

use firmware::{Probes, probes};
use pliant::search::{Ellipse, Frame, Location, Search, scratch_len, window_at};
use pliant::{Hybrid, Linear};

type LinearSearch = Search<'static, Linear<f32, 9, 2, 3>, 9, 3, 9, { scratch_len(9, 3) + 6 }>;
type HybridSearch = Search<'static, Hybrid<i16, 9, 3, 10>, 9, 3, 12, { scratch_len(9, 3) + 80 }>;

pub const INTEGER: Probes = probes![Frame::new];

pub const FLOAT: Probes = probes![
    LinearSearch::locate,
    LinearSearch::with_polarity,
    HybridSearch::locate,
    Location::<9, 3, 9>::default,
    Location::<9, 3, 9>::edge,
    Ellipse::from_moments,
    window_at,
];
