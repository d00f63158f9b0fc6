//! A model's links, and which two of them make the angle at each joint.

use std::collections::BTreeSet;

use pliant::export::Arms;

use crate::Result;
use crate::model::{Kind, Model};
use crate::statistics::span;

impl Model {
    /// The pairs of points whose distance is a link's length, the lower number first. They are the
    /// training files' skeleton, or else a hybrid's bones, or else the tree of the closest landmarks.
    /// A hidden pivot always has its bones.
    pub fn links(&self) -> Result<Vec<[usize; 2]>> {
        let is_used = |bone: &[usize; 2]| {
            self.skeleton.is_empty() || bone.iter().any(|&end| end >= self.landmarks)
        };
        let mut links: Vec<[usize; 2]> = self.skeleton.clone();
        links.extend(self.structure.bones().filter(is_used));
        if links.is_empty() && self.kind != Kind::Hybrid {
            links = self.closest_tree()?;
        }
        links.iter_mut().for_each(|link| link.sort_unstable());
        let mut known = BTreeSet::new();
        links.retain(|&[a, b]| a != b && known.insert([a, b]));
        Ok(links)
    }

    /// For each point where links meet, the two longest. A link to its own partner on the other side
    /// comes last, and partners have the same arms as far as they can.
    pub fn joint_arms(&self) -> Result<Vec<Option<Arms>>> {
        let mut partners: Vec<usize> = (0..self.points()).collect();
        for [left, right] in self.pairs() {
            partners.swap(left, right);
        }
        let (mean, mut arms) = (self.generate(&[])?, vec![Vec::new(); self.points()]);
        for [a, b] in self.links()? {
            // A bone's length is its outer point's first parameter.
            let is_bone =
                |outer: usize, inner| self.structure.centres().nth(outer) == Some(Some(inner));
            let length = match (is_bone(a, b), is_bone(b, a)) {
                _ if partners[a] == b => 0.0,
                (true, _) => self.mean[a * self.dims],
                (_, true) => self.mean[b * self.dims],
                _ => span(&mean, self.dims, [a, b]),
            };
            arms[a].push((length, b));
            arms[b].push((length, a));
        }
        let longest_two = |mut arms: Vec<(f64, usize)>| {
            arms.sort_by(|a, b| b.0.total_cmp(&a.0));
            let &[(_, a), (_, b)] = arms.first_chunk()?;
            Some([a.min(b), a.max(b)])
        };
        let ends: Vec<Option<[usize; 2]>> = arms.into_iter().map(longest_two).collect();
        let of = |joint: usize| {
            let partner = partners[joint];
            let mirrored = ends[partner]
                .filter(|ends| ends[1] < self.landmarks)
                .map(|ends| ends.map(|end| partners[end]));
            let ends = if partner < joint {
                mirrored.or(ends[joint])
            } else {
                ends[joint].or(mirrored)
            }?;
            Some(Arms {
                ends: ends.map(|end| end as u16),
                is_paired: partner != joint,
            })
        };
        Ok((0..self.points()).map(of).collect())
    }

    /// Kruskal's tree, in which an edge is as long as its landmarks ever get apart.
    fn closest_tree(&self) -> Result<Vec<[usize; 2]>> {
        let mut edges = Vec::new();
        for (own, neighbours) in self.neighbours()?.into_iter().enumerate() {
            edges.extend(
                neighbours
                    .iter()
                    .map(|other| (other.span[1], [own, other.landmark])),
            );
        }
        edges.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut parts: Vec<usize> = (0..self.landmarks).collect();
        let joins = |&[a, b]: &[usize; 2]| {
            let (from, to) = (parts[a], parts[b]);
            if from != to {
                parts
                    .iter_mut()
                    .filter(|part| **part == from)
                    .for_each(|part| *part = to);
            }
            from != to
        };
        let mut tree: Vec<[usize; 2]> = edges
            .into_iter()
            .map(|(_, edge)| edge)
            .filter(joins)
            .collect();
        tree.sort_by_key(|&[a, b]| (a.min(b), a.max(b)));
        Ok(tree)
    }
}
