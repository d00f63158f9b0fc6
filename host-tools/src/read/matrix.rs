//! Makes shapes of a matrix of numbers that are not named, from a table or an array.

use super::arrangement::{Arrangement, transposed};
use super::context::{Context, from_word, to_word};
use super::formats::holistic;
use super::guess::arrangement::{Numbers, Verdict};
use super::{Layout, Order};
use crate::data::Dataset;
use crate::data::source::Source;
use crate::model::Reading;
use crate::words::counted;
use crate::{Error, Result};

pub struct Matrix {
    /// Row after row.
    pub values: Vec<f64>,
    pub width: usize,
    /// The layout, if the file or the user has settled it.
    pub layout: Option<Layout>,
    /// Whether its columns are headed `X1`, `X2` or `V1`, `V2` and so on, as R heads them.
    pub is_headed_by_r: bool,
}

/// Shapes, and what they were in their matrix.
pub struct Arranged {
    pub dataset: Dataset,
    pub layout: Layout,
    /// Whether they are MediaPipe's, which writes zeros for a part that it did not see.
    is_holistic: bool,
}

impl Arranged {
    pub fn with_sources(self, sources: impl Iterator<Item = Source>) -> Dataset {
        let mut dataset = self.dataset;
        dataset.sources = sources.collect();
        for source in dataset.sources.iter_mut().filter(|_| self.is_holistic) {
            source.zero_is_missing = true;
        }
        dataset
    }
}

impl Matrix {
    pub fn arrange(self, context: &mut Context) -> Result<Arranged> {
        let (width, height) = (self.width, self.values.len() / self.width);
        let layout = self.layout.or(context.layout(height, width));
        let is_free = context.options.order.is_none() && layout.is_none_or(|it| it == Layout::Rows);
        if is_free && let Some(dataset) = holistic::read(&self.values, width, context)? {
            return Ok(Arranged {
                dataset,
                layout: Layout::Rows,
                is_holistic: true,
            });
        }
        let layout = layout.map_or_else(|| self.check_rows_are_shapes(context), Ok)?;
        let (mut dims, mut order) = (context.options.dims, context.options.order);
        let (values, width) = match layout {
            Layout::Rows => (self.values, width),
            Layout::Columns => (transposed(&self.values, width), height),
            Layout::Landmarks => {
                let stored = context
                    .stored
                    .dims
                    .filter(|it| Some(it * height) == context.stored.numbers);
                let guess = || Numbers::new(&self.values, width).interleaved_dims();
                let dims = *dims.insert(dims.or(stored).map_or_else(guess, Ok)?);
                let stride = check_divides(
                    width,
                    Arrangement {
                        dims,
                        order: *order.get_or_insert(Order::Xyxy),
                    },
                )?;
                let landmarks = || self.values.chunks_exact(width);
                let shape = |at| landmarks().flat_map(move |row| &row[at..at + stride]);
                (
                    (0..width)
                        .step_by(stride)
                        .flat_map(shape)
                        .copied()
                        .collect(),
                    height * stride,
                )
            }
            Layout::Tracks => {
                return Err(Error::new("--layout tracks is for an array with four axes"));
            }
        };
        if width < 4 {
            let found = counted(width, "number");
            return Err(Error::new(format!(
                "found {found} a shape, expected at least two points"
            )));
        }
        context.apply("--layout");
        let arrangement = settle(
            &Numbers::new(&values, width),
            [values.len() / width, width],
            dims,
            order,
            context,
        )?;
        check_divides(width, arrangement)?;
        context.decided.layout = context.decided.layout.take().or(to_word(layout));
        let mut dataset = arrangement.apply(values, width)?;
        dataset.note(arrangement.note());
        Ok(Arranged {
            dataset,
            layout,
            is_holistic: false,
        })
    }

    fn check_rows_are_shapes(&self, context: &Context) -> Result<Layout> {
        let numbers = Numbers::new(&self.values, self.width);
        let (doubt, layout) = if dims_of_model(self.width, context).is_some() {
            return Ok(Layout::Rows);
        } else if numbers.may_lie_in_columns(&self.values) {
            ("a shape may be a column, not a row", "columns")
        } else if numbers.may_be_landmarks(self.is_headed_by_r) {
            (
                "a row may be one landmark of every shape, as in an array from R",
                "landmarks",
            )
        } else {
            return Ok(Layout::Rows);
        };
        let error = Error::new(format!("the numbers are not named, and {doubt}"));
        Err(error.with_help(format!(
            "pass --layout {layout} if it is, or else --layout rows"
        )))
    }
}

/// The model's dimensions, if `width` numbers are just its coordinates.
fn dims_of_model(width: usize, context: &Context) -> Option<usize> {
    let model = context.model.filter(|it| it.landmarks * it.dims == width);
    model.map(|it| it.dims)
}

/// The arrangement of `shapes` shapes of `width` numbers: as given, or as it was decided before for
/// numbers like these, or else as they suggest.
fn settle(
    numbers: &Numbers,
    [shapes, width]: [usize; 2],
    dims: Option<usize>,
    order: Option<Order>,
    context: &mut Context,
) -> Result<Arrangement> {
    context.apply("--order");
    let evident = numbers.evident_order();
    let recall = |earlier: &Reading| {
        let before = Arrangement {
            dims: earlier.dims?,
            order: from_word(&earlier.order)?,
        };
        let expected = [
            None,
            Some(before.order),
            from_word(&earlier.overruled_order),
        ];
        let is_alike = earlier.numbers == Some(width) && expected.contains(&evident);
        let is_overruled =
            dims.is_some_and(|it| it != before.dims) || order.is_some_and(|it| it != before.order);
        (is_alike && !is_overruled).then_some(before)
    };
    // One shape says little, so it follows the file before it.
    let recalled = recall(&context.stored).or(recall(&context.decided).filter(|_| shapes == 1));
    let dims =
        dims.or(dims_of_model(width, context).filter(|_| order.or(evident) != Some(Order::Xyc)));
    let arrangement = recalled.map_or_else(|| numbers.arrangement(dims, order), Ok)?;
    remember(width, arrangement, evident, &mut context.decided);
    Ok(arrangement)
}

fn remember(width: usize, arrangement: Arrangement, evident: Option<Order>, decided: &mut Reading) {
    if decided.numbers.is_none() {
        (decided.numbers, decided.dims) = (Some(width), Some(arrangement.dims));
        decided.order = to_word(arrangement.order);
        decided.overruled_order = to_word(evident.filter(|&it| it != arrangement.order));
    }
}

/// The numbers a point, if `width` numbers make whole points.
fn check_divides(width: usize, arrangement: Arrangement) -> Result<usize> {
    let stride = arrangement.stride();
    if width.is_multiple_of(stride) {
        return Ok(stride);
    }
    let message = format!("found {width} numbers a shape, expected a multiple of {stride}");
    Err(Error::new(message).with_help(
        "say which columns hold coordinates with --columns, and what they are with --dims and --order",
    ))
}

/// The shapes in `values`, where a shape has `width` numbers and a point has `each`, of which the
/// last may be a confidence.
pub fn by_point(
    values: Vec<f64>,
    width: usize,
    each: usize,
    context: &mut Context,
) -> Result<Dataset> {
    let (numbers, options, stored) = (
        Numbers::new(&values, width),
        context.options,
        &context.stored,
    );
    let evident = numbers.evident_order().filter(|&it| it == Order::Xyc);
    let is_alike = |&dims: &usize| {
        let stride = from_word(&stored.order).map(|order| Arrangement { dims, order }.stride());
        stored.numbers == Some(width) && stride == Some(each) && options.dims.is_none()
    };
    let was_rated = stored.dims.filter(is_alike).map(|dims| dims < each);
    let is_expected = evident.is_none() || stored.overruled_order.is_some();
    let are_confidences = || {
        !values
            .iter()
            .skip(each - 1)
            .step_by(each)
            .any(|it| *it < 0.0 || *it > 100.0)
    };
    let rated = match (each, options.order, was_rated) {
        (2, ..) => false,
        (_, Some(Order::Xyc), _) => true,
        (_, None, Some(true)) if are_confidences() => true,
        (3, None, Some(false)) if is_expected => false,
        (3, order, _) => order.is_none() && options.dims != Some(3) && numbers.is_rated(2)?,
        _ if numbers.rating(3) != Verdict::No => true,
        _ => {
            let error = Error::new("found 4 numbers a point, expected 2 or 3");
            return Err(error.with_help("pass --order xyc if they are x, y, z and a confidence"));
        }
    };
    let arrangement = Arrangement {
        dims: each - usize::from(rated),
        order: if rated { Order::Xyc } else { Order::Xyxy },
    };
    if each > 2 {
        remember(width, arrangement, evident, &mut context.decided);
    }
    let mut dataset = arrangement.apply(values, width)?;
    if rated {
        dataset.note(arrangement.note());
    }
    Ok(dataset)
}
