//! What the reader decided about the training files, which then holds for later files too.

use serde::{Deserialize, Serialize};

/// How the training files were read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Reading {}

#[cfg(feature = "train")]
impl Reading {
    pub(crate) fn of(_data: &crate::data::Dataset) -> Self {
        Self {}
    }
}
