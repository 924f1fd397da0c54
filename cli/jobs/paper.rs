//! The paper that people use where they are.

use cardlib::print::Size;

/// The countries that use Letter. All others use A4.
pub const LETTER_COUNTRIES: [&str; 14] =
    ["US", "CA", "MX", "PH", "CL", "CO", "VE", "PR", "CR", "GT", "NI", "PA", "SV", "BZ"];

/// The paper of this machine's locale.
pub fn local_paper() -> Size {
    // `LC_PAPER` is POSIX's setting for this. macOS and Windows usually have none of these variables.
    let variable = ["LC_ALL", "LC_PAPER", "LANG"]
        .iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    let country =
        variable.and_then(|locale| country(&locale)).or_else(|| country(&sys_locale::get_locale()?));
    if country.is_some_and(|country| LETTER_COUNTRIES.contains(&&*country)) { Size::LETTER } else { Size::A4 }
}

/// The country of a locale such as `en_US.UTF-8` or `zh-Hans-CA`.
fn country(locale: &str) -> Option<String> {
    let mut parts = locale.split(['.', '@']).next()?.split(['_', '-']).skip(1);
    parts.find(|part| part.len() == 2).map(str::to_ascii_uppercase)
}
