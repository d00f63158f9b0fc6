//! Macros that make functions of the assembly templates.

/// The body of a naked function: a template, the constants that it reads as `.Lname`, and a static
/// that it reads as `{name}`.
macro_rules! template {
    ($($file:literal)+, $($name:ident = $value:expr),* $(,)? $(; $table:ident = $path:path)?) => {
        core::arch::naked_asm!(
            // The assembler is not told of optional extensions.
            ".if {dsp_is_optional}\n.cpu cortex-m33\n.endif",
            ".if {is_riscv}\n.option push\n.option arch, +m\n.endif",
            $(concat!(".set .L", stringify!($name), ", {}"),)*
            // `%(sum)` then passes a macro a number, which lets templates compute registers.
            ".altmacro",
            $(include_str!($file),)+
            ".noaltmacro",
            ".if {is_riscv}\n.option pop\n.endif",
            $(const $value as usize,)*
            $($table = sym $path,)?
            dsp_is_optional = const cfg!(kernel = "optional-dsp") as u8,
            is_riscv = const cfg!(kernel = "riscv") as u8,
        )
    };
}

/// Declares a [`Kernel`] for a matrix of size `S`, which writes sums if `WIDE`.
macro_rules! matrix_kernel {
    ($name:ident, $($file:literal)+, $($constant:ident = $value:expr),* $(,)?) => {
        #[unsafe(naked)]
        pub unsafe extern "C" fn $name<S: crate::kernel::matrix::Size, const WIDE: bool>(
            matrix: *const u8,
            features: *const u8,
            out: *mut u8,
        ) {
            template!($($file)+, rows = S::ROWS, columns = S::COLUMNS, wide = WIDE, $($constant = $value),*)
        }
    };
}

/// Declares `place_tree` for `P` points, whose template reads the static `$table`.
macro_rules! tree_kernel {
    ($($file:literal)+, $table:ident = $path:path $(, $constant:ident = $value:expr)* $(,)?) => {
        #[unsafe(naked)]
        pub unsafe extern "C" fn place_tree<const P: usize>(
            sums: *const u8,
            steps: &[crate::kernel::tree::Step; P],
            out: *mut u8,
            turn_shift: u32,
        ) {
            template!($($file)+, links = P.saturating_sub(1) $(, $constant = $value)*; $table = $path)
        }
    };
}

/// Declares `products`, which serves every size. `length` counts bytes.
macro_rules! products_kernel {
    ($($constant:ident = $value:expr),*) => {
        #[unsafe(naked)]
        pub unsafe extern "C" fn products(
            table: *const i16,
            length: usize,
            vector: *const i16,
            sums: *mut i32,
            end: *mut i32,
        ) {
            template!("products.s", $($constant = $value),*)
        }
    };
}
