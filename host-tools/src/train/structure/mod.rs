//! Finds which landmarks turn about which.

mod anchors;
mod given;
mod joints;
mod paper;
mod pivots;
mod tree;

pub use given::read_pivots;

pub(super) use joints::centre_joints;
pub(super) use pivots::hidden_pivots;
pub(crate) use tree::steadiest_links;

use super::{Recipe, Search, align};
use crate::data::Shapes;
use crate::model::{Structure, decoding_order};
use crate::{Error, Result};

/// A hybrid's structure, and the alignment weights that hold its root still.
pub(super) fn find(shapes: &Shapes, recipe: &Recipe) -> Result<(Structure, Vec<f64>)> {
    let mut structure = Structure::default();
    let mut shapes = shapes.clone();
    if recipe.hidden_pivots {
        if shapes.dims() != 2 || matches!(recipe.search, Search::Given(_)) {
            return Err(Error::new(
                "hidden pivots are found only in 2-D, and only where the joints are not given",
            ));
        }
        structure.pivots = hidden_pivots(&shapes, recipe.align);
        shapes = align::with_pivots::<2>(&shapes, &structure);
    }
    structure.joints = match &recipe.search {
        Search::Tree => tree::joints(&shapes, recipe.align),
        Search::Paper => paper::joints(&shapes, recipe.align)?,
        Search::Given(given) if given.joints.len() == shapes.landmarks() => given.joints.clone(),
        Search::Given(_) => {
            return Err(Error::new(
                "the given joints are for another number of landmarks",
            ));
        }
    };
    decoding_order(&structure.links(), &[])?;
    if shapes.dims() == 2 {
        joints::choose_axes(&mut structure.joints, &shapes);
    }
    let weights = anchors::weights(&structure, &shapes);
    Ok((structure, weights))
}
