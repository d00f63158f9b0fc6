//! Reads landmark files.
