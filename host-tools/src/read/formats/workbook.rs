//! Reads a sheet of an Excel workbook as the table that Excel would save it as.

use std::io::Read;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::table;
use crate::data::Dataset;
use crate::read::archive::{self, Archive, damaged};
use crate::read::context::Context;
use crate::read::input::{Input, Stream};
use crate::read::limits::{self, MAX_LOADED_BYTES, MAX_SHAPES};
use crate::read::number;
use crate::{Error, Result};

type Workbook<'a> = Xlsx<Box<dyn Stream + 'a>>;

pub fn read(input: &Input, context: &mut Context) -> Result<Dataset> {
    let (mut workbook, sheets) = open(input)?;
    let mut has_numbers = Vec::new();
    for name in &sheets {
        has_numbers.push(sheets.len() == 1 || holds_numbers(&mut workbook, name)?);
    }
    let names: Vec<&str> = sheets.iter().map(String::as_str).collect();
    let chosen = context.choose_part("sheet", &names, |it| has_numbers[it])?;
    table::read(&as_table(input, &mut workbook, names[chosen])?, context)
}

pub fn first_sheet(input: &Input) -> Result<Input> {
    let (mut workbook, sheets) = open(input)?;
    as_table(input, &mut workbook, &sheets[0])
}

/// The workbook, and the names of its visible sheets.
fn open(input: &Input) -> Result<(Workbook<'_>, Vec<String>)> {
    let mut archive = archive::open(input, MAX_LOADED_BYTES)?;
    archive::check_claims(&mut archive)?;
    check_string_count(&mut archive)?;
    let workbook = Xlsx::new(archive.into_inner()).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown =
        sheets.filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let names: Vec<String> = shown.map(|it| it.name.clone()).collect();
    if names.is_empty() {
        return Err(Error::new("the workbook has no sheets"));
    }
    Ok((workbook, names))
}

/// The library sets memory aside for as many strings as the workbook claims to have.
fn check_string_count(archive: &mut Archive) -> Result<()> {
    let Ok(strings) = archive.by_name("xl/sharedStrings.xml") else {
        return Ok(());
    };
    let (size, mut start) = (strings.size(), Vec::new());
    strings.take(1 << 12).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    let claim = start
        .split_once("uniqueCount=")
        .and_then(|it| it.1.split(['"', '\'']).nth(1));
    let claim = claim.and_then(|it| it.parse().ok()).unwrap_or(0);
    limits::check(claim, size, "strings")
}

/// Whether a sheet has two numbers side by side, as notes about the data seldom do.
fn holds_numbers(workbook: &mut Workbook, sheet: &str) -> Result<bool> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut next_to_number = None;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        if number::finite(spelled(cell.get_value()).trim_matches('"')).is_some() {
            if next_to_number == Some((row, column)) {
                return Ok(true);
            }
            next_to_number = Some((row, column.saturating_add(1)));
        }
    }
    Ok(false)
}

/// A sheet as CSV, with a line for each row, from the first column that holds anything.
fn as_table(input: &Input, workbook: &mut Workbook, sheet: &str) -> Result<Input> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    // Each row's text, and the column at which that ends.
    let mut rows: Vec<(String, usize)> = Vec::new();
    let (mut first_column, mut last_column, mut bytes) = (usize::MAX, 0, 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let text = spelled(cell.get_value());
        if text.is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        let (row, column) = (row as usize, column as usize);
        (first_column, last_column) = (first_column.min(column), last_column.max(column));
        bytes += text.len();
        limits::check(row, MAX_SHAPES, "rows")?;
        let size = bytes + rows.len().max(row + 1) * (last_column + 1);
        limits::check(size as u64, MAX_LOADED_BYTES, "bytes of cells")?;
        rows.resize(rows.len().max(row + 1), Default::default());
        let (line, end) = &mut rows[row];
        let gap = column
            .checked_sub(*end)
            .filter(|&gap| gap > 0 || line.is_empty());
        line.extend(std::iter::repeat_n(
            ',',
            gap.ok_or_else(|| damaged("its cells are out of order"))?,
        ));
        line.push_str(&text);
        *end = column;
    }
    let (mut table, mut has_begun) = (String::new(), false);
    for (mut line, end) in rows {
        // Empty rows above the data are no shapes.
        has_begun |= !line.is_empty();
        if has_begun {
            line.extend(std::iter::repeat_n(',', last_column - end));
            table.push_str(&line[first_column..]);
        }
        table.push('\n');
    }
    Ok(Input::holding(&input.path, table.into_bytes()))
}

fn spelled(value: &DataRef) -> String {
    let quoted = |text: &str| match text.trim() {
        "" => String::new(),
        text => format!(
            "\"{}\"",
            text.replace('"', "\"\"").replace(['\r', '\n'], " ")
        ),
    };
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => quoted(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            quoted(text)
        }
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            match time.as_f64().fract() == 0.0 {
                true => date,
                false => format!("{date}T{hour:02}:{minute:02}:{second:02}.{milli:03}"),
            }
        }
    }
}
