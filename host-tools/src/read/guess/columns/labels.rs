//! Finds the classes, frame numbers and times at either end of a run of unnamed numbers.

use std::collections::HashSet;
use std::ops::Range;

use super::sample::Row;
use crate::read::guess::arrangement::{Numbers, Verdict};
use crate::read::{Options, number};

/// The columns of `run` that are left without its labels; `None` if that is in doubt.
pub fn trim(rows: &[&Row], run: Range<usize>, options: &Options) -> Option<Range<usize>> {
    let all = known(rows, run.clone());
    let mostly_fractions = 5 * all.iter().filter(|it| it.fract() != 0.0).count() >= 2 * all.len();
    let series = |column: usize| known(rows, column..column + 1);
    let judge = |column| is_label(&series(column), mostly_fractions, run.len());
    let mut verdicts: Vec<Verdict> = run.clone().map(judge).collect();
    if 2 * verdicts.iter().filter(|&&it| it == Verdict::Surely).count() > verdicts.len() {
        verdicts.fill(Verdict::No);
    }
    let mut start = run.start + sure_labels(verdicts.iter());
    let mut end = run.end - sure_labels(verdicts.iter().rev());
    if start + 2 > end {
        return None;
    }
    // A visibility flag ends the last point, and is no label.
    let whole = matrix(rows, start..run.end);
    if end + 1 == run.end
        && end - start > 2
        && Numbers::new(&whole, run.end - start).rating(2) == Verdict::Surely
    {
        end = run.end;
    }

    let perhaps = |column: usize| verdicts[column - run.start] == Verdict::Perhaps;
    let is_origin = |start: usize| known(rows, start..start + 2).iter().all(|&it| it == 0.0);
    let works = |it: Range<usize>| {
        it.len() <= 3
            || Numbers::new(&matrix(rows, it.clone()), it.len()).makes_whole_points(options)
    };
    if !works(start..end) {
        let kinds = |column| {
            series(column)
                .iter()
                .map(|it| it.to_bits())
                .collect::<HashSet<_>>()
                .len()
        };
        let splits_origin = is_origin(start) && !is_origin(start + 1);
        let first =
            (perhaps(start) && !splits_origin && works(start + 1..end)).then(|| kinds(start));
        let last = (perhaps(end - 1) && works(start..end - 1)).then(|| kinds(end - 1));
        // If either end could be the label, it is the one with far fewer different values.
        match (first, last) {
            (None, None) => {}
            (Some(first), last) if last.is_none_or(|last| 2 * first <= last) => start += 1,
            (first, Some(last)) if first.is_none_or(|first| 2 * last <= first) => end -= 1,
            _ => return None,
        }
    }
    // Two whole numbers before fractions are labels as likely as a point, unless that is the origin.
    let in_doubt = mostly_fractions
        && rows.len() >= 5
        && perhaps(start)
        && perhaps(start + 1)
        && !is_origin(start);
    (!in_doubt).then_some(start..end)
}

/// The cells of `columns`, row after row, with NaN for those that are not numbers.
fn matrix(rows: &[&Row], columns: Range<usize>) -> Vec<f64> {
    let cells = rows.iter().flat_map(|row| &row.cells[columns.clone()]);
    cells
        .map(|cell| number::finite(cell).unwrap_or(f64::NAN))
        .collect()
}

fn known(rows: &[&Row], columns: Range<usize>) -> Vec<f64> {
    let mut values = matrix(rows, columns);
    values.retain(|value| !value.is_nan());
    values
}

/// How many columns there are up to the last sure label that only labels come before.
fn sure_labels<'a>(from_edge: impl Iterator<Item = &'a Verdict>) -> usize {
    let edge = (1..).zip(from_edge.take_while(|&&it| it != Verdict::No));
    edge.filter(|(_, it)| **it == Verdict::Surely)
        .last()
        .map_or(0, |(count, _)| count)
}

/// Whether one of `columns` columns of numbers is a label.
fn is_label(series: &[f64], among_fractions: bool, columns: usize) -> Verdict {
    let steps: Vec<f64> = series.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let changes = steps.iter().filter(|&&step| step != 0.0).count();
    if series.iter().any(|it| it.fract() != 0.0) {
        let is_steady = || {
            steps
                .iter()
                .all(|step| (step / steps[0] - 1.0).abs() < 0.05)
        };
        let is_time = steps.len() >= 8 && (0.0..=steps[0]).contains(&series[0]) && is_steady();
        return if is_time {
            Verdict::Surely
        } else {
            Verdict::No
        };
    }
    let counts = series
        .windows(2)
        .all(|it| it[1] == it[0] + 1.0 || it[1] == series[0]);
    // In a table with a row for each point, the shape's number stays for a while and then rises.
    let numbers_shapes =
        (3..=5).contains(&columns) && 3 * changes <= steps.len() && series.is_sorted();
    let is_sure = match changes {
        0 => columns == 3 && series.len() > 100,
        _ => series.len() >= 4 && (among_fractions || counts || numbers_shapes),
    };
    if is_sure {
        Verdict::Surely
    } else if among_fractions || counts || series.iter().all(|it| (0.0..32.0).contains(it)) {
        Verdict::Perhaps
    } else {
        Verdict::No
    }
}
