//! The libraries under every test program, which Cargo builds.
//!
//! Generic code is compiled with the program that uses it. So only the libraries with functions of
//! their own follow a program's optimisation level, and the rest are compiled once for each target.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use serde_json::Value;

use super::{OptLevel, package_folder};
use crate::{Target, firmware_target_folder, process};

/// What distinguishes one build of the libraries from another.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Configuration {
    pub target: Target,
    pub opt_level: OptLevel,
    /// Features of `pliant`.
    pub features: Vec<String>,
}

/// The compiled libraries of one [`Configuration`].
pub struct Libraries {
    target: Target,
    /// The archive of each crate, by its name.
    pub archives: BTreeMap<String, PathBuf>,
}

impl Libraries {
    /// Brings the libraries up to date, asking Cargo once in each process.
    pub fn get(configuration: &Configuration) -> Result<Arc<Self>> {
        static BUILT: Mutex<BTreeMap<Configuration, Arc<Libraries>>> = Mutex::new(BTreeMap::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if !built.contains_key(configuration) {
            built.insert(configuration.clone(), Self::build(configuration)?.into());
        }
        Ok(built[configuration].clone())
    }

    fn build(configuration: &Configuration) -> Result<Self> {
        let target = configuration.target;
        let level = match configuration.opt_level {
            numbered @ (OptLevel::Three | OptLevel::Debug) => numbered.to_string(),
            named => format!("'{named}'"),
        };
        let mut cargo = process::cargo();
        cargo
            .current_dir(package_folder())
            .args(["build", "--lib", "--release", "--target", target.triple()])
            .arg("--message-format=json-render-diagnostics")
            .arg("--target-dir")
            .arg(firmware_target_folder());
        for package in ["pliant", "libm", "micromath"] {
            cargo.arg(format!(
                "--config=profile.release.package.{package}.opt-level={level}"
            ));
        }
        if configuration.opt_level == OptLevel::Debug {
            for check in ["debug-assertions", "overflow-checks"] {
                cargo.arg(format!(
                    "--config=profile.release.package.pliant.{check}=true"
                ));
            }
        }
        for feature in &configuration.features {
            cargo.arg(format!("--features=pliant/{feature}"));
        }
        let messages = process::output(&mut cargo)
            .with_context(|| format!("cannot build the libraries for {}", target.triple()))?;

        let folder = (firmware_target_folder().join(target.triple())).join("release/build");
        let archives = messages.lines().filter_map(|line| {
            let message: Value = serde_json::from_str(line).ok()?;
            let mut files = message["filenames"].as_array()?.iter();
            // Unlike its copy in the folder above, this file has a name for each configuration.
            let file = files.find_map(|file| {
                Some(PathBuf::from(file.as_str()?)).filter(|file| file.starts_with(&folder))
            })?;
            let name = message["target"]["name"].as_str()?.replace('-', "_");
            Some((name, file.with_extension("rlib")))
        });
        let archives = archives.collect();
        Ok(Self { target, archives })
    }

    /// A call of `rustc` or `clippy-driver` that has the target and can use every library.
    pub fn compiler(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.args(["--edition=2024", "--target", self.target.triple()]);
        for folder in self
            .archives
            .values()
            .filter_map(|archive| archive.parent())
        {
            command.arg(format!("-Ldependency={}", folder.display()));
        }
        for (name, archive) in &self.archives {
            command.arg(format!("--extern={name}={}", archive.display()));
        }
        command
    }
}
