//! A labelled image, and the mean of several.

use pliant::Pose;
use pliant::export::WINDOW;

/// One labelled image.
pub(super) struct Example {
    pub(super) row: usize,
    pub(super) shape: Vec<[f32; 2]>,
    pub(super) pose: Pose<f64, 2>,
    /// For each level and probe, unless its landmark is missing or outside the image.
    pub(super) windows: Vec<Option<[f32; WINDOW]>>,
}

pub(super) fn mean_windows<'a>(examples: impl Iterator<Item = &'a Example>) -> Vec<[i8; WINDOW]> {
    let mut sums: Vec<([f32; WINDOW], f32)> = Vec::new();
    for example in examples {
        sums.resize(example.windows.len(), Default::default());
        for ((sum, count), window) in sums.iter_mut().zip(&example.windows) {
            if let Some(window) = window {
                (*sum, *count) = (
                    std::array::from_fn(|index| sum[index] + window[index]),
                    *count + 1.0,
                );
            }
        }
    }
    let mean = |(sum, count): ([f32; WINDOW], f32)| {
        sum.map(|sum| (127.0 * sum / count.max(1.0)).round() as i8)
    };
    sums.into_iter().map(mean).collect()
}
