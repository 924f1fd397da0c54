//! The secrets that let a request in: the server's own token, and those of the seats in a game.

use cardlib::report::Faults;

use super::reply::failure;

pub fn random() -> Result<u128, Faults> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(failure)?;
    Ok(u128::from_le_bytes(bytes))
}

pub fn new_token() -> Result<String, Faults> {
    Ok(format!("{:032x}", random()?))
}

/// A constant-time comparison, so that timing gives no part of the token away.
pub fn is_same(shown: &str, token: &str) -> bool {
    let difference =
        shown.bytes().zip(token.bytes()).fold(0, |sum, (a, b)| std::hint::black_box(sum | (a ^ b)));
    shown.len() == token.len() && difference == 0
}
