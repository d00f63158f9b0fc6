//! Explains one shape's breaches: by a swap, by wrong points, or by a part that has moved.

use std::collections::BTreeMap;

use super::fault::Fault;
use super::links::Link;
use super::norms::{Breach, Norms};
use super::tuning::{GROSS_STRAIN, INTACT, LEAST_STRAIN, SHUFFLED, SPIKE, SWAP_GAIN};
use crate::statistics::{cheapest, median};

/// The landmarks that are tried as the cause: all of a small shape.
const MOST_SUSPECTS: usize = 10;
/// In a shape of up to this many landmarks, the chief suspects are exchanged with every other.
const MOST_EXCHANGED: usize = 32;
/// The most points that are left out of one shape.
const MOST_WRONG: usize = 4;

/// A shape, as it came or with a trial mending.
pub struct Suspect<'a, const D: usize> {
    pub norms: &'a Norms,
    pub points: Vec<[f64; D]>,
    breaches: Vec<Breach>,
}

impl<'a, const D: usize> Suspect<'a, D> {
    pub fn new(norms: &'a Norms, points: Vec<[f64; D]>) -> Self {
        Self {
            norms,
            breaches: norms.breaches(&points),
            points,
        }
    }

    fn changed(&self, change: impl FnOnce(&mut [[f64; D]])) -> Self {
        let mut points = self.points.clone();
        change(&mut points);
        Self::new(self.norms, points)
    }

    /// The trial with the fewest breaches and, among those, the most usual shape.
    fn best<T>(trials: impl Iterator<Item = (T, Self)>) -> Option<(T, Self)> {
        let mut trials: Vec<_> = trials
            .filter(|(_, trial)| trial.norms.links.scale(&trial.points) > 0.0)
            .collect();
        let fewest = trials.iter().map(|(_, trial)| trial.breaches.len()).min()?;
        trials.retain(|(_, trial)| trial.breaches.len() == fewest);
        match trials.len() {
            1 => trials.pop(),
            _ => cheapest(trials, |(_, trial)| trial.norms.surprise(&trial.points)),
        }
    }

    pub fn strain(&self) -> f64 {
        self.breaches
            .iter()
            .fold(0.0, |most, breach| breach.strain.max(most))
    }

    pub fn broken_bones(&self) -> usize {
        self.breaches
            .iter()
            .filter_map(|breach| breach.stretch)
            .count()
    }

    /// Whether a bone is stretched as no pose could stretch it.
    fn is_gross(&self) -> bool {
        self.breaches.iter().any(|breach| {
            let limit = if breach.is_rigid { SPIKE } else { GROSS_STRAIN };
            breach.stretch.is_some_and(|stretch| stretch > 1.0) && breach.strain > limit
        })
    }

    /// The landmarks that could cause the breaches, the likeliest first.
    pub fn landmarks(&self) -> Vec<usize> {
        let mut blame = BTreeMap::new();
        for breach in &self.breaches {
            for &(landmark, share) in &breach.causes {
                *blame.entry(landmark).or_insert(0.0) += share * breach.strain;
            }
        }
        let mut landmarks: Vec<usize> = blame.keys().copied().collect();
        landmarks.sort_by(|a, b| blame[b].total_cmp(&blame[a]));
        landmarks.truncate(MOST_SUSPECTS);
        landmarks
    }

    pub fn fault(&self) -> Option<Fault> {
        if let Some(pair) = self.swap() {
            return Some(Fault::Swap(pair));
        }
        if self.strain() < LEAST_STRAIN {
            return None;
        }
        let (first, mut rest) = self.without_worst()?;
        let mut wrong = vec![first];
        // Several points that move a little are a part in a rare pose, so only one is blamed.
        while rest.is_gross()
            && wrong.len() < MOST_WRONG
            && let Some((next, without)) = rest.without_worst()
        {
            wrong.push(next);
            rest = without;
        }
        wrong.sort_unstable();
        if rest.strain() < LEAST_STRAIN
            || self.is_gross() && !rest.is_gross() && rest.broken_bones() == 0
        {
            return Some(Fault::Points(wrong));
        }
        (self.is_gross() || self.is_shuffled()).then_some(Fault::Shape)
    }

    /// The most breaches that a change to these landmarks could mend. In a small shape that is all
    /// of them, since one point can change its scale.
    fn could_mend(&self, landmarks: &[usize]) -> usize {
        let is_caused = |breach: &&Breach| {
            breach
                .causes
                .iter()
                .any(|(cause, _)| landmarks.contains(cause))
        };
        match self.points.len() {
            ..=MOST_SUSPECTS => self.breaches.len(),
            _ => self.breaches.iter().filter(is_caused).count(),
        }
    }

    fn without_worst(&self) -> Option<(usize, Self)> {
        let without = |landmark| {
            (
                landmark,
                self.changed(|points| points[landmark] = [f64::NAN; D]),
            )
        };
        let mut landmarks = self.landmarks();
        let most = landmarks
            .iter()
            .map(|&landmark| self.could_mend(&[landmark]))
            .max()?;
        landmarks.retain(|&landmark| self.could_mend(&[landmark]) == most);
        Self::best(landmarks.into_iter().map(without))
    }

    /// Two landmarks whose exchange mends every bone, and nearly all of several breaches.
    fn swap(&self) -> Option<[usize; 2]> {
        if self.breaches.len() < 2 || self.strain() < LEAST_STRAIN && self.broken_bones() < 2 {
            return None;
        }
        let (suspects, count) = (self.landmarks(), self.points.len());
        let partners = |&a: &usize| {
            let near = suspects
                .iter()
                .chain(&self.norms.links.neighbours[a])
                .copied();
            near.chain((0..count).filter(|_| count <= MOST_EXCHANGED))
                .map(move |b| [a.min(b), a.max(b)])
        };
        let mut pairs: Vec<[usize; 2]> = suspects.iter().take(4).flat_map(partners).collect();
        pairs.retain(|&[a, b]| a != b && !(self.points[a][0] + self.points[b][0]).is_nan());
        pairs.sort_unstable();
        pairs.dedup();
        let is_nearly_all = |mended: usize| 5 * mended >= 4 * self.breaches.len();
        pairs.retain(|pair| is_nearly_all(self.could_mend(pair)));
        let swapped = pairs
            .into_iter()
            .map(|pair @ [a, b]| (pair, self.changed(|points| points.swap(a, b))));
        let mended = swapped.filter(|(_, swapped)| {
            swapped.broken_bones() == 0
                && is_nearly_all(self.breaches.len().saturating_sub(swapped.breaches.len()))
        });
        let (pair, swapped) = Self::best(mended)?;
        let before = self.norms.surprise(&self.points);
        let gain = |after: &Self| before - self.norms.surprise(&after.points);
        let without = self.without_worst().map_or(0.0, |(_, rest)| gain(&rest));
        (gain(&swapped) > SWAP_GAIN * without).then_some(pair)
    }

    pub fn is_shuffled(&self) -> bool {
        let links = &self.norms.links;
        let (scale, bones) = (
            links.scale(&self.points),
            links.all.iter().filter(|link| link.is_bone),
        );
        let factors = bones.map(|bone| {
            (bone.length(&self.points) / (scale * bone.usual.median))
                .ln()
                .abs()
        });
        let factors: Vec<f64> = factors.filter(|factor| !factor.is_nan()).collect();
        3 * self.broken_bones() > factors.len() && median(factors) > SHUFFLED.ln()
    }

    /// Whether a landmark that explains the breaches has swung on its bones, or has moved with its
    /// neighbours.
    pub fn has_moved_soundly(&self, landmark: usize) -> bool {
        let (links, shape) = (&self.norms.links, &self.points[..]);
        let spans = INTACT * links.bones_of(landmark).count().min(2) as f64;
        let is_intact = |bone: &Link| {
            let change = (bone.length(shape) / links.scale(shape) - bone.usual.median).abs();
            bone.is_rigid() && change <= spans * bone.usual.width() + 1e-3 * links.size
        };
        links.bones_of(landmark).all(is_intact)
            || self.broken_bones() == 0 && self.norms.is_seated(shape, landmark)
    }
}
