//! Makes shapes of numbers whose order is known.

use super::{Order, limits};
use crate::Result;
use crate::data::{Dataset, Shapes};

#[derive(Clone, Copy)]
pub struct Arrangement {
    pub dims: usize,
    pub order: Order,
}

impl Arrangement {
    pub fn stride(self) -> usize {
        self.dims + usize::from(self.order == Order::Xyc)
    }

    /// The shapes in `values`, which has `width` numbers for each.
    pub fn apply(self, mut values: Vec<f64>, width: usize) -> Result<Dataset> {
        let (dims, landmarks) = (self.dims, width / self.stride());
        limits::check_landmarks(landmarks)?;
        let mut confidences = None;
        match self.order {
            Order::Xyxy => {}
            Order::Xxyy => {
                for shape in values.chunks_exact_mut(width) {
                    shape.copy_from_slice(&transposed(shape, landmarks));
                }
            }
            Order::Xyc => {
                let last = values.iter().skip(dims).step_by(dims + 1);
                confidences = Some(last.map(|&it| it as f32).collect());
                let mut places = (0..=dims).cycle();
                values.retain(|_| places.next() != Some(dims));
            }
        }
        Ok(Dataset {
            confidences,
            ..Shapes::new(landmarks, dims, values)?.into()
        })
    }

    /// What was decided, and how to overrule it.
    pub fn note(self) -> String {
        let axes = ["x", "y", "z"][..self.dims].join(" ");
        let order = match (self.order, self.dims) {
            (Order::Xyxy, _) => format!("{axes} {axes} …"),
            (Order::Xyc, _) => format!("{axes} confidence …"),
            (Order::Xxyy, 2) => "all x, then all y".to_owned(),
            (Order::Xxyy, _) => "all x, then all y, then all z".to_owned(),
        };
        format!("the coordinates are not named; read them as {order} (--dims, --order)")
    }
}

/// A matrix that is `width` wide, column after column.
pub fn transposed(values: &[f64], width: usize) -> Vec<f64> {
    let column = |first| values.iter().skip(first).step_by(width).copied();
    (0..width).flat_map(column).collect()
}
