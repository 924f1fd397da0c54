//! What calamine does not tell of an XLSX tab: hidden rows, pictures, struck-out words, and formulas that were
//! saved without a result. Merged ranges are found in the same pass.

use std::io::Cursor;

use foldhash::{HashMap, HashSet};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::merged::Merges;
use super::model::{Sheet, damaged};
use super::xml::{self, attribute};
use crate::report::Diagnostic;

/// The functions that show a picture in a cell.
const PICTURE_FUNCTIONS: [&str; 2] = ["IMAGE(", "DISPIMG("];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum CellKind {
    #[default]
    Plain,
    PartlyStruck,
    Picture,
    Uncalculated,
    /// A formula whose result is 0, which is also what some libraries write in place of a result.
    ZeroFormula,
}

#[derive(Default)]
pub(super) struct Layout {
    /// One for each cell element, in the file's order.
    pub cells: Vec<CellKind>,
    pub merges: Merges,
}

/// A link from one part of the archive to another.
struct Relationship {
    id: String,
    kind: String,
    target: String,
}

/// The parts of an XLSX archive.
pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Each part's index, by its path in lower case.
    parts: HashMap<String, usize>,
    /// Each tab's path, by its name.
    tabs: HashMap<String, String>,
    /// The shared strings that have struck-out words, by their index.
    struck_strings: HashSet<usize>,
    /// Whether the workbook asks to be calculated when it is opened, as one that a library wrote does.
    needs_calculating: bool,
}

/// The cell element that is being read.
#[derive(Default)]
struct OpenCell {
    data_type: Option<String>,
    has_metadata: bool,
    formula: Option<String>,
    value: String,
    is_struck: bool,
}

fn is_true(tag: &BytesStart<'_>, name: &str) -> Option<bool> {
    attribute(tag, name).map(|value| value == "1" || value == "true")
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut parts = HashMap::default();
        for index in 0..archive.len() {
            let name = archive.by_index_raw(index).map_err(damaged)?.name_raw().to_ascii_lowercase();
            parts.insert(String::from_utf8_lossy(&name).replace('\\', "/"), index);
        }
        let (tabs, struck_strings) = Default::default();
        let mut package = Self { archive, parts, tabs, struck_strings, needs_calculating: false };
        let workbook = package.relationships("")?.into_iter().find(|link| link.kind == "officeDocument");
        package.read_workbook(&workbook.map_or("xl/workbook.xml".into(), |link| link.target))?;
        Ok(package)
    }

    fn read_workbook(&mut self, path: &str) -> Result<(), Diagnostic> {
        let links = self.relationships(path)?;
        let targets: HashMap<_, _> = links.iter().map(|link| (&*link.id, &link.target)).collect();
        let (mut tabs, mut needs_calculating) = (HashMap::default(), false);
        self.each_tag(path, |name, tag| match name {
            "sheet" => {
                let id = tag.attributes().flatten().find(|found| found.key.local_name().as_ref() == "id");
                let target = id.and_then(|id| targets.get(&*id.value)).map(|&target| target.clone());
                tabs.extend(attribute(tag, "name").zip(target));
            }
            "calcPr" => needs_calculating = is_true(tag, "fullCalcOnLoad") == Some(true),
            _ => {}
        })?;
        let (mut strings, mut struck) = (0_usize, HashSet::default());
        if let Some(link) = links.iter().find(|link| link.kind == "sharedStrings") {
            self.each_tag(&link.target, |name, tag| match name {
                "si" => strings += 1,
                "strike" if is_true(tag, "val") != Some(false) => struck.extend(strings.checked_sub(1)),
                _ => {}
            })?;
        }
        (self.tabs, self.struck_strings, self.needs_calculating) = (tabs, struck, needs_calculating);
        Ok(())
    }

    /// Reads the layout of the tab with this name, and notes its hidden rows and pictures in `tab`.
    pub fn layout(&mut self, name: &str, tab: &mut Sheet) -> Result<Layout, Diagnostic> {
        let path = self.tabs.get(name).cloned().unwrap_or_default();
        let (mut layout, mut cell, mut row) = (Layout::default(), OpenCell::default(), 0_u32);
        let (mut in_formula, mut in_value, mut has_results) = (false, false, false);
        let Some(&index) = self.parts.get(&path) else { return Ok(layout) };
        xml::scan(self.archive.by_index(index).map_err(damaged)?, |event| {
            match event {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "row" => {
                        let number = attribute(tag, "r").and_then(|number| number.parse().ok());
                        row = number.unwrap_or(row.saturating_add(1));
                        if is_true(tag, "hidden") == Some(true) {
                            tab.hide(row..row.saturating_add(1));
                        }
                    }
                    "c" => {
                        let has_metadata = attribute(tag, "vm").is_some();
                        cell =
                            OpenCell { data_type: attribute(tag, "t"), has_metadata, ..OpenCell::default() };
                    }
                    "f" => (cell.formula, in_formula) = (Some(String::new()), true),
                    "v" | "t" => in_value = true,
                    "strike" => cell.is_struck |= is_true(tag, "val") != Some(false),
                    "mergeCell" => {
                        let range = attribute(tag, "ref").unwrap_or_default();
                        let corners =
                            range.split_once(':').and_then(|(from, to)| corner(from).zip(corner(to)));
                        if let Some(((top, left), (bottom, right))) = corners {
                            layout.merges.add(top..bottom.saturating_add(1), left..right + 1)?;
                        }
                    }
                    _ => {}
                },
                Event::Text(text) if in_formula => cell.formula.get_or_insert_default().push_str(text),
                Event::Text(text) if in_value => cell.value.push_str(text),
                Event::End(tag) => {
                    (in_formula, in_value) = (false, false);
                    if tag.local_name().as_ref() == "c" {
                        has_results |= cell.formula.is_some() && !["", "0"].contains(&cell.value.trim());
                        layout.cells.push(cell.kind(&self.struck_strings));
                    }
                }
                _ => {}
            }
            Ok(())
        })?;
        if self.needs_calculating && !has_results {
            let zeros = layout.cells.iter_mut().filter(|kind| **kind == CellKind::ZeroFormula);
            zeros.for_each(|kind| *kind = CellKind::Uncalculated);
        }
        for drawing in self.relationships(&path)?.into_iter().filter(|link| link.kind == "drawing") {
            self.find_pictures(&drawing.target, tab)?;
        }
        Ok(layout)
    }

    fn find_pictures(&mut self, drawing: &str, tab: &mut Sheet) -> Result<(), Diagnostic> {
        // The first column and row in an anchor are those of its top left corner.
        let (mut numbers, mut is_number) = (Vec::<u32>::new(), false);
        self.scan(drawing, |event| match event {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "oneCellAnchor" | "twoCellAnchor" | "absoluteAnchor" => numbers.clear(),
                "col" | "row" => is_number = true,
                "pic" => tab.add_picture(
                    numbers.first_chunk().map(|&[column, row]| (row.saturating_add(1), column as usize)),
                ),
                _ => {}
            },
            Event::Text(text) if is_number => numbers.extend(text.trim().parse::<u32>()),
            _ => is_number = false,
        })
    }

    /// The links from the part at `path`, with their targets as paths from the archive's root.
    fn relationships(&mut self, path: &str) -> Result<Vec<Relationship>, Diagnostic> {
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let mut links = Vec::new();
        self.each_tag(&format!("{folder}_rels/{file}.rels"), |_, tag| {
            if let [Some(id), Some(kind), Some(target)] =
                ["Id", "Type", "Target"].map(|name| attribute(tag, name))
            {
                let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                links.push(Relationship { id, kind, target: resolve(folder, &target) });
            }
        })?;
        Ok(links)
    }

    /// Visits each element of a part, with its name. A part that is missing has none.
    fn each_tag(
        &mut self,
        path: &str,
        mut visit: impl FnMut(&str, &BytesStart<'_>),
    ) -> Result<(), Diagnostic> {
        self.scan(path, |event| {
            if let Event::Start(tag) = event {
                visit(tag.local_name().as_ref(), tag);
            }
        })
    }

    fn scan(&mut self, path: &str, mut visit: impl FnMut(&Event<'_>)) -> Result<(), Diagnostic> {
        let Some(&index) = self.parts.get(path) else { return Ok(()) };
        xml::scan(self.archive.by_index(index).map_err(damaged)?, |event| {
            visit(event);
            Ok(())
        })
    }
}

impl OpenCell {
    fn kind(&self, struck_strings: &HashSet<usize>) -> CellKind {
        let (data_type, value) = (self.data_type.as_deref().unwrap_or("n"), self.value.trim());
        let shows_picture = |formula: &str| {
            let call = formula.trim_start_matches('=').trim_start_matches("_xlfn.").to_ascii_uppercase();
            PICTURE_FUNCTIONS.iter().any(|function| call.starts_with(function))
        };
        match self.formula.as_deref() {
            Some(formula) if shows_picture(formula) => CellKind::Picture,
            // Excel saves a picture in a cell as an error, with the picture in the value's metadata.
            None if self.has_metadata && value == "#VALUE!" => CellKind::Picture,
            // A result of the type `str` may be empty.
            Some(_) if value.is_empty() && data_type != "str" => CellKind::Uncalculated,
            Some(_) if value == "0" => CellKind::ZeroFormula,
            _ if self.is_struck => CellKind::PartlyStruck,
            _ if data_type == "s" && value.parse().is_ok_and(|index| struck_strings.contains(&index)) => {
                CellKind::PartlyStruck
            }
            _ => CellKind::Plain,
        }
    }
}

/// The row number and column of a reference such as `D2`.
fn corner(reference: &str) -> Option<(u32, usize)> {
    let reference = reference.replace('$', "").to_ascii_uppercase();
    let (letters, digits) = reference.split_at(reference.find(|c: char| !c.is_ascii_uppercase())?);
    let letters = Some(letters).filter(|letters| (1..=3).contains(&letters.len()))?;
    let column = letters.bytes().fold(0, |column, letter| column * 26 + usize::from(letter - b'A') + 1);
    Some((digits.parse().ok()?, column - 1))
}

/// A link's target as a path from the archive's root, in lower case.
fn resolve(folder: &str, target: &str) -> String {
    let path = if target.starts_with('/') { target.to_owned() } else { format!("{folder}{target}") };
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            ".." => drop(names.pop()),
            "" | "." => {}
            name => names.push(name),
        }
    }
    names.join("/").to_ascii_lowercase()
}
