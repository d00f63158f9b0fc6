//! A frame of the example's face, and each of its stages.

use anyhow::Result;

use super::{Figure, Sheet, table};
use crate::{Target, face_firmware};

pub fn measure(sheet: &mut Sheet) -> Result<()> {
    let rows = sheet.measure("", &face_firmware()?, &Target::ALL)?;
    sheet.block("drawing", table(&rows, &Figure::ALL));
    Ok(())
}
