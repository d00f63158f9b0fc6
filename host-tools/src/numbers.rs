//! Summaries and samples of numbers.

/// At most `most` of the rows `0..count`, evenly spread.
pub(crate) fn evenly_spaced(count: usize, most: usize) -> Vec<usize> {
    if count <= most {
        return (0..count).collect();
    }
    // A regular stride could fall in step with the data, say with every mirrored copy.
    let stride = count as f64 / most as f64;
    let jitter = |index: usize| (index as f64 * 0.618_033_988_749_895).fract() * (stride - 1.0);
    (0..most)
        .map(|index| (index as f64 * stride + jitter(index)) as usize)
        .collect()
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The value that `percent` of some values lie below.
pub(crate) fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    let rank = values.len() * percent / 100;
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}
