//! Which two links make the angle at each joint of a hybrid.

use crate::model::Model;

impl Model {
    /// For each point of a hybrid where links meet, the far ends of the two longest, the lower
    /// number first. Other kinds of model have no entries.
    pub fn joint_arms(&self) -> Vec<Option<[usize; 2]>> {
        let mut links = vec![Vec::new(); self.structure.joints.len()];
        for [centre, point] in self.structure.bones() {
            let length = self.mean[point * self.dims];
            links[centre].push((length, point));
            links[point].push((length, centre));
        }
        let longest_two = |mut links: Vec<(f64, usize)>| {
            links.sort_by(|a, b| b.0.total_cmp(&a.0));
            let &[(_, a), (_, b)] = links.first_chunk()?;
            Some([a.min(b), a.max(b)])
        };
        links.into_iter().map(longest_two).collect()
    }
}
