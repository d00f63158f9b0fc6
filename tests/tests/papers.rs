//! Heap and Hogg's table 1, rebuilt on the simulated lamp.

use pliant_tools::model::Kind;
use xtask::{Result, compactness};

#[test]
fn table_1_ranks_the_kinds_as_the_paper_does() -> Result<()> {
    let columns: Vec<Vec<f64>> = Kind::ALL
        .into_iter()
        .map(|kind| compactness(kind, 21))
        .collect::<Result<_>>()?;
    println!("{columns:.1?}");
    assert!((50.0..=62.0).contains(&columns[3][0]));
    for (column, paper) in columns.iter().zip([87.24, 90.27, 92.04, 94.61]) {
        assert!((column[3] - paper).abs() < 2.5);
    }
    assert!((1..=3).all(|modes| columns.iter().map(|column| column[modes]).is_sorted()));
    Ok(())
}
