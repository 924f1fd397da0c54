use std::path::PathBuf;
use std::sync::Arc;

use crate::input::read_bytes;
use crate::report::Faults;

/// A picture that a card or faction names: its art or its symbol.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Asset {
    pub(crate) name: String,
    pub(crate) content: Content,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Content {
    /// Read when it is wanted, so that a search opens no pictures.
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

impl Asset {
    /// The path as the card file wrote it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn bytes(&self) -> Result<Arc<[u8]>, Faults> {
        match &self.content {
            Content::File(path) => Ok(read_bytes(path)?.into()),
            Content::Bytes(bytes) => Ok(bytes.clone()),
        }
    }
}

impl serde::Serialize for Asset {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}
