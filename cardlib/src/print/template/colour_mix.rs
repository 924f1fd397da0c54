//! Colours as a template writes them: `#1a2b3c`, `paper`, `faction + 40% black`.

use crate::input::nearest;
use crate::print::colour::Rgb;
use crate::report::Diagnostic;

#[derive(Debug, Clone, Copy)]
enum Base {
    Fixed(Rgb),
    /// The faction's colour, perhaps at a set lightness.
    Faction(Option<f64>),
    Tier,
    Named(usize),
}

const BUILT_IN: [(&str, Base); 6] = [
    ("black", Base::Fixed(Rgb::BLACK)),
    ("white", Base::Fixed(Rgb::WHITE)),
    ("faction", Base::Faction(None)),
    ("faction-dark", Base::Faction(Some(0.27))),
    ("faction-light", Base::Faction(Some(0.8))),
    ("tier", Base::Tier),
];

/// Colours, each with the share of it that is mixed into those before.
#[derive(Debug, Clone, Default)]
pub(in crate::print) struct ColourMix(Vec<(Base, f64)>);

/// What the names stand for on one card.
pub(in crate::print) struct Palette {
    pub faction: Rgb,
    pub tier: Rgb,
    pub named: Vec<Rgb>,
}

impl ColourMix {
    pub(super) fn parse(text: &str, names: &[&str]) -> Result<Self, Diagnostic> {
        let base = |name: &str| {
            (names.iter().position(|known| *known == name).map(Base::Named))
                .or_else(|| BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, base)| *base))
                .or_else(|| Rgb::parse(name).map(Base::Fixed))
                .ok_or_else(|| {
                    let known = names.iter().copied().chain(BUILT_IN.map(|(known, _)| known));
                    Diagnostic::error(format!("`{name}` is not a colour"))
                        .suggesting(nearest(name, known))
                        .hint("write `#rrggbb`, `faction`, `tier` or, in a layer, a name from [colors]")
                })
        };
        let mut parts = text.split('+');
        let mut mix = vec![(base(parts.next().unwrap_or_default().trim())?, 1.0)];
        for part in parts {
            let share = |(share, name): (&str, _)| Some((share.trim().parse::<f64>().ok()?, name));
            let Some((share @ 0.0..=100.0, name)) = part.split_once('%').and_then(share) else {
                let fault = Diagnostic::error(format!("`{}` is not a share of a colour", part.trim()));
                return Err(fault.hint("mix colours as in `faction + 40% black`"));
            };
            mix.push((base(name.trim())?, share / 100.0));
        }
        Ok(Self(mix))
    }

    pub fn on(&self, palette: &Palette) -> Rgb {
        self.0.iter().fold(Rgb::BLACK, |mixed, &(base, share)| {
            let colour = match base {
                Base::Fixed(colour) => colour,
                Base::Faction(None) => palette.faction,
                Base::Faction(Some(lightness)) => palette.faction.at_lightness(lightness),
                Base::Tier => palette.tier,
                Base::Named(at) => palette.named[at],
            };
            mixed.mix(colour, share)
        })
    }
}
