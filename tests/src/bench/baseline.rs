//! The committed instruction counts, one file for each feature.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::root;

/// Instructions, by job and core.
pub type Counts = BTreeMap<String, u64>;

const FAILING_RISE_PERCENT: u64 = 5;

fn path(feature: &str) -> PathBuf {
    root().join(format!("tests/baselines/{feature}.json"))
}

pub fn write(feature: &str, counts: &Counts) -> Result<()> {
    let text = serde_json::to_string_pretty(counts)? + "\n";
    Ok(fs::write(path(feature), text)?)
}

pub fn check(feature: &str, counts: &Counts) -> Result<()> {
    let advice = format!("`cargo xtask bench {feature}` records new counts");
    let text = fs::read(path(feature)).with_context(|| format!("no baseline; {advice}"))?;
    let complaints = complaints(&serde_json::from_slice(&text)?, counts);
    ensure!(complaints.is_empty(), "{}\n{advice}", complaints.join("\n"));
    Ok(())
}

fn complaints(baseline: &Counts, counts: &Counts) -> Vec<String> {
    let risen = counts
        .iter()
        .filter_map(|(job, &now)| match baseline.get(job) {
            None => Some(format!("{job} has no baseline")),
            Some(&before) => (100 * now >= (100 + FAILING_RISE_PERCENT) * before)
                .then(|| format!("{job} rose from {before} to {now} instructions")),
        });
    let gone = baseline.keys().filter(|job| !counts.contains_key(*job));
    let gone = gone.map(|job| format!("{job} is no longer measured"));
    risen.chain(gone).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(job: &str, count: u64) -> Counts {
        [(job.to_owned(), count)].into()
    }

    #[test]
    fn a_rise_of_five_percent_fails() {
        let baseline = counts("fit", 1000);
        assert!(complaints(&baseline, &counts("fit", 500)).is_empty());
        assert!(complaints(&baseline, &counts("fit", 1049)).is_empty());
        let found = complaints(&baseline, &counts("fit", 1050));
        assert_eq!(found, ["fit rose from 1000 to 1050 instructions"]);
    }

    #[test]
    fn a_renamed_job_cannot_slip_through() {
        let found = complaints(&counts("old", 1), &counts("new", 1));
        assert_eq!(found, ["new has no baseline", "old is no longer measured"]);
    }
}
