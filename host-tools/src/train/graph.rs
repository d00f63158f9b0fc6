//! Pairs of landmarks that are worth measuring, and the cheapest tree among them.

use crate::data::Shapes;
use crate::numbers::evenly_spaced;
use crate::statistics::cheapest;

pub(super) fn all_pairs(count: usize) -> Vec<[usize; 2]> {
    (0..count)
        .flat_map(|b| (0..b).map(move |a| [a, b]))
        .collect()
}

/// Every pair of up to `few` landmarks. Of more, a dozen or two for each: those that are listed
/// together or lie close in some shape. They join all the landmarks.
pub(super) fn near_pairs(shapes: &Shapes, few: usize) -> Vec<[usize; 2]> {
    const SHAPES: usize = 6;
    const WINDOW: usize = 3;
    let count = shapes.landmarks();
    if count <= few {
        return all_pairs(count);
    }
    let listed: Vec<usize> = (0..count).collect();
    let mut orders = vec![listed.clone()];
    for (turn, row) in evenly_spaced(shapes.len(), SHAPES).into_iter().enumerate() {
        let mut order = listed.clone();
        // Cutting each shape at another share keeps the cuts from parting the same neighbours.
        let share = 0.3 + 0.4 * turn as f64 / SHAPES as f64;
        order_by_place(&mut order, shapes.shape(row), shapes.dims(), share);
        orders.push(order);
    }
    let mut pairs = Vec::new();
    for (order, step) in orders
        .iter()
        .flat_map(|order| (1..=WINDOW).map(move |step| (order, step)))
    {
        pairs.extend(
            order
                .iter()
                .zip(&order[step..])
                .map(|(&a, &b)| [a.min(b), a.max(b)]),
        );
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// Puts landmarks in the order of a k-d tree's leaves.
fn order_by_place(order: &mut [usize], shape: &[f64], dims: usize, share: f64) {
    if order.len() < 3 {
        return;
    }
    let at = |landmark: usize, axis: usize| shape[landmark * dims + axis];
    let narrowness = |&axis: &usize| {
        let values = order.iter().map(|&landmark| at(landmark, axis));
        values.clone().fold(f64::MAX, f64::min) - values.fold(f64::MIN, f64::max)
    };
    let axis = cheapest(0..dims, narrowness).unwrap_or(0);
    let cut = (order.len() as f64 * share).ceil() as usize;
    order.select_nth_unstable_by(cut, |&a, &b| at(a, axis).total_cmp(&at(b, axis)));
    let (low, high) = order.split_at_mut(cut);
    order_by_place(low, shape, dims, share);
    order_by_place(high, shape, dims, share);
}

/// The cheapest of `pairs` that join `count` nodes, by Kruskal's algorithm.
pub(super) fn spanning_tree(
    count: usize,
    pairs: &[[usize; 2]],
    cost: impl Fn([usize; 2]) -> f64,
) -> Vec<[usize; 2]> {
    let mut pairs: Vec<_> = pairs.iter().map(|&pair| (cost(pair), pair)).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut forest = Forest::new(count);
    let pairs = pairs.into_iter().map(|(_, pair)| pair);
    pairs.filter(|&pair| forest.join(pair)).collect()
}

/// Disjoint sets of nodes, as each node's parent.
pub(super) struct Forest(Vec<usize>);

impl Forest {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// Joins the sets of two nodes, and says whether they were apart.
    pub(super) fn join(&mut self, pair: [usize; 2]) -> bool {
        let [a, b] = pair.map(|mut node| {
            while self.0[node] != node {
                self.0[node] = self.0[self.0[node]];
                node = self.0[node];
            }
            node
        });
        self.0[a] = b;
        a != b
    }
}
