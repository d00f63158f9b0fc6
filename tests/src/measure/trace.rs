//! Reads QEMU's log and finds what ran between the markers.
//!
//! QEMU logs the operations of a straight run of instructions once, when it translates them, and
//! then one line whenever that block runs. That is several times quicker than a line for each
//! instruction.

use std::collections::HashMap;
use std::io::BufRead;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use crate::Elf;

/// What QEMU must log. Without `nochain`, blocks jump to each other unlogged.
pub const OPTIONS: [&str; 2] = ["-d", "op,exec,nochain"];

/// Instructions that always run together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub start: u32,
    pub instructions: u32,
}

/// The blocks that ran in each region, in order. The last ends with the call of `bench_stop`.
pub fn regions(elf: &Elf, log: &mut dyn BufRead) -> Result<Vec<Vec<Block>>> {
    let (start, stop) = (marker(elf, "bench_start")?, marker(elf, "bench_stop")?);
    let mut regions = Vec::new();
    let mut current = None;
    for_each_block(log, |block| {
        if block.start == start.start {
            ensure!(current.is_none(), "regions cannot be nested");
            current = Some(Vec::new());
        } else if block.start == stop.start {
            regions.push(current.take().context("a region ended before it began")?);
        } else if let Some(blocks) = &mut current
            && !start.contains(&block.start)
        {
            blocks.push(block);
        }
        Ok(())
    })?;
    Ok(regions)
}

fn marker(elf: &Elf, name: &str) -> Result<Range<u32>> {
    let symbol = elf.symbols().iter().find(|symbol| symbol.name == name);
    let symbol = symbol.context("the program never calls `firmware::bench`")?;
    Ok(symbol.addresses.clone())
}

fn for_each_block(log: &mut dyn BufRead, mut ran: impl FnMut(Block) -> Result<()>) -> Result<()> {
    // By the address of the translation, since one address in the program can have several.
    let mut blocks = HashMap::new();
    let mut just_translated = 0;
    // A block is logged before it runs, and the next line may take that back.
    let mut entered = None;
    let mut line = String::new();
    while log.read_line(&mut line)? > 0 {
        if let Some(entry) = line.strip_prefix("Trace ") {
            let Some((translation, start)) = parse_entry(entry) else {
                bail!("cannot understand QEMU's line `{}`", line.trim_end());
            };
            let instructions = std::mem::take(&mut just_translated);
            if instructions > 0 {
                blocks.insert(
                    translation,
                    Block {
                        start,
                        instructions,
                    },
                );
            }
            let block = (blocks.get(&translation)).context("QEMU did not log a translation")?;
            entered.replace(*block).map(&mut ran).transpose()?;
        } else if line.starts_with("Stopped execution") {
            entered = None;
        } else if line.starts_with("OP:") {
            just_translated = 0;
        } else if line.starts_with(" ---- ") {
            just_translated += 1;
        }
        line.clear();
    }
    entered.map_or(Ok(()), ran)
}

/// The two addresses in `0: 0xTRANSLATION [base/PROGRAM/flags/flags] function`.
fn parse_entry(entry: &str) -> Option<(u64, u32)> {
    let mut words = entry.split(' ').skip(1);
    let translation = words.next()?.trim_start_matches("0x");
    let start = words.next()?.split('/').nth(1)?;
    Some((
        u64::from_str_radix(translation, 16).ok()?,
        u32::from_str_radix(start, 16).ok()?,
    ))
}
