//! Text, data and the exit status, sent to the host through semihosting.

use core::arch::asm;
use core::ffi::CStr;
use core::fmt::{self, Write};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::NoUninit;

const SYS_OPEN: usize = 0x01;
const SYS_WRITE: usize = 0x05;
const SYS_EXIT_EXTENDED: usize = 0x20;
const MODE_WRITE_BINARY: usize = 5;
const APPLICATION_EXIT: usize = 0x20026;

static CONSOLE: HostFile = HostFile::new(c":tt");
static DATA: HostFile = HostFile::new(c"sent.bin");

/// Prints a line, which the host finds in `Run::lines`.
#[macro_export]
macro_rules! println {
    ($($arguments:tt)*) => {
        $crate::print_line(format_args!($($arguments)*))
    };
}

/// What [`println!`] calls.
pub fn print_line(line: fmt::Arguments) {
    // Writing to the console never fails.
    let _ = writeln!(Console, "{line}");
}

pub(crate) fn print_text(text: &str) {
    CONSOLE.write(text.as_bytes());
}

/// Sends the bits of a number or of nested arrays of numbers, which the host finds in `Run::values`.
pub fn send<T: NoUninit>(value: &T) {
    DATA.write(bytemuck::bytes_of(value));
}

/// Ends the run. Any status but zero fails it.
pub fn exit(status: u8) -> ! {
    loop {
        call(SYS_EXIT_EXTENDED, &[APPLICATION_EXIT, status.into()]);
    }
}

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        print_text(text);
        Ok(())
    }
}

/// A file on the host that is opened at its first use.
struct HostFile {
    name: &'static CStr,
    /// Zero, which is no valid handle, until then.
    handle: AtomicUsize,
}

impl HostFile {
    const fn new(name: &'static CStr) -> Self {
        let handle = AtomicUsize::new(0);
        Self { name, handle }
    }

    #[inline(never)]
    fn write(&self, bytes: &[u8]) {
        if self.handle.load(Relaxed) == 0 {
            let name = self.name.as_ptr() as usize;
            let request = [name, MODE_WRITE_BINARY, self.name.count_bytes()];
            self.handle.store(call(SYS_OPEN, &request), Relaxed);
        }
        let handle = self.handle.load(Relaxed);
        call(SYS_WRITE, &[handle, bytes.as_ptr() as usize, bytes.len()]);
    }
}

fn call(operation: usize, arguments: &[usize]) -> usize {
    let result;
    // SAFETY: QEMU handles the trap, and the operations used here only read their arguments.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("bkpt 0xAB", inout("r0") operation => result, in("r1") arguments.as_ptr());
        #[cfg(target_arch = "riscv32")]
        asm!(
            // The three instructions must be uncompressed and lie in one page.
            ".balign 16",
            ".option push",
            ".option norvc",
            "slli zero, zero, 0x1f",
            "ebreak",
            "srai zero, zero, 7",
            ".option pop",
            inout("a0") operation => result,
            in("a1") arguments.as_ptr(),
        );
    }
    result
}
