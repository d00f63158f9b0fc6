//! Statistical shape models for microcontrollers.

#![no_std]
