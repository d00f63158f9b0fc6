//! Image search on photographs of hands and on MR images of hearts, in four folds.

use pliant::search::Start;
use pliant_tools::data::Dataset;
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::locate::{Image, Locator, Pairing, images_in, single};
use pliant_tools::model::{Contour, Model};
use pliant_tools::read::{self, read};
use pliant_tools::train::{Modes, Options};
use xtask::search::{
    Decoy, DeviceSearch, Job, Labelled, contour_error, decoy, mean, model_with_profiles, percent,
    point_error, shifted, superellipse_model,
};
use xtask::{Result, Target};

const FOLDS: usize = 4;

/// Labelled images, each with its rough starts.
struct Set {
    examples: Vec<Labelled>,
    starts: Vec<Vec<Vec<[f32; 2]>>>,
    contours: Vec<Contour>,
}

#[derive(Debug)]
struct Figures {
    point_error: f64,
    contour_error: f64,
    percent_under_2_px: f64,
    percent_of_those_rejected: f64,
    percent_accepted_though_over_4_px: f64,
}

impl Set {
    fn hands() -> Result<Self> {
        Self::open("hands", &["open:0-55"])
    }

    fn hearts() -> Result<Self> {
        Self::open("cardiac", &["closed:0-32", "closed:33-65"])
    }

    fn open(name: &str, contours: &[&str]) -> Result<Self> {
        let folder = xtask::data_folder().join("images").join(name);
        let table = |file: &str| -> Result<(Dataset, Pairing)> {
            let data = read(&[folder.join(file)], &read::Options::default())?;
            let pairing = Pairing::new(&data, &images_in(&folder)?)?;
            Ok((data, pairing))
        };
        let ((truths, files), (starts, start_files)) = (table("shapes.csv")?, table("starts.csv")?);
        let contours = contours.iter().map(|text| Contour::parse(text, &truths));
        let mut set = Self {
            examples: Vec::new(),
            starts: Vec::new(),
            contours: contours.collect::<Result<_, _>>()?,
        };
        for (truth, file) in truths.shapes.iter().zip(&files.images) {
            let image = Image::open(file.as_ref().expect("every row has its image"))?;
            set.examples.push(Labelled {
                image,
                truth: truth.as_chunks().0.to_vec(),
            });
            let own = starts
                .shapes
                .iter()
                .zip(&start_files.images)
                .filter(|(_, other)| *other == file);
            set.starts
                .push(own.map(|(start, _)| single(start)).collect());
        }
        Ok(set)
    }

    fn fold_of(&self, row: usize) -> usize {
        FOLDS * row / self.examples.len()
    }

    /// A model for each fold, trained on the others. With no contours, they are inferred.
    fn models(&self, contours: &[Contour]) -> Result<Vec<Model>> {
        let mut options = Options::default();
        (options.modes, options.contours) = (Modes::AtMost(12), contours.to_vec());
        options.for_search = true;
        let model = |fold: usize| {
            let others = (0..self.examples.len()).filter(|&row| self.fold_of(row) != fold);
            model_with_profiles(
                &others
                    .map(|row| self.examples[row].clone())
                    .collect::<Vec<_>>(),
                &options,
            )
        };
        (0..FOLDS).map(model).collect()
    }

    /// Searches each image with the model that never saw it: from each of its starts, or from none.
    fn figures(&self, name: &str, models: &[Model], has_starts: bool) -> Result<Figures> {
        let mut fits = Vec::new();
        for (row, example) in self.examples.iter().enumerate() {
            let locator = Locator::new(&models[self.fold_of(row)])?;
            let given = self.starts[row].iter().map(|start| Start::Shape(start));
            for start in if has_starts {
                given.collect()
            } else {
                vec![Start::Anywhere]
            } {
                let located = locator.locate(&example.image, start);
                let to_contour = contour_error(&located.shape, &example.truth, &self.contours);
                fits.push((
                    point_error(&located.shape, &example.truth),
                    to_contour,
                    located.verdict.found,
                ));
            }
        }
        let figures = Figures {
            point_error: mean(fits.iter().map(|fit| fit.0)),
            contour_error: mean(fits.iter().map(|fit| fit.1)),
            percent_under_2_px: percent(fits.iter().map(|fit| fit.0 < 2.0)),
            percent_of_those_rejected: percent(
                fits.iter().filter(|fit| fit.0 < 2.0).map(|fit| !fit.2),
            ),
            percent_accepted_though_over_4_px: percent(fits.iter().map(|fit| fit.0 > 4.0 && fit.2)),
        };
        println!("{name}, {} searches: {figures:.3?}", fits.len());
        Ok(figures)
    }

    /// Shows each model decoys and the images of `other`, from a start and from none.
    fn assert_decoys_are_refused(&self, name: &str, models: &[Model], other: &Self) -> Result<()> {
        let (mut given, mut anywhere) = (Vec::new(), Vec::new());
        for seed in 0..56 {
            let row = seed % self.examples.len();
            let (Labelled { image, truth }, starts) = (&self.examples[row], &self.starts[row]);
            let model = &models[self.fold_of(row)];
            let centre = [0, 1].map(|axis| mean(truth.iter().map(|point| point[axis])));
            let drawn = Decoy::ALL
                .map(|kind| decoy(kind, image.size(), centre, model.size / 2.0, seed as u64));
            let wrong_object = other.examples[seed % other.examples.len()].image.clone();
            let locator = Locator::new(model)?;
            for image in drawn.into_iter().chain([Ok(wrong_object)]) {
                let image = image?;
                given.extend(
                    starts
                        .iter()
                        .map(|start| locator.locate(&image, Start::Shape(start)).verdict.found),
                );
                anywhere.push(locator.locate(&image, Start::Anywhere).verdict.found);
            }
        }
        for (start, accepted) in [("a start", given), ("none", anywhere)] {
            let count = accepted.iter().filter(|&&found| found).count();
            println!(
                "{name}: {count} of {} decoys accepted from {start}",
                accepted.len()
            );
            assert!(percent(accepted) <= 1.0);
        }
        Ok(())
    }
}

#[test]
#[ignore = "needs a data folder"]
fn hands_are_found_and_decoys_are_not() -> Result<()> {
    let hands = Set::hands()?;
    let models = hands.models(&[])?;
    assert!(models.iter().all(|model| model.contours == hands.contours));
    let figures = hands.figures("hands", &models, true)?;
    let unaided = hands.figures("hands from no start", &models, false)?;
    assert!(figures.point_error <= 1.7 && figures.contour_error <= 0.7);
    assert!(figures.percent_under_2_px >= 80.0 && figures.percent_of_those_rejected <= 2.0);
    assert!(unaided.percent_accepted_though_over_4_px <= 10.0);
    hands.assert_decoys_are_refused("hands", &models, &Set::hearts()?)
}

#[test]
#[ignore = "needs a data folder"]
fn hearts_are_found_and_decoys_are_not() -> Result<()> {
    let hearts = Set::hearts()?;
    let models = hearts.models(&[])?;
    assert!(models.iter().all(|model| model.contours == hearts.contours));
    for (name, has_starts) in [("hearts", true), ("hearts from no start", false)] {
        let figures = hearts.figures(name, &models, has_starts)?;
        assert!(figures.point_error <= 1.05 && figures.contour_error <= 0.55);
        assert!(figures.percent_of_those_rejected <= 2.0);
    }
    hearts.assert_decoys_are_refused("hearts", &models, &Set::hands()?)
}

#[test]
#[ignore = "needs a data folder"]
fn landmarks_on_no_contour_are_found() -> Result<()> {
    let hands = Set::hands()?;
    let wrist = Contour {
        closed: false,
        landmarks: vec![0, 1],
    };
    let figures = hands.figures(
        "hands, 54 landmarks on no contour",
        &hands.models(&[wrist])?,
        true,
    )?;
    assert!(
        figures.point_error <= 2.15 && figures.contour_error <= 1.05,
        "menpofit does better"
    );
    Ok(())
}

#[test]
#[ignore = "needs a data folder"]
fn a_shifted_heart_gives_a_shifted_answer() -> Result<()> {
    let hearts = Set::hearts()?;
    let locator = Locator::new(&hearts.models(&[])?[0])?;
    let mut worst = 0.0f64;
    for (example, starts) in hearts.examples.iter().zip(&hearts.starts) {
        let image = shifted(&example.image, [37, 11])?;
        for start in starts {
            let moved: Vec<_> = start.iter().map(|[x, y]| [x + 37.0, y + 11.0]).collect();
            let before = locator.locate(&example.image, Start::Shape(start)).shape;
            let expected: Vec<_> = before
                .iter()
                .map(|&[x, y]| [f64::from(x) + 37.0, f64::from(y) + 11.0])
                .collect();
            worst = worst.max(point_error(
                &locator.locate(&image, Start::Shape(&moved)).shape,
                &expected,
            ));
        }
    }
    println!("shifted hearts differ by at most {worst:.1e} px");
    assert!(worst < 1e-4);
    Ok(())
}

#[test]
#[ignore = "needs a data folder"]
fn a_hand_fits_the_budget_of_a_cortex_m4f() -> Result<()> {
    let hands = Set::hands()?;
    let model = &hands.models(&[])?[0];
    for (scalar, tolerance) in [(Scalar::F32, 1e-4), (Scalar::I16, 0.05)] {
        let search = DeviceSearch {
            model,
            scalar,
            image: &hands.examples[0].image,
            job: Job::FromShape(&hands.starts[0][0]),
        };
        let measured = search.firmware()?.build(Target::M4F)?.measure()?;
        let difference = search.difference_from_desktop(&measured.run)?;
        let tables = emit(model, scalar)?.table_bytes.into_iter();
        let tables: usize = tables
            .filter(|(name, _)| ["VIEW", "SEARCH"].contains(name))
            .map(|(_, bytes)| bytes)
            .sum();
        let location: usize = measured.run.lines()[0]
            .trim_start_matches("location: ")
            .parse()?;
        let region = measured.region("first")?;
        let (cycles, ram) = (region.cost(), region.stack_bytes + location);
        println!(
            "{scalar}: {cycles} cycles, {tables} B of tables, {ram} B of RAM, {} B of flash, {difference:.1e} px from the desktop",
            region.flash_bytes
        );
        assert!(cycles <= 4_000_000 && tables <= 10_000 && ram <= 8000 && difference < tolerance);
    }
    Ok(())
}

#[test]
#[ignore = "needs a data folder"]
fn no_superellipse_is_found_in_a_photograph() -> Result<()> {
    let examples = [Set::hands()?.examples, Set::hearts()?.examples].concat();
    for modes in [Modes::Default, Modes::Exactly(12)] {
        let locator = Locator::new(&superellipse_model(80, modes)?)?;
        let is_found = |example: &Labelled| {
            locator
                .locate(&example.image, Start::Anywhere)
                .verdict
                .found
        };
        assert_eq!(percent(examples.iter().map(is_found)), 0.0, "{modes:?}");
    }
    Ok(())
}
