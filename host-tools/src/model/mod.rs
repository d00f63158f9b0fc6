//! A trained model, as `model.json` holds it.

mod alignment;
mod appearance;
mod arms;
mod contour;
mod definition;
mod file;
mod fitting;
mod fold;
pub(crate) mod integer_scale;
#[cfg(feature = "train")]
mod matching;
mod neighbours;
mod pairs;
mod parameters;
mod picture;
mod poses;
mod projector;
mod reading;
mod runtime;
mod search_tables;
mod structure;
mod validate;
mod view;

pub use alignment::{Align, Alignment};
pub use appearance::Appearance;
pub use contour::Contour;
#[cfg(feature = "train")]
pub(crate) use contour::crossings;
pub use definition::{HeldOutFits, Kind, Model, Symmetry, Training};
pub use file::FORMAT_VERSION;
pub use fitting::Fitting;
pub(crate) use fold::Folded;
#[cfg(feature = "train")]
pub use matching::Matching;
pub use parameters::{Parameter, ParameterMap};
pub use poses::{MOST_POSES, NamedPose};
pub use projector::Projector;
pub use reading::Reading;
pub use runtime::Runtime;
#[cfg(feature = "train")]
pub(crate) use runtime::next_power;
pub(crate) use search_tables::SearchTables;
#[cfg(feature = "train")]
pub(crate) use structure::{Chart, decoding_order, landmark_label};
pub use structure::{Joint, Pivot, Structure};
pub use validate::MOST_MODES;
pub use view::ViewTables;
pub(crate) use view::{integer_rest, nearest_i16};
