//! `pliant locate`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use pliant::search::{Polarity, Start};
use pliant_tools::data::{Column, Dataset, Shapes, make_way};
use pliant_tools::locate::{Image, Located, Locator, Pairing, images_in, save_overlay, single};
use pliant_tools::model::{Matching, Model};
use pliant_tools::{Error, Result, output};

use crate::console;
use crate::destination::{Destination, Product};
use crate::input::ReadArgs;

/// Find a model's shape in images, with the code that runs on the device
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pliant locate model.json frames/*.png -o found.csv\n  pliant locate model.json --images frames --start starts.csv -o found.csv"
)]
pub struct Args {
    /// The model file, or - for standard input
    model: PathBuf,
    /// PNG, JPEG or PGM files, or folders of them
    #[arg(value_name = "IMAGE", required_unless_present = "images")]
    files: Vec<PathBuf>,
    /// A folder of images
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
    /// The CSV file to write: a row a search, with columns `image` and `ok`, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Replace the output file even if it holds a model or other landmarks
    #[arg(long)]
    force: bool,
    /// Search once from each shape of this file, in the image that its row names
    #[arg(long, value_name = "FILE", group = "beginning")]
    start: Option<PathBuf>,
    /// Start every search from this box, in pixels
    #[arg(long = "box", value_name = "LEFT,TOP,RIGHT,BOTTOM", value_parser = corners, allow_hyphen_values = true, group = "beginning")]
    corners: Option<[f32; 4]>,
    /// Start each search from the answer in the image before
    #[arg(long, group = "beginning")]
    track: bool,
    /// Whether the object is brighter or darker than its background [default: tell from each image]
    #[arg(long, value_enum)]
    polarity: Option<PolarityArg>,
    /// Write the edge points that were seen, in place of the model's landmarks
    #[arg(long)]
    edges: bool,
    /// Add columns for the quality, the pose and the weights
    #[arg(long)]
    details: bool,
    /// Draw each answer over its image, into this folder
    #[arg(long, value_name = "DIR")]
    overlays: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PolarityArg {
    Bright,
    Dark,
}

fn corners(text: &str) -> Result<[f32; 4], &'static str> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect();
    match numbers.as_deref() {
        Some(&[left, top, right, bottom]) if left < right && top < bottom => {
            Ok([left, top, right, bottom])
        }
        _ => Err("expected the top left corner and then the bottom right, such as 20,10,140,110"),
    }
}

pub fn run(args: Args) -> Result<()> {
    let model = console::open_model(&args.model)?;
    let locator = args.locator(&model)?;
    let files = args.image_files()?;
    let inputs: Vec<_> = files
        .iter()
        .chain(&args.start)
        .chain([&args.model])
        .collect();
    let out = Destination::new(&args.output, Product::Answers, args.force, &inputs)?;
    let starts = args
        .start
        .as_ref()
        .map(|path| args.read_starts(path, &model))
        .transpose()?;
    let (names, images) = match &starts {
        Some(starts) => {
            let pairing = Pairing::new(starts, &files)?;
            console::notes(&pairing.notes);
            (Column::new("image", pairing.names.iter()), pairing.images)
        }
        None => (short_names(&files), files.into_iter().map(Some).collect()),
    };

    let mut answers: Vec<Located> = Vec::new();
    let progress = console::progress(images.len());
    for (row, path) in progress.wrap_iter(images.iter().enumerate()) {
        let Some(path) = path else {
            answers.push(locator.nothing());
            continue;
        };
        let image = Image::open(path)?;
        let shape = starts
            .as_ref()
            .map(|starts| single(starts.shapes.shape(row)));
        let last = answers.last().cloned().unwrap_or_else(|| locator.nothing());
        let located = locator.locate_after(last, &image, args.beginning(shape.as_deref()));
        if let Some(folder) = &args.overlays {
            output::create_folder(folder)?;
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            save_overlay(
                &folder.join(format!("overlay-{row:04}-{stem}.png")),
                &image,
                &located,
                &model.contours,
            )?;
        }
        answers.push(located);
    }

    let table = args.table(&model, &answers, names, starts.as_ref())?;
    out.write_table(&table)?;
    let found = answers
        .iter()
        .filter(|located| located.verdict.found)
        .count();
    if found == 0 && model.appearance.is_none() {
        console::warn(
            "note: this model seeks plain, even edges; `pliant train --images` learns what yours look like",
        );
    }
    console::warn(format!("Found: {found} of {}.", answers.len()));
    Ok(())
}

impl Args {
    fn locator(&self, model: &Model) -> Result<Locator> {
        let mut locator = Locator::new(model).map_err(|error| error.in_file(&self.model))?;
        if self.polarity.is_some() && model.appearance.is_some() {
            return Err(Error::new(
                "--polarity is for plain edges, but this model has learnt profiles",
            ));
        }
        locator.polarity = self.polarity.map(|polarity| match polarity {
            PolarityArg::Bright => Polarity::Bright,
            PolarityArg::Dark => Polarity::Dark,
        });
        Ok(locator)
    }

    fn image_files(&self) -> Result<Vec<PathBuf>> {
        let expand = |path: &PathBuf| {
            if path.is_dir() {
                images_in(path)
            } else {
                Ok(vec![path.clone()])
            }
        };
        let lists = self
            .files
            .iter()
            .map(expand)
            .chain(self.images.as_deref().map(images_in));
        let mut files = lists.collect::<Result<Vec<_>>>()?.concat();
        // An earlier run's overlays may lie among the images.
        let overlays = self
            .overlays
            .as_ref()
            .and_then(|folder| folder.canonicalize().ok());
        let is_overlay = |path: &PathBuf| {
            let is_named_so = path
                .file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with("overlay-"));
            is_named_so
                && path
                    .canonicalize()
                    .is_ok_and(|path| path.parent() == overlays.as_deref())
        };
        files.retain(|path| !is_overlay(path));
        Ok(files)
    }

    fn read_starts(&self, path: &Path, model: &Model) -> Result<Dataset> {
        let mut starts = self.reading.read_for(model, &[path])?;
        console::notes(&starts.notes);
        if !starts
            .shapes
            .values()
            .iter()
            .skip(1)
            .step_by(2)
            .any(|&y| y > 0.0)
        {
            let error = Error::new("no start has a point below the top of its image").in_file(path);
            return Err(
                error.with_help("starts are in pixels, with y down; a TPS file needs --image-size")
            );
        }
        let mut notes = Vec::new();
        let matching =
            Matching::new(model, &starts, &mut notes).map_err(|error| error.in_file(path))?;
        console::notes(&notes);
        let rows = (0..starts.shapes.len()).flat_map(|row| matching.shape(&starts, row));
        starts.shapes = Shapes::new(model.landmarks, model.dims, rows.collect())?;
        (starts.links, starts.confidences) = (Vec::new(), None);
        if !model.names.is_empty() {
            starts.names.clone_from(&model.names);
        }
        Ok(starts)
    }

    fn beginning<'a>(&self, shape: Option<&'a [[f32; 2]]>) -> Start<'a> {
        match (shape, self.corners) {
            (Some(shape), _) => Start::Shape(shape),
            (None, Some([left, top, right, bottom])) => Start::Box {
                top_left: [left, top],
                bottom_right: [right, bottom],
            },
            (None, None) if self.track => Start::Previous,
            (None, None) => Start::Anywhere,
        }
    }

    fn table(
        &self,
        model: &Model,
        answers: &[Located],
        names: Column,
        starts: Option<&Dataset>,
    ) -> Result<Dataset> {
        let coordinates = |(row, located): (usize, &Located)| {
            let shape = if self.edges {
                located.seen_shape()
            } else {
                located.shape.clone()
            };
            let mut shape: Vec<f64> = shape.into_flattened().into_iter().map(rounded).collect();
            if let Some(starts) = starts {
                starts.to_file_coordinates(row, &mut shape);
            }
            shape
        };
        let values = answers.iter().enumerate().flat_map(coordinates).collect();
        let mut table = Dataset::from(Shapes::new(model.landmarks, 2, values)?);
        let column = |name: &str, value: &dyn Fn(&Located) -> f32| {
            Column::from_numbers(name, answers.iter().map(value).map(rounded))
        };
        table.names.clone_from(&model.names);
        table.columns = vec![names, column("ok", &|located| located.verdict.found.into())];
        if self.details {
            table.columns.extend([
                column("quality", &|located| located.verdict.quality),
                column("scale", &|located| located.verdict.pose.scale),
                column("degrees", &|located| {
                    located.verdict.pose.angle().to_degrees()
                }),
            ]);
            let weight = |mode: usize| {
                column(&format!("weight_{}", mode + 1), &|located| {
                    located.weights[mode]
                })
            };
            table.columns.extend((0..model.modes()).map(weight));
        }
        // The starts' own `image` is what paired them with these.
        let labels = starts.iter().flat_map(|starts| &starts.columns);
        let mut labels: Vec<Column> = labels
            .filter(|label| label.name != "image")
            .cloned()
            .collect();
        console::notes(make_way(&mut labels, &table.columns).as_slice());
        table.columns.extend(labels);
        Ok(table)
    }
}

/// To four places, past which an `f32` of a few hundred pixels has only noise.
fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4
}

/// The files' names, or their whole paths if two names are the same.
fn short_names(files: &[PathBuf]) -> Column {
    let names = || {
        files
            .iter()
            .map(|path| path.file_name().unwrap_or_default().to_string_lossy())
    };
    match names().collect::<HashSet<_>>().len() == files.iter().collect::<HashSet<_>>().len() {
        true => Column::new("image", names()),
        false => Column::new("image", files.iter().map(|path| path.to_string_lossy())),
    }
}
