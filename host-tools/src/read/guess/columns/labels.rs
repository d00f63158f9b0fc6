//! Finds the classes, frame numbers, times and boxes at either end of a run of unnamed numbers.

use std::ops::Range;

use crate::read::guess::arrangement::{Numbers, Verdict};
use crate::read::text::rows::Row;
use crate::read::{Options, Order, number};
use crate::{Error, Result};

/// The columns of `run` that are left without its labels.
pub fn trim(rows: &[&Row], run: Range<usize>, options: &Options) -> Result<Range<usize>> {
    let series = |column: usize| {
        rows.iter()
            .filter_map(move |it| number::finite(it.cell(column)))
    };
    // `59.000` was written as a fraction.
    let is_fraction = |column: &usize| rows.iter().any(|it| it.cell(*column).contains(['.', ',']));
    let among_fractions = 5 * run.clone().filter(is_fraction).count() >= 2 * run.len();
    let judge = |column| {
        let is_odd = among_fractions && !is_fraction(&column);
        is_label(&Vec::from_iter(series(column)), is_odd, run.len())
    };
    let mut verdicts: Vec<Verdict> = run.clone().map(judge).collect();
    if 2 * verdicts.iter().filter(|&&it| it == Verdict::Surely).count() > verdicts.len() {
        verdicts.fill(Verdict::No);
    }
    let start = run.start + sure_labels(verdicts.iter());
    let end = run.end - sure_labels(verdicts.iter().rev());
    if start + 4 > end {
        return Ok(if start + 2 > end { run } else { start..end });
    }
    let is_rated = |columns: Range<usize>, dims| {
        Numbers::new(&matrix(rows, columns.clone()), columns.len()).rating(dims) != Verdict::No
    };
    // A visibility flag ends the last point, and is no label.
    let end = if end + 1 == run.end && is_rated(start..run.end, 2) {
        run.end
    } else {
        end
    };

    let is_zero = |column| series(column).all(|it| it == 0.0);
    let perhaps = |column: usize| verdicts[column - run.start] == Verdict::Perhaps;
    let makes_points = |it: Range<usize>| {
        let dims = Numbers::new(&matrix(rows, it.clone()), it.len()).likely_dims();
        match (options.order, options.dims) {
            (Some(Order::Xyc), dims) => it.len().is_multiple_of(dims.unwrap_or(2) + 1),
            (None, _) if is_rated(it.clone(), 2) || is_rated(it.clone(), 3) => true,
            (_, given) => it.len().is_multiple_of(given.unwrap_or(dims)),
        }
    };
    let (without_first, without_last) = (start + 1..end, start..end - 1);
    let first = perhaps(start) && (!is_zero(start) || is_zero(start + 1) == is_zero(start + 2));
    let kept = match (
        first && makes_points(without_first.clone()),
        perhaps(end - 1) && makes_points(without_last.clone()),
    ) {
        _ if makes_points(start..end) => start..end,
        (true, true) => {
            return Err(ask(
                "a label",
                start..start + 1,
                without_first,
                without_last,
            ));
        }
        (true, false) => without_first,
        (false, true) => without_last,
        (false, false) => start..end,
    };

    for (size, what) in [(4, "a box"), (2, "the size of a frame, or labels")] {
        let (first, last) = (kept.start + size, kept.end.saturating_sub(size));
        for (edge, rest) in [
            (kept.start..first, first..kept.end),
            (last..kept.end, kept.start..last),
        ] {
            let is_apart = |row: &&&Row| {
                stands_apart(&matrix(&[row], edge.clone()), &matrix(&[row], rest.clone()))
            };
            let are_labels = || {
                size == 2
                    && among_fractions
                    && edge.clone().all(perhaps)
                    && !edge.clone().all(is_zero)
            };
            if rest.len() >= 6
                && (rows.len() >= 5 && are_labels()
                    || rows.len() >= 3
                        && 5 * rows.iter().filter(is_apart).count() >= 4 * rows.len())
            {
                return Err(ask(what, edge, rest, kept));
            }
        }
    }
    Ok(kept)
}

fn ask(what: &str, edge: Range<usize>, if_so: Range<usize>, if_not: Range<usize>) -> Error {
    let [edge, if_so, if_not] =
        [edge, if_so, if_not].map(|it| format!("{}-{}", it.start + 1, it.end));
    Error::new(format!(
        "columns {edge} are not named, and may be coordinates or {what}"
    ))
    .with_help(format!(
        "pass --columns {if_so} to leave them out, or else --columns {if_not}"
    ))
}

/// Whether four numbers are a box around `points`, or two the size of a frame that holds them.
fn stands_apart(edge: &[f64], points: &[f64]) -> bool {
    let with_stride = |stride: usize| {
        let along = |axis| points.iter().skip(axis).step_by(stride).copied();
        let [x, y] =
            [0, 1].map(|axis| [f64::min, f64::max].map(|end| along(axis).fold(f64::NAN, end)));
        let spans = |[low, high]: [f64; 2], from: f64, to: f64| {
            (0.75..=3.0).contains(&((to - from) / (high - low)))
                && (from + to - low - high).abs() <= (to - from) / 2.0
        };
        let centres = |[low, high]: [f64; 2], at: f64, size: f64| {
            spans([low, high], at - size / 2.0, at + size / 2.0)
                && (2.0 * at - low - high).abs() <= (high - low) / 2.0
        };
        let is_side =
            |side: f64, [low, high]: [f64; 2]| side % 2.0 == 0.0 && low >= 0.0 && side >= high;
        match *edge {
            [a, b, c, d] => {
                spans(x, a, c) && spans(y, b, d)
                    || spans(x, a, b) && spans(y, c, d)
                    || spans(x, a, a + c) && spans(y, b, b + d)
                    || centres(x, a, c) && centres(y, b, d)
            }
            [a, b] => is_side(a, x) && is_side(b, y) || is_side(b, x) && is_side(a, y),
            _ => false,
        }
    };
    [2, 3]
        .into_iter()
        .any(|it| points.len().is_multiple_of(it) && with_stride(it))
}

/// The cells of `columns`, row after row, with NaN for those that are not numbers.
fn matrix(rows: &[&Row], columns: Range<usize>) -> Vec<f64> {
    let cells = rows.iter().flat_map(|row| &row.cells[columns.clone()]);
    cells
        .map(|cell| number::finite(cell).unwrap_or(f64::NAN))
        .collect()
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
