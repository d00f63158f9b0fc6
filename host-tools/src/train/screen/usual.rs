//! The range that a value usually has, which a tenth of wrong values on either side cannot move.

use super::tuning::{FEWEST_VALUES, SMALL_SAMPLE};

#[derive(Clone, Copy, Debug)]
pub struct Usual {
    /// The first decile.
    pub low: f64,
    pub median: f64,
    /// The last decile.
    pub high: f64,
    pub count: f64,
}

impl Usual {
    /// Of the finite values, if there are enough.
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<f64> = values.filter(|value| value.is_finite()).collect();
        let count = values.len();
        (count >= FEWEST_VALUES).then(|| {
            let tenth = (count / 10).max(1);
            let (below, &mut median, above) =
                values.select_nth_unstable_by(count / 2, f64::total_cmp);
            Self {
                low: *below.select_nth_unstable_by(tenth, f64::total_cmp).1,
                median,
                high: *above.select_nth_unstable_by(tenth, |a, b| b.total_cmp(a)).1,
                count: count as f64,
            }
        })
    }

    pub fn width(&self) -> f64 {
        self.high - self.low
    }

    /// The values past which one is out: this many widths from the deciles, or `least_reach`.
    pub fn limits(&self, widths: f64, least_reach: f64) -> [f64; 2] {
        let reach = (widths * (1.0 + SMALL_SAMPLE / self.count) * self.width()).max(least_reach);
        [self.low - reach, self.high + reach]
    }
}
