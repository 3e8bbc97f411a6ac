//! Runs programs in the repository's root, with the installed tools on the path.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

use anyhow::{Context, Result, ensure};

pub struct Shell {
    pub root: PathBuf,
    /// Where pinned tools are kept, shared by all clones.
    pub cache: PathBuf,
    path: OsString,
    variables: Vec<(&'static str, OsString)>,
}

impl Shell {
    pub fn new() -> Result<Self> {
        let manifest =
            PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").context("run `cargo xtask`")?);
        Ok(Self {
            root: manifest.ancestors().nth(2).context("no workspace")?.into(),
            cache: dirs::cache_dir().context("no cache folder")?.join("snn-playground"),
            path: env::var_os("PATH").unwrap_or_default(),
            variables: Vec::new(),
        })
    }

    pub fn prefer(&mut self, folder: PathBuf) -> Result<()> {
        self.path = env::join_paths(iter::once(folder).chain(env::split_paths(&self.path)))?;
        Ok(())
    }

    pub fn set(&mut self, variable: &'static str, value: impl Into<OsString>) {
        self.variables.push((variable, value.into()));
    }

    pub fn find(&self, program: impl AsRef<OsStr>) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), &self.root).ok()
    }

    /// `line` is split at spaces; `more` are passed as they are.
    fn command(&self, line: &str, more: &[&OsStr]) -> Result<Command> {
        let mut words = line.split_whitespace().map(OsStr::new).chain(more.iter().copied());
        let name = words.next().context("no program")?;
        let program =
            self.find(name).with_context(|| format!("{} is not installed", name.display()))?;
        let mut command = Command::new(program);
        command.args(words).current_dir(&self.root).env("PATH", &self.path);
        // The cargo that started this task must not choose the compiler for the next one.
        command.env_remove("CARGO").env_remove("RUSTC").envs(self.variables.iter().cloned());
        Ok(command)
    }

    pub fn run(&self, line: &str) -> Result<()> {
        self.run_with::<&Path>(line, [])
    }

    pub fn run_with<T: AsRef<OsStr>>(
        &self,
        line: &str,
        more: impl IntoIterator<Item = T>,
    ) -> Result<()> {
        let more: Vec<T> = more.into_iter().collect();
        if !line.is_empty() {
            eprintln!("$ {line}");
        }
        let status = self.command(line, &Vec::from_iter(more.iter().map(T::as_ref)))?.status()?;
        ensure!(status.success(), "`{line}` failed");
        Ok(())
    }

    /// What a program prints, or `None` if it is missing or fails.
    pub fn read(&self, line: &str) -> Option<String> {
        let output = self.command(line, &[]).ok()?.stderr(Stdio::null()).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }
}
