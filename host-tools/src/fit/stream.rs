//! Tracks a data set's rows as frames.

use pliant::track::Status;

use super::{Fit, Fitter};

/// The most subjects that a file's frames may hold at once.
pub const MOST_SUBJECTS: usize = 256;

/// One row's points and confidences, in the model's order.
pub(super) type Row<const D: usize> = (Vec<[f32; D]>, Vec<f32>);

/// What became of each row.
pub(super) struct Tracked<const D: usize> {
    pub(super) fits: Vec<Option<Fit<D>>>,
    pub(super) statuses: Vec<Status>,
    /// Empty if there is one subject.
    pub(super) identities: Vec<Option<u32>>,
}

/// The time since the row before, unless time has run backwards.
fn time_step(times: &[f64], row: usize) -> Option<f32> {
    Some((times[row] - times[row.saturating_sub(1)]) as f32).filter(|&step| step >= 0.0)
}

/// Each row is a frame of one subject.
pub(super) fn one<const D: usize>(
    fitter: &Fitter<D>,
    read: impl Fn(usize) -> Row<D>,
    times: &[f64],
) -> Tracked<D> {
    let mut tracker = fitter.tracker();
    let follow = |row: usize| {
        let step = time_step(times, row).unwrap_or_else(|| {
            tracker = fitter.tracker();
            0.0
        });
        let (points, confidences) = read(row);
        (
            tracker.update(&points, &confidences, step).ok(),
            tracker.status(),
        )
    };
    let (fits, statuses) = (0..times.len()).map(follow).unzip();
    Tracked {
        fits,
        statuses,
        identities: Vec::new(),
    }
}

/// Rows in a run with one time are the detections of a frame. One that finds no tracker is fitted alone.
pub(super) fn several<const D: usize>(
    fitter: &Fitter<D>,
    read: impl Fn(usize) -> Row<D>,
    times: &[f64],
    most: usize,
) -> Tracked<D> {
    let mut trackers = fitter.trackers(most);
    let mut tracked = Tracked {
        fits: Vec::new(),
        statuses: Vec::new(),
        identities: Vec::new(),
    };
    for frame in times.chunk_by(|a, b| a == b) {
        let first = tracked.fits.len();
        let step = time_step(times, first).unwrap_or_else(|| {
            trackers.clear();
            0.0
        });
        let rows: Vec<Row<D>> = (first..first + frame.len()).map(&read).collect();
        let detections: Vec<_> = rows
            .iter()
            .map(|(points, confidences)| (&points[..], &confidences[..]))
            .collect();
        let mut subjects = vec![None; rows.len()];
        for subject in trackers.update(&detections, step).unwrap_or_default() {
            let detection = subject.detection;
            subjects[detection] = Some(subject);
        }
        for (subject, (points, confidences)) in subjects.into_iter().zip(detections) {
            tracked
                .identities
                .push(subject.as_ref().map(|subject| subject.identity));
            let alone = || {
                let fit = fitter.fit(points, confidences).ok();
                (
                    if fit.as_ref().is_some_and(Fit::is_ok) {
                        Status::Found
                    } else {
                        Status::Lost
                    },
                    fit,
                )
            };
            let (status, fit) =
                subject.map_or_else(alone, |subject| (subject.status, Some(subject.fit)));
            tracked.statuses.push(status);
            tracked.fits.push(fit);
        }
    }
    tracked
}
