//! Relates the modes to known parameters of the shapes (Pilu et al., section 4).

use nalgebra::DMatrix;
use pliant::Pose;

use super::folds::membership;
use super::{Examples, Options, Usable, pca};
use crate::data::Dataset;
use crate::geometry::{in_dims, points, squared_distance};
use crate::model::{Model, Parameter, ParameterMap, Projector, Runtime};
use crate::numbers::{evenly_spaced, mean};
use crate::statistics::{cheapest, moments, size};
use crate::{Error, Result};

const MOST_PARAMETERS: usize = 16;
const MOST_SHAPES: usize = 4000;

/// Correlates the weights with the known parameters, and fits a map from the one to the other.
/// `sampled` are the examples whose weights the model keeps.
pub(super) fn learn(
    data: &Dataset,
    usable: &Usable<'_>,
    model: &Model,
    options: &Options,
    sampled: &[usize],
) -> Result<Option<ParameterMap>> {
    let known = known_columns(data, usable, options)?;
    if known.is_empty() {
        return Ok(None);
    }
    let (sample, kept) = (
        usable.sample(MOST_SHAPES),
        evenly_spaced(usable.shapes.len(), MOST_SHAPES),
    );
    let projector = Projector::new(model)?;
    let weights: Vec<Vec<f64>> = sample
        .complete
        .iter()
        .map(|shape| projector.project(shape))
        .collect::<Result<_>>()?;
    let describe = |(name, values): &(String, Vec<f64>)| Parameter {
        name: name.clone(),
        range: values
            .iter()
            .fold([f64::MAX, f64::MIN], |[least, most], &value| {
                [least.min(value), most.max(value)]
            }),
        correlations: (0..model.modes())
            .map(|mode| {
                correlation(
                    kept.iter().map(|&row| values[row]),
                    weights.iter().map(|weights| weights[mode]),
                )
            })
            .collect(),
        samples: sampled.iter().map(|&row| values[row] as f32).collect(),
    };
    let parameters: Vec<Parameter> = known.iter().map(describe).collect();
    let terms_of = |&row: &usize| {
        let values: Vec<f64> = known.iter().map(|(_, values)| values[row]).collect();
        ParameterMap::terms(&parameters, &values)
    };
    let terms: Vec<Vec<f64>> = kept.iter().map(terms_of).collect();
    let terms = DMatrix::from_fn(terms[0].len(), terms.len(), |term, row| terms[row][term]);
    let weights = DMatrix::from_fn(model.modes(), weights.len(), |mode, row| weights[row][mode]);

    // Products of parameters matter where they deform one another, but need enough shapes.
    let membership = membership(&sample);
    let held_out = |count: usize| {
        let terms = terms.rows(0, count).into_owned();
        let maps = [0, 1, 2, 3].map(|fold| {
            let rows: Vec<usize> = (0..sample.len())
                .filter(|&row| membership[row] != fold)
                .collect();
            pca::regress(&terms.select_columns(&rows), &weights.select_columns(&rows))
        });
        let predicted = |row: usize| {
            (&maps[membership[row]] * terms.column(row))
                .as_slice()
                .to_vec()
        };
        Ok((
            in_dims!(model.dims, shape_error(model, &sample, &predicted))?,
            terms,
        ))
    };
    let trials: Vec<_> = [known.len() + 1, terms.nrows()]
        .into_iter()
        .map(held_out)
        .collect::<Result<_>>()?;
    Ok(
        cheapest(trials, |trial| trial.0).map(|(error, terms)| ParameterMap {
            coefficients: pca::columns(&pca::regress(&terms, &weights).transpose()),
            parameters,
            error,
        }),
    )
}

/// The name of each parameter, and its value for each example.
fn known_columns(
    data: &Dataset,
    usable: &Usable<'_>,
    options: &Options,
) -> Result<Vec<(String, Vec<f64>)>> {
    let values_of = |name: &str| {
        let column = data.require_column(name)?;
        let number = |&row: &usize| {
            let cell = column.cell(row);
            let number = cell.parse().ok().filter(|value: &f64| value.abs() < 1e12);
            number.ok_or_else(|| {
                Error::new(format!(
                    "{}: parameter {name:?} is {cell:?}, not a number",
                    data.place(row)
                ))
            })
        };
        let values: Vec<f64> = usable
            .shapes
            .rows
            .iter()
            .map(number)
            .collect::<Result<_>>()?;
        if values.iter().all(|&value| value as f32 == values[0] as f32) {
            return Err(Error::new(format!("parameter {name:?} never changes")));
        }
        Ok((name.to_owned(), values))
    };
    if let Some(names) = &options.parameters {
        if names.len() > MOST_PARAMETERS {
            return Err(Error::new(format!(
                "at most {MOST_PARAMETERS} parameters can be mapped, not {}",
                names.len()
            )));
        }
        return names.iter().map(|name| values_of(name)).collect();
    }
    // Whole numbers are classes or counters, a rising column is a clock, and scores are the tracker's.
    const BOOKKEEPING: [&str; 7] = [
        "score",
        "conf",
        "likelihood",
        "prob",
        "time",
        "residual",
        "bbox",
    ];
    let names = data.columns.iter().map(|column| &column.name);
    let candidates = names.filter(|name| {
        !BOOKKEEPING
            .iter()
            .any(|word| name.to_lowercase().contains(word))
    });
    let is_measure = |(_, values): &(String, Vec<f64>)| {
        values.iter().any(|value| value.fract() != 0.0) && !values.is_sorted()
    };
    let found: Vec<_> = candidates
        .filter_map(|name| values_of(name).ok())
        .filter(is_measure)
        .collect();
    Ok(if found.len() <= MOST_PARAMETERS {
        found
    } else {
        Vec::new()
    })
}

fn correlation(a: impl Iterator<Item = f64> + Clone, b: impl Iterator<Item = f64> + Clone) -> f64 {
    let ((mean_a, variance_a), (mean_b, variance_b)) = (moments(a.clone()), moments(b.clone()));
    let found =
        mean(a.zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b))) / (variance_a * variance_b).sqrt();
    if found.is_finite() { found } else { 0.0 }
}

/// The r.m.s. distance, in percent of size, between examples and the shapes predicted for them.
fn shape_error<const D: usize>(
    model: &Model,
    examples: &Examples,
    predicted: &dyn Fn(usize) -> Vec<f64>,
) -> Result<f64> {
    let runtime = Runtime::<f64, D>::new(model)?;
    let squared_error = |(row, truth): (usize, &[f64])| {
        let mut shape = runtime.generate(&predicted(row));
        let pose = Pose::between(&shape, points(truth), &[], model.alignment.method.freedom());
        pose.unwrap_or_default().apply(&mut shape);
        squared_distance(shape.as_flattened(), truth) / model.landmarks as f64
    };
    let squared_error = mean(examples.complete.iter().enumerate().map(squared_error));
    Ok(100.0 * squared_error.sqrt() / size(&examples.complete))
}
