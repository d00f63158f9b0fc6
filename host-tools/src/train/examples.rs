//! The shapes that are fit to train on.

use std::collections::BTreeMap;

use super::amended::Amended;
use crate::data::Shapes;
use crate::numbers::evenly_spaced;

/// All the usable shapes of a data set.
pub(crate) struct Usable<'a> {
    /// With their faults mended and their gaps filled.
    pub(super) shapes: Amended<'a>,
    /// Those that had gaps, as they were seen, by their index.
    pub(super) partial: BTreeMap<usize, Vec<f64>>,
    /// Each shape's group, if some must be held out together.
    pub(super) groups: Option<Vec<usize>>,
}

impl Usable<'_> {
    /// At most `most` of the shapes, evenly spread.
    pub(crate) fn sample(&self, most: usize) -> Examples {
        let kept = evenly_spaced(self.shapes.len(), most);
        let partial = |(index, old)| Some((index, self.partial.get(old)?.clone()));
        let pick = |values: &Vec<usize>| kept.iter().map(|&index| values[index]).collect();
        Examples {
            complete: self.shapes.select(kept.iter().copied()),
            partial: kept.iter().enumerate().filter_map(partial).collect(),
            groups: self.groups.as_ref().map(pick),
        }
    }
}

/// A sample of the [`Usable`] shapes, to cross-validate on.
pub(crate) struct Examples {
    pub(crate) complete: Shapes,
    partial: BTreeMap<usize, Vec<f64>>,
    pub(super) groups: Option<Vec<usize>>,
}

impl Examples {
    pub(super) fn len(&self) -> usize {
        self.complete.len()
    }

    /// A shape as it was seen.
    pub(super) fn seen(&self, index: usize) -> &[f64] {
        self.partial
            .get(&index)
            .map_or(self.complete.shape(index), Vec::as_slice)
    }
}
