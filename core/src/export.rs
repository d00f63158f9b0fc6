//! What emitted files call, and what the desktop tools need. None of it is for firmware to name, and
//! any release may change it.

pub use crate::fit::fitter::place as place_joints;
pub use crate::fit::joints::{Arms, angle};
pub use crate::fit::limits::{Limits, Tether, grade};
pub use crate::fit::mark::Mark;
pub use crate::fit::robust::scratch_len;
pub use crate::fit::scene::Swaps;
pub use crate::fit::scene::{Fitting, Scene, Starts};
pub use crate::fit::start::MOST_STARTS;
pub use crate::fit::swaps::Pairs;
pub use crate::fit::tuning::LEAST_OWN;
pub use crate::kernel::half::mirrored_coordinates;
pub use crate::kernel::point;
pub use crate::kernel::rows::{Aligned, padded, products};
pub use crate::kernel::tiling;
pub use crate::kernel::tree::{Link, Step, decoding_order};
pub use crate::model::align::{Aligner, Alignment, centroid};
pub use crate::model::analysis::Analysis;
pub use crate::model::hybrid::float as polar;
pub use crate::model::hybrid::integer::{PIVOT_BITS, place_point as place_integer_point};
pub use crate::model::hybrid::projector::{HybridProjector, PivotTerm};
pub use crate::model::hybrid::sized::Hybrid;
pub use crate::model::linear::{Linear, LinearProjector};
pub use crate::model::mirrored::Mirrored;
pub use crate::model::parameters::{ParameterMap, parameter_terms, within_range};
pub use crate::model::polynomial::{Polynomial, PolynomialProjector};
pub use crate::model::skeleton::bones;
pub use crate::model::skeleton::integer::{Bones, MEASURED_SWING_BITS, QUATERNION_ONE};
pub use crate::model::skeleton::sized::{Skeleton, SkeletonProjector};
pub use crate::model::table::Table;
pub use crate::model::view::{Kind, View};
pub use crate::num::magnitude::Magnitude;
pub use crate::num::rotation;
pub use crate::num::trigonometry::from_polar;
pub use crate::num::vector::{complex_product, signed_area};
pub use crate::pack::format::Format;
pub use crate::pose::fixed::FixedPose;
pub use crate::search::ellipse::Ellipse;
pub use crate::search::locate::{Answer, locate, scratch_len as search_scratch_len};
pub use crate::search::profile::{WINDOW, window_at};
pub use crate::search::tables::{Direction, Probe, Profiles, Tables};
pub use crate::self_test::TestVector;
pub use crate::solve::coordinate::Sighting;
pub use crate::solve::nearest::{Descent, nearest};
pub use crate::solve::step::scratch_len as step_scratch_len;
pub use crate::track::memory::{Memory, Trail};
pub use crate::track::roster::{Claim, Slot, assign};
pub use crate::track::state::Track;

/// The version of this module. It rises whenever a file that was emitted before no longer suits it.
pub const VERSION: u32 = 4;

/// Stops the compiler unless an emitted file was written for this version.
///
/// ```compile_fail,E0080
/// const _: () = pliant::export::require_version(pliant::export::VERSION + 1);
/// ```
pub const fn require_version(version: u32) {
    assert!(
        version == VERSION,
        "this model was emitted by another version of pliant: run `pliant emit` again, with the command that belongs to this crate"
    );
}

/// Files of version 1 state no version. Each names `pliant::TestVector`, which is this type, so that
/// among their errors is one that says what to do.
#[derive(Debug)]
pub struct Unversioned<T: Current, const N: usize, const D: usize, const M: usize>(T);

/// What no type is.
#[diagnostic::on_unimplemented(
    message = "this model was emitted by an older version of pliant: run `pliant emit` again"
)]
pub trait Current {}
