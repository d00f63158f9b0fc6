//! `pliant render`.

use std::path::PathBuf;

use pliant_tools::data::{Column, Dataset, Shapes, make_way, write_csv};
use pliant_tools::locate::Scene;
use pliant_tools::{Error, Result, output};

use crate::console;
use crate::destination::keep_inputs;
use crate::input::{Input, image_size};

/// Draw outlines into noisy grey frames, each at a random place and angle, to try `locate` on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pliant render parts.csv -o frames")]
pub struct Args {
    /// The folder for 0000.png, 0001.png, … and for truth.csv, which says where each shape was put
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The size of a frame. A unit of the shapes is a pixel
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = image_size, default_value = "160x120")]
    size: [u32; 2],
    /// The grey level of the shape
    #[arg(long, value_name = "0..255", default_value_t = Scene::default().object)]
    object: u8,
    /// The grey level around it
    #[arg(long, value_name = "0..255", default_value_t = Scene::default().background)]
    background: u8,
    /// The standard deviation of each pixel's noise
    #[arg(long, value_name = "0..255", default_value_t = Scene::default().noise as u8)]
    noise: u8,
    /// The same seed gives the same frames
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Replace frames that are in the folder already
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: Args) -> Result<()> {
    let truth = args.output.join("truth.csv");
    let data = args.input.read()?;
    let inputs = data.files();
    keep_inputs(&inputs, &truth)?;
    console::notes(&data.notes);
    if data.shapes.dims() != 2 {
        return Err(Error::new("only 2-D shapes can be rendered"));
    }
    let mut scene = Scene::sized(args.size)?;
    (scene.object, scene.background, scene.noise) =
        (args.object, args.background, args.noise.into());
    let seed = |row: usize| u64::from(args.seed) << 32 | row as u64;
    let place = |(row, shape): (usize, &[f64])| {
        let placed = scene.place(shape.as_chunks().0, seed(row));
        placed.map_err(|error| Error::new(format!("{}: {error}", data.place(row))))
    };
    let outlines = data
        .shapes
        .iter()
        .enumerate()
        .map(place)
        .collect::<Result<Vec<_>>>()?;
    let names = Column::new(
        "image",
        (0..outlines.len()).map(|row| format!("{row:04}.png")),
    );
    for name in names.iter() {
        keep_inputs(&inputs, &args.output.join(name))?;
    }
    // A camera's frames are named like these, and cannot be made again.
    let mut outputs = names
        .iter()
        .chain(["truth.csv"])
        .map(|name| args.output.join(name));
    if let Some(taken) = outputs.find(|path| !args.force && path.exists()) {
        let error = Error::new("this is there already").in_file(taken);
        return Err(error.with_help("choose another folder, or pass --force"));
    }

    output::create_folder(&args.output)?;
    for (row, outline) in outlines.iter().enumerate() {
        scene
            .render(outline, seed(row))
            .save(&args.output.join(names.cell(row)))?;
    }
    let mut placed = Dataset::from(Shapes::new(
        data.shapes.landmarks(),
        2,
        outlines.concat().into_flattened(),
    )?);
    let mut labels = data.columns;
    placed.columns = vec![names.clone()];
    console::notes(make_way(&mut labels, &placed.columns).as_slice());
    placed.columns.extend(labels);
    placed.names = data.names;
    output::replace(&truth, |file| write_csv(file, &placed))?;
    console::print(format!(
        "Wrote {} frames and {}.",
        outlines.len(),
        truth.display()
    ))
}
