use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

use crate::input::read_bytes;
use crate::report::Faults;

/// A picture that a card or faction names: its art or its symbol.
///
/// Two are equal if they have the same name and content, wherever each is kept.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "String"))]
pub struct Asset {
    pub(crate) name: String,
    pub(crate) content: Content,
}

/// Files and stored pictures are read when they are wanted, so that a search opens none.
#[derive(Debug, Clone)]
pub(crate) enum Content {
    File(PathBuf),
    Bytes(Arc<[u8]>),
    /// In a catalogue, under this digest.
    Stored(Arc<dyn PictureStore>, Box<str>),
}

/// Something that keeps pictures by their digests.
pub(crate) trait PictureStore: fmt::Debug + Send + Sync {
    fn picture(&self, digest: &str) -> Result<Vec<u8>, Faults>;
}

/// SHA-256, in hexadecimal.
pub(crate) fn digest(bytes: &[u8]) -> String {
    HEXLOWER.encode(&Sha256::digest(bytes))
}

impl Asset {
    /// The endings that a picture's name may have.
    pub const ENDINGS: &[&str] = &["png", "jpg", "jpeg", "jfif", "webp", "svg", "svgz"];

    /// The path as the card file wrote it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The picture's file, as it is.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn bytes(&self) -> Result<Arc<[u8]>, Faults> {
        match &self.content {
            Content::File(path) => Ok(read_bytes(path)?.into()),
            Content::Bytes(bytes) => Ok(bytes.clone()),
            Content::Stored(store, digest) => Ok(store.picture(digest)?.into()),
        }
    }

    /// Where it is on disk, if it is a file of its own.
    pub(crate) fn path(&self) -> Option<&Path> {
        if let Content::File(path) = &self.content { Some(path) } else { None }
    }

    pub(crate) fn digest(&self) -> Result<String, Faults> {
        match &self.content {
            Content::Stored(_, digest) => Ok(digest.to_string()),
            _ => Ok(digest(&self.bytes()?)),
        }
    }
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        let same_file = self.path().is_some() && self.path() == other.path();
        self.name == other.name && (same_file || self.digest() == other.digest())
    }
}

impl Eq for Asset {}

impl serde::Serialize for Asset {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}
