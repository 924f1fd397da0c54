mod table;

use cardlib::catalog::{Finder, Found, Listing};
use cardlib::report::{Diagnostic, Faults};

use crate::jobs::Context;
use crate::output::{self, Outcome};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Words, a card's name, or filters; with none, every card is listed
    query: Vec<String>,
    /// relevance, name, kind, faction, cost, damage, speed, energy or tier; `-cost` is the dearest first
    #[arg(long, value_name = "FIELD", default_value = "relevance", allow_hyphen_values = true)]
    sort: String,
    /// Turn the order round
    #[arg(long)]
    reverse: bool,
    /// The most cards to list; 0 is all
    #[arg(long, value_name = "N", default_value_t = 100)]
    limit: usize,
}

const EXAMPLES: &str = "\
Queries:
  shield wall   \"shield wall\"   shi*     every word, the phrase, the prefix
  name:  text:  flavor:                  in that field
  kind:unit  faction:gale  trait:hound  keyword:unique
  tier:green  tier:green2  tier>=2  grants:cyan1
  cost<=3  cost:2..4  damage>energy      with : = != < <= > >=
  rarity:rare  extra.qty>=2              a column of your own
  a or b   -a   (a or b) c   !\"Name\"     either, not, a group, exactly that name

Examples:
  rout search repair
  rout search 'kind:unit cost<=2' --sort damage --reverse
  rout search '\"+1 damage\" -kind:building' --json";

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let (query, sort) = (args.query.join(" "), args.sort.trim());
    let mut listing = Listing::default();
    listing.sort = sort.trim_start_matches('-').parse()?;
    listing.reverse = args.reverse != sort.starts_with('-');
    listing.limit = Some(args.limit).filter(|&limit| limit > 0);
    let (found, origin) = match context.stored()? {
        Some((catalog, revision)) => (catalog.search(&revision, &query, listing)?, revision.origin()),
        None => {
            let cards = context.cards()?;
            (Finder::new(cards.clone()).search(&query, listing)?, cards.origin().clone())
        }
    };
    found.notes.iter().for_each(output::warn);
    if found.total == 0 {
        output::warn(&nothing(&found, &origin.to_string()));
    }
    if context.options.json {
        output::json(&found);
    } else if found.total > 0 {
        output::print(table::render(&found, output::width()));
        if found.cards.len() < found.total {
            output::status(format!(
                "{} of {} cards; `--limit 0` lists them all",
                found.cards.len(),
                found.total
            ));
        }
    }
    Ok(Outcome::Done)
}

fn nothing(found: &Found, origin: &str) -> Diagnostic {
    let note = Diagnostic::note(format!("no card in {origin} matches"));
    found.suggestions.iter().fold(note, |note, meant| note.hint(format!("did you mean `{meant}`?")))
}
