//! A symmetric model as `Mirrored`, which holds one landmark of each pair.

use pliant::export::mirrored_coordinates;
use pliant::export::tiling::has_mirror_kernel;

use crate::model::{Model, Symmetry};

/// The most coordinates that the device's type can address.
const MOST_COORDINATES: usize = i16::MAX as usize;

/// The half of a symmetric model that the device stores.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Half {
    /// Each stored landmark and its mirror image.
    pub(super) pairs: Vec<[usize; 2]>,
    pub(super) antisymmetric: Vec<bool>,
    pub(super) dims: usize,
}

impl Half {
    /// `None` unless the model is symmetric, and half of it is smaller and quicker than the whole.
    pub(super) fn of(model: &Model) -> Option<Self> {
        let Symmetry {
            partners,
            antisymmetric,
        } = model.symmetry.as_ref()?;
        let pairs = partners.iter().enumerate();
        let half = Self {
            pairs: (pairs.filter(|&(own, &image)| own <= image))
                .map(|(own, &image)| [own, image])
                .collect(),
            antisymmetric: antisymmetric.clone(),
            dims: model.dims,
        };
        let coordinates = model.landmarks * model.dims;
        let is_smaller = half.bytes(2) < 2 * coordinates * (model.modes() + 1);
        let is_quick = has_mirror_kernel(model.dims, model.modes());
        (is_smaller && is_quick && coordinates <= MOST_COORDINATES).then_some(half)
    }

    pub(super) fn antisymmetric_modes(&self) -> usize {
        self.antisymmetric.iter().filter(|&&is| is).count()
    }

    /// The bytes of the pairs, each with its two landmarks, and of the order of the modes.
    pub(super) fn bytes(&self, scalar_bytes: usize) -> usize {
        let modes = self.antisymmetric.len();
        let cells = (self.dims * (modes + 1) * scalar_bytes).next_multiple_of(4);
        self.pairs.len() * (cells + 4) + modes
    }

    /// What the device gives, from the rows of the whole table.
    pub(super) fn generate(&self, table: &[(i16, Vec<i16>)], weights: &[i16]) -> Vec<i16> {
        let mut shape = vec![0; table.len()];
        for (pair, axis) in
            (self.pairs.iter()).flat_map(|pair| (0..self.dims).map(move |axis| (pair, axis)))
        {
            let [own, image] = pair.map(|landmark| landmark * self.dims + axis);
            let (mean, row) = &table[own];
            [shape[own], shape[image]] =
                mirrored_coordinates(axis, (*mean, row), &self.antisymmetric, weights);
        }
        shape
    }
}
