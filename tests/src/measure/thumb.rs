//! Decodes a Thumb instruction into what its timing depends on.

use anyhow::{Context, Result};
use capstone::Capstone;
use capstone::arch::arm::{ArchExtraMode, ArchMode};
use capstone::arch::{BuildsCapstone, BuildsCapstoneExtraMode};

/// A set of registers: r0 to r15 in the low bits, then s0 to s31.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Registers(u64);

const PC: Registers = Registers(1 << 15);
const FIRST_FLOAT: u32 = 16;

impl Registers {
    pub fn overlap(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn words(self) -> u32 {
        self.0.count_ones()
    }

    fn named(name: &str) -> Option<Self> {
        let aliases = ["sb", "sl", "fp", "ip", "sp", "lr", "pc"];
        if let Some(index) = aliases.iter().position(|&alias| alias == name) {
            return Some(Self(1 << (9 + index)));
        }
        let (bank, number) = name.split_at_checked(1)?;
        let number: u32 = number.parse().ok()?;
        match bank {
            "r" => Some(Self(1 << number)),
            "s" => Some(Self(1 << (FIRST_FLOAT + number))),
            "d" => Some(Self(0b11 << (FIRST_FLOAT + 2 * number))),
            _ => None,
        }
    }

    fn union(list: &[Self]) -> Self {
        Self(list.iter().fold(0, |all, one| all | one.0))
    }
}

/// The groups of instructions that Arm's timing tables tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Integer,
    MultiplyAdd,
    LongMultiply,
    LongMultiplyAdd,
    Divide,
    IfThen,
    Load,
    /// An integer store with an immediate offset, which the write buffer absorbs.
    BufferedStore,
    Store,
    /// A load or store of a pair or a list of registers.
    Transfer {
        words: u32,
    },
    /// A load of a list that includes the program counter.
    Return {
        words: u32,
    },
    Jump,
    Call,
    ConditionalJump,
    TableJump,
    LoadJump,
    Float,
    FloatPairMove,
    FloatMultiplyAdd,
    FloatDivide,
}

/// One decoded instruction.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub operation: Operation,
    /// Results for which the next instruction may have to wait.
    pub results: Registers,
    /// Values that it needs at once.
    pub operands: Registers,
    /// Registers from which it forms an address.
    pub address: Registers,
}

pub struct Decoder(Capstone);

impl Decoder {
    pub fn new() -> Result<Self> {
        let thumb = Capstone::new().arm().mode(ArchMode::Thumb);
        let profile = [ArchExtraMode::MClass].into_iter();
        Ok(Self(thumb.extra_mode(profile).build()?))
    }

    /// Decodes the instruction at the start of `code`.
    pub fn decode(&self, code: &[u8]) -> Result<Instruction> {
        // Capstone would remember an IT and make whatever it decodes next conditional.
        if matches!(code, [mask, 0xBF, ..] if mask & 0x0F != 0) {
            return Ok(plain(Operation::IfThen));
        }
        let decoded = self.0.disasm_count(code, 0, 1)?;
        let decoded = decoded.first().context("not a Thumb instruction")?;
        let mnemonic = decoded.mnemonic().unwrap_or_default();
        let name = mnemonic.split('.').next().unwrap_or_default();
        Ok(classify(name, decoded.op_str().unwrap_or_default()))
    }
}

fn plain(operation: Operation) -> Instruction {
    Instruction {
        operation,
        results: Registers::default(),
        operands: Registers::default(),
        address: Registers::default(),
    }
}

fn registers_in(text: &str) -> Vec<Registers> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter_map(Registers::named).collect()
}

fn classify(name: &str, text: &str) -> Instruction {
    const CONDITIONS: [&str; 14] = [
        "eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le",
    ];
    let is_float = name.starts_with('v');
    let stem = name.trim_start_matches('v');
    if let Some((base, list)) = text.split_once('{') {
        return list_transfer(stem, base, list);
    }
    if stem.starts_with("ldr") || stem.starts_with("str") {
        return load_or_store(stem.starts_with("ldr"), is_float, text);
    }
    let registers = registers_in(text);
    match name {
        "tbb" | "tbh" => plain(Operation::TableJump),
        "bl" => plain(Operation::Call),
        "b" | "bx" | "blx" => plain(Operation::Jump),
        "cbz" | "cbnz" => plain(Operation::ConditionalJump),
        _ if name
            .strip_prefix('b')
            .is_some_and(|rest| CONDITIONS.contains(&rest)) =>
        {
            plain(Operation::ConditionalJump)
        }
        _ if registers.first() == Some(&PC) => plain(Operation::Jump),
        _ if is_float => float(stem, &registers),
        _ => integer(name, &registers),
    }
}

fn list_transfer(stem: &str, base: &str, list: &str) -> Instruction {
    let list = Registers::union(&registers_in(list));
    let words = list.words();
    let is_store = stem == "push" || stem.starts_with("stm");
    Instruction {
        operands: if is_store { list } else { Registers::default() },
        address: Registers::union(&registers_in(base)),
        ..plain(match list.overlap(PC) {
            true => Operation::Return { words },
            false => Operation::Transfer { words },
        })
    }
}

fn load_or_store(is_load: bool, is_float: bool, text: &str) -> Instruction {
    let (data, address) = text.split_once('[').unwrap_or((text, ""));
    let (data, address) = (registers_in(data), registers_in(address));
    let words = data.iter().map(|register| register.words()).sum();
    let data = Registers::union(&data);
    let operation = match is_load {
        true if data == PC => return plain(Operation::LoadJump),
        _ if words == 2 => Operation::Transfer { words },
        true => Operation::Load,
        false if !is_float && address.len() == 1 => Operation::BufferedStore,
        false => Operation::Store,
    };
    let mut instruction = plain(operation);
    instruction.address = Registers::union(&address);
    match operation {
        Operation::Load => instruction.results = data,
        _ if !is_load => instruction.operands = data,
        _ => {}
    }
    instruction
}

fn float(stem: &str, registers: &[Registers]) -> Instruction {
    let words: u32 = registers.iter().map(|register| register.words()).sum();
    let operation = match stem {
        "div" | "sqrt" => Operation::FloatDivide,
        "mla" | "mls" | "nmla" | "nmls" | "fma" | "fms" | "fnma" | "fnms" => {
            Operation::FloatMultiplyAdd
        }
        "mov" if words > 2 => Operation::FloatPairMove,
        _ => Operation::Float,
    };
    let is_late = matches!(stem, "add" | "sub" | "mul" | "nmul")
        || stem.starts_with("cvt")
        || matches!(
            operation,
            Operation::FloatDivide | Operation::FloatMultiplyAdd
        );
    // The addend of a multiply-add, which is also its destination, is needed last.
    let destinations = usize::from(!stem.starts_with("cmp")).min(registers.len());
    let (results, operands) = registers.split_at(destinations);
    Instruction {
        results: Registers::union(if is_late { results } else { &[] }),
        operands: Registers::union(operands),
        ..plain(operation)
    }
}

fn integer(name: &str, registers: &[Registers]) -> Instruction {
    let (operation, destinations) = match name {
        "cmp" | "cmn" | "tst" | "teq" => (Operation::Integer, 0),
        "sdiv" | "udiv" => (Operation::Divide, 1),
        "mla" | "mls" => (Operation::MultiplyAdd, 1),
        "smull" | "umull" => (Operation::LongMultiply, 2),
        "umlal" | "umaal" => (Operation::LongMultiplyAdd, 2),
        _ if name.starts_with("smlal") || name.starts_with("smlsl") => {
            (Operation::LongMultiplyAdd, 2)
        }
        _ => (Operation::Integer, 1),
    };
    Instruction {
        results: Registers::union(&registers[..destinations.min(registers.len())]),
        ..plain(operation)
    }
}
