//! Finding what a template names: beside it, or else among the built-in files.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::input::{Source, read_bytes};
use crate::print::font::{Family, Fonts};
use crate::print::typeface::Appearance;
use crate::report::{Diagnostic, Faults};

pub(in crate::print) struct Files<'a> {
    pub built_in: &'a [(&'a str, &'static [u8])],
    /// The template's folder, unless it is built in.
    pub folder: Option<PathBuf>,
    /// Every file that was looked for on disk.
    pub paths_tried: Vec<PathBuf>,
    pub fonts: Fonts,
}

impl Files<'_> {
    /// The file's name for messages, and its content.
    pub fn read(&mut self, name: &str) -> Result<(String, Cow<'static, [u8]>), Diagnostic> {
        let name = name.replace('\\', "/");
        let built_in = self.built_in.iter().find(|(path, _)| path.replace('\\', "/") == name);
        let beside = self.folder.as_ref().map(|folder| folder.join(&name));
        self.paths_tried.extend(beside.clone());
        match (beside, built_in) {
            (Some(path), _) if built_in.is_none() || path.exists() => Self::read_path(&path),
            (_, Some((_, bytes))) => Ok((name, Cow::Borrowed(*bytes))),
            _ => Err(Diagnostic::error(format!("there is no built-in file {name}"))),
        }
    }

    fn read_path(path: &Path) -> Result<(String, Cow<'static, [u8]>), Diagnostic> {
        let first = |faults: Faults| faults.into_iter().next().unwrap_or(Diagnostic::error("cannot read it"));
        Ok((path.display().to_string(), read_bytes(path).map_err(first)?.into()))
    }

    pub fn source(&mut self, name: &str) -> Result<Source, Faults> {
        let (name, bytes) = self.read(name)?;
        Source::decode(name, bytes.into_owned())
    }

    /// A font that a template names. What its name leaves open is made like `wanted`.
    pub fn font(&mut self, name: &str, wanted: Appearance) -> Result<Family, Diagnostic> {
        let ((name, bytes), selector) = with_selector(name, |name| self.read(name))?;
        self.fonts.add(&name, bytes, selector, wanted)
    }

    /// Adds a font for characters that the template's fonts lack.
    pub fn add_fallback_font(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let mut read = |path: &Path| {
            self.paths_tried.push(path.into());
            Self::read_path(path)
        };
        let ((name, bytes), selector) = match path.to_str() {
            Some(path) => with_selector(path, |path| read(path.as_ref()))?,
            None => (read(path)?, ""),
        };
        let family = self.fonts.add(&name, bytes, selector, Appearance::REGULAR)?;
        self.fonts.add_fallback(family);
        Ok(())
    }
}

/// Reads `FILE` or `FILE#SELECTOR`. A `#` that is part of a file's path selects nothing.
fn with_selector<T>(
    name: &str,
    mut read: impl FnMut(&str) -> Result<T, Diagnostic>,
) -> Result<(T, &str), Diagnostic> {
    match (read(name), name.rsplit_once('#')) {
        (Err(_), Some((file, selector))) if !selector.contains(['/', '\\']) => Ok((read(file)?, selector)),
        (whole, _) => Ok((whole?, "")),
    }
}
