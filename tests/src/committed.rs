//! Files in the repository that are made by code.

use std::fs;

use anyhow::{Result, ensure};

use crate::root;

/// Compares a file with what it should hold, or rewrites it if `PLIANT_KEEP` is set.
pub fn assert_committed(file: &str, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = root().join(file);
    if std::env::var_os("PLIANT_KEEP").is_some() {
        fs::write(&path, &contents)?;
    }
    let committed = fs::read(path)?;
    let same = committed
        .iter()
        .zip(contents.as_ref())
        .take_while(|(was, now)| was == now);
    ensure!(
        committed == contents.as_ref(),
        "{file} differs at line {}; if that is meant, run this test with PLIANT_KEEP=1",
        1 + same.filter(|&(&byte, _)| byte == b'\n').count()
    );
    Ok(())
}
