//! Builds the model of a recipe: structure, alignment, modes.

use super::amended::Amended;
use super::{Recipe, align, metric, pca, polynomial, structure, symmetry};
use crate::data::Shapes;
use crate::geometry::{in_dims, points, points_mut};
use crate::model::{Align, Chart, Kind, Model, Structure, Training};
use crate::statistics::size;
use crate::{Error, Result};

/// The structure and the reference shape are settled long before this many shapes.
const MOST_ALIGNED: usize = 5000;

impl Recipe {
    /// Trains on complete shapes.
    pub(crate) fn build(&self, shapes: &Shapes) -> Result<Model> {
        if shapes.len() < 2 {
            return Err(Error::new("a model needs more than one shape"));
        }
        self.build_all(&Amended::new(shapes, (0..shapes.len()).collect()))
    }

    pub(super) fn build_all(&self, shapes: &Amended<'_>) -> Result<Model> {
        in_dims!(shapes.dims(), Self::build_in(self, shapes))
    }

    fn build_in<const D: usize>(&self, shapes: &Amended<'_>) -> Result<Model> {
        let sample = shapes.thinned(MOST_ALIGNED);
        let (mut structure, weights) = match self.kind {
            Kind::Hybrid => structure::find(&sample, self)?,
            _ if self.weighted_alignment => {
                (Structure::default(), align::steadiness(&sample, self.align))
            }
            _ => Default::default(),
        };
        let mut alignment = align::fit::<D>(&sample, &structure, self.align, weights);
        if let Some(partners) = &self.partners {
            symmetry::stand_upright::<D>(&mut alignment, partners)?;
        }
        if self.kind == Kind::Linear {
            align::give_mean_the_average_size::<D>(&mut alignment);
        }
        let aligned = align::placed::<D>(&sample, &structure, &alignment);
        structure::centre_joints(&mut structure, &aligned)?;
        let size = size(&aligned);

        let chart = Chart::new(&structure)?;
        let arcs = metric::arc_lengths(&structure, &aligned);
        // Rows are made as they are needed, so that a large set is never copied.
        let parameters = |row: usize, out: &mut [f64]| {
            let shape = points::<f64, D>(shapes.shape(row % shapes.len()));
            alignment.place(&structure, shape, points_mut(out));
            chart.measure::<D>(points_mut(out));
            if let Some(partners) = self.partners.as_ref().filter(|_| row >= shapes.len()) {
                out.copy_from_slice(&symmetry::mirrored(out, partners));
            }
            out.iter_mut()
                .zip(&arcs)
                .for_each(|(value, arc)| *value *= arc);
        };
        let rows = shapes.len() * if self.partners.is_some() { 2 } else { 1 };
        let spread = pca::Spread::of(rows, aligned.width(), self.modes.most(), &parameters);
        if spread.total < (1e-7 * size).powi(2) || spread.variances.is_empty() {
            return Err(Error::new(match self.align {
                Align::None => "all the shapes are identical, so there is nothing to model",
                _ => "all the shapes are identical apart from pose, so there is nothing to model",
            }));
        }
        let mut components = match self.kind {
            Kind::Linear => spread.components(),
            Kind::Quadratic | Kind::Cubic => {
                polynomial::curves(&spread, rows, &parameters, self.kind.degree(), self.modes)
            }
            Kind::Hybrid => {
                metric::components::<D>(spread, &arcs, &chart, &aligned, shapes.landmarks(), self)
            }
        };
        components.keep(
            self.modes.count(&components, shapes.len())?,
            self.kind.degree(),
        );
        let symmetry = self
            .partners
            .as_ref()
            .map(|partners| symmetry::make_exact(&mut components, partners));

        Ok(Model {
            kind: self.kind,
            dims: D,
            landmarks: shapes.landmarks(),
            names: Vec::new(),
            skeleton: Vec::new(),
            contours: Vec::new(),
            appearance: None,
            poses: Vec::new(),
            size,
            training: Training {
                shapes: shapes.len(),
                variances: components.variances,
                total_variance: components.total,
                ..Training::default()
            },
            alignment,
            structure,
            symmetry,
            both_hands: false,
            mean: components.mean,
            columns: components.columns,
            analysis: components.analysis,
            parameters: None,
        })
    }
}
