//! Builds and serves the site.

use std::fs::File;

use anyhow::Result;
use zip::write::SimpleFileOptions;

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
    let modes = ["site", "front", "embed", "offline"];
    modes
        .iter()
        .try_for_each(|mode| shell.run(&format!("vite build www --logLevel warn --mode {mode}")))
}

/// The site as one file, to freeze it for a term.
pub fn zip(shell: &mut Shell) -> Result<()> {
    build(shell)?;
    let (site, path) = (shell.root.join("www/dist"), shell.root.join("target/snn-playground.zip"));
    std::fs::create_dir_all(shell.root.join("target"))?;
    let mut archive = zip::ZipWriter::new(File::create(&path)?);
    for entry in walkdir::WalkDir::new(&site).sort_by_file_name() {
        let file = entry?.into_path();
        if file.is_file() {
            archive
                .start_file_from_path(file.strip_prefix(&site)?, SimpleFileOptions::default())?;
            std::io::copy(&mut File::open(&file)?, &mut archive)?;
        }
    }
    archive.finish()?;
    println!("{}", path.display());
    Ok(())
}

pub fn serve(shell: &mut Shell, options: &[&str]) -> Result<()> {
    build(shell)?;
    shell.run_with("vite preview www", options)
}
