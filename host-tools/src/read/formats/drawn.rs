//! Makes shapes of what was drawn on images in a labelling tool.

use std::collections::{BTreeSet, HashMap};

use crate::data::Dataset;
use crate::read::context::Context;
use crate::read::instances::{self, Instance};
use crate::read::options::keep_chosen;
use crate::words::{counted, listed};
use crate::{Error, Result};

/// The kinds of figure. The first kind that the files have holds the landmarks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Skeleton,
    /// Several points under one label.
    Points,
    /// One point, which its label names.
    Point,
    /// The corners of a polygon or of a line.
    Corners,
}

pub struct Figure {
    pub kind: Kind,
    /// What the tool calls its label.
    pub category: String,
    pub instance: Instance,
}

pub fn gather(mut figures: Vec<Figure>, context: &Context) -> Result<Dataset> {
    keep_chosen(&mut figures, &context.options.rows, "category", |it| {
        it.category.clone()
    });
    let all = figures.len();
    let kind = figures.iter().map(|it| it.kind).min();
    let kind = kind.ok_or_else(|| Error::new("found no points, skeletons, polygons or lines"))?;
    figures.retain(|it| it.kind == kind);
    let left_out = all - figures.len();

    let objects = match kind {
        Kind::Point => join_points(figures),
        _ => whole_figures(figures)?,
    };
    let mut dataset = instances::gather(&objects, instances::names(&objects), 2, false)?;
    if kind == Kind::Corners {
        dataset.note("found no points; took the corners of polygons and lines for landmarks");
    }
    if left_out > 0 {
        dataset.note(format!(
            "left out {} of other kinds",
            counted(left_out, "figure")
        ));
    }
    let categories = BTreeSet::from_iter(objects.iter().map(|it| it.label("category")));
    if categories.len() > 1 {
        dataset.note(format!(
            "read several categories together; {}",
            choice(categories)
        ));
    }
    Ok(dataset)
}

fn choice<'a>(categories: impl IntoIterator<Item = &'a str>) -> String {
    let categories = listed(BTreeSet::from_iter(categories));
    format!("choose with --where category=NAME among {categories}")
}

/// Each figure is an object.
fn whole_figures(figures: Vec<Figure>) -> Result<Vec<Instance>> {
    let points = |it: &Figure| {
        let names: BTreeSet<_> = it
            .instance
            .names
            .iter()
            .map(|it| it.to_lowercase())
            .collect();
        (it.instance.numbers.len(), names)
    };
    let first = &figures[0];
    if figures
        .iter()
        .any(|it| it.category != first.category && points(it) != points(first))
    {
        let choice = choice(figures.iter().map(|it| it.category.as_str()));
        return Err(Error::new("the categories have different points").with_help(choice));
    }
    let labelled = |Figure {
                        category,
                        mut instance,
                        ..
                    }| {
        instance.labels.push(("category".to_owned(), category));
        instance
    };
    Ok(figures.into_iter().map(labelled).collect())
}

/// The points of one image and group are an object.
fn join_points(figures: Vec<Figure>) -> Vec<Instance> {
    let (mut objects, mut places) = (Vec::<Instance>::new(), HashMap::new());
    for Figure {
        category,
        mut instance,
        ..
    } in figures
    {
        // In a video, each point has a track of its own.
        instance.labels.retain(|it| it.0 != "track");
        instance.names.push(category);
        let key = (instance.source.file.clone(), instance.labels.clone());
        let place = *places.entry(key).or_insert(objects.len());
        match objects.get_mut(place) {
            Some(object) => {
                object.names.append(&mut instance.names);
                object.numbers.append(&mut instance.numbers);
            }
            None => objects.push(instance),
        }
    }
    // Points that all have one label are told apart by their order.
    if objects
        .iter()
        .all(|it| it.names.iter().all(|name| *name == it.names[0]))
    {
        for object in &mut objects {
            let category = std::mem::take(&mut object.names).swap_remove(0);
            object.labels.push(("category".to_owned(), category));
        }
    }
    objects
}
