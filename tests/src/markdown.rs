//! The generated parts of the manual.
//!
//! A page asks for the block `NAME` with these two lines, and all between them is rewritten:
//!
//! ```text
//! <!-- generated: NAME -->
//! <!-- end -->
//! ```

use std::fmt::Display;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::{files, root};

const OPENING: &str = "<!-- generated: ";
const END: &str = "<!-- end -->";

/// Puts `text` in every block called `name` in `README.md` and under `docs/`. There must be one.
pub fn rewrite_block(name: &str, text: &str) -> Result<()> {
    for page in pages_with_block(name)? {
        let rewritten = with_block(&fs::read_to_string(&page)?, name, text)
            .with_context(|| format!("cannot rewrite {}", page.display()))?;
        fs::write(page, rewritten)?;
    }
    Ok(())
}

/// The pages that have a block called `name`. There must be one.
pub fn pages_with_block(name: &str) -> Result<Vec<PathBuf>> {
    let mut pages = Vec::new();
    for page in [
        files::within(root(), "md")?,
        files::under(&root().join("docs"), "md")?,
    ]
    .concat()
    {
        if fs::read_to_string(&page)?.contains(&opening(name)) {
            pages.push(page);
        }
    }
    ensure!(
        !pages.is_empty(),
        "no page under docs/ has the lines `{}` and `{END}`",
        opening(name)
    );
    Ok(pages)
}

fn opening(name: &str) -> String {
    format!("{OPENING}{name} -->")
}

fn with_block(page: &str, name: &str, text: &str) -> Result<String> {
    let opening = opening(name);
    let mut parts = page.split(&opening);
    let mut rewritten = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (_, after) = (part.split_once(END))
            .filter(|(old, _)| !old.contains(OPENING))
            .with_context(|| format!("`{opening}` has no `{END}`"))?;
        rewritten += &format!("{opening}\n\n{}\n\n{END}{after}", text.trim());
    }
    Ok(rewritten)
}

/// A table. Columns whose cells all start with a digit, or are empty, are set flush right.
pub fn table(headings: &[impl Display], rows: &[Vec<String>]) -> String {
    let is_number = |cell: &String| cell.chars().next().is_none_or(|c| c.is_ascii_digit());
    let rule = |column| match rows.iter().all(|row| row.get(column).is_none_or(is_number)) {
        true => "--:".to_owned(),
        false => "---".to_owned(),
    };
    let head = [
        headings.iter().map(ToString::to_string).collect(),
        (0..headings.len()).map(rule).collect(),
    ];
    let line = |cells: &Vec<String>| format!("| {} |\n", cells.join(" | "));
    head.iter().chain(rows).map(line).collect()
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_block_changes() -> Result<()> {
        let other = "<!-- generated: other -->\nkept\n<!-- end -->\n";
        let page = format!("a\n<!-- generated: mine -->\nold\n<!-- end -->\nb\n{other}");
        let expected = format!("a\n<!-- generated: mine -->\n\nnew\n\n<!-- end -->\nb\n{other}");
        assert_eq!(with_block(&page, "mine", "new\n")?, expected);
        assert_eq!(with_block(&expected, "mine", "new\n")?, expected);
        Ok(())
    }

    #[test]
    fn a_block_with_no_end_swallows_nothing() {
        let page = "<!-- generated: mine -->\nprose\n<!-- generated: other -->\n<!-- end -->\n";
        assert!(with_block(page, "mine", "new").is_err());
    }

    #[test]
    fn numbers_are_grouped_and_flush_right() {
        let rows = [vec!["fit".to_owned(), grouped(1_002_030)]];
        let expected = "| Job | M3 |\n| --- | --: |\n| fit | 1,002,030 |\n";
        assert_eq!(table(&["Job", "M3"], &rows), expected);
    }
}
