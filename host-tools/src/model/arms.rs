//! A model's links, and which two of them make the angle at each joint.

use std::collections::BTreeSet;

use pliant::export::Arms;

use crate::Result;
use crate::geometry::span;
use crate::model::Model;
use crate::model::neighbours::Neighbour;

/// What a link costs for its length, where what that varies by counts once.
const PER_LENGTH: f64 = 0.1;

impl Model {
    /// The pairs of points whose distance is a link's length, the lower number first. They are the
    /// training files' skeleton, or else a hybrid's bones if its limbs are the same on the left and on
    /// the right, or else the tree of the steadiest distances. A hidden pivot always has its bones.
    pub fn links(&self) -> Result<Vec<[usize; 2]>> {
        let partners = self.partners();
        let bones: BTreeSet<_> = self
            .structure
            .bones()
            .flat_map(|[a, b]| [[a, b], [b, a]])
            .collect();
        let is_mirrored = |bone: &[usize; 2]| {
            bone.iter().any(|&end| partners[end] == end)
                || bones.contains(&bone.map(|end| partners[end]))
        };
        let has_own_bones = self.skeleton.is_empty()
            && (self.points() > self.landmarks || bones.iter().all(is_mirrored));
        let is_used =
            |bone: &[usize; 2]| has_own_bones || bone.iter().any(|&end| end >= self.landmarks);
        let mut links: Vec<[usize; 2]> = self.skeleton.clone();
        links.extend(self.structure.bones().filter(is_used));
        if links.is_empty() {
            links = self.steadiest_tree(&partners)?;
        }
        links.iter_mut().for_each(|link| link.sort_unstable());
        let mut known = BTreeSet::new();
        links.retain(|&[a, b]| a != b && known.insert([a, b]));
        Ok(links)
    }

    /// For each point where links meet, the two longest. A link to its own partner on the other side
    /// comes last, and partners have the same arms as far as they can.
    pub fn joint_arms(&self) -> Result<Vec<Option<Arms>>> {
        let partners = self.partners();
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

    /// Each point's partner on the other side, or else itself.
    fn partners(&self) -> Vec<usize> {
        let mut partners: Vec<usize> = (0..self.points()).collect();
        for [left, right] in self.pairs() {
            partners.swap(left, right);
        }
        partners
    }

    /// Kruskal's tree, in which an edge costs what its length varies by, and a little for that length.
    /// Each edge brings its mirror image, and partners are not linked.
    fn steadiest_tree(&self, partners: &[usize]) -> Result<Vec<[usize; 2]>> {
        let mut edges = Vec::new();
        for (own, neighbours) in self.neighbours()?.into_iter().enumerate() {
            for Neighbour { landmark, span } in neighbours {
                if landmark != partners[own] {
                    edges.push((span[1] - span[0] + PER_LENGTH * span[1], [own, landmark]));
                }
            }
        }
        edges.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A landmark and its partner are one node, so that both sides get the same tree.
        let mut parts: Vec<usize> = (0..self.landmarks)
            .map(|own| own.min(partners[own]))
            .collect();
        let mut tree = Vec::new();
        for (_, [a, b]) in edges {
            let (from, to) = (parts[a], parts[b]);
            if from != to {
                parts
                    .iter_mut()
                    .filter(|part| **part == from)
                    .for_each(|part| *part = to);
                tree.extend([[a, b], [partners[a], partners[b]]]);
            }
        }
        tree.sort_by_key(|&[a, b]| (a.min(b), a.max(b)));
        Ok(tree)
    }
}
