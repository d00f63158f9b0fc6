//! What the reader decided about the training files, which then holds for later files too.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// How the training files were read. Each decision holds for later files of the same kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Reading {
    /// The number of columns in a table that did not name its coordinates.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) table_width: Option<usize>,
    /// The first and the last of those that held coordinates, counted from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) columns: Option<[usize; 2]>,
    /// How many unnamed numbers made a shape.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) numbers: Option<usize>,
    /// The coordinates a point among those numbers.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dims: Option<usize>,
    /// Their `--layout`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) layout: Option<String>,
    /// Their `--order`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) order: Option<String>,
    /// The order that they clearly seemed to have, where an option said otherwise.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) overruled_order: Option<String>,
    /// The `--decimal` that was given.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) decimal: Option<String>,
    /// The sheet, array or list of points that was read.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) part: Option<String>,
    /// Whether z was left out.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) without_z: bool,
    /// Whether confidences ran to 100.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) percent: bool,
    /// The numbers that stood for a missing point.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) missing: Vec<f64>,
    /// The numbers that might have, but were real.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) real: Vec<f64>,
    /// The landmarks that were really at 0 in every shape.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) origins: Vec<usize>,
    /// Whether the coordinates around such numbers were positive, as pixels are.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) positive: Option<bool>,
    /// The model's unit in millimetres, where the files stated one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) millimetres: Option<f64>,
    /// Whether the model's axes are RAS or else LPS, where the files stated that.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ras: Option<bool>,
    /// Whether the model is in fractions of a frame of unknown size.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fractions: Option<bool>,
    /// Whether the files' coordinates were too large for fractions.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) large: bool,
    /// The `--image-size` that fractions were multiplied by.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) image_size: Option<[u32; 2]>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Reading {
    #[cfg(feature = "train")]
    pub(crate) fn of(data: &crate::data::Dataset) -> Self {
        serde_json::from_value(data.reading.clone()).unwrap_or_default()
    }

    /// The first key whose value no reader could have stored.
    fn fault(&self) -> Option<&'static str> {
        const ORDERS: &[&str] = &["xyxy", "xxyy", "xyc"];
        let is_among = |word: &Option<String>, words: &[&str]| {
            word.as_deref().is_none_or(|word| words.contains(&word))
        };
        let is_in_table = |[first, last]: [usize; 2]| {
            (1..=last).contains(&first) && self.table_width.is_some_and(|width| last <= width)
        };
        let is_unit = |unit: f64| (1e-6..=1e6).contains(&unit);
        let is_size = |size: [u32; 2]| !size.contains(&0);
        let checks = [
            ("columns", self.columns.is_none_or(is_in_table)),
            (
                "numbers",
                self.numbers.is_none_or(|it| (4..1 << 20).contains(&it)),
            ),
            ("dims", self.dims.is_none_or(|dims| matches!(dims, 2 | 3))),
            (
                "layout",
                is_among(&self.layout, &["rows", "columns", "landmarks", "tracks"]),
            ),
            ("order", is_among(&self.order, ORDERS)),
            ("overruled_order", is_among(&self.overruled_order, ORDERS)),
            ("decimal", is_among(&self.decimal, &["point", "comma"])),
            ("missing", self.missing.len() <= 16),
            (
                "real",
                self.real.iter().all(|it| !self.missing.contains(it)),
            ),
            ("millimetres", self.millimetres.is_none_or(is_unit)),
            ("image_size", self.image_size.is_none_or(is_size)),
        ];
        checks.into_iter().find(|check| !check.1).map(|it| it.0)
    }
}

impl Serialize for Reading {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Reading {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let reading = Self::deserialize(deserializer)?;
        match reading.fault() {
            Some(key) => Err(de::Error::custom(format!("`reading.{key}` is not valid"))),
            None => Ok(reading),
        }
    }
}
