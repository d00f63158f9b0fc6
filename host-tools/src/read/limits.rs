//! The most that is read. Anything larger is refused before memory is set aside for it.

use crate::{Error, Result};

/// The most landmarks in a shape.
pub const MAX_LANDMARKS: usize = 20_000;
/// The most shapes, and the most rows of a table.
pub const MAX_SHAPES: usize = 10_000_000;
/// The most coordinates in all shapes together. They take 8 bytes each.
pub const MAX_COORDINATES: usize = 250_000_000;
/// The most bytes in a table or an array, which are read a block at a time.
pub const MAX_STREAMED_BYTES: u64 = 8 << 30;
/// The most bytes in a pipe or in a file of another format, which are read whole, and in a
/// workbook once it is unpacked.
pub const MAX_LOADED_BYTES: u64 = 1 << 30;
/// The most bytes in one row of a table.
pub const MAX_ROW_BYTES: usize = 4 << 20;
/// The most pixels in a mask.
pub const MAX_MASK_PIXELS: u64 = 1 << 25;

pub(super) fn check_landmarks(landmarks: usize) -> Result<()> {
    check(landmarks, MAX_LANDMARKS, "landmarks")
}

/// Checks the size of `shapes` shapes with `width` coordinates each.
pub(super) fn check_shapes(shapes: usize, width: usize) -> Result<()> {
    check(shapes, MAX_SHAPES, "shapes")?;
    check(shapes.saturating_mul(width), MAX_COORDINATES, "coordinates")
}

/// As [`check_shapes`], for a file that lists only the `given` points that are present, where a
/// small file could otherwise ask for a vast and empty table.
pub(super) fn check_sparse(shapes: usize, landmarks: usize, given: usize) -> Result<()> {
    const MOST_PLACES_A_POINT: usize = 3;
    check_landmarks(landmarks)?;
    check_shapes(shapes, landmarks * 3)?;
    if shapes * landmarks > given.saturating_mul(MOST_PLACES_A_POINT) {
        let error = Error::new(format!(
            "found {given} points for {shapes} shapes and {landmarks} different landmarks, \
             expected the shapes to share their landmarks"
        ));
        return Err(error.with_help("keep shapes of one kind; in a table, with --where"));
    }
    Ok(())
}

pub(super) fn check<T: PartialOrd + std::fmt::Display>(
    found: T,
    most: T,
    what: &str,
) -> Result<()> {
    if found > most {
        let message = format!("found {found} {what}, but the limit is {most}");
        return Err(Error::new(message));
    }
    Ok(())
}
