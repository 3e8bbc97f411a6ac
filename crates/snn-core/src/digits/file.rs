//! A model's file: [`MAGIC`], a version byte, the CRC-32 of the rest, and a body in postcard.
//!
//! Version 1 holds an SDNN. Version 2 holds any other system, deflated. postcard stores fields and
//! variants by position, so no stored type may change within a version.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

pub const MAGIC: &[u8] = b"SNN digits\n";
pub const SDNN: u8 = 1;
pub const OTHER: u8 = 2;
/// More than any options can give.
const MOST_BYTES: u64 = 50_000_000;

pub fn write(version: u8, stored: &impl Serialize) -> Vec<u8> {
    let mut body = postcard::to_stdvec(stored).unwrap_or_default();
    if version == OTHER {
        body = drain(DeflateEncoder::new(&body[..], Compression::default())).unwrap_or_default();
    }
    [MAGIC, &[version], &checksum(&body), &body].concat()
}

/// The version and the body. Errors call the file `name`.
pub fn open<'a>(name: &str, bytes: &'a [u8]) -> Result<(u8, &'a [u8])> {
    let rest = bytes
        .strip_prefix(MAGIC)
        .ok_or_else(|| Error::new(name, "this is not a saved digit classifier"))?;
    let (&[version, ref sum @ ..], body) =
        rest.split_first_chunk::<5>().ok_or_else(|| damaged(name))?;
    if !(SDNN..=OTHER).contains(&version) {
        let problem =
            format!("the file has version {version}, but this release reads up to version {OTHER}");
        return Err(Error::new(name, problem));
    }
    if checksum(body) == *sum { Ok((version, body)) } else { Err(damaged(name)) }
}

pub fn read<T: DeserializeOwned>(version: u8, body: &[u8]) -> Option<T> {
    if version == OTHER {
        postcard::from_bytes(&drain(DeflateDecoder::new(body))?).ok()
    } else {
        postcard::from_bytes(body).ok()
    }
}

fn drain(reader: impl Read) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MOST_BYTES).read_to_end(&mut bytes).ok().map(|_| bytes)
}

pub fn damaged(name: &str) -> Error {
    Error::new(name, "the file is damaged or cut short")
}

pub fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}
