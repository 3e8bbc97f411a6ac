//! Lists the figures, so that a new one is one file: `src/figures/LESSON/two_words.rs`, holding
//! `TwoWords`, becomes the figure `two-words`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/figures");
    let mut files = Vec::new();
    for lesson in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("src/figures"))? {
        // Skips stray files, such as a file manager's own.
        for file in fs::read_dir(lesson?.path()).into_iter().flatten() {
            files.push(file?.path());
        }
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    if env::var_os("CARGO_FEATURE_LESSONS").is_none() {
        files.retain(|file| file.parent().is_some_and(|lesson| lesson.ends_with("front")));
    }
    files.sort();

    let (mut modules, mut entries) = (String::new(), String::new());
    for file in files {
        let module = file.file_stem().and_then(|stem| stem.to_str()).ok_or("bad file name")?;
        let figure: String = module.split('_').map(|w| w[..1].to_uppercase() + &w[1..]).collect();
        modules += &format!("#[path = {file:?}] mod {module};\n");
        entries += &format!("Entry::of::<{module}::{figure}>({:?}),\n", module.replace('_', "-"));
    }
    let code = format!("{modules}const ENTRIES: &[Entry] = &[\n{entries}];\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("figures.rs"), code)?)
}
