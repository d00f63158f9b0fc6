//! Reads a header that names the coordinates, in one row or in several.

use std::cmp::Reverse;

use super::stacked::{group_by_individual, headed, name_from_above};
use crate::data::source::Space;
use crate::data::spreadsheet::unprotect;
use crate::read::collect::unless_counting;
use crate::read::guess::columns::headings::{self, CONFIDENCE, Family, Point, Style};
use crate::read::guess::columns::outline::{Meaning, Outline, Slot};
use crate::read::guess::columns::sample::Sample;
use crate::read::text::rows::{Row, is_word};
use crate::read::{Options, limits, units};
use crate::words::{listed, quoted};
use crate::{Error, Result};

/// The table's outline, if one of its first rows names coordinates.
pub fn find(sample: &Sample, options: &Options) -> Result<Option<Outline>> {
    let width = sample.usual_width();
    let candidates = sample
        .rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.words() >= 2);
    let candidates =
        candidates.filter_map(|(index, row)| Some((index, best_family(row, options)?)));
    let best = candidates.min_by_key(|(index, (family, _))| {
        (
            Reverse(family.points.len()),
            sample.rows[*index].cells.len().abs_diff(width),
        )
    });
    let Some((index, (family, others))) = best else {
        return Ok(None);
    };
    let (above, rest) = sample.rows.split_at(index);
    let (header, below) = (&rest[0], &rest[1..]);
    // A title or a pair of labels may happen to hold an x and a y.
    let is_lone = family.points.len() == 1 && family.unpaired.is_empty();
    let is_misfit = header.cells.len().abs_diff(width) > 1
        || 2 * header.numbers() > width
        || family.style == Style::Joined;
    if is_lone && is_misfit {
        return Ok(None);
    }
    let mut outline =
        outline(family, above, header, below, options).map_err(|it| it.at_line(header.line))?;
    if !others.is_empty() {
        let others = listed(others.iter().map(|&column| header.cell(column)));
        outline
            .notes
            .push(format!("took {others} for labels, not for coordinates"));
    }
    outline.body += index + 1;
    Ok(Some(outline))
}

/// The family that holds the landmarks, and the x columns of the others.
fn best_family(row: &Row, options: &Options) -> Option<(Family, Vec<usize>)> {
    let mut cells: Vec<String> = row
        .cells
        .iter()
        .map(|it| unprotect(it).to_owned())
        .collect();
    // numpy.savetxt writes its header as a comment.
    if row.is_comment {
        cells[0] = cells[0].trim_start_matches(['#', ' ']).to_owned();
    }
    let mut families = headings::families(&cells);
    // Under DeepLabCut's header, any other x and y are statistics of the plain ones.
    if cells[0].eq_ignore_ascii_case("coords") {
        families.retain(|family| family.style == Style::Bare);
    }
    let has_landmark_column = cells.iter().any(|cell| headings::names_landmarks(cell));
    let merit = |family: &Family| {
        let dims = 2 + usize::from(family.points[0].columns[2].is_some());
        // Beside a column of landmark names, a few more points are the same one in other units.
        let bonus = if has_landmark_column && family.style == Style::Bare {
            2
        } else {
            0
        };
        (
            family.points.len() + bonus,
            options.dims == Some(dims),
            family.style,
        )
    };
    let best = (0..families.len()).max_by_key(|&index| merit(&families[index]))?;
    let best = families.remove(best);
    let others = families
        .iter()
        .flat_map(|it| &it.points)
        .map(Point::first_column);
    let unpaired = best
        .unpaired
        .iter()
        .copied()
        .filter(|_| best.style != Style::Joined);
    let others = others.chain(unpaired).collect();
    Some((best, others))
}

fn outline(
    family: Family,
    above: &[Row],
    header: &Row,
    below: &[Row],
    options: &Options,
) -> Result<Outline> {
    check(&family, header)?;
    let Family {
        style, mut points, ..
    } = family;
    let dims = dims(&points, header, options)?;
    let mut labels: Vec<String> = header
        .cells
        .iter()
        .map(|it| unprotect(it).to_owned())
        .collect();
    let mut notes = Vec::new();

    let stacked = (is_trc(above) || style == Style::Bare && points.len() > 1)
        && name_from_above(&mut points, &mut labels, above, below);
    if !stacked
        && let Some(row) = above
            .iter()
            .find(|it| it.numbers() >= points.len() * dims && it.cells.len() == header.cells.len())
    {
        return Err(Error::new(format!(
            "found this header below data, which starts on line {}",
            row.line
        )));
    }
    let mut slots = vec![Slot::Label; labels.len()];
    let individuals = match headed(above, "individuals").filter(|_| stacked) {
        Some(row) => group_by_individual(&mut points, row, &mut slots, &mut notes)?,
        None => Vec::new(),
    };
    let landmarks = points.len() / individuals.len().max(1);
    limits::check_landmarks(landmarks)?;
    for (index, point) in points.iter().enumerate() {
        for (role, column) in point.columns.iter().enumerate() {
            match *column {
                Some(column) if role == CONFIDENCE => slots[column] = Slot::Confidence(index),
                Some(column) if role < dims => {
                    slots[column] = Slot::Coordinate(index * dims + role)
                }
                _ => {}
            }
        }
    }
    let mut names: Vec<String> = points
        .into_iter()
        .take(landmarks)
        .map(|it| it.name)
        .collect();
    if style != Style::Dotted {
        names = if names.iter().all(String::is_empty) {
            Vec::new()
        } else {
            unless_counting(names)
        };
    }
    if labels[0] == "#" && below.iter().all(|row| row.cells.len() + 1 == labels.len()) {
        labels.remove(0);
        slots.remove(0);
    } else if has_row_names(header, below) {
        labels.insert(0, "row".to_owned());
        slots.insert(0, Slot::Label);
    }
    let units = below.first().filter(|row| is_units(row, &slots));
    notes.extend(units.map(|row| format!("took line {} for units", row.line)));
    if !stacked && !above.is_empty() {
        notes.push(format!(
            "passed over the text above the header on line {}",
            header.line
        ));
    }
    let space = space(above, units, &labels, &slots);
    let meaning = Meaning::Points {
        dims,
        names,
        individuals,
    };
    Ok(Outline {
        body: usize::from(units.is_some()),
        slots,
        labels,
        meaning,
        space,
        notes,
    })
}

pub fn is_trc(top: &[Row]) -> bool {
    top.iter()
        .any(|it| it.cell(0).to_lowercase().starts_with("pathfiletype"))
}

/// The unit of the coordinates: under `Units` in a TRC file, in a row of units, or in the headings.
fn space(above: &[Row], units: Option<&Row>, labels: &[String], slots: &[Slot]) -> Space {
    let of_trc = above.windows(2).find_map(|pair| {
        let column = pair[0]
            .cells
            .iter()
            .position(|it| it.eq_ignore_ascii_case("units"))?;
        Some(pair[1].cell(column))
    });
    let of_column = |column: usize| {
        let in_heading = labels[column].rsplit_once(['(', '[']).map(|it| it.1);
        units::millimetres(of_trc.or(units.map(|it| it.cell(column))).or(in_heading)?)
    };
    let mut stated = (0..slots.len())
        .filter(|&it| slots[it].is_coordinate())
        .map(of_column);
    match stated.next().flatten() {
        Some(millimetres) if stated.all(|it| it == Some(millimetres)) => Space::Metric {
            millimetres,
            ras: None,
        },
        _ => Space::Unstated,
    }
}

/// In the styles that leave no doubt, half a point or a number used twice is a damaged table.
fn check(family: &Family, header: &Row) -> Result<()> {
    if !matches!(family.style, Style::Numbered | Style::Dotted) {
        return Ok(());
    }
    if let Some(&column) = family.unpaired.first() {
        let heading = quoted(header.cell(column));
        return Err(Error::new(format!(
            "found the column {heading} alone, expected both an x and a y"
        )));
    }
    let mut pairs = family
        .points
        .windows(2)
        .filter(|_| family.style == Style::Numbered);
    match pairs.find(|pair| pair[0].name == pair[1].name) {
        Some(pair) => Err(Error::new(format!(
            "found the column {} twice",
            quoted(header.cell(pair[1].first_column()))
        ))),
        None => Ok(()),
    }
}

fn dims(points: &[Point], header: &Row, options: &Options) -> Result<usize> {
    let (solid, flat): (Vec<_>, Vec<_>) = points.iter().partition(|it| it.columns[2].is_some());
    match (solid.first(), flat.first()) {
        (Some(solid), Some(flat)) if options.dims != Some(2) => {
            let [solid, flat] = [solid, flat].map(|it| quoted(header.cell(it.first_column())));
            let error = Error::new(format!("found a z for {solid} but none for {flat}"));
            Err(error.with_help("pass --dims 2 to read x and y alone"))
        }
        (_, None) => Ok(3),
        _ => Ok(2),
    }
}

/// R writes each row's name first, and no heading for them.
fn has_row_names(header: &Row, below: &[Row]) -> bool {
    let is_name =
        |(number, row): (usize, &Row)| is_word(row.cell(0)) || row.cell(0).parse() == Ok(number);
    let is_longer = |row: &Row| row.cells.len() == header.cells.len() + 1;
    below.iter().all(is_longer)
        && below.iter().any(|it| it.filled() > header.cells.len())
        && (1..).zip(below).all(is_name)
}

/// Whether a row has a unit or a dash under most coordinates, and no number anywhere.
fn is_units(row: &Row, slots: &[Slot]) -> bool {
    let is_unit = |cell: &&str| *cell == "-" || is_word(cell);
    let coordinates = (0..slots.len()).filter(|&column| slots[column].is_coordinate());
    let coordinates = coordinates.map(|column| row.cell(column));
    let is_value = |cell: &String| {
        cell.contains(|it: char| it.is_numeric() || it == '#') || cell.parse::<f64>().is_ok()
    };
    2 * coordinates.clone().filter(is_unit).count() >= coordinates.count()
        && !row.cells.iter().any(is_value)
}
