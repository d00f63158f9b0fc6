//! The cost of the regions that a program marks with `firmware::bench`.

mod thumb;
mod timing;
mod trace;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::link_graph::LinkGraph;
use crate::{Elf, Run};
use timing::{Step, Timing, next_address};
use trace::Block;

/// A run, with the cost of its regions.
#[derive(Clone, Debug)]
pub struct Measurement {
    /// In the order in which they ran.
    pub regions: Vec<Region>,
    /// What the program reported.
    pub run: Run,
}

/// The cost of one call of `firmware::bench`.
#[derive(Clone, Debug)]
pub struct Region {
    /// The name that the program gave it.
    pub name: String,
    /// Instructions executed: exact and repeatable.
    pub instructions: u64,
    /// Estimated cycles at zero wait states. There is no estimate for the M33 and RV32.
    pub cycles: Option<u64>,
    /// The size of the functions that ran.
    pub code_bytes: usize,
    /// The size of all code and tables that it could reach, whether or not it did.
    pub flash_bytes: usize,
    /// The depth of the deepest write to the stack.
    pub stack_bytes: usize,
    /// Each function's share of [`Self::cost`], greatest first.
    pub profile: Vec<(String, u64)>,
}

impl Region {
    /// Estimated cycles where there are any, and otherwise instructions.
    pub fn cost(&self) -> u64 {
        self.cycles.unwrap_or(self.instructions)
    }
}

impl Measurement {
    /// The first region called `name`.
    pub fn region(&self, name: &str) -> Result<&Region> {
        let found = self.regions.iter().find(|region| region.name == name);
        found.with_context(|| format!("no region is called `{name}`"))
    }
}

impl Elf {
    /// Runs the program as [`Self::run`] does, and measures its regions from QEMU's trace.
    pub fn measure(&self) -> Result<Measurement> {
        let (run, traces) = self.run_with(&trace::OPTIONS, |log| trace::regions(self, log))?;
        let lines = run.lines();
        let labelled = |label| {
            lines
                .iter()
                .filter_map(move |line| line.strip_prefix(label))
        };
        let mut meter = Meter {
            elf: self,
            timing: Timing::of(self)?,
            graph: LinkGraph::of(self)?,
        };
        let mut regions = Vec::new();
        for ((blocks, name), stack) in traces
            .iter()
            .zip(labelled("bench: "))
            .zip(labelled("stack: "))
        {
            regions.push(meter.region(name, blocks, stack.parse()?)?);
        }
        ensure!(!regions.is_empty(), "the program ran no region");
        ensure!(regions.len() == traces.len(), "a region has no name");
        Ok(Measurement { regions, run })
    }
}

struct Meter<'a> {
    elf: &'a Elf,
    timing: Option<Timing<'a>>,
    graph: LinkGraph,
}

impl Meter<'_> {
    fn region(&mut self, name: &str, blocks: &[Block], stack_bytes: usize) -> Result<Region> {
        let mut instructions = 0;
        let mut costs = BTreeMap::new();
        for (step, count) in self.steps(blocks)? {
            let cost = match &mut self.timing {
                Some(timing) => timing.cycles(step)?,
                None => 1,
            };
            *costs.entry(self.elf.function_at(step.at)?).or_insert(0) += count * u64::from(cost);
            instructions += count;
        }
        let symbols = self.elf.symbols();
        let caller = self.elf.function_at(blocks[0].start)?;
        let callees = costs.keys().filter(|&&function| function != caller);
        let callees: Vec<_> = callees.map(|&function| &symbols[function]).collect();
        let mut profile: Vec<_> = (costs.iter())
            .map(|(&function, &cost)| (symbols[function].name.clone(), cost))
            .collect();
        profile.sort_by_key(|&(_, cost)| std::cmp::Reverse(cost));
        Ok(Region {
            name: name.to_owned(),
            instructions,
            cycles: self.timing.as_ref().map(|_| costs.values().sum()),
            code_bytes: callees.iter().map(|callee| callee.addresses.len()).sum(),
            flash_bytes: self.graph.flash_bytes(self.elf, &callees),
            stack_bytes,
            profile,
        })
    }

    /// Each instruction that ran and how often, leaving out the call of `bench_stop`.
    fn steps(&self, blocks: &[Block]) -> Result<Vec<(Step, u64)>> {
        // A block costs the same whenever it has the same neighbours.
        let mut visits = BTreeMap::new();
        for (index, &block) in blocks.iter().enumerate() {
            let before = index.checked_sub(1).map(|index| blocks[index]);
            let after = blocks.get(index + 1).map(|block| block.start);
            *visits.entry((before, block, after)).or_insert(0) += 1;
        }
        let mut steps = Vec::new();
        for ((before, block, after), count) in visits {
            let mut before = match before {
                Some(block) => self.addresses(block)?.pop(),
                None => None,
            };
            let mut addresses = self.addresses(block)?;
            addresses.extend(after);
            for (&at, &after) in addresses.iter().zip(&addresses[1..]) {
                steps.push((Step { before, at, after }, count));
                before = Some(at);
            }
        }
        Ok(steps)
    }

    fn addresses(&self, block: Block) -> Result<Vec<u32>> {
        let mut addresses = vec![block.start];
        for index in 1..block.instructions as usize {
            addresses.push(next_address(self.elf, addresses[index - 1])?);
        }
        Ok(addresses)
    }
}
