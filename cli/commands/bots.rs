//! What the commands that have bots play share: their options, their threads, and how figures are shown.

use std::num::NonZeroU8;

use cardlib::report::{Diagnostic, Faults, Severity, Verdict};
use cardlib::simulate::{Bot, Budget, Options, Rate};
use serde_json::json;

use crate::output::{self, Outcome};

/// Characters across a chart's axis. It is odd, so that 0 has a column of its own.
const CHART_WIDTH: usize = 31;

#[derive(Debug, clap::Args)]
pub struct Playing {
    /// The same seed gives the same result
    #[arg(long, value_name = "S", default_value_t = Options::default().seed)]
    pub seed: u64,
    /// How many threads to play on [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
}

impl Playing {
    /// Runs `work` on the threads that were asked for.
    pub fn on_threads<T: Send>(&self, work: impl FnOnce() -> Result<T, Faults> + Send) -> Result<T, Faults> {
        let Some(count) = self.threads else { return work() };
        let threads = rayon::ThreadPoolBuilder::new().num_threads(count.get().into()).build();
        threads.map_err(|cause| Diagnostic::error(format!("cannot start threads: {cause}")))?.install(work)
    }
}

#[derive(Debug, clap::Args)]
pub struct Experiment {
    #[command(flatten)]
    playing: Playing,
    /// Give every deck to the stronger bot, which is some thousand times slower
    #[arg(long)]
    strong: bool,
}

impl Experiment {
    /// Runs `work` with its budget, and with a progress bar for it to report to.
    pub fn run<T: Send>(
        &self,
        games: u32,
        work: impl FnOnce(Budget, &(dyn Fn(u32) + Sync)) -> Result<T, Faults> + Send,
    ) -> Result<T, Faults> {
        let (mut budget, bar) = (Budget::of(games), output::progress("playing", games.into()));
        (budget.seed, budget.bot) = (self.playing.seed, if self.strong { Bot::Strong } else { budget.bot });
        self.playing.on_threads(|| work(budget, &|_| bar.inc(1)))
    }
}

/// Reports the violations of illegal decks as a result. A game with one is no game of Rout.
pub fn refuse_if_illegal(faults: Faults, as_json: bool) -> Result<Outcome, Faults> {
    if faults.iter().any(|fault| fault.severity() != Severity::Illegal) {
        return Err(faults);
    }
    if as_json {
        output::json(&json!({"verdict": Verdict::Illegal, "violations": faults}));
    } else {
        faults.iter().for_each(|violation| output::print(violation.render(output::style()) + "\n"));
        let note = Diagnostic::note("nothing was played, since a deck is illegal");
        output::warn(
            &note.hint("`rout deck remove` takes cards out, `rout deck fill` completes a list, and --house allows other sizes"),
        );
    }
    Ok(Outcome::Illegal)
}

/// The warnings as part of the result, since they qualify every figure after them.
pub fn warnings(warnings: &[Diagnostic]) -> Vec<String> {
    warnings.iter().map(|warning| warning.render(output::style()) + "\n").collect()
}

pub fn percent(rate: &Rate) -> String {
    rate.share.map_or("-".into(), |share| format!("{:.1}%", share * 100.0))
}

pub fn interval(rate: &Rate) -> String {
    rate.share.map_or(String::new(), |_| format!("{:.1} to {:.1}", rate.low * 100.0, rate.high * 100.0))
}

/// A difference of shares, in percentage points.
pub fn points(difference: f64) -> String {
    format!("{:+.1}", difference * 100.0)
}

pub fn heads(heads: &[&str]) -> Vec<String> {
    heads.iter().map(ToString::to_string).collect()
}

/// An axis around 0 on which effects are drawn with their intervals.
pub struct Chart {
    /// Its upper end, a multiple of 5 points.
    reach: f64,
}

impl Chart {
    pub fn of(effects: impl IntoIterator<Item = f64>) -> Self {
        let widest = effects.into_iter().map(f64::abs).fold(0.0, f64::max);
        Self { reach: (widest * 20.0).floor() / 20.0 + 0.05 }
    }

    pub fn axis(&self) -> String {
        let (half, end) = (CHART_WIDTH / 2, (self.reach * 100.0).round());
        format!("{:<half$}0{:>half$}", format!("-{end}"), format!("+{end}"))
    }

    pub fn row(&self, effect: f64, low: f64, high: f64) -> String {
        let half = (CHART_WIDTH / 2) as f64;
        let column = |value: f64| (half + half * (value / self.reach).clamp(-1.0, 1.0)).round() as usize;
        let mark = |at: usize| match at {
            _ if at == column(effect) => '●',
            _ if (column(low)..=column(high)).contains(&at) => '─',
            _ if at == column(0.0) => '│',
            _ => ' ',
        };
        (0..CHART_WIDTH).map(mark).collect()
    }
}
