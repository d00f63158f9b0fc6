//! Finds the points that a row of headings names.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

/// Words for a point's confidence. A single letter counts only if every point has one.
const CONFIDENCES: [&str; 12] = [
    "score",
    "likelihood",
    "confidence",
    "conf",
    "visibility",
    "visible",
    "vis",
    "probability",
    "prob",
    "v",
    "c",
    "p",
];
/// Things that have an x and a y without being landmarks.
const NOT_LANDMARKS: [&str; 11] = [
    "min",
    "max",
    "bbox",
    "box",
    "roi",
    "rect",
    "crop",
    "offset",
    "scale",
    "size",
    "resolution",
];
/// What a heading that tells which landmark a row is starts with.
const LANDMARK_WORDS: [&str; 11] = [
    "landmark", "keypoint", "point", "joint", "bodypart", "marker", "node", "vertex", "lm", "kp",
    "pt",
];
/// The place of the confidence among a point's columns, after x, y and z.
pub const CONFIDENCE: usize = 3;

/// A way of naming coordinates. A table's landmarks all follow one; of equals, the last here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// `nosex`
    Joined,
    /// `hand_x_3`
    AxisInside,
    /// `x_nose`
    AxisFirst,
    /// `nose_x`, `noseX`, `p3x`
    AxisLast,
    /// `x`
    Bare,
    /// `X3`, where the table has `x3` as well
    Capital,
    /// `x3`, `X_3`
    Numbered,
    /// `nose.x`
    Dotted,
}

#[derive(Clone)]
pub struct Point {
    pub name: String,
    /// The columns of x, y, z and the confidence.
    pub columns: [Option<usize>; 4],
}

impl Point {
    pub fn first_column(&self) -> usize {
        self.columns.into_iter().flatten().min().unwrap_or(0)
    }
}

/// The points of one style.
pub struct Family {
    pub style: Style,
    pub points: Vec<Point>,
    /// The columns of coordinates whose x or y is not there.
    pub unpaired: Vec<usize>,
}

struct Heading {
    column: usize,
    style: Style,
    name: String,
    /// 0, 1 or 2 for an axis, or `CONFIDENCE`.
    role: usize,
}

/// The families with at least one point.
pub fn families(cells: &[String]) -> Vec<Family> {
    let mut headings: Vec<_> = cells
        .iter()
        .enumerate()
        .filter_map(|(column, cell)| parse(column, cell))
        .collect();
    // pandas renames a repeated `x` to `x.1`, `x.2` and so on.
    if cells.iter().any(|cell| cell.eq_ignore_ascii_case("x.1")) {
        for heading in headings.iter_mut().filter(|it| it.style == Style::Bare) {
            (heading.style, heading.name) = (Style::Numbered, "0".to_owned());
        }
    }
    // OpenFace has `x_0` in the image and `X_0` in space.
    if has_both_cases(&headings, cells) {
        let is_capital = |it: &&mut Heading| {
            it.style == Style::Numbered && cells[it.column].starts_with(char::is_uppercase)
        };
        headings
            .iter_mut()
            .filter(is_capital)
            .for_each(|it| it.style = Style::Capital);
    }
    let mut by_style: BTreeMap<Style, Vec<Heading>> = BTreeMap::new();
    for heading in headings {
        by_style.entry(heading.style).or_default().push(heading);
    }
    let families = by_style
        .into_iter()
        .map(|(style, headings)| family(style, headings, cells));
    families
        .filter(|family| !family.points.is_empty())
        .collect()
}

fn has_both_cases(headings: &[Heading], cells: &[String]) -> bool {
    let mut initials = HashMap::new();
    let mut numbered_x = headings
        .iter()
        .filter(|it| it.style == Style::Numbered && it.role == 0);
    numbered_x.any(|it| {
        let initial = cells[it.column].chars().next();
        *initials.entry(&it.name).or_insert(initial) != initial
    })
}

fn family(style: Style, headings: Vec<Heading>, cells: &[String]) -> Family {
    // Letter case tells points apart only where it is all that does.
    let spellings = |key: fn(&str) -> String| {
        let of_x = headings.iter().filter(|it| it.role == 0);
        of_x.map(|it| key(&it.name)).collect::<HashSet<_>>().len()
    };
    let has_twins = spellings(str::to_lowercase) < spellings(str::to_owned);
    let key = if has_twins {
        str::to_owned
    } else {
        str::to_lowercase
    };
    // Where a name repeats, its second x goes with its second y.
    let mut repeats: HashMap<(String, usize), usize> = HashMap::new();
    let mut places: HashMap<(String, usize), usize> = HashMap::new();
    let mut points: Vec<Point> = Vec::new();
    for Heading {
        column, name, role, ..
    } in &headings
    {
        let repeat = *repeats
            .entry((key(name), *role))
            .and_modify(|it| *it += 1)
            .or_default();
        let place = *places.entry((key(name), repeat)).or_insert_with(|| {
            points.push(Point {
                name: name.clone(),
                columns: [None; 4],
            });
            points.len() - 1
        });
        points[place].columns[*role] = Some(*column);
    }
    let is_landmark = |point: &Point| {
        let name = point.name.to_lowercase();
        let first_word = name
            .split(|it: char| !it.is_alphabetic())
            .next()
            .unwrap_or("");
        style == Style::Dotted || !(NOT_LANDMARKS.contains(&name.as_str()) || first_word == "bbox")
    };
    let (mut points, partial): (Vec<_>, Vec<_>) = points
        .into_iter()
        .filter(is_landmark)
        .partition(|it| it.columns[..2].iter().all(Option::is_some));
    if points.iter().any(|it| it.columns[CONFIDENCE].is_none()) {
        for point in &mut points {
            let is_letter = |column: &mut usize| {
                cells[*column]
                    .chars()
                    .filter(|it| it.is_alphabetic())
                    .count()
                    == 1
            };
            point.columns[CONFIDENCE].take_if(is_letter);
        }
    }
    if style != Style::Dotted && points.iter().all(|it| it.name.parse::<u64>().is_ok()) {
        points.sort_by_key(|it| it.name.parse::<u64>().ok());
    }
    let unpaired = partial
        .iter()
        .filter_map(|it| it.columns[0].or(it.columns[1]))
        .collect();
    Family {
        style,
        points,
        unpaired,
    }
}

fn parse(column: usize, cell: &str) -> Option<Heading> {
    let heading = |style, name: &str, role| {
        Some(Heading {
            column,
            style,
            name: name.to_owned(),
            role,
        })
    };
    if let Some((name, word)) = cell.rsplit_once('.')
        && let Some(role) = role(word)
    {
        return heading(Style::Dotted, name, role);
    }
    let cell = without_unit(cell);
    let words = words(cell);
    let roles = || {
        words
            .iter()
            .filter_map(|word| Some((word, role(&cell[word.clone()])?)))
    };
    let rank = |(word, role): &(&Range<usize>, usize)| {
        (*role != CONFIDENCE, word.end == cell.len(), word.start == 0)
    };
    let Some((word, role)) = roles().max_by_key(rank) else {
        let (name, letter) = cell.split_at_checked(cell.len().checked_sub(1)?)?;
        return heading(
            Style::Joined,
            name,
            role(letter).filter(|&it| it != CONFIDENCE)?,
        );
    };
    let is_filler = |it: char| it.is_whitespace() || "_-.:/[]()#".contains(it);
    let [before, after] =
        [&cell[..word.start], &cell[word.end..]].map(|it| it.trim_matches(is_filler));
    match (before, after, after.parse::<u64>()) {
        ("", "", _) => heading(Style::Bare, "", role),
        ("", _, Ok(number)) => heading(Style::Numbered, &number.to_string(), role),
        ("", name, _) => heading(Style::AxisFirst, name, role),
        (name, "", _) => heading(Style::AxisLast, name, role),
        _ => heading(Style::AxisInside, &format!("{before}_{after}"), role),
    }
}

fn role(word: &str) -> Option<usize> {
    let is = |known: &&str| word.eq_ignore_ascii_case(known);
    let axis = ["x", "y", "z"].iter().position(is);
    axis.or_else(|| CONFIDENCES.iter().any(is).then_some(CONFIDENCE))
}

/// `x0` of `x0 (mm)`.
fn without_unit(cell: &str) -> &str {
    let split = cell
        .strip_suffix([')', ']'])
        .and_then(|it| it.rsplit_once(['(', '[']));
    match split {
        Some((name, unit))
            if role(unit).is_none() && !unit.contains(|it: char| it.is_ascii_digit()) =>
        {
            name.trim_end()
        }
        _ => cell,
    }
}

/// The runs of letters in `text`, cut where a capital follows a small letter.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, letter) in text.char_indices() {
        let end = at + letter.len_utf8();
        let continues =
            previous.is_alphabetic() && !(previous.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(word) if continues => word.end = end,
            _ => words.push(at..end),
        }
        previous = letter;
    }
    words
}

/// Whether a heading is one such as `landmark`, `Joint ID` or `keypoint_name`.
pub fn names_landmarks(heading: &str) -> bool {
    let letters = heading
        .to_lowercase()
        .replace(|it: char| !it.is_alphanumeric(), "");
    let endings = LANDMARK_WORDS
        .iter()
        .filter_map(|word| letters.strip_prefix(word));
    endings
        .into_iter()
        .any(|it| ["", "s", "id", "idx", "index", "name", "no", "num", "number"].contains(&it))
}
