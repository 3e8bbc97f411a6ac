//! The editor, its links and its presets.

#![cfg(test)]

mod editing;
mod presets;
mod readers;

use snn_sandbox::{Command, Editor, Item, document};

const PRESETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/public/presets");

fn open(text: &str) -> Editor {
    Editor::new(document::read(text).unwrap(), [900.0, 700.0])
}

fn preset(name: &str) -> Editor {
    open(&std::fs::read_to_string(format!("{PRESETS}/{name}.json")).unwrap())
}

/// The texts of the presets that are quick to run.
fn small_presets() -> Vec<String> {
    let mut paths =
        Vec::from_iter(std::fs::read_dir(PRESETS).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    paths.retain(|path| !path.ends_with("hundred-thousand.json"));
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn select(editor: &mut Editor, item: Item) {
    editor.apply(Command::Select { item: Some(item), extends: false }).unwrap();
}

/// Types into the first field of an item that has this label.
fn set(editor: &mut Editor, item: Item, label: &str, text: &str) -> snn_core::Result<()> {
    select(editor, item);
    let path =
        editor.overview()?.fields.into_iter().find(|field| field.label == label).expect(label).path;
    editor.apply(Command::Set { path, text: text.into(), is_sliding: false })
}
