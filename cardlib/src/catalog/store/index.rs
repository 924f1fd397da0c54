//! The search index of a revision, in tantivy.
//!
//! Each is one segment in a folder of its own. It is built under another name and then moved into
//! place, so a search never meets half of one.

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use tantivy::columnar::ColumnValues;
use tantivy::directory::MmapDirectory;
use tantivy::postings::Postings;
use tantivy::schema::{FAST, Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::tokenizer::{Token, TokenStream, Tokenizer, TokenizerManager};
use tantivy::{Directory, DocSet, InvertedIndexReader, SegmentReader, TERMINATED, TantivyDocument, Term};

use super::checksum::{CheckedId, IndexKey};
use crate::card::text::Keywords;
use crate::card::{Card, Keyword};
use crate::catalog::query::{Figures, Part, ValueTest, extra_key};
use crate::catalog::search::{Index, IndexField, Tag, name_order};
use crate::catalog::words::Words;

/// Raise this when words, tags or figures change. Indexes of other versions are then never opened.
const VERSION: u32 = 3;
const FOLDER: &str = "index";
const FIGURES: &str = "figures";
/// The writer's first guess at its table of terms. It is no limit.
const WRITER_BYTES: usize = 32 << 20;
/// A term is common if more than one card in so many has it.
const COMMON: usize = 32;
const PROGRESS_STEP: usize = 1_000;

pub(super) fn folder(home: &Path, stamp: &str) -> PathBuf {
    let stamp: String = stamp.chars().filter(char::is_ascii_alphanumeric).collect();
    home.join(FOLDER).join(format!("{VERSION}-{stamp}"))
}

/// The name of the column of ids. It holds the key's digest, which shows whose index this is.
fn id_column(key: &IndexKey<'_>) -> String {
    format!("id_{}", key.digest)
}

fn schema_field(field: IndexField) -> Field {
    Field::from_field_id(field.number() as u32)
}

/// The dictionaries, then the fields of the figures and the ids.
fn schema(key: &IndexKey<'_>) -> (Schema, Field, Field) {
    let mut schema = Schema::builder();
    for (field, name) in IndexField::ALL.into_iter().zip(["name", "text", "flavor", "tags"]) {
        let (tokenizer, record) = match field {
            IndexField::Words(_) => ("words", IndexRecordOption::WithFreqsAndPositions),
            IndexField::Tags => ("raw", IndexRecordOption::Basic),
        };
        let indexing = TextFieldIndexing::default().set_tokenizer(tokenizer).set_index_option(record);
        schema.add_text_field(
            name,
            TextOptions::default().set_indexing_options(indexing.set_fieldnorms(false)),
        );
    }
    let (figures, ids) = (schema.add_u64_field(FIGURES, FAST), schema.add_u64_field(&id_column(key), FAST));
    (schema.build(), figures, ids)
}

/// Builds a revision's index, if it can. `advance` is told of each further number of cards done.
pub(super) fn build(
    home: &Path,
    key: &IndexKey<'_>,
    cards: &[&Card],
    declared: &[Keyword],
    ids: &[CheckedId],
    advance: &dyn Fn(usize),
) {
    let build = || -> tantivy::Result<()> {
        let (all, own) = (home.join(FOLDER), folder(home, key.stamp));
        if all.is_file() {
            fs::remove_file(&all)?;
        }
        fs::create_dir_all(&all)?;
        let draft = tempfile::Builder::new().prefix("draft-").tempdir_in(&all)?;
        write(draft.path(), key, cards, &Keywords::of(declared, cards.iter().copied()), ids, advance)?;
        // Another search may have built the index first. Anything else in its place is damaged.
        if StoredIndex::open(home, key).is_none() {
            remove(&own);
            fs::rename(draft.path(), own)?;
        }
        Ok(())
    };
    // An error needs no report, since the caller finds out when it opens the index.
    let _ = build();
}

fn write(
    folder: &Path,
    key: &IndexKey<'_>,
    cards: &[&Card],
    keywords: &Keywords,
    ids: &[CheckedId],
    advance: &dyn Fn(usize),
) -> tantivy::Result<()> {
    let ((schema, figures, id), tokenizers) = (schema(key), TokenizerManager::default());
    tokenizers.register("words", WordTokenizer::default());
    let builder = tantivy::Index::builder().schema(schema).tokenizers(tokenizers);
    let mut writer = builder.single_segment_index_writer(MmapDirectory::open(folder)?, WRITER_BYTES)?;
    let mut extra_keys = HashMap::default();
    for step in name_order(cards.iter().copied()).chunks(PROGRESS_STEP) {
        for &at in step {
            let (card, mut document) = (cards[at as usize], TantivyDocument::new());
            for part in Part::ALL.into_iter().filter(|part| !part.of(card).is_empty()) {
                document.add_text(schema_field(IndexField::Words(part)), part.of(card));
            }
            Tag::all(card, keywords)
                .iter()
                .for_each(|tag| document.add_text(schema_field(IndexField::Tags), tag));
            for (name, value) in &card.extra {
                let tags = schema_field(IndexField::Tags);
                // A name is needed only for the list of names, so one card is enough to carry it.
                let key = extra_keys.entry(name).or_insert_with(|| {
                    document.add_text(tags, Tag::ExtraName.with(name));
                    extra_key(name)
                });
                document.add_text(tags, Tag::ExtraValue.with(&format!("{key} {value}")));
            }
            document.add_u64(figures, Figures::of(card).0);
            document.add_u64(id, ids[at as usize].0);
            writer.add_document(document)?;
        }
        advance(step.len());
    }
    writer.finalize().map(drop)
}

/// Removes every index but those with these stamps, and the drafts of processes that were killed.
pub(super) fn prune(home: &Path, keep: &[Option<&str>]) {
    let keep: Vec<_> = keep.iter().flatten().map(|stamp| folder(home, stamp)).collect();
    let is_ours = |name: &str| {
        name.split_once('-').is_some_and(|(start, rest)| {
            start == "draft"
                || start.parse::<u32>().is_ok() && rest.len() == 16 && u64::from_str_radix(rest, 16).is_ok()
        })
    };
    for entry in fs::read_dir(home.join(FOLDER)).into_iter().flatten().flatten() {
        if is_ours(&entry.file_name().to_string_lossy()) && !keep.contains(&entry.path()) {
            remove(&entry.path());
        }
    }
}

fn remove(path: &Path) {
    // A folder that cannot be removed only wastes space.
    let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
}

pub(super) struct StoredIndex {
    dictionaries: Vec<Arc<InvertedIndexReader>>,
    figures: Vec<Figures>,
    ids: Arc<dyn ColumnValues<u64>>,
    /// The cards that have each common term that has been looked up. Ranking asks for the same terms as matching.
    common: RefCell<HashMap<Term, FixedBitSet>>,
    failed: Cell<bool>,
}

impl StoredIndex {
    /// `None` if it is missing, damaged or another revision's.
    pub fn open(home: &Path, key: &IndexKey<'_>) -> Option<Self> {
        let index = tantivy::Index::open_in_dir(folder(home, key.stamp))
            .ok()
            .filter(|index| index.schema() == schema(key).0)?;
        let [segment] = &index.searchable_segments().ok()?[..] else { return None };
        // Checksums are verified, since one wrong bit could silently drop a card from the results.
        let files = index.directory();
        let mut paths = Vec::from_iter(index.load_metas().ok()?.list_segment_files());
        paths.retain(|path| files.exists(path).unwrap_or(true));
        // While a file is open it stays mapped, and the reader then need not map it again.
        let _open: Vec<_> = paths.iter().map(|path| files.open_read(path).ok()).collect::<Option<_>>()?;
        let is_whole = paths.iter().all(|path| files.validate_checksum(path).unwrap_or(false));
        let reader = is_whole.then(|| SegmentReader::open(segment))?.ok()?;
        let dictionaries = IndexField::ALL
            .iter()
            .map(|&field| reader.inverted_index(schema_field(field)).ok())
            .collect::<Option<_>>()?;
        let column = |name: &str| reader.fast_fields().u64(name).ok().map(|column| column.values);
        let (packed, ids) = (column(FIGURES)?, column(&id_column(key))?);
        let mut figures = vec![0; packed.num_vals() as usize];
        packed.get_range(0, &mut figures);
        let figures = figures.into_iter().map(Figures).collect();
        Some(Self { dictionaries, figures, ids, common: RefCell::default(), failed: Cell::new(false) })
    }

    /// The ids under which these cards are stored.
    pub fn ids(&self, numbers: &[u32]) -> Vec<CheckedId> {
        numbers.iter().map(|&number| CheckedId(self.ids.get_val(number))).collect()
    }

    /// Whether every lookup so far has worked.
    pub fn is_sound(&self) -> bool {
        !self.failed.get()
    }

    fn noted<T>(&self, lookup: std::io::Result<T>) -> Option<T> {
        lookup.map_err(|_| self.failed.set(true)).ok()
    }
}

impl Index for StoredIndex {
    fn figures(&self) -> &[Figures] {
        &self.figures
    }

    fn terms(&self, field: IndexField, prefix: &str) -> Vec<String> {
        let stream = self.dictionaries[field.number()].terms().range().ge(prefix).into_stream();
        let (Some(mut stream), mut terms) = (self.noted(stream), Vec::new()) else { return Vec::new() };
        while stream.advance() && stream.key().starts_with(prefix.as_bytes()) {
            terms.push(String::from_utf8_lossy(stream.key()).into_owned());
        }
        terms
    }

    fn add_cards(&self, field: IndexField, term: &str, cards: &mut FixedBitSet) {
        let term = Term::from_field_text(schema_field(field), term);
        let blocks = self.dictionaries[field.number()].read_block_postings(&term, IndexRecordOption::Basic);
        let Some(mut blocks) = self.noted(blocks).flatten() else { return };
        let is_common = blocks.doc_freq() as usize > self.figures.len() / COMMON;
        let mut add = |cards: &mut FixedBitSet| {
            while !blocks.docs().is_empty() {
                // `insert` panics on a number past the end, which only a damaged index could hold.
                let docs = blocks.docs().iter().map(|&card| card as usize);
                docs.filter(|&card| card < self.figures.len()).for_each(|card| cards.insert(card));
                blocks.advance();
            }
        };
        if !is_common {
            return add(cards);
        }
        cards.union_with(self.common.borrow_mut().entry(term).or_insert_with(|| {
            let mut having = FixedBitSet::with_capacity(self.figures.len());
            add(&mut having);
            having
        }));
    }

    fn extra_names(&self) -> Vec<String> {
        let prefix = Tag::ExtraName.with("");
        self.terms(IndexField::Tags, &prefix)
            .into_iter()
            .map(|term| term[prefix.len()..].to_owned())
            .collect()
    }

    fn add_cards_with_extra(&self, key: &str, test: &ValueTest, cards: &mut FixedBitSet) {
        let prefix = Tag::ExtraValue.with(&format!("{key} "));
        for term in
            self.terms(IndexField::Tags, &prefix).iter().filter(|term| test.accepts(&term[prefix.len()..]))
        {
            self.add_cards(IndexField::Tags, term, cards);
        }
    }

    fn add_positions(&self, part: Part, word: &str, among: &FixedBitSet, positions: &mut Vec<(u32, u32)>) {
        let (field, mut on_card) = (IndexField::Words(part), Vec::new());
        let term = Term::from_field_text(schema_field(field), word);
        let postings =
            self.dictionaries[field.number()].read_postings(&term, IndexRecordOption::WithFreqsAndPositions);
        let Some(mut postings) = self.noted(postings).flatten() else { return };
        while postings.doc() != TERMINATED {
            if among.contains(postings.doc() as usize) {
                postings.positions(&mut on_card);
                positions.extend(on_card.iter().map(|&position| (postings.doc(), position)));
            }
            postings.advance();
        }
    }
}

/// [`Words`], as tantivy wants them.
#[derive(Clone, Default)]
struct WordTokenizer(Token);

struct WordStream<'a>(Words<'a>, &'a mut Token);

impl Tokenizer for WordTokenizer {
    type TokenStream<'a> = WordStream<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> WordStream<'a> {
        self.0.reset();
        WordStream(Words::new(text), &mut self.0)
    }
}

impl TokenStream for WordStream<'_> {
    fn advance(&mut self) -> bool {
        self.1.position = self.1.position.wrapping_add(1);
        self.0.next_into(&mut self.1.text).is_some()
    }

    fn token(&self) -> &Token {
        self.1
    }

    fn token_mut(&mut self) -> &mut Token {
        self.1
    }
}
