//! Drawings as a PDF. printpdf builds the document and embeds what it uses; lopdf adds the pages'
//! content, the shared forms and the Type 3 fonts, and mends what printpdf gets wrong.

mod content;
mod embed;
mod resources;
mod type3;

use std::collections::BTreeSet;

use kurbo::{Affine, Rect, Size};
use lopdf::{Dictionary, Document, Object, ObjectId, StringFormat, dictionary};
use printpdf::{Mm, PdfDocument, PdfPage, PdfSaveOptions};
use rayon::prelude::*;

use self::content::{ContentStream, Encoded};
use self::resources::{Kind, Resource, ResourceTable};
use super::deflate::deflate;
use super::drawing::{Drawing, POINTS_PER_MM};
use super::options::Flip;
use super::progress::Progress;
use crate::print::font::Fonts;
use crate::report::{Diagnostic, Faults};

/// The bounding box of every form XObject reaches this far: further than any figure, in any of their units.
const FORM_REACH: i64 = 5000;

pub(super) struct Pages<'a> {
    pub title: &'a str,
    /// The part of each drawing that is the page.
    pub paper: Rect,
    pub drawings: &'a [Drawing],
    pub grey: bool,
    pub duplex: Option<Flip>,
    /// The cut and the bleed, if each page is one card at its centre.
    pub trim: Option<(Size, f64)>,
}

impl Pages<'_> {
    pub fn write(&self, fonts: &Fonts, progress: &Progress<'_>) -> Result<Vec<u8>, Faults> {
        let mut table = ResourceTable::default();
        self.drawings.iter().for_each(|drawing| table.add(drawing));
        let upright = Affine::translate((-self.paper.x0, -self.paper.y1))
            .then_scale_non_uniform(POINTS_PER_MM, -POINTS_PER_MM);
        let encode = |drawing: &Drawing, transform| {
            let mut content = ContentStream::new(&table, self.grey);
            content.transform(transform);
            content.drawing(drawing);
            content.finish()
        };
        let (document, (pages, forms)) = rayon::join(
            || self.blank_document(&table, fonts, progress),
            || {
                let pages: Vec<_> = self.drawings.par_iter().map(|page| encode(page, upright)).collect();
                (pages, table.forms.par_iter().map(|form| encode(form, Affine::IDENTITY)).collect())
            },
        );
        let mut document = document?;
        let mut bytes = Vec::new();
        self.add_type3_fonts(&mut document, &table, fonts)
            .and_then(|()| add_forms(&mut document, forms))
            .and_then(|()| self.fill_pages(&mut document, pages))
            .and_then(|()| self.correct(&mut document))
            .and_then(|()| Ok(document.save_to(&mut bytes)?))
            .map_err(|fault| Diagnostic::error(format!("cannot make the PDF: {fault}")))?;
        Ok(bytes)
    }

    /// The document with its fonts, images and gradients, and blank pages.
    fn blank_document(
        &self,
        table: &ResourceTable<'_>,
        fonts: &Fonts,
        progress: &Progress<'_>,
    ) -> Result<Document, Faults> {
        let mut pdf = PdfDocument::new(self.title);
        pdf.metadata.info.creator = "rout".into();
        pdf.metadata.info.producer = "printpdf".into();
        embed::images(table, self.grey, progress, &mut pdf.resources)?;
        embed::shadings(table, self.grey, &mut pdf.resources);
        let mut all_glyphs = embed::fonts(table, fonts, &mut pdf.resources)?;
        let [width, height] = [self.paper.width(), self.paper.height()].map(|side| Mm(side as f32));
        pdf.pages = self
            .drawings
            .iter()
            .map(|_| PdfPage::new(width, height, std::mem::take(&mut all_glyphs)))
            .collect();
        let options =
            PdfSaveOptions { optimize: false, subset_fonts: false, secure: true, image_optimization: None };
        let mut document = pdf.to_lopdf_document(&options, &mut Vec::new());
        for stream in document.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()) {
            if !stream.dict.has(b"Filter") && !stream.content.is_empty() {
                stream.set_content(deflate(&stream.content));
                stream.dict.set("Filter", "FlateDecode");
            }
        }
        if self.grey {
            document.objects.values_mut().for_each(grey_shadings);
        }
        Ok(document)
    }

    fn add_type3_fonts(
        &self,
        document: &mut Document,
        table: &ResourceTable<'_>,
        fonts: &Fonts,
    ) -> lopdf::Result<()> {
        for (number, font) in table.type3_fonts.iter().enumerate() {
            let (mut about, uses) = type3::font(document, font, table, fonts, self.grey);
            about.set("Resources", resources(document, uses)?);
            let id = document.add_object(about);
            list_resource(document, Resource { kind: Kind::Type3Font, number }, id)?;
        }
        Ok(())
    }

    fn fill_pages(&self, document: &mut Document, pages: Vec<Encoded>) -> lopdf::Result<()> {
        // Backs and pictures are placed by the page's exact size.
        let paper = self.paper.size().to_rect();
        let points = |area: Rect| {
            [area.x0, area.y0, area.x1, area.y1].map(|mm| Object::Real((mm * POINTS_PER_MM) as f32)).to_vec()
        };
        for (Encoded { stream, .. }, id) in pages.into_iter().zip(Vec::from_iter(document.page_iter())) {
            let contents = linked(document, id, "Contents")?;
            document.set_object(contents, stream);
            let page = document.get_dictionary_mut(id)?;
            page.set("MediaBox", points(paper));
            for needless in ["TrimBox", "CropBox", "Annots"] {
                page.remove(needless.as_bytes());
            }
            if let Some((card, bleed)) = self.trim {
                let cut = Rect::from_center_size(paper.center(), card);
                page.set("TrimBox", points(cut));
                page.set("BleedBox", points(cut.inset(bleed).intersect(paper)));
            }
        }
        Ok(())
    }

    fn correct(&self, document: &mut Document) -> lopdf::Result<()> {
        document.version = "1.7".into();
        let mut preferences =
            dictionary! { "PrintScaling" => "None", "PickTrayByPDFSize" => true, "DisplayDocTitle" => true };
        if let Some(flip) = self.duplex {
            preferences
                .set("Duplex", if flip == Flip::Long { "DuplexFlipLongEdge" } else { "DuplexFlipShortEdge" });
        }
        document.catalog_mut()?.set("ViewerPreferences", preferences);
        // The file is not PDF/X, and a date or a random id would make each run's bytes differ.
        let info = document.trailer.get(b"Info")?.as_reference()?;
        for untrue in ["GTS_PDFXVersion", "CreationDate", "ModDate", "Trapped", "Identifier"] {
            document.get_dictionary_mut(info)?.remove(untrue.as_bytes());
        }
        let mut hash = crc32fast::Hasher::new();
        document
            .objects
            .values()
            .filter_map(|object| object.as_stream().ok())
            .for_each(|stream| hash.update(&stream.content));
        let id = Object::String(hash.finalize().to_be_bytes().repeat(4), StringFormat::Hexadecimal);
        document.trailer.set("ID", vec![id.clone(), id]);
        Ok(())
    }
}

/// The object that an entry of `owner` refers to.
fn linked(document: &Document, owner: ObjectId, key: &str) -> lopdf::Result<ObjectId> {
    document.get_dictionary(owner)?.get(key.as_bytes())?.as_reference()
}

/// The list of one kind of resource. Every page has the same lists.
fn resource_list(document: &Document, kind: Kind) -> lopdf::Result<ObjectId> {
    let page = document.page_iter().next().ok_or(lopdf::Error::PageNumberNotFound(1))?;
    linked(document, linked(document, page, "Resources")?, kind.heading())
}

fn list_resource(document: &mut Document, resource: Resource, id: ObjectId) -> lopdf::Result<()> {
    document.get_dictionary_mut(resource_list(document, resource.kind)?)?.set(resource.name(), id);
    Ok(())
}

/// The resource dictionary of a form or font that `uses` these of the pages' resources.
fn resources(document: &Document, uses: BTreeSet<Resource>) -> lopdf::Result<Dictionary> {
    let mut resources = Dictionary::new();
    for resource in uses {
        let (heading, name) = (resource.kind.heading(), resource.name());
        let object =
            document.get_dictionary(resource_list(document, resource.kind)?)?.get(name.as_bytes())?;
        if !resources.has(heading.as_bytes()) {
            resources.set(heading, Dictionary::new());
        }
        resources.get_mut(heading.as_bytes())?.as_dict_mut()?.set(name, object.clone());
    }
    Ok(resources)
}

fn add_forms(document: &mut Document, forms: Vec<Encoded>) -> lopdf::Result<()> {
    // A form may use a later one, so all are listed first.
    let ids: Vec<ObjectId> = forms.iter().map(|_| document.new_object_id()).collect();
    for (number, id) in ids.iter().enumerate() {
        list_resource(document, Resource { kind: Kind::Form, number }, *id)?;
    }
    for (Encoded { mut stream, uses }, id) in forms.into_iter().zip(ids) {
        let bounds = [-FORM_REACH, -FORM_REACH, FORM_REACH, FORM_REACH].map(Object::from).to_vec();
        stream.dict.set("Type", "XObject");
        stream.dict.set("Subtype", "Form");
        stream.dict.set("BBox", bounds);
        stream.dict.set("Resources", resources(document, uses)?);
        document.set_object(id, stream);
    }
    Ok(())
}

/// printpdf writes gradients in RGB, whose greys a printer would mix from coloured inks.
fn grey_shadings(list: &mut Object) {
    let entries = list.as_dict_mut().into_iter().flat_map(Dictionary::iter_mut);
    for shading in
        entries.filter_map(|(_, entry)| entry.as_dict_mut().ok()).filter(|entry| entry.has(b"ShadingType"))
    {
        shading.set("ColorSpace", "DeviceGray");
        let function = shading.get_mut(b"Function").and_then(Object::as_dict_mut);
        for (_, end) in
            function.into_iter().flat_map(Dictionary::iter_mut).filter(|(key, _)| key.starts_with(b"C"))
        {
            end.as_array_mut().into_iter().for_each(|channels| channels.truncate(1));
        }
    }
}
