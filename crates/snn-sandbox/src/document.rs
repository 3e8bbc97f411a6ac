//! Takes a scene into the sandbox, and writes it out.

use std::collections::BTreeMap;

use snn_core::{Error, Result, Scene};

use crate::layout;

/// Of a scene's text, in a file or unpacked from a link.
pub const MOST_BYTES: usize = 4_000_000;
/// A scene that needs more memory than this is not built until the reader asks.
pub const LARGE_BYTES: f64 = 100e6;

/// Reads and checks a scene's text.
pub fn read(text: &str) -> Result<Scene> {
    check_size(text.len() as f64)?;
    admit(Scene::from_json(text)?)
}

/// Refuses a text that is too long, before it is read.
pub fn check_size(bytes: f64) -> Result<()> {
    if bytes > MOST_BYTES as f64 {
        return Err(Error::new(
            "scene",
            format!("its text is over {} MB, which is the sandbox’s limit", MOST_BYTES / 1_000_000),
        ));
    }
    Ok(())
}

/// Checks a scene, and gives everything in it a place and an identity.
pub fn admit(mut scene: Scene) -> Result<Scene> {
    let inputs = scene.populations.iter().map(|one| one.inputs.len()).max().unwrap_or(0);
    let counts = [
        ("populations", scene.populations.len(), 300),
        ("projections", scene.projections.len(), 2000),
        ("inputs", inputs, 50),
        ("probes", scene.probes.len(), 50),
        ("notes", scene.notes.len(), 100),
    ];
    if let Some((field, count, most)) = counts.into_iter().find(|(_, count, most)| count > most) {
        return Err(Error::new(field, format!("got {count}, but the sandbox takes {most}")));
    }
    scene.size()?;
    scene.name_projections();
    scene.playback.get_or_insert_default();
    layout::place_all(&mut scene);
    Ok(scene)
}

/// The text of its file, with a line for each thing in it.
pub fn write(scene: &Scene) -> String {
    fn json(value: &impl serde::Serialize) -> String {
        serde_json::to_string(value).unwrap_or_default()
    }
    fn list<T: serde::Serialize>(name: &str, items: &[T]) -> String {
        let lines = Vec::from_iter(items.iter().map(|item| format!("\n    {}", json(item))));
        format!("\"{name}\": [{}{}]", lines.join(","), if items.is_empty() { "" } else { "\n  " })
    }
    let Scene { version, title, seed, dt, populations, projections, probes, notes, playback } =
        scene;
    let head = format!(
        "\"version\": {version}, \"title\": {}, \"seed\": {seed}, \"dt\": {dt:?}, \"playback\": {}",
        json(title),
        json(playback)
    );
    let parts = [
        head,
        list("notes", notes),
        list("populations", populations),
        list("projections", projections),
        list("probes", probes),
    ];
    format!("{{\n  {}\n}}\n", parts.join(",\n  "))
}

/// The indices of each projection's two populations.
pub(crate) fn ends(scene: &Scene) -> Vec<[usize; 2]> {
    let indices =
        BTreeMap::from_iter(scene.populations.iter().map(|one| one.name.as_str()).zip(0..));
    scene
        .projections
        .iter()
        .map(|one| {
            [&one.from, &one.to].map(|name| indices.get(name.as_str()).copied().unwrap_or(0))
        })
        .collect()
}

/// The start of a name, for a label.
pub(crate) fn brief(name: &str) -> String {
    name.char_indices().nth(28).map_or_else(|| name.into(), |(end, _)| format!("{}…", &name[..end]))
}
