//! A scene in a link's fragment: `scene=PACKED&v=1`, where `PACKED` is its JSON, gzipped, in
//! base64 for addresses. The version comes last, so that a link that was cut short is refused.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use snn_core::{Error, Result, Scene};

use crate::document::{self, MOST_BYTES};

const MOST_CHARACTERS: usize = 200_000;

/// The fragment, without its `#`.
pub fn write(scene: &Scene) -> Result<String> {
    pack("scene", scene)
}

/// Reads a fragment from anyone.
pub fn read(fragment: &str) -> Result<Scene> {
    document::read(&unpack("scene", fragment)?)
}

/// The same kind of fragment for anything, with `key` in place of `scene`.
pub fn pack(key: &str, contents: &impl serde::Serialize) -> Result<String> {
    let pack = || {
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(&serde_json::to_vec(contents)?)?;
        packer.finish()
    };
    Ok(format!(
        "{key}={}&v=1",
        URL_SAFE_NO_PAD.encode(pack().map_err(|error| Error::new("link", error))?)
    ))
}

/// Its JSON, cut off just past the size of the largest scene.
pub fn unpack(key: &str, fragment: &str) -> Result<String> {
    let refuse = |problem: &str| Error::new("link", problem);
    if fragment.len() > MOST_CHARACTERS {
        return Err(refuse(&format!("it is longer than {MOST_CHARACTERS} characters")));
    }
    // A chat program may take the end of the sentence with it.
    let fragment = fragment.trim_end_matches(|last: char| !last.is_ascii_alphanumeric());
    let (body, version) =
        fragment.rsplit_once("&v=").ok_or_else(|| refuse("its end is missing"))?;
    if version != "1" {
        return Err(refuse("it has a version other than 1, which this site reads"));
    }
    let damaged = || refuse("it is damaged");
    let packed = body
        .strip_prefix(&format!("{key}="))
        .and_then(|text| URL_SAFE_NO_PAD.decode(text).ok())
        .ok_or_else(damaged)?;
    let mut bytes = Vec::new();
    GzDecoder::new(&packed[..])
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| damaged())?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
