//! Builds and serves the site.

use anyhow::Result;

use crate::shell::Shell;
use crate::tools;

pub fn build(shell: &mut Shell) -> Result<()> {
    tools::for_building(shell)?;
    let wasm_pack = "wasm-pack build crates/snn-wasm --mode no-install --target web --no-pack";
    shell.run(&format!(
        "{wasm_pack} --out-dir ../../www/pkg-front -- --locked --no-default-features"
    ))?;
    shell.run(&format!("{wasm_pack} --out-dir ../../www/pkg -- --locked"))?;
    // It would make `npm pack` leave the wasm out.
    std::fs::remove_file(shell.root.join("www/pkg/.gitignore"))?;
    shell.run("vite build www --logLevel warn")?;
    shell.run("vite build www --logLevel warn --mode front")
}

pub fn serve(shell: &mut Shell, options: &[&str]) -> Result<()> {
    build(shell)?;
    shell.run_with("vite preview www", options)
}
