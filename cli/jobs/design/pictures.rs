//! Keeping pictures that were sent.

use cardlib::card::Asset;
use cardlib::print::Printer;
use cardlib::report::{Diagnostic, Faults};

use super::sources::{CardSources, contents};
use crate::files;
use crate::jobs::ServedPath;

impl CardSources<'_> {
    /// Keeps a picture under the name that a card file gives it, which is `name` in the served folder.
    pub fn put_picture(
        &self,
        name: &str,
        bytes: &[u8],
        printer: &Printer,
    ) -> Result<Option<Diagnostic>, Faults> {
        let file = self.folder.find(name, "")?.ending_in(Asset::ENDINGS)?;
        printer.check_picture(&file.name, bytes)?;
        self.write_keeping_old(&file, bytes)
    }

    /// Keeps a picture in `art/` beside a card file, under a name that no other picture has, and gives its path
    /// from that file.
    pub fn add_art(
        &self,
        name: &str,
        bytes: &[u8],
        card_file: &str,
        printer: &Printer,
    ) -> Result<String, Faults> {
        let card_file = self.folder.find(card_file, "")?.name;
        let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let wanted = self.folder.find(&format!("art/{name}"), &card_file)?.ending_in(Asset::ENDINGS)?;
        printer.check_picture(name, bytes)?;
        let (stem, ending) = wanted.stem_and_ending();
        let will_do = |file: &ServedPath| file.is_free() || contents(file).is_ok_and(|old| old == bytes);
        let found = self.folder.numbered(stem, ending, &wanted.name).find(will_do);
        let file = found.map_or_else(|| self.folder.free_name(stem, ending, &wanted.name), Ok)?;
        if file.is_free() {
            files::write_with_folders(&file.path, bytes)?;
        }
        Ok(format!("art/{}.{ending}", file.stem_and_ending().0))
    }

    /// Writes a stored picture to a path that an export chose.
    pub(super) fn write_picture(&self, path: &std::path::Path, picture: &Asset) -> Result<(), Faults> {
        let outside = || Diagnostic::error(format!("{} is outside the served folder", path.display()));
        files::write_with_folders(&self.folder.holding(path).ok_or_else(outside)?.path, &picture.bytes()?)
    }
}
