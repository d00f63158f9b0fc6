//! The map from a shape's known parameters to its weights (after Pilu et al., section 4).

use serde::{Deserialize, Serialize};

/// A polynomial in the known parameters for each weight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParameterMap {
    /// The parameters, in the order that the map takes them.
    pub parameters: Vec<Parameter>,
    /// For each mode, a coefficient for each of the first [terms](pliant::export::parameter_terms).
    pub coefficients: Vec<Vec<f64>>,
    /// The r.m.s. landmark distance between held-out shapes and those made from their parameters,
    /// in percent of size.
    pub error: f64,
}

/// One known parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    /// Its column's heading.
    pub name: String,
    /// Its least and greatest value in training.
    pub range: [f64; 2],
    /// Its correlation with each mode's weight.
    pub correlations: Vec<f64>,
    /// Its value for each of [`sample_weights`](super::Training::sample_weights).
    pub samples: Vec<f32>,
}

impl ParameterMap {
    /// The weights for one value of each parameter. Values stop at the ends of their ranges.
    pub fn weights(&self, values: &[f64]) -> Vec<f64> {
        let terms = Self::terms(&self.parameters, values);
        let rows = self.coefficients.iter();
        rows.map(|row| crate::geometry::dot(row, &terms)).collect()
    }

    pub(crate) fn terms(parameters: &[Parameter], values: &[f64]) -> Vec<f64> {
        let pairs = parameters.iter().zip(values);
        let unit: Vec<f64> = pairs
            .map(|(known, &value)| pliant::export::within_range(value, known.range))
            .collect();
        pliant::export::parameter_terms(&unit).collect()
    }
}
