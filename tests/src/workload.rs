//! The models on which `pliant` and its peers are compared.

use anyhow::Result;
use pliant_tools::model::{Align, Kind, Model};
use pliant_tools::synth::{Lamp, Superellipses, Worm};
use pliant_tools::train::{HiddenPivots, Modes, Options, train};

const SHAPES: usize = 300;
const SEED: u64 = 1;

/// A model of a fixed size, trained on seeded synthetic shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// Linear, 80 landmarks, 7 modes: superellipses. P1 is projection on to it.
    L1,
    /// Linear, 68 landmarks, 16 modes: the size of a face.
    L2,
    /// Hybrid, 10 landmarks, 7 modes: the lamp.
    H1,
    /// Hybrid, 21 landmarks, 8 modes: a worm.
    H2,
}

impl Workload {
    /// Every workload.
    pub const ALL: [Self; 4] = [Self::L1, Self::L2, Self::H1, Self::H2];

    /// Trains the model.
    pub fn model(self) -> Result<Model> {
        let outlines = |points| {
            let mut outlines = Superellipses::default();
            outlines.points = points;
            outlines.sample(SHAPES, SEED)
        };
        let mut worm = Worm::default();
        worm.points = 21;
        let (data, kind, modes) = match self {
            Self::L1 => (outlines(80)?, Kind::Linear, 7),
            Self::L2 => (outlines(68)?, Kind::Linear, 16),
            Self::H1 => (Lamp::default().sample(SHAPES, SEED)?, Kind::Hybrid, 7),
            Self::H2 => (worm.sample(SHAPES, SEED)?, Kind::Hybrid, 8),
        };
        let mut options = Options::default();
        (options.kind, options.modes) = (Some(kind), Modes::Exactly(modes));
        options.hidden_pivots = HiddenPivots::Never;
        if self != Self::H2 {
            options.align = Align::None;
        }
        Ok(train(&data, &options)?.model)
    }
}
