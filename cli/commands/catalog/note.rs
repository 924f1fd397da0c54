use cardlib::report::Faults;

use crate::jobs::Context;
use crate::output::{self, Outcome};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The revision's number
    #[arg(value_name = "N")]
    number: u32,
    /// Its new note; an empty one takes the note away
    text: String,
}

const EXAMPLES: &str = "\
Examples:
  rout catalog note 3 'Tanks cost more.'";

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    context.set_note(args.number, &args.text)?;
    if context.options.json {
        output::json(&serde_json::json!({"revision": args.number, "note": args.text.trim()}));
    } else {
        output::print(format!("Noted on revision {}", args.number));
    }
    Ok(Outcome::Done)
}
