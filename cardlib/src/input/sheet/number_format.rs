//! XLSX number formats, such as `000` and `0%`.
//!
//! ssfmt 0.1 panics on a few odd codes and extreme numbers. Those are kept from it, and the cell is read plainly.

use ssfmt::ast::{DatePart, FormatPart, FractionDenom};
use ssfmt::{DateSystem, FormatOptions};

/// Excel's own limit on the length of a code.
const CODE_BYTES: usize = 255;
/// Past the serial number of the last day of the year 9999.
pub(super) const DATES_END: f64 = 2_958_466.0;

pub(super) struct NumberFormat {
    format: ssfmt::NumberFormat,
    options: FormatOptions,
    is_fraction: bool,
}

impl NumberFormat {
    /// `None` for a format that shows numbers plainly, or that cannot be used.
    pub fn parse(code: &str, is_1904: bool) -> Option<Self> {
        if code.len() > CODE_BYTES || code == "@" || code.trim().to_ascii_lowercase().ends_with("general") {
            return None;
        }
        let format = ssfmt::NumberFormat::parse(code).ok()?;
        let mut is_fraction = false;
        for part in format.sections().iter().flat_map(|section| &section.parts) {
            match part {
                FormatPart::DatePart(DatePart::SubSecond(4..))
                | FormatPart::Fraction { denominator: FractionDenom::UpToDigits(4..), .. } => return None,
                FormatPart::Fraction { .. } => is_fraction = true,
                _ => {}
            }
        }
        let date_system = if is_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        Some(Self { format, options: FormatOptions { date_system, ..FormatOptions::default() }, is_fraction })
    }

    pub fn show(&self, number: f64) -> Option<String> {
        let (number, range) = match self.is_fraction {
            true => ((number * 1e6).round() / 1e6, -1e4..1e4),
            false if self.format.is_date_format() => (number, 0.0..DATES_END),
            false => (number, -1e15..1e15),
        };
        range.contains(&number).then(|| self.format.try_format(number, &self.options).ok())?
    }
}
