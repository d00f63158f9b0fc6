//! `pliant train`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use pliant_tools::Result;
use pliant_tools::data::Dataset;
use pliant_tools::locate::{Image, Pairing, images_in, learn_appearance};
use pliant_tools::model::Contour;
use pliant_tools::train::{Modes, Outlier, Poses, Remedy, Stage, Trained, train_with_progress};

use crate::destination::{Destination, Product};
use crate::input::Input;
use crate::training::{KindArg, Training};
use crate::{console, summary};

/// Learn a model from landmark files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pliant train worms.csv --modes 4 -o model.json")]
pub struct Args {
    /// The model file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "model.json")]
    output: PathBuf,
    /// Replace the output file even if it is not a model
    #[arg(long)]
    force: bool,
    /// The kind of model
    #[arg(long, value_enum, default_value = "auto")]
    kind: KindArg,
    /// Keep this many modes [default: those that stand clear of the noise, at most 16]
    #[arg(long, value_name = "N")]
    modes: Option<usize>,
    /// Keep the modes that hold this share of the variance, such as 0.98
    #[arg(long, value_name = "SHARE", conflicts_with = "modes")]
    variance: Option<f64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// An outline through landmarks, such as open:0-55 or closed:0-32; may be repeated
    #[arg(long, value_name = "open|closed:LIST")]
    contour: Vec<String>,
    /// Learn the edges' profiles from the images that the rows name; --modes is then an upper limit
    #[arg(long, value_name = "DIR", conflicts_with = "mirror")]
    images: Option<PathBuf>,
    /// The columns that hold known parameters, or `none` [default: those with fractional numbers]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    parameters: Option<Vec<String>>,
    /// The column whose labels name poses, or `none` [default: one headed `pose`, `gesture` or the like]
    #[arg(long, value_name = "COLUMN")]
    poses: Option<String>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    training: Training,
}

pub fn run(args: Args) -> Result<()> {
    let inputs: Vec<_> = args
        .input
        .paths
        .iter()
        .chain(&args.training.pivots)
        .collect();
    let out = Destination::new(&args.output, Product::Model, args.force, &inputs)?;
    let data = args.input.read()?;
    out.keep(&data.files())?;
    console::notes(&data.notes);

    let mut options = args.training.options(&data)?;
    options.kind = args.kind.kind();
    options.modes = args
        .modes
        .map(match args.images {
            // Labelled images are often fewer than the modes that a search could use.
            Some(_) => Modes::AtMost,
            None => Modes::Exactly,
        })
        .or(args.variance.map(Modes::Variance))
        .unwrap_or_default();
    options.for_search = args.images.is_some();
    options.contours = args
        .contour
        .iter()
        .map(|text| Contour::parse(text, &data))
        .collect::<Result<_>>()?;
    options.parameters = args
        .parameters
        .map(|names| if names == ["none"] { Vec::new() } else { names });
    options.poses = match args.poses {
        None => Poses::Find,
        Some(name) if name == "none" => Poses::None,
        Some(name) => Poses::Column(name),
    };
    let bar = console::progress(Stage::COUNT);
    let mut trained = train_with_progress(&data, &options, |stage| {
        bar.set_position(stage as u64);
        bar.set_message(stage.to_string());
    })?;
    drop(bar);
    console::notes(&trained.notes);
    if let Some(folder) = &args.images {
        learn_from(folder, &data, &mut trained, &out)?;
    }
    out.write(trained.model.to_json()?)?;

    if args.json {
        let mut json = summary::model_json(&trained.model);
        if let Some(choice) = &trained.choice {
            let errors = choice
                .candidates
                .map(|candidate| (candidate.kind.to_string(), candidate.error));
            json["compared"] = errors.into_iter().collect();
        }
        let outlier = |outlier: &Outlier| serde_json::json!({"place": data.place(outlier.row), "fault": outlier.describe(&data.names)});
        json["outliers"] = trained.outliers.iter().map(outlier).collect();
        return out.tell(json);
    }
    out.tell(format!("Read {}.", summary::shapes(&data)))?;
    match (&trained.choice, options.kind) {
        (Some(choice), _) => out.tell(format!("Chose {}: {choice}.", trained.model.kind))?,
        (None, None) => out.tell(format!(
            "Chose {}: the options or the data leave nothing to compare.",
            trained.model.kind
        ))?,
        (None, Some(_)) => {}
    }
    out.tell(summary::model_text(&trained.model))?;
    out.tell(format!("Wrote {out}."))
}

/// Gives a model the profiles of the images in `folder` that the rows of `data` name.
fn learn_from(
    folder: &Path,
    data: &Dataset,
    trained: &mut Trained,
    out: &Destination,
) -> Result<()> {
    let files = images_in(folder)?;
    out.keep(&files)?;
    let pairing = Pairing::new(data, &files)?;
    console::notes(&pairing.notes);
    // An outlier's labels do not lie on its image's edges.
    let faulty = trained
        .outliers
        .iter()
        .filter(|outlier| outlier.remedy != Remedy::Kept);
    let faulty: HashSet<usize> = faulty.map(|outlier| outlier.row).collect();
    let paired = pairing
        .images
        .into_iter()
        .enumerate()
        .filter(|(row, _)| !faulty.contains(row));
    let (rows, paths): (Vec<usize>, Vec<PathBuf>) =
        paired.filter_map(|(row, path)| Some((row, path?))).unzip();
    let notes = learn_appearance(&mut trained.model, &data.shapes.select(rows), |row| {
        Image::open(&paths[row])
    })?;
    console::notes(&notes);
    Ok(())
}
