//! `pliant synth`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use pliant_tools::synth::{Lamp, Superellipses, Superquadrics, Worm};
use pliant_tools::{Error, Result};

use crate::destination::{Destination, Product};

/// Make random shapes from a formula, with their true parameters as extra columns
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pliant synth lamp -n 30 --swing 90 -o lamp.csv\n  pliant synth superellipse -n 2000 --bend=-0.3..0.3 -o parts.csv"
)]
pub struct Args {
    #[command(subcommand)]
    shape: Shape,
    /// How many shapes to make
    #[arg(short = 'n', long, global = true, default_value_t = 100)]
    count: usize,
    /// The same seed gives the same shapes
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    /// The CSV file to write, or - for standard output
    #[arg(short, long, global = true, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Replace the output file even if it is a model
    #[arg(long, global = true)]
    force: bool,
}

#[derive(clap::Subcommand)]
enum Shape {
    /// Tapered and bent superellipses; train them with `--align none`
    #[command(
        after_help = "Example:\n  pliant synth superellipse -n 2000 --points 40 -o parts.csv"
    )]
    Superellipse {
        /// Landmarks round the outline
        #[arg(long, default_value_t = Superellipses::default().points)]
        points: usize,
        #[command(flatten)]
        profile: Profile,
    },
    /// Tapered and bent superquadrics, in 3-D; train them with `--align none`
    #[command(after_help = "Example:\n  pliant synth superquadric -n 2000 --rings 5 -o solids.csv")]
    Superquadric {
        /// Landmarks in each ring
        #[arg(long, default_value_t = Superquadrics::default().profile.points)]
        points: usize,
        /// Rings between the two poles
        #[arg(long, default_value_t = Superquadrics::default().rings)]
        rings: usize,
        #[command(flatten)]
        profile: Profile,
        /// Half the depth [default: 5..25]
        #[arg(long, value_name = "RANGE", value_parser = range)]
        depth: Option<RangeInclusive<f64>>,
        /// Roundness of the cross-section [default: 0.1..0.9]
        #[arg(long, value_name = "RANGE", value_parser = range)]
        section_roundness: Option<RangeInclusive<f64>>,
    },
    /// Anglepoise lamps with three joints
    #[command(after_help = "Example:\n  pliant synth lamp -n 30 --swing 45,180,45 -o lamp.csv")]
    Lamp {
        /// Degrees that the joints turn either way: one figure, or one for each of the three
        #[arg(
            long,
            value_name = "DEGREES",
            value_delimiter = ',',
            default_value = "45"
        )]
        swing: Vec<f64>,
        /// The standard deviation of each coordinate's noise
        #[arg(long, default_value_t = Lamp::default().noise)]
        noise: f64,
        /// Put the landmarks beside the joints, not on them
        #[arg(long)]
        unmarked_joints: bool,
    },
    /// Smoothly bending worms of length one
    #[command(after_help = "Example:\n  pliant synth worm -n 60 -o worms.csv")]
    Worm {
        /// Landmarks along the body
        #[arg(long, default_value_t = Worm::default().points)]
        points: usize,
        /// The standard deviation of each coordinate's noise
        #[arg(long, default_value_t = Worm::default().noise)]
        noise: f64,
    },
}

#[derive(clap::Args)]
struct Profile {
    /// Half the width [default: 5..25]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    width: Option<RangeInclusive<f64>>,
    /// Half the height [default: 10..58]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    height: Option<RangeInclusive<f64>>,
    /// Near 0 for a rectangle, 1 for an ellipse [default: 0.1..0.9]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    roundness: Option<RangeInclusive<f64>>,
    /// How much wider the top is than the middle [default: -0.7..0.7]
    #[arg(long, value_name = "RANGE", value_parser = range, allow_hyphen_values = true)]
    taper: Option<RangeInclusive<f64>>,
    /// Radians that the spine turns from middle to top [default: -0.7..0.7]
    #[arg(long, value_name = "RANGE", value_parser = range, allow_hyphen_values = true)]
    bend: Option<RangeInclusive<f64>>,
}

impl Profile {
    fn with_points(self, points: usize) -> Superellipses {
        let mut shapes = Superellipses::default();
        shapes.points = points;
        shapes.width = self.width.unwrap_or(shapes.width);
        shapes.height = self.height.unwrap_or(shapes.height);
        shapes.roundness = self.roundness.unwrap_or(shapes.roundness);
        shapes.taper = self.taper.unwrap_or(shapes.taper);
        shapes.bend = self.bend.unwrap_or(shapes.bend);
        shapes
    }
}

fn range(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let (least, greatest) = text.split_once("..").unwrap_or((text, text));
    let number = |text: &str| {
        text.parse()
            .map_err(|_| "expected LEAST..GREATEST or one number")
    };
    Ok(number(least)?..=number(greatest)?)
}

pub fn run(
    Args {
        shape,
        count,
        seed,
        output,
        force,
    }: Args,
) -> Result<()> {
    let data = match shape {
        Shape::Superellipse { points, profile } => {
            profile.with_points(points).sample(count, seed)?
        }
        Shape::Superquadric {
            points,
            rings,
            profile,
            depth,
            section_roundness,
        } => {
            let mut solids = Superquadrics::default();
            (solids.profile, solids.rings) = (profile.with_points(points), rings);
            solids.depth = depth.unwrap_or(solids.depth);
            solids.section_roundness = section_roundness.unwrap_or(solids.section_roundness);
            solids.sample(count, seed)?
        }
        Shape::Lamp {
            swing,
            noise,
            unmarked_joints,
        } => {
            let mut lamp = Lamp::default();
            lamp.swing = match swing[..] {
                [all] => [all; 3],
                [shoulder, elbow, wrist] => [shoulder, elbow, wrist],
                _ => return Err(Error::new("--swing takes one figure or three")),
            };
            (lamp.noise, lamp.marked_joints) = (noise, !unmarked_joints);
            lamp.sample(count, seed)?
        }
        Shape::Worm { points, noise } => {
            let mut worm = Worm::default();
            (worm.points, worm.noise) = (points, noise);
            worm.sample(count, seed)?
        }
    };
    Destination::new(&output, Product::Shapes, force, &[""; 0])?.write_table(&data)
}
