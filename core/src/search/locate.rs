//! Search for a model of any size.

use super::finding::{Edge, Finding, Start};
use super::frame::Frame;
use super::searcher::Searcher;
use super::start::Attempts;
use super::step::Pull;
use super::tables::Tables;
use crate::error::Error;
use crate::kernel::rows::padded;
use crate::kernel::scratch::{take, words};
use crate::model::view::View;
use crate::pose::float::Pose;
use crate::solve::step;

/// Where [`locate`] answers, and where [`Start::Previous`] finds the last answer.
#[derive(Debug)]
pub struct Answer<'a> {
    /// Found or not, and the pose.
    pub verdict: &'a mut Finding,
    /// A weight for each mode, in standard deviations.
    pub weights: &'a mut [f32],
    /// The landmarks, in pixels.
    pub shape: &'a mut [[f32; 2]],
}

/// How many words of scratch [`locate`] needs.
pub const fn scratch_len(view: &View<'_, 2>, probes: usize) -> usize {
    let own =
        2 * view.landmarks + view.modes() + view.points() + words::<i16>(padded(view.modes()));
    own + words::<Pull>(probes) + step::scratch_len(view)
}

/// Searches `frame`, writes the best attempt to `answer` and gives its edges to `on_edge`.
///
/// # Errors
/// [`Error::BufferTooSmall`], or [`Error::Degenerate`] if no attempt could be made: the frame is
/// flat, or the start has no size or lies far outside. The verdict is then [`Finding::NOTHING`].
#[inline(never)]
pub fn locate(
    view: &View<'_, 2>,
    tables: &Tables<'_>,
    frame: &Frame<'_>,
    start: Start<'_>,
    answer: Answer<'_>,
    mut scratch: &mut [i32],
    on_edge: &mut dyn FnMut(Edge),
) -> Result<(), Error> {
    let previous = core::mem::replace(answer.verdict, Finding::NOTHING);
    let (landmarks, modes) = (view.landmarks, view.modes());
    if scratch.len() < scratch_len(view, tables.probes.len()) {
        return Err(Error::BufferTooSmall);
    }
    let mut attempts = Attempts {
        guide: take(&mut scratch, landmarks),
        best_weights: take(&mut scratch, modes),
        best: None,
        searcher: Searcher {
            view,
            tables,
            region: frame.about([0; 2]),
            polarity: None,
            weights: answer
                .weights
                .get_mut(..modes)
                .ok_or(Error::BufferTooSmall)?,
            shape: answer
                .shape
                .get_mut(..landmarks)
                .ok_or(Error::BufferTooSmall)?,
            pose: Pose::default(),
            coefficients: take(&mut scratch, padded(modes)),
            lengths: take(&mut scratch, view.points()),
            scratch,
        },
    };
    attempts.searcher.coefficients.fill(0);
    match start {
        Start::Previous if previous.found => attempts.resume(&previous),
        Start::Previous | Start::Anywhere => attempts.anywhere(),
        Start::Shape(points) => attempts.near_shape(points),
        Start::Box {
            top_left,
            bottom_right,
        } => attempts.within_box(top_left, bottom_right),
    }
    *answer.verdict = attempts.conclude(on_edge)?;
    Ok(())
}
