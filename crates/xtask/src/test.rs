//! Every check, the quick ones first.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::shell::Shell;
use crate::{site, tools};

pub fn run(shell: &mut Shell) -> Result<()> {
    linters(shell)?;
    tools::browsers_and_drivers(shell)?;

    shell.run("cargo fmt --all --check")?;
    shell.run_with("rustfmt --edition 2024 --check", figure_files(shell)?)?;
    shell.run("biome ci --error-on-warnings")?;
    shell.run("ruff check")?;
    shell.run("ruff format --check")?;
    shell.run("cargo clippy --locked --workspace --all-targets -- -D warnings")?;
    shell.run("cargo clippy --locked --package snn-wasm --all-targets --target wasm32-unknown-unknown -- -D warnings")?;
    shell.run("cargo test --locked --workspace")?;
    shell.set("RUSTDOCFLAGS", "-D warnings");
    shell.run("cargo doc --locked --no-deps --package snn-core")?;

    shell.set("WASM_BINDGEN_TEST_TIMEOUT", "120");
    shell.run("wasm-pack test --mode no-install --headless --chrome --firefox crates/snn-wasm")?;
    site::build(shell)?;
    shell.run("tsc")?;
    shell.run("playwright test")
}

pub fn format(shell: &mut Shell) -> Result<()> {
    linters(shell)?;
    shell.run("cargo fmt --all")?;
    shell.run_with("rustfmt --edition 2024", figure_files(shell)?)?;
    shell.run("ruff format")?;
    shell.run("biome check --write")
}

fn linters(shell: &mut Shell) -> Result<()> {
    tools::for_building(shell)?;
    tools::rust_linters(shell)?;
    tools::ruff(shell)
}

/// `cargo fmt` misses these, because a build script declares their modules.
fn figure_files(shell: &Shell) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for lesson in fs::read_dir(shell.root.join("crates/snn-figures/src/figures"))? {
        files.extend(
            fs::read_dir(lesson?.path()).into_iter().flatten().flatten().map(|file| file.path()),
        );
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    Ok(files)
}
