//! The options of `rout print`.

use std::path::PathBuf;

use cardlib::print::{Backs, Flip, Ink, Marks, Offset, Options, Shop, Size, millimetres};

use crate::jobs::paper::local_paper;
use crate::jobs::print::Selection;

const EXAMPLES: &str = "\
Examples:
  rout print starter:forge -o forge.pdf
  rout print my.deck --backs duplex --paper letter --aid -o my.pdf
  rout print my.deck --changed-since 3 -o changes.pdf
  rout print --query 'faction:gale kind:unit' --ink low -o gale.pdf
  rout print --all --cards cards --template templates/poster.toml --watch -o all.pdf
  rout print my.deck --png --preset tgc -o shop

Lengths are millimetres, or have a unit: 3, 0.125in.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group(clap::ArgGroup::new("what").required(true).multiple(true)))]
pub struct Args {
    /// Decks to print, each card as often as it is listed
    #[arg(value_name = "DECK", group = "what")]
    pub decks: Vec<PathBuf>,
    /// One of each card that this search finds
    #[arg(long, short, group = "what", allow_hyphen_values = true)]
    pub query: Option<String>,
    /// One of every card
    #[arg(long, group = "what", conflicts_with = "query")]
    pub all: bool,
    /// With --all or --query, as many of each card as this column of your own says, such as qty
    #[arg(long, value_name = "COLUMN")]
    pub copies: Option<String>,
    /// Reference cards: the turn, the clash, keywords and the log (--aid=2 for two sets)
    #[arg(long, group = "what", value_name = "SETS", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    pub aid: Option<u32>,
    /// Only the cards that are new or have changed since this revision
    #[arg(long, value_name = "REVISION")]
    pub changed_since: Option<u32>,
    /// The PDF to write, or the folder for --png and --tts
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,
    /// Write nothing, and exit with 1, if a card would not print as it should
    #[arg(long)]
    pub strict: bool,
    /// Print again whenever a deck, card file, picture or template changes
    #[arg(long)]
    pub watch: bool,
    /// Write over a file that this command reads, or that is of another kind
    #[arg(long)]
    pub force: bool,

    /// standard, poster, or a template file
    #[arg(long, short, value_name = "NAME|FILE", help_heading = "Cards")]
    pub template: Option<PathBuf>,
    /// A font for characters that the template's fonts lack; FILE#NAME picks a face or style; repeatable
    #[arg(long, value_name = "FILE", help_heading = "Cards")]
    pub font: Vec<PathBuf>,
    /// poker (63x88), poker-us (2.5x3.5in), bridge, mini, tarot or WIDTHxHEIGHT [default: poker]
    #[arg(long, value_name = "SIZE", help_heading = "Cards")]
    card_size: Option<Size>,
    /// colour, grey, low or low-grey [default: colour]
    #[arg(long, help_heading = "Cards")]
    ink: Option<Ink>,
    /// Leave the pictures out
    #[arg(long, help_heading = "Cards")]
    no_art: bool,
    /// The finest that art is kept, and the resolution of pictures [default: 300]
    #[arg(long, help_heading = "Cards")]
    dpi: Option<u32>,
    /// Print each card's edge this far past the cut [default: 0]
    #[arg(long, value_name = "LENGTH", value_parser = millimetres, help_heading = "Cards")]
    bleed: Option<f64>,
    /// Outline the cut in red and the safe zone in blue
    #[arg(long, help_heading = "Cards")]
    proof: bool,

    /// a4, letter, legal, a3, a5, tabloid or WIDTHxHEIGHT [default: from the locale, else a4]
    #[arg(long, value_name = "SIZE", help_heading = "Sheets")]
    paper: Option<Size>,
    /// The edge of the paper that the printer cannot reach [default: 0.25in]
    #[arg(long, value_name = "LENGTH", value_parser = millimetres, help_heading = "Sheets")]
    margin: Option<f64>,
    /// Blank paper between cards [default: 0]
    #[arg(long, value_name = "LENGTH", value_parser = millimetres, help_heading = "Sheets")]
    gap: Option<f64>,
    /// crop, lines or none [default: crop]
    #[arg(long, help_heading = "Sheets")]
    marks: Option<Marks>,
    /// The marks on the side of the backs: crop, lines or none [default: none]
    #[arg(long, value_name = "MARKS", help_heading = "Sheets")]
    back_marks: Option<Marks>,
    /// none, duplex or fold [default: none]
    #[arg(long, help_heading = "Sheets")]
    backs: Option<Backs>,
    /// The edge that a duplex printer flips on: long or short [default: long]
    #[arg(long, value_name = "EDGE", help_heading = "Sheets")]
    flip: Option<Flip>,
    /// Move duplex backs right and down by this much; it is remembered
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, help_heading = "Sheets")]
    pub offset: Option<Offset>,
    /// Print a sheet that measures the offset, instead of cards
    #[arg(long, group = "what", conflicts_with_all = ["decks", "query", "all", "aid", "png", "tts", "watch"], help_heading = "Sheets")]
    pub calibrate: bool,

    /// A PNG of each card and each back, instead of a PDF
    #[arg(long, help_heading = "Pictures")]
    pub png: bool,
    /// The PNGs that a print shop wants: tgc (The Game Crafter) or mpc (MakePlayingCards)
    #[arg(long, value_name = "SHOP", conflicts_with_all = ["card_size", "bleed", "dpi", "tts"], help_heading = "Pictures")]
    pub preset: Option<Shop>,
    /// Sheets and saved objects for Tabletop Simulator, instead of a PDF
    #[arg(long, conflicts_with_all = ["png", "bleed", "proof"], help_heading = "Pictures")]
    pub tts: bool,
    /// Where the sheets will be put for other players [default: the output folder]
    #[arg(long, value_name = "URL", requires = "tts", help_heading = "Pictures")]
    pub tts_url: Option<String>,
}

impl Args {
    pub fn selection(&self) -> Selection {
        Selection {
            cards: Vec::new(),
            decks: self.decks.clone(),
            query: self.query.clone(),
            allows_no_match: false,
            all: self.all,
            copies: self.copies.clone(),
            aids: self.aid.unwrap_or(0),
            changed_since: self.changed_since,
        }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.paper = self.paper.unwrap_or_else(local_paper);
        options.card = self.card_size.unwrap_or(options.card);
        options.bleed = self.bleed.unwrap_or(options.bleed);
        options.gap = self.gap.unwrap_or(options.gap);
        options.margin = self.margin.unwrap_or(options.margin);
        options.marks = self.marks.unwrap_or(options.marks);
        options.back_marks = self.back_marks.unwrap_or(options.back_marks);
        let implies_backs = self.flip.is_some() || options.back_marks != Marks::None;
        options.backs = self.backs.unwrap_or(if implies_backs { Backs::Duplex } else { options.backs });
        options.flip = self.flip.unwrap_or(options.flip);
        options.ink = self.ink.unwrap_or(options.ink);
        options.dpi = self.dpi.unwrap_or(options.dpi);
        (options.art, options.proof) = (!self.no_art, self.proof);
        if let Some(shop) = self.preset {
            shop.apply(&mut options);
        }
        options
    }

    /// Whether the output is a folder of pictures.
    pub fn is_export(&self) -> bool {
        self.png || self.tts || self.preset.is_some()
    }
}
