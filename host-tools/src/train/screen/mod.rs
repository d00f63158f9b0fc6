//! Finds the shapes that would spoil a model, and mends them.
//!
//! A model trained on a wrong shape fits it, so none is asked. Medians and deciles of the distances
//! between landmarks say what is usual.

mod fault;
mod hands;
mod links;
mod norms;
mod points;
mod poses;
mod stencils;
mod tuning;
mod usual;
mod witnesses;

pub use fault::{Fault, Outlier, Remedy};

use rayon::prelude::*;

use super::Options;
use super::amended::Amended;
use crate::Error;
use crate::data::Dataset;
use crate::geometry::points;
use crate::model::Align;
use crate::words::{counted, first_few};
use hands::Evidence;
use norms::Norms;
use tuning::{FEW_FOR_HANDS, SAMPLE};

/// What was found in a set of shapes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Screened {
    /// In the order of their rows.
    pub(crate) outliers: Vec<Outlier>,
    /// The rows of the rarer hand, where they are too many to be outliers.
    pub(crate) other_hand: Vec<usize>,
    /// The rows that may be of another hand, where the shapes are too few to be sure.
    perhaps_mirrored: Vec<usize>,
    /// Whether the rarer hand was flipped.
    pub(crate) is_flipped: bool,
}

/// Finds the faults of `shapes`, and mends those that can be mended and that the options allow.
pub(super) fn screen<const D: usize>(shapes: &mut Amended<'_>, options: &Options) -> Screened {
    let sample = shapes.thinned((100_000 / shapes.landmarks()).clamp(32, SAMPLE));
    let norms = (!options.are_drawings || options.mirror).then(|| Norms::learn::<D>(&sample));
    let Some(norms) = norms.flatten() else {
        return Screened::default();
    };
    let measure = |shape: &[f64]| {
        let scale = norms.links.scale::<D>(points(shape));
        (scale, !norms.is_sound::<D>(points(shape), scale))
    };
    let each = (0..shapes.len())
        .into_par_iter()
        .map(|row| shapes.shape(row));
    let (mut scales, is_broken): (Vec<f64>, Vec<bool>) = each.map(measure).unzip();
    let broken: Vec<usize> = (0..shapes.len()).filter(|&row| is_broken[row]).collect();

    let mut screened = Screened::default();
    let keeps = options.keep_outliers || options.are_drawings;
    for (row, fault) in witnesses::faults::<D>(&norms, shapes, &broken) {
        let is_mendable = fault != Fault::Shape;
        let remedy = screened.settle(shapes, row, fault, remedy(keeps, is_mendable));
        scales[row] = match remedy {
            Remedy::Mended => measure(shapes.shape(row)).0,
            _ => f64::NAN,
        };
    }
    for (row, factor) in poses::in_other_units(&scales) {
        // Where size is part of the shape, a guess at it would be a wrong shape.
        let is_mendable = options.align == Align::Similarity && !is_broken[row];
        let remedy = screened.settle(
            shapes,
            row,
            Fault::Units(factor),
            remedy(keeps, is_mendable),
        );
        scales[row] /= if remedy == Remedy::Mended {
            factor
        } else {
            f64::NAN
        };
    }
    // Without alignment, where a shape is and which way it faces are part of it.
    let is_aligned = options.align != Align::None;
    if !is_aligned {
        for row in poses::far_away(shapes, &scales, norms.links.size) {
            screened.settle(shapes, row, Fault::Place, remedy(keeps, false));
            scales[row] = f64::NAN;
        }
    }

    let rarer_hand = |evidence| hands::mirrored::<D>(shapes, &norms.links, &scales, evidence);
    let mut mirrored = rarer_hand(if options.mirror {
        Evidence::Any
    } else {
        Evidence::Firm
    });
    if mirrored.is_empty() && shapes.len() < FEW_FOR_HANDS {
        // Chance may part a few shapes into two groups, but hardly leaves one apart from all the rest.
        match rarer_hand(Evidence::Fair) {
            strays if !hands::is_group(strays.len(), shapes.len()) => mirrored = strays,
            group if is_aligned && !options.no_mirror => screened.perhaps_mirrored = group,
            _ => {}
        }
    }
    if hands::is_group(mirrored.len(), shapes.len()) {
        screened.is_flipped =
            options.mirror || !options.no_mirror && is_aligned && !options.for_search;
        for &row in mirrored.iter().filter(|_| screened.is_flipped) {
            Fault::Mirrored.mend(shapes.shape_mut(row), D);
        }
        screened.other_hand = mirrored;
    } else {
        let remedy = remedy(
            !options.mirror && (keeps || options.no_mirror),
            options.mirror || is_aligned,
        );
        for row in mirrored {
            screened.settle(shapes, row, Fault::Mirrored, remedy);
        }
    }
    screened.outliers.sort_by_key(|outlier| outlier.row);
    screened
}

fn remedy(keeps: bool, is_mendable: bool) -> Remedy {
    match (keeps, is_mendable) {
        (true, _) => Remedy::Kept,
        (_, true) => Remedy::Mended,
        _ => Remedy::LeftOut,
    }
}

impl Screened {
    fn settle(
        &mut self,
        shapes: &mut Amended<'_>,
        row: usize,
        fault: Fault,
        remedy: Remedy,
    ) -> Remedy {
        if remedy == Remedy::Mended {
            let dims = shapes.dims();
            fault.mend(shapes.shape_mut(row), dims);
        }
        if remedy == Remedy::LeftOut {
            self.outliers.retain(|earlier| earlier.row != row);
        }
        self.outliers.push(Outlier { row, fault, remedy });
        remedy
    }

    /// Gives each shape the row that it has in the data set.
    pub(super) fn renumber(&mut self, rows: &[usize]) {
        let outliers = self.outliers.iter_mut().map(|outlier| &mut outlier.row);
        outliers
            .chain(&mut self.other_hand)
            .chain(&mut self.perhaps_mirrored)
            .for_each(|row| *row = rows[*row]);
    }

    /// An error that may have come of mending, with how to do without that.
    pub(super) fn blame(&self, error: Error) -> Error {
        match self
            .outliers
            .iter()
            .filter(|it| it.remedy != Remedy::Kept)
            .count()
        {
            0 => error,
            count => Error::new(format!(
                "{} (after mending {}; see --keep-outliers)",
                error.message(),
                counted(count, "outlier")
            )),
        }
    }

    pub(super) fn tell(&self, data: &Dataset, notes: &mut Vec<String>) {
        const MOST_NAMED: usize = 20;
        if !self.outliers.is_empty() {
            let line = |outlier: &Outlier| {
                format!(
                    "\n  {}: {}.",
                    data.place(outlier.row),
                    outlier.describe(&data.names)
                )
            };
            let is_changed = self
                .outliers
                .iter()
                .any(|outlier| outlier.remedy != Remedy::Kept);
            notes.push(format!(
                "Found {}{}:{}",
                counted(self.outliers.len(), "outlier"),
                if is_changed {
                    " (--keep-outliers uses every shape as it is)"
                } else {
                    ""
                },
                first_few(self.outliers.iter().map(line), MOST_NAMED, "")
            ));
        }
        if let Some(&first) = self.perhaps_mirrored.first() {
            notes.push(format!(
                "{} may be mirrored, the first in {}, but the shapes are too few to be sure; --mirror flips them.",
                counted(self.perhaps_mirrored.len(), "shape"),
                data.place(first)
            ));
        }
        if let Some(&first) = self.other_hand.first() {
            let (count, place) = (counted(self.other_hand.len(), "shape"), data.place(first));
            notes.push(match self.is_flipped {
                true => format!("Mirrored {count} of the other hand, the first in {place}; --no-mirror keeps them as they are."),
                false => format!("Kept {count} of the other hand, the first in {place}; the model is a blend of both."),
            });
        }
    }
}
