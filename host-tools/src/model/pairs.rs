//! Which landmarks are each other's left and right.

use std::collections::HashMap;

use super::Model;

impl Model {
    /// The landmarks that are each other's left and right: by the model's symmetry, or else by names
    /// that differ only in `left` and `right`, or in an `l` and an `r` at either end of a word.
    pub fn pairs(&self) -> Vec<[usize; 2]> {
        match &self.symmetry {
            Some(symmetry) => {
                let pairs = symmetry.partners.iter().copied().enumerate();
                pairs
                    .filter(|(own, other)| own < other)
                    .map(Into::into)
                    .collect()
            }
            None => by_name(&self.names),
        }
    }
}

fn by_name(names: &[String]) -> Vec<[usize; 2]> {
    let lowered = names.iter().map(|name| name.to_ascii_lowercase());
    let places: HashMap<String, usize> = lowered.zip(0..).collect();
    let (mut pairs, mut is_paired) = (Vec::new(), vec![false; names.len()]);
    for (left, name) in names.iter().enumerate() {
        let right = right_names(name).find_map(|name| places.get(&name).copied());
        if let Some(right) = right.filter(|&right| !is_paired[left] && !is_paired[right]) {
            (is_paired[left], is_paired[right]) = (true, true);
            pairs.push([left, right]);
        }
    }
    pairs
}

/// In lower case, what the partner of a left landmark might be called.
fn right_names(name: &str) -> impl Iterator<Item = String> {
    let (bytes, lowered) = (name.as_bytes(), name.to_ascii_lowercase());
    let is_letter = |at: Option<usize>| {
        at.and_then(|at| bytes.get(at))
            .is_some_and(u8::is_ascii_alphabetic)
    };
    (0..bytes.len()).filter_map(move |at| {
        let (before, rest) = lowered.split_at_checked(at)?;
        if let Some(after) = rest.strip_prefix("left") {
            return Some(format!("{before}right{after}"));
        }
        let is_marker =
            bytes[at] == b'L' || !is_letter(at.checked_sub(1)) || !is_letter(Some(at + 1));
        Some(format!(
            "{before}r{}",
            rest.strip_prefix('l').filter(|_| is_marker)?
        ))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_pair_as_detectors_write_them() {
        let pairs =
            |names: &str| super::by_name(&names.split(' ').map(str::to_owned).collect::<Vec<_>>());
        for names in [
            "left_hip right_hip",
            "l_sh r_sh",
            "LKnee RKnee",
            "earl earr",
            "Hand.L hand.r",
            "paw_LF paw_RF",
            "épauleLeft épauleRight",
        ] {
            assert_eq!(pairs(names), [[0, 1]], "{names}");
        }
        assert_eq!(pairs("r_eye nose l_eye l_ear"), [[2, 0]]);
        assert!(pairs("palm parm left_a right_b").is_empty());
    }
}
