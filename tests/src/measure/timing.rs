//! Estimates cycles from the tables in Arm's Technical Reference Manuals, at zero wait states:
//! DDI 0484 (Cortex-M0+), DDI 0337 (Cortex-M3) and DDI 0439 (Cortex-M4).
//!
//! Where a manual gives a range, this takes the middle. An instruction that an IT block skips is
//! charged in full.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::thumb::{Decoder, Instruction, Operation};
use crate::{Elf, Target};

/// The cycles that the M3 and M4 take to refill their pipeline after a jump: one to three.
const REFILL: u32 = 2;

/// An instruction that ran, by its address, between its neighbours in time.
#[derive(Clone, Copy)]
pub struct Step {
    pub before: Option<u32>,
    pub at: u32,
    pub after: u32,
}

pub struct Timing<'a> {
    elf: &'a Elf,
    decoder: Decoder,
    decoded: HashMap<u32, Instruction>,
}

impl<'a> Timing<'a> {
    /// The timing of the core that runs `elf`, if its maker publishes one.
    pub fn of(elf: &'a Elf) -> Result<Option<Self>> {
        if !elf.target().has_timing() {
            return Ok(None);
        }
        Ok(Some(Self {
            elf,
            decoder: Decoder::new()?,
            decoded: HashMap::new(),
        }))
    }

    pub fn cycles(&mut self, step: Step) -> Result<u32> {
        let this = self.instruction(step.at)?;
        let jumped = step.after != next_address(self.elf, step.at)?;
        if self.elf.target() == Target::M0 {
            return Ok(two_stage(this.operation, jumped));
        }
        let alone = three_stage(this.operation, jumped, self.elf.target());
        let Some(before) = step.before else {
            return Ok(alone);
        };
        if this.operation == Operation::IfThen {
            // It folds on to a 16-bit instruction just ahead of it.
            return Ok(u32::from(before + 2 != step.at));
        }
        Ok(after(self.instruction(before)?, this, alone))
    }

    fn instruction(&mut self, address: u32) -> Result<Instruction> {
        if !self.decoded.contains_key(&address) {
            let decoded = (self.decoder.decode(self.elf.code_at(address)?))
                .with_context(|| format!("cannot decode the instruction at {address:#x}"))?;
            self.decoded.insert(address, decoded);
        }
        Ok(self.decoded[&address])
    }
}

/// The address of the instruction that follows the one at `address` in memory.
pub fn next_address(elf: &Elf, address: u32) -> Result<u32> {
    let code = elf.code_at(address)?;
    let is_wide = match elf.target() {
        Target::Rv32 => code[0] & 0b11 == 0b11,
        _ => code[1] >= 0xE8,
    };
    Ok(address + if is_wide { 4 } else { 2 })
}

/// The M0+ with its one-cycle multiplier, where no instruction affects the next.
fn two_stage(operation: Operation, jumped: bool) -> u32 {
    use Operation::*;
    match operation {
        Load | Store | BufferedStore | Jump => 2,
        Transfer { words } => 1 + words,
        Return { words } => 3 + words,
        Call => 3,
        ConditionalJump => 1 + u32::from(jumped),
        _ => 1,
    }
}

/// The M3 and M4, for an instruction on its own.
fn three_stage(operation: Operation, jumped: bool, target: Target) -> u32 {
    use Operation::*;
    match operation {
        MultiplyAdd if target == Target::M3 => 2,
        LongMultiply if target == Target::M3 => 4,
        LongMultiplyAdd if target == Target::M3 => 5,
        MultiplyAdd | LongMultiply | LongMultiplyAdd => 1,
        Integer | IfThen | BufferedStore | Float => 1,
        Load | Store | FloatPairMove => 2,
        FloatMultiplyAdd => 3,
        Divide => 7,
        FloatDivide => 14,
        Transfer { words } => 1 + words,
        Return { words } => 1 + words + REFILL,
        ConditionalJump if !jumped => 1,
        Jump | Call | ConditionalJump => 1 + REFILL,
        TableJump => 2 + REFILL,
        LoadJump => 5,
    }
}

/// The cycles of `this` straight after `last` on the M3 and M4, given what it takes `alone`.
fn after(last: Instruction, this: Instruction, alone: u32) -> u32 {
    use Operation::*;
    let awaits_address = last.results.overlap(this.address);
    match last.operation {
        // Neighbouring accesses overlap their address and data phases.
        Load if matches!(this.operation, Load | Store | BufferedStore) && !awaits_address => 1,
        Load => alone,
        Float | FloatMultiplyAdd | FloatDivide => {
            alone + u32::from(last.results.overlap(this.operands))
        }
        _ => alone + u32::from(awaits_address),
    }
}
