//! `pliant generate`.

use std::path::PathBuf;

use pliant_tools::data::{Dataset, Shapes};
use pliant_tools::model::Model;
use pliant_tools::{Error, Result};

use crate::console;
use crate::destination::{Destination, Product};

/// Write the shape that a model gives for some weights
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pliant generate model.json --weights=1,-0.5 -o shape.csv\n  pliant generate model.json --parameters width=12,bend=0.3"
)]
pub struct Args {
    /// The model file, or - for standard input
    model: PathBuf,
    /// Weights in standard deviations; omitted ones are zero
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    weights: Vec<f64>,
    /// Ask by known parameters instead; omitted ones are in the middle of their range
    #[arg(
        long,
        value_name = "NAME=VALUE",
        value_delimiter = ',',
        conflicts_with = "weights"
    )]
    parameters: Vec<String>,
    /// Ask for a named pose instead
    #[arg(long, value_name = "NAME", conflicts_with_all = ["weights", "parameters"])]
    pose: Option<String>,
    /// The CSV file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Replace the output file even if it is a model
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<()> {
    let model = console::open_model(&args.model)?;
    let weights = match &args.pose {
        Some(name) => model.pose(name)?.to_vec(),
        None if args.parameters.is_empty() => args.weights,
        None => weights_for(&model, &args.parameters)?,
    };
    let mut data = Dataset::from(Shapes::new(
        model.landmarks,
        model.dims,
        model.generate(&weights)?,
    )?);
    data.names = model.names;
    Destination::new(&args.output, Product::Shapes, args.force, &[args.model])?.write_table(&data)
}

fn weights_for(model: &Model, settings: &[String]) -> Result<Vec<f64>> {
    let map = model
        .parameters
        .as_ref()
        .ok_or_else(|| Error::new("the model was trained with no known parameters"))?;
    let names: Vec<&str> = map
        .parameters
        .iter()
        .map(|known| known.name.as_str())
        .collect();
    let mut values = vec![f64::NAN; names.len()];
    for setting in settings {
        let parsed = setting.rsplit_once('=').and_then(|(name, value)| {
            Some((
                names.iter().position(|&known| known == name)?,
                value.parse::<f64>().ok()?,
            ))
        });
        let (index, value) = parsed.ok_or_else(|| {
            Error::new(format!("{setting:?} is not NAME=NUMBER"))
                .with_help(format!("the names are {names:?}"))
        })?;
        let [least, greatest] = map.parameters[index].range;
        // The extremes of a sample lie a little inside the range that it was drawn from.
        let margin = 0.05 * (greatest - least);
        if !(least - margin..=greatest + margin).contains(&value) {
            return Err(Error::new(format!(
                "{} ran from {least:.4} to {greatest:.4} in training, not to {value}",
                names[index]
            )));
        }
        values[index] = value;
    }
    Ok(map.weights(&values))
}
