//! Finds landmarks that a user gives by name, number or range.

use crate::words::position_of;
use crate::{Error, Result};

/// The index of the landmark that `text` names, or numbers from 0, among `count` landmarks.
///
/// `names` has a name for each landmark, or is empty. A name, in any letter case, wins over a number.
pub fn find_landmark(names: &[String], count: usize, text: &str) -> Result<usize> {
    let by_name = position_of(names.iter().map(String::as_str), text);
    let by_number = || text.parse().ok().filter(|&number| number < count);
    by_name.or_else(by_number).ok_or_else(|| {
        let mut help = format!("give a number from 0 to {}", count.saturating_sub(1));
        if !names.is_empty() {
            help += &format!(", or one of: {}", names.join(", "));
        }
        Error::new(format!("there is no landmark {text:?}")).with_help(help)
    })
}

/// The indices in a list of landmarks and inclusive ranges, such as `0-16,27,nose-tail`.
///
/// A range may run backwards. No landmark may appear twice.
pub fn find_landmarks(names: &[String], count: usize, list: &str) -> Result<Vec<usize>> {
    let find = |text: &str| find_landmark(names, count, text.trim());
    let mut found = Vec::new();
    let mut taken = vec![false; count];
    for item in list.split(',') {
        // Names may hold hyphens themselves, so try each one as the range's.
        let range = |(at, _)| Some((find(&item[..at]).ok()?, find(&item[at + 1..]).ok()?));
        let (first, last) = match find(item) {
            Ok(only) => (only, only),
            Err(error) => item.match_indices('-').find_map(range).ok_or(error)?,
        };
        for step in 0..=first.abs_diff(last) {
            let index = if first < last {
                first + step
            } else {
                first - step
            };
            if std::mem::replace(&mut taken[index], true) {
                let message = format!("landmark {index} is listed twice in {list:?}");
                return Err(Error::new(message));
            }
            found.push(index);
        }
    }
    Ok(found)
}
