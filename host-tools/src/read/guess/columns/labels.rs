//! Finds the classes, frame numbers, times and boxes at either end of a run of unnamed numbers.

use std::ops::Range;

use super::edges::{is_box, is_frame_size, is_landmark, is_snug_box, with_bounds};
use crate::read::guess::arrangement::{Numbers, Verdict};
use crate::read::text::rows::Row;
use crate::read::{Options, Order, number};
use crate::{Error, Result};

type Columns = Range<usize>;

/// The columns of `run` that are left without its labels.
pub fn trim(rows: &[&Row], run: Columns, options: &Options) -> Result<Columns> {
    let all = known(rows, run.clone());
    let among_fractions = 5 * all.iter().filter(|it| it.fract() != 0.0).count() >= 2 * all.len();
    let judge = |at| is_label(&known(rows, at..at + 1), among_fractions, run.len());
    let mut verdicts: Vec<Verdict> = run.clone().map(judge).collect();
    if 2 * verdicts.iter().filter(|&&it| it == Verdict::Surely).count() > verdicts.len() {
        verdicts.fill(Verdict::No);
    }
    let start = run.start + sure_labels(verdicts.iter());
    let mut end = run.end - sure_labels(verdicts.iter().rev());
    if start + 2 > end {
        let error = Error::new("cannot tell which columns hold the coordinates");
        return Err(error.with_help("name them in a header, or give them with --columns"));
    } else if start + 4 > end {
        return Ok(start..end);
    }
    let is_rated =
        |it: Columns, dims| Numbers::new(&matrix(rows, it.clone()), it.len()).rating(dims);
    // A visibility flag ends the last point, and is no label.
    if end + 1 == run.end && is_rated(start..run.end, 2) == Verdict::Surely {
        end = run.end;
    }

    let is_origin = |at: usize| known(rows, at..at + 2).iter().all(|&it| it == 0.0);
    let perhaps = |at: usize| verdicts[at - run.start] == Verdict::Perhaps;
    let makes_points = |it: Columns| {
        let likely = || Numbers::new(&matrix(rows, it.clone()), it.len()).likely_dims();
        match (options.order, options.dims) {
            (Some(Order::Xyc), dims) => it.len().is_multiple_of(dims.unwrap_or(2) + 1),
            (None, _) if (2..=3).any(|dims| is_rated(it.clone(), dims) != Verdict::No) => true,
            (_, dims) => it.len().is_multiple_of(dims.unwrap_or_else(likely)),
        }
    };
    let first = perhaps(start) && (!is_origin(start) || is_origin(start + 1));
    let [first, last] = [(first, start + 1..end), (perhaps(end - 1), start..end - 1)]
        .map(|(may_be, rest)| (may_be && makes_points(rest.clone())).then_some(rest));
    let kept = match (first, last) {
        _ if makes_points(start..end) => start..end,
        (Some(first), Some(last)) => return Err(ask("a label", start..start + 1, first, last)),
        (first, last) => first.or(last).unwrap_or(start..end),
    };
    let may_be_labels =
        |it: Columns| among_fractions && !is_origin(it.start) && it.clone().all(perhaps);
    check_edges(rows, run.clone(), kept, may_be_labels)
}

/// `kept`, unless its outer columns may be no landmarks, or those beside it in `run` may be one.
fn check_edges(
    rows: &[&Row],
    run: Columns,
    kept: Columns,
    may_be_labels: impl Fn(Columns) -> bool,
) -> Result<Columns> {
    let is_planar =
        Numbers::new(&matrix(rows, kept.clone()), kept.len()).evident_order() == Some(Order::Xxyy);
    let in_most = |test: fn(&[f64], _) -> bool, edge: &Columns, rest: &Columns| {
        let holds = |row: &&&Row| {
            let [edge, rest] = [edge, rest].map(|it| matrix(&[row], it.clone()));
            with_bounds(&rest, |bounds| test(&edge, bounds))
        };
        let is_enough = !rows.is_empty() && rest.len() >= 6 && !is_planar;
        is_enough && 5 * rows.iter().filter(holds).count() >= 4 * rows.len()
    };
    let mostly = |test: fn(&[f64], _) -> bool, edge: &Columns, rest: &Columns| {
        rows.len() >= 3 && in_most(test, edge, rest)
    };
    let edges = |Range { start, end }, size: usize| {
        [
            (start..start + size, start + size..end),
            (end - size..end, start..end - size),
        ]
    };
    for (edge, rest) in edges(kept.clone(), 4) {
        if mostly(is_box, &edge, &rest) || in_most(is_snug_box, &edge, &rest) {
            return Err(ask("a box", edge, rest, kept));
        }
    }
    // Detectors put a score, and perhaps a class, between the box and the points.
    for first in (kept.start + 5..kept.end).take(2) {
        let (edge, rest) = (kept.start..kept.start + 4, first..kept.end);
        if in_most(is_snug_box, &edge, &rest) {
            return Err(ask("a box and its score", kept.start..first, rest, kept));
        }
    }
    for (edge, rest) in edges(kept.clone(), 2) {
        if mostly(is_frame_size, &edge, &rest) || rows.len() >= 5 && may_be_labels(edge.clone()) {
            return Err(ask("labels, such as a frame's size", edge, rest, kept));
        }
    }
    let beside = |size: usize| {
        let before = (kept.start >= run.start + size).then(|| kept.start - size..kept.start);
        [
            before,
            (kept.end + size <= run.end).then(|| kept.end..kept.end + size),
        ]
    };
    for (pair, four) in beside(2).into_iter().zip(beside(4)) {
        if let Some(pair) = pair.filter(|it| mostly(is_landmark, it, &kept))
            && four.is_none_or(|it| !mostly(is_box, &it, &kept))
        {
            let both = pair.start.min(kept.start)..pair.end.max(kept.end);
            return Err(ask("labels", pair, kept, both));
        }
    }
    Ok(kept)
}

fn ask(what: &str, edge: Columns, if_so: Columns, if_not: Columns) -> Error {
    let [edge, if_so, if_not] =
        [edge, if_so, if_not].map(|it| format!("{}-{}", it.start + 1, it.end));
    let error = Error::new(format!(
        "columns {edge} are not named, and may be coordinates or {what}"
    ));
    error.with_help(format!(
        "pass --columns {if_so} to leave them out, or else --columns {if_not}"
    ))
}

fn known(rows: &[&Row], columns: Columns) -> Vec<f64> {
    let mut values = matrix(rows, columns);
    values.retain(|value| !value.is_nan());
    values
}

/// The cells of `columns`, row after row, with NaN for those that are not numbers.
fn matrix(rows: &[&Row], columns: Columns) -> Vec<f64> {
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
