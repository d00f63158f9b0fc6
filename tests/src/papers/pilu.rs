//! Pilu, Fitzgibbon and Fisher's figures 2, 4 and 5.

use anyhow::{Context, Result};
use pliant_tools::model::Kind;
use pliant_tools::synth::Superellipses;

use super::{panel, unaligned, write_picture};
use crate::markdown::{rewrite_block, table};

const VARIANCES: [f64; 7] = [5692.0, 1933.3, 1509.9, 615.2, 91.5, 50.1, 48.3];
const PERCENTS: [f64; 7] = [56.9, 19.8, 15.3, 6.2, 0.9, 0.5, 0.4];

pub(super) fn write() -> Result<()> {
    let model = unaligned(&Superellipses::default().sample(2000, 1)?, Kind::Linear, 7)?;
    let map = model
        .parameters
        .as_ref()
        .context("no parameters were found")?;
    let row = |name: &str, values: &[f64], decimals: usize| {
        let cells = values
            .iter()
            .map(|value| format!("{:.decimals$}", value.abs()));
        [name.to_owned()].into_iter().chain(cells).collect()
    };
    let mut rows = vec![
        row("% of variance, paper", &PERCENTS, 1),
        row("% of variance, pliant", &model.variance_percent(), 1),
        row("eigenvalue, paper", &VARIANCES, 0),
        row("eigenvalue, pliant", &model.training.variances, 0),
    ];
    for known in &map.parameters {
        rows.push(row(
            &format!("correlation with {}", known.name),
            &known.correlations,
            2,
        ));
    }
    let text = table(&["Mode", "1", "2", "3", "4", "5", "6", "7"], &rows);
    let error = format!(
        "Asked for by their five parameters, held-out shapes are out by {:.2}% of size.",
        map.error
    );
    rewrite_block("superellipses", &format!("{text}\n{error}"))?;

    let panels = (0..7).map(|mode| panel(&model, mode, format!("mode {}", mode + 1)));
    let outline = (0..model.landmarks).chain([0]).collect();
    write_picture(
        "superellipse-modes.svg",
        &panels.collect::<Result<Vec<_>>>()?,
        &[outline],
    )
}
