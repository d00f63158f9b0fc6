//! Runs a program in QEMU, within a time limit.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bytemuck::Pod;

use crate::Elf;

/// What a program reported before it ended with success.
#[derive(Clone, Debug)]
pub struct Run {
    /// All that it wrote to the console.
    pub console: Vec<u8>,
    /// All that it gave to `firmware::send`.
    pub sent: Vec<u8>,
}

impl Run {
    /// The lines that it printed.
    pub fn lines(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.console);
        text.lines().map(str::to_owned).collect()
    }

    /// All that it sent, as numbers or arrays of numbers.
    ///
    /// # Panics
    ///
    /// If that is not a whole number of values.
    pub fn values<T: Pod>(&self) -> Vec<T> {
        let values = self.sent.chunks(size_of::<T>());
        values.map(bytemuck::pod_read_unaligned).collect()
    }
}

impl Elf {
    /// Runs the program.
    ///
    /// A panic, a fault, any other status but zero, and the time limit are errors, which quote
    /// what the program printed.
    pub fn run(&self) -> Result<Run> {
        Ok(self.run_with(&[], |_| Ok(()))?.0)
    }

    /// Runs the program with more `options` for QEMU, while `read_log` takes QEMU's log.
    pub(crate) fn run_with<T>(
        &self,
        options: &[&str],
        read_log: impl FnOnce(&mut dyn BufRead) -> Result<T>,
    ) -> Result<(Run, T)> {
        let folder = tempfile::tempdir()?;
        let console = folder.path().join("console");
        let emulator = self.target().emulator();
        let mut qemu = Command::new(emulator)
            .args(self.target().board())
            .args(["-display", "none", "-monitor", "none", "-serial", "none"])
            .args(["-nic", "none"])
            .args(["-semihosting-config", "enable=on,target=native"])
            .args(options)
            .arg("-kernel")
            .arg(self.path())
            .current_dir(&folder)
            .stdin(Stdio::null())
            .stdout(File::create(&console)?)
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {emulator}; run `cargo xtask setup`"))?;

        let mut log = BufReader::new(qemu.stderr.take().expect("it was piped"));
        let (status, found, complaints) = thread::scope(|scope| {
            let watchdog = scope.spawn(|| wait(&mut qemu, self.time_limit));
            let found = read_log(&mut log);
            // QEMU cannot end until the rest is read.
            let lines = log.lines().map_while(Result::ok);
            let complaints: Vec<_> = lines.filter(|line| line.starts_with("qemu")).collect();
            let status = watchdog.join().expect("waiting does not panic");
            (status, found, complaints)
        });
        let run = Run {
            console: fs::read(console)?,
            // The program makes this file when it first sends.
            sent: fs::read(folder.path().join("sent.bin")).unwrap_or_default(),
        };
        let failure = match status? {
            Some(status) if status.success() => return Ok((run, found?)),
            Some(status) => format!("failed ({status})"),
            None => format!("hit the time limit of {:?}", self.time_limit),
        };
        let (path, target) = (self.path().display(), self.target());
        let printed = [run.lines(), complaints].concat().join("\n");
        bail!("on the {target}, {path} {failure}\n{printed}")
    }
}

/// Returns QEMU's status, or stops it at the limit and returns none.
fn wait(qemu: &mut Child, limit: Duration) -> Result<Option<ExitStatus>> {
    let started = Instant::now();
    while started.elapsed() < limit {
        if let Some(status) = qemu.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(5));
    }
    qemu.kill()?;
    qemu.wait()?;
    Ok(None)
}
