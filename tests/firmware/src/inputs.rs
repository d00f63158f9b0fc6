//! The files that a test hands to its program.

/// Declares `mod NAME` with the text given to `Firmware::source("NAME", ..)`.
#[macro_export]
macro_rules! source {
    ($name:ident) => {
        mod $name {
            include!(concat!(
                env!("FIRMWARE_INPUTS"),
                "/",
                stringify!($name),
                ".rs"
            ));
        }
    };
}

/// The data given to `Firmware::values(NAME, ..)`, as a `&'static [TYPE]` in flash.
///
/// The optimiser cannot see the values, so it cannot compute results while compiling.
#[macro_export]
macro_rules! values {
    ($name:expr, $type:ty) => {{
        static BYTES: &$crate::Aligned<[u8]> = &$crate::Aligned(*include_bytes!(concat!(
            env!("FIRMWARE_INPUTS"),
            "/",
            $name,
            ".bin"
        )));
        ::core::hint::black_box(::bytemuck::cast_slice::<u8, $type>(&BYTES.0))
    }};
}

/// A value at an address that suits every number type.
#[repr(C, align(8))]
pub struct Aligned<T: ?Sized>(pub T);
