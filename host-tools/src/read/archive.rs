//! Opens the ZIP archives that workbooks and `.npz` files are.

use std::io::{self, Read};

use zip::ZipArchive;

use super::input::{Input, Stream};
use super::limits;
use crate::{Error, Result};

pub type Archive<'a> = ZipArchive<Box<dyn Stream + 'a>>;

/// Opens an archive that claims to unpack to at most `max_bytes`.
pub fn open(input: &Input, max_bytes: u64) -> Result<Archive<'_>> {
    let mut archive = ZipArchive::new(input.open(max_bytes)?).map_err(damaged)?;
    let mut claimed: u64 = 0;
    for index in 0..archive.len() {
        claimed = claimed.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    limits::check(claimed, max_bytes, "bytes once unpacked")?;
    Ok(archive)
}

/// Checks that no member unpacks to more than it claims, before a library trusts that.
pub fn check_claims(archive: &mut Archive) -> Result<()> {
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(damaged)?;
        let claimed = member.size();
        if io::copy(&mut member.take(claimed + 1), &mut io::sink()).map_err(damaged)? > claimed {
            return Err(damaged("a member is larger than it claims"));
        }
    }
    Ok(())
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "the file is damaged, or locked by a password: {cause}"
    ))
}
