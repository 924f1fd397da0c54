//! Unique, Manage and Attach, as keywords or spelt out.

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::input::*;
use super::{determiners, filters, lasting, referents, standing, zones};
use crate::card::Kind;
use crate::card::text::tree::*;

pub(super) fn unique(input: &mut Input<'_>) -> Parsed<()> {
    let own = |input: &mut Input<'_>| {
        let name = &input.state.context.card.name;
        let quoted = referents::quoted.verify(|quoted: &String| quoted == name).void();
        alt((preceded(phrase("copy? of?"), alt((referents::this, quoted))), phrase("of these|them / copy?")))
            .parse_next(input)
    };
    alt((
        (referents::this, phrase("be unique")).void(),
        phrase("unique"),
        (
            phrase("you may|can only have|control 1 / you may|can have|control only 1"),
            own,
            phrase("in play / out / "),
            phrase("at a time / "),
        )
            .void(),
        (
            phrase("there can|may only be 1 / there can|may be only 1"),
            own,
            phrase("in your base / in play / "),
        )
            .void(),
        (phrase("only 1"), own, phrase("can|may be in play at? a? time? / in play at? a? time? / at a time"))
            .void(),
    ))
    .parse_next(input)
}

pub(super) fn manage(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let keyword = preceded(phrase("manage cost? :?"), number);
    let spelt_out = |input: &mut Input<'_>| {
        say(input, "you? must? pay / you must feed|give|pay he|it|this")?;
        let cost = terminated(number, phrase("resource? for? it|this?")).parse_next(input)?;
        say(input, "during|in|at? each|your of? your? maintenance|manage step? / each turn")?;
        if maybe(input, (phrase("in? order? to keep"), alt((referents::this, phrase("it"))))).is_some()
            && !is_next(input, ",? or")
        {
            return Ok(cost);
        }
        say(input, ",? or")?;
        let dropped = zones::send(input)?;
        require(dropped == Effect::Send(None, Cards::The(Referent::This), Destination::Recycled))
            .map(|()| cost)
    };
    let cost = Amount::Fixed(alt((keyword, spelt_out)).parse_next(input)?);
    let change = Change::Figure(Adjustment::new(Figure::Manage, Operation::Add(cost)));
    Ok(vec![Clause::Standing(Standing::on(Cards::The(Referent::This), change))])
}

pub(super) fn attach(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let is_keyword = has(
        input,
        "you? can|may? attach|equip / this card? can|may|must only? be attached / can|may|must? only? be attached",
    );
    if !is_keyword {
        (phrase("play|put|stick|strap"), referents::this, phrase("only? on top? of?")).parse_next(input)?;
    }
    let host = |input: &mut Input<'_>| {
        maybe(input, alt((referents::this, phrase("it"))));
        has(input, ":? only? to|on?");
        let is_anyones = is_next(input, "any");
        let bare = |input: &mut Input<'_>| filters::filter(input).map(|(filter, _)| filter);
        let filter = alt((determiners::kind_of_card, bare)).parse_next(input)?;
        require(
            filter.zone == Zone::Play && (input.input.is_empty() || is_next(input, ",|;|:|to|and|only|for")),
        )?;
        has(input, "only");
        Ok(if is_anyones { filter } else { filter.yours_by_default() })
    };
    let host = maybe(input, host);
    require(is_keyword || host.is_some())?;
    if host.is_none()
        && let Some(given) = maybe(input, preceded(phrase(":"), gift))
    {
        return Ok(given);
    }
    let host = host.unwrap_or_else(|| Filter::of(Noun::Card).with(Test::Yours));
    scope(input).name(Cards::The(Referent::Host), Some(&host));
    let bought_for = |input: &mut Input<'_>| lasting::gifts(input, &Cards::The(Referent::Host));
    let gift = alt((
        preceded(phrase("to"), lasting::give),
        preceded(phrase("for"), bought_for),
        preceded(phrase("to"), standing::statement),
        preceded(phrase(":"), standing::statement),
    ));
    let gifts = maybe(input, gift).unwrap_or_default();
    Ok([Clause::Attach(host)].into_iter().chain(gifts.into_iter().map(Clause::Standing)).collect())
}

/// `Give a unit +1 damage`, on an Attach card: the unit is the one that it is played on.
pub(super) fn gift(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    require(input.state.context.is_attachment && has(input, "give") && is_next(input, "a"))?;
    let host = determiners::kind_of_card(input)?.yours_by_default();
    let gifts = lasting::gifts(input, &Cards::The(Referent::Host))?;
    Ok([Clause::Attach(host)].into_iter().chain(gifts.into_iter().map(Clause::Standing)).collect())
}

/// `When that unit is destroyed, this stays in play as a unit`, which the rules say of any attachment with energy.
pub(super) fn outlives_host(input: &mut Input<'_>) -> Parsed<()> {
    let Context { card, is_attachment, .. } = *input.state.context;
    require(is_attachment && card.energy > 0 && card.kind == Kind::Unit)?;
    let host = preceded(phrase("when|if"), referents::single).parse_next(input)?;
    require(host == Referent::Host && has(input, "be destroyed ,? / die ,? / leave play ,?"))?;

    referents::this(input)?;
    has(input, "become unattached and");
    say(input, "be in play|your base? as a unit / be in play / be considered a unit / become a unit")
}
