//! Table products and their assembly. This is all of the crate's assembly, behind safe functions
//! that each have a portable twin with the same bits.
//!
//! A kernel keeps to the C calling convention, reads only its inputs, and writes each of its outputs
//! and nothing else but its own stack frame. Callers' `i16` arrays may be only 2-aligned: they
//! never meet `LDM` or `STM`, nor a word access on Armv6-M.
//!
//! The kernels of generation are templates that the assembler unrolls for one size of matrix. Those
//! of [`rows`] take their sizes as arguments, so all models share them.

#![allow(unsafe_code)]

#[cfg(kernel = "integer")]
#[macro_use]
mod template;

pub mod half;
pub mod lever;
pub mod matrix;
pub mod point;
pub mod rows;
pub mod scratch;
pub mod tiling;
pub mod tree;
pub mod triangle;

pub mod dispatch;
mod float;
mod layout;
mod portable;

#[cfg(kernel = "fpu")]
mod fpu;
#[cfg(kernel = "integer")]
#[cfg_attr(kernel = "riscv", path = "riscv/mod.rs")]
#[cfg_attr(kernel = "thumb1", path = "thumb1/mod.rs")]
#[cfg_attr(kernel = "thumb2", path = "thumb2/mod.rs")]
mod integer;
#[cfg(kernel = "integer")]
mod mirror;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2;
