//! `pliant completions`.

use pliant_tools::Result;

/// Print a script that completes pliant's commands in a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pliant completions bash > ~/.local/share/bash-completion/completions/pliant"
)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "pliant", &mut script);
    crate::console::print(String::from_utf8_lossy(&script))
}
