//! The shapes that are fit to train on.

use std::borrow::Cow;

use crate::data::{Dataset, Shapes};
use crate::statistics::evenly_spaced;
use crate::words::{counted, first_few};

/// The usable shapes of a data set.
#[derive(Clone, Debug)]
pub(crate) struct Examples<'a> {
    /// The shapes with their gaps filled.
    pub(crate) complete: Cow<'a, Shapes>,
    /// The shapes as they were seen.
    pub(crate) seen: Cow<'a, Shapes>,
    /// Each shape's row in the data set.
    pub(crate) rows: Vec<usize>,
    /// Each shape's group, if some must be held out together.
    pub(crate) groups: Option<Vec<usize>>,
}

impl Examples<'_> {
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// At most `most` of the examples, evenly spread.
    pub(crate) fn thinned(&self, most: usize) -> Examples<'static> {
        let kept = evenly_spaced(self.len(), most);
        let pick = |values: &Vec<usize>| kept.iter().map(|&index| values[index]).collect();
        Examples {
            complete: Cow::Owned(self.complete.select(kept.iter().copied())),
            seen: Cow::Owned(self.seen.select(kept.iter().copied())),
            rows: pick(&self.rows),
            groups: self.groups.as_ref().map(pick),
        }
    }
}

/// "1 shape" or "3 shapes".
pub(super) fn count(rows: &[usize]) -> String {
    counted(rows.len(), "shape")
}

/// Where the first few of some rows came from.
pub(super) fn places(data: &Dataset, rows: &[usize]) -> String {
    first_few(rows.iter().map(|&row| data.place(row)), 5, "; ")
}
