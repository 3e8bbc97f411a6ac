//! Finds or installs tools. What is on the path is used; the rest goes into the user's cache.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::shell::Shell;

/// conda-forge has a compiler and a wasm standard library that match for this version.
const CONDA_RUST: &str = "1.96.0";
const WASM_PACK: &str = "0.14.0";
const GECKODRIVER: &str = "0.36.0";
const RUFF: &str = "0.17.8";
const TARGET: &str = "wasm32-unknown-unknown";

/// All that building the site needs.
pub fn for_building(shell: &mut Shell) -> Result<()> {
    wasm_target(shell)?;
    if shell.find("wasm-pack").is_none() {
        cargo_install(shell, "wasm-pack", WASM_PACK)?;
    }
    let version = locked_version(shell, "wasm-bindgen")?;
    if shell.read("wasm-bindgen --version") != Some(format!("wasm-bindgen {version}")) {
        cargo_install(shell, "wasm-bindgen-cli", &version)?;
    }
    node_packages(shell)
}

/// Runs `install` unless it has finished before with the same `recipe`.
fn once(folder: &Path, recipe: &str, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let receipt = folder.join(".installed");
    if fs::read_to_string(&receipt).ok().as_deref() != Some(recipe) {
        install()?;
        fs::write(receipt, recipe)?;
    }
    Ok(())
}

fn wasm_target(shell: &mut Shell) -> Result<()> {
    let library = shell.read(&format!("rustc --print target-libdir --target {TARGET}"));
    if library.is_some_and(|library| Path::new(&library).exists()) {
        return Ok(());
    }
    if shell.find("micromamba").is_none() {
        return shell.run(&format!("rustup target add {TARGET}"));
    }
    let folder = shell.cache.join(format!("rust-{CONDA_RUST}"));
    let packages =
        format!("rust={CONDA_RUST} rust-std-{TARGET}={CONDA_RUST} wasm-pack geckodriver");
    once(&folder, &packages, || {
        // micromamba refuses what an interrupted run has left.
        let _ = fs::remove_dir_all(&folder);
        shell.run_with(&format!("micromamba create -y -c conda-forge {packages} -p"), [&folder])
    })?;
    shell.prefer(folder.join("bin"))?;
    // Two compilers that share a target folder rebuild each other's work.
    shell.set("CARGO_TARGET_DIR", shell.root.join("target").join("conda"));
    Ok(())
}

fn cargo_install(shell: &mut Shell, package: &str, version: &str) -> Result<()> {
    let folder = shell.cache.join(format!("{package}-{version}"));
    let line = format!("cargo install --locked {package} --version {version} --root");
    once(&folder, version, || shell.run_with(&line, [&folder]))?;
    shell.prefer(folder.join("bin"))
}

fn locked_version(shell: &Shell, package: &str) -> Result<String> {
    let lock = fs::read_to_string(shell.root.join("Cargo.lock"))?;
    let mut lines = lock.lines().skip_while(|&line| line != format!("name = \"{package}\""));
    let version = lines.nth(1).and_then(|line| line.split('"').nth(1));
    Ok(version.with_context(|| format!("{package} is not in Cargo.lock"))?.into())
}

pub fn node_packages(shell: &mut Shell) -> Result<()> {
    let folder = shell.root.join("node_modules");
    let lock = fs::read_to_string(shell.root.join("package-lock.json"))?;
    once(&folder, &lock, || shell.run("npm ci --ignore-scripts --include=dev"))?;
    shell.prefer(folder.join(".bin"))
}

pub fn rust_linters(shell: &Shell) -> Result<()> {
    if shell.read("cargo clippy --version").and(shell.read("rustfmt --version")).is_none() {
        shell.run("rustup component add clippy rustfmt")?;
    }
    Ok(())
}

/// Puts a Python environment with `requirements` first on the path.
pub fn python(shell: &mut Shell, name: &str, requirements: &str) -> Result<()> {
    let folder = shell.cache.join(name);
    let programs = folder.join(if cfg!(windows) { "Scripts" } else { "bin" });
    once(&folder, requirements, || {
        let python = if shell.find("python3").is_some() { "python3" } else { "python" };
        let create = || shell.run_with(&format!("{python} -m venv --clear"), [&folder]);
        create().or_else(|_| system_packages(shell, "python3-venv").and_then(|()| create()))?;
        let pip = programs.join("pip").into_os_string();
        let packages = requirements.split_whitespace().map(Into::into);
        shell.run_with("", [pip, "install".into(), "--quiet".into()].into_iter().chain(packages))
    })?;
    shell.prefer(programs)
}

pub fn ruff(shell: &mut Shell) -> Result<()> {
    if shell.find("ruff").is_some() {
        Ok(())
    } else {
        python(shell, "ruff", &format!("ruff=={RUFF}"))
    }
}

fn first_of(shell: &Shell, programs: &[&str]) -> Option<PathBuf> {
    programs.iter().find_map(|program| shell.find(program))
}

/// Tells the browser scripts where Chromium is.
pub fn chromium(shell: &mut Shell) -> Result<()> {
    let chosen = std::env::var("CHROMIUM").unwrap_or_else(|_| "chromium".into());
    let mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
    let names = [&chosen, "chromium-browser", "google-chrome", "chrome", mac];
    if first_of(shell, &names).is_none() {
        system_packages(shell, "chromium")?;
    }
    shell.set("CHROMIUM", first_of(shell, &names).context("Chromium is not on the path")?);
    Ok(())
}

pub fn browsers_and_drivers(shell: &mut Shell) -> Result<()> {
    chromium(shell)?;
    if shell.find("chromedriver").is_none() {
        system_packages(shell, "chromium-driver")?;
    }
    let mac = "/Applications/Firefox.app/Contents/MacOS/firefox";
    if first_of(shell, &["firefox", "firefox-esr", mac]).is_none() {
        system_packages(shell, "firefox-esr")?;
    }
    if shell.find("geckodriver").is_none() {
        cargo_install(shell, "geckodriver", GECKODRIVER)?;
    }
    Ok(())
}

fn system_packages(shell: &Shell, packages: &str) -> Result<()> {
    if shell.find("apt-get").is_none() || shell.read("id -u").as_deref() != Some("0") {
        bail!(
            "{packages} is needed. Install it and try again. On Debian: sudo apt-get install {packages}"
        );
    }
    shell.run("apt-get update")?;
    shell.run(&format!("env DEBIAN_FRONTEND=noninteractive apt-get install -y {packages}"))
}
