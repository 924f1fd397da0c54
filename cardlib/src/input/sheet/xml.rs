//! Reading the XML parts of a workbook as streams.

use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::model::damaged;
use crate::report::Diagnostic;

/// Visits each event. An empty element comes as a start and an end.
pub(super) fn scan(
    part: impl Read,
    mut visit: impl FnMut(&Event<'_>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let (mut xml, mut buffer) = (Reader::from_reader(BufReader::new(part)), Vec::new());
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            event => visit(&event)?,
        }
    }
}

pub(super) fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
