//! Finding the pictures that a card file names, without leaving the folder that may be read.

use std::fs;
use std::path::Path;

use super::value::excerpt;
use crate::card::Asset;
use crate::card::asset::Content;
use crate::input::nearest;
use crate::report::Diagnostic;

const PICTURE_ENDINGS: [&str; 4] = ["png", "jpg", "jpeg", "svg"];

/// Where the pictures of one card file are: from its folder, on disk or among files in memory.
pub(super) enum Pictures<'a> {
    /// A folder on disk, with the root that pictures must be inside, if there is one.
    Folder(&'a Path, Option<std::path::PathBuf>),
    Held(&'a Path, &'a [(&'a str, &'a [u8])]),
}

impl Pictures<'_> {
    pub fn find(&self, written: &str) -> Result<Asset, Diagnostic> {
        let name = written.replace('\\', "/");
        let ending = Path::new(&name).extension().unwrap_or_default();
        if !PICTURE_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            let fault = Diagnostic::error(format!("`{}` is not the name of a picture", excerpt(&name)));
            return Err(fault.hint("name a PNG, JPEG or SVG file, with its ending"));
        }
        let (Self::Folder(folder, _) | Self::Held(folder, _)) = self;
        let path = folder.join(&name);
        let content = match self {
            Self::Folder(_, root) => {
                check_inside(&path, root.as_deref())?;
                path.is_file().then(|| Content::File(path.clone()))
            }
            Self::Held(_, files) => files
                .iter()
                .find(|(held, _)| path == Path::new(held))
                .map(|(_, bytes)| Content::Bytes((*bytes).into())),
        };
        Ok(Asset { content: content.ok_or_else(|| missing(&name, &path))?, name })
    }
}

fn missing(name: &str, path: &Path) -> Diagnostic {
    let beside = fs::read_dir(Path::new(".").join(folder_of(path))).into_iter().flatten().flatten();
    let beside: Vec<_> =
        beside.take(2_000).map(|file| file.file_name().to_string_lossy().into_owned()).collect();
    let typed = path.file_name().unwrap_or_default().to_string_lossy();
    Diagnostic::error(format!("the picture `{name}` is missing"))
        .suggesting(nearest(&typed, beside.iter().map(String::as_str)))
        .hint(format!("the path starts from the card file's folder, so it is {}", path.display()))
}

/// Refuses a path outside the root. A missing file gets the same error, so that it reveals nothing about the
/// outside.
pub(super) fn check_inside(path: &Path, root: Option<&Path>) -> Result<(), Diagnostic> {
    let is_inside = |root| {
        fs::canonicalize(path).is_ok_and(|real| real.starts_with(root) && (real.is_file() || real.is_dir()))
    };
    if root.is_none_or(is_inside) {
        return Ok(());
    }
    Err(Diagnostic::error(format!(
        "{} is missing, or is outside the folder that may be read",
        path.display()
    )))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
