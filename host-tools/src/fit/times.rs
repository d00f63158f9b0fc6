//! Reads a column of times.

use chrono::{DateTime, NaiveDateTime};

use crate::data::Dataset;
use crate::{Error, Result};

/// Each row's time: its number, or its timestamp in seconds.
pub(super) fn times(data: &Dataset, name: &str) -> Result<Vec<f64>> {
    let time = |(row, cell): (usize, &str)| {
        time(&cell.trim().replace(',', "."))
            .filter(|time| time.is_finite())
            .ok_or_else(|| {
                Error::new(format!(
                    "{}: the time {cell:?} is not a number or a timestamp",
                    data.place(row)
                ))
                .with_help("write it like 12.5, 0:12.5, 14:03:12.5 or 2026-05-31T14:03:12.5Z")
            })
    };
    data.require_column(name)?
        .iter()
        .enumerate()
        .map(time)
        .collect()
}

fn time(text: &str) -> Option<f64> {
    let add = |sum: f64, part: &str| Some(60.0 * sum + part.parse::<f64>().ok()?);
    let clock = || {
        text.split(':')
            .try_fold(0.0, add)
            .filter(|_| text.matches(':').count() < 3)
    };
    let stamp = || {
        let text = text.replace('/', "-").replacen(' ', "T", 1);
        let zoned = text
            .parse::<DateTime<chrono::FixedOffset>>()
            .map(|time| time.naive_utc());
        let time = zoned
            .or_else(|_| text.parse::<NaiveDateTime>())
            .ok()?
            .and_utc();
        Some(time.timestamp_micros() as f64 / 1e6)
    };
    // As pandas writes a duration.
    let days = || {
        let (days, rest) = text.split_once(" days ")?;
        Some(86_400.0 * f64::from(days.parse::<u32>().ok()?) + time(rest)?)
    };
    clock().or_else(stamp).or_else(days)
}

#[cfg(test)]
mod tests {
    use super::time;

    #[test]
    fn timestamps_are_seconds() {
        for (text, seconds) in [
            ("-1.5e1", -15.0),
            ("1:02.5", 62.5),
            ("01:00:02.25", 3602.25),
            ("1 days 00:00:01.5", 86_401.5),
            ("1970-01-02 00:00:00.5", 86_400.5),
            ("1970/01/02 00:00:01", 86_401.0),
            ("1970-01-01T02:00:00.25+01:00", 3600.25),
            ("2001-09-09T01:46:40Z", 1e9),
        ] {
            assert_eq!(time(text), Some(seconds), "{text}");
        }
        assert_eq!(
            ["", "noon", "1:2:3:4", "01/02/2026 10:00:00"].map(time),
            [None; 4]
        );
    }
}
