//! Standing text that opens with a player, or is about one: `You may take an extra option`.

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::changes::*;
use super::conditions::conditions;
use super::determiners::any_cards;
use super::economy::*;
use super::filters::filter;
use super::input::*;
use super::permissions::CANNOT;
use super::referents::{players, this};
use super::standing::Said;
use crate::card::text::tree::*;

/// `Your abilities cost 1 less`, `Opponents must pay 1 more to use an ability`.
pub(super) fn ability_costs(input: &mut Input<'_>) -> Parsed<Said> {
    let rows = [
        ("your ability cost / ability of your card cost", (Test::Yours, "resource? to? use?")),
        ("enemy ability cost / your? opponent 's ability cost", (Test::Enemy, "resource? to? use?")),
        ("you pay", (Test::Yours, "resource? to use a|any|each? ability / resource? for ability")),
        (
            "your? opponent must? pay / enemy player must? pay",
            (Test::Enemy, "resource? to use a|any|each? ability / resource? for ability"),
        ),
    ];
    let (side, ending) = table(input, &rows)?;
    let (size, is_less) = terminated(difference, phrase(ending)).parse_next(input)?;
    let change = Adjustment {
        least: minimum(input),
        ..Adjustment::new(Figure::AbilityCost, shift(Amount::Fixed(size), is_less))
    };
    let cards = Filter { zone: Zone::Play, nouns: vec![Noun::Card, Noun::Attachment], tests: vec![side] };
    Said::of(input, Cards::Each(cards), Change::Figure(change))
}

/// `The first 2 cards you have on deck have no manage cost`, `Reduce your total manage cost by 1`.
pub(super) fn free_on_deck(input: &mut Input<'_>) -> Parsed<Said> {
    const CARDS: &str = "of? your? card that? you? have? on deck";
    const FREE: &str = "have|need|require no manage cost? / do not have|need|require a manage cost / be free to manage / cost nothing to manage";
    let first = |input: &mut Input<'_>| {
        let is_first = has(input, "the|your first");
        let count = some(maybe(input, preceded(phrase("up to / "), number)).or(is_first.then_some(1)))?;
        (phrase(CARDS), phrase(FREE)).map(|_| count).parse_next(input)
    };
    let waived = phrase(
        "you do|need not have|need? to? pay the|a? manage cost? for up? to? / you do|need not have|need? to? pay the|a? manage cost? for the first / ignore the manage cost of up? to?",
    );
    let total = phrase("reduce your total manage cost? by / your total manage cost? be reduced by");
    let (figure, operation) = if let Some(size) = maybe(input, preceded(total, number)) {
        (Figure::ManageBill, Operation::Subtract(Amount::Fixed(size)))
    } else {
        let count = alt((first, preceded(waived, terminated(number, phrase(CARDS))))).parse_next(input)?;
        (Figure::FreeOnDeck, Operation::Add(Amount::Fixed(count)))
    };
    has(input, "each|per turn");
    let change = Change::Figure(Adjustment::new(figure, operation));
    Ok(Said {
        standing: vec![Standing { when: Vec::new(), subject: Affected::Players(Players::You), change }],
        verbs: 1,
    })
}

/// `Repairs on your vehicles are free`, `Your first repair each turn costs nothing`.
pub(super) fn repairs(input: &mut Input<'_>) -> Parsed<Said> {
    let is_first = table(input, &[("your|the first repair", true), ("your? repair|repairing", false)])?;
    has(input, "you make");
    let all = Filter::of(Noun::Card);
    let mut cards = maybe(input, preceded(phrase("on|of|to?"), any_cards)).unwrap_or(Cards::Each(all));
    has(input, "you make");
    require(has(input, "in? each|per turn") == is_first)?;
    let operation = if has(
        input,
        "be free / cost you? nothing|0 resource? / cost no resource / do not cost you? anything",
    ) {
        Operation::Multiply(0)
    } else {
        say(input, "cost")?;
        if let (true, Cards::Each(filter)) = (has(input, "your? opponent"), &mut cards) {
            *filter = filter.clone().with(Test::Enemy);
        }
        let (size, is_less) = terminated(difference, phrase("resource?")).parse_next(input)?;
        shift(Amount::Fixed(size), is_less)
    };
    if cards == Cards::Each(Filter::of(Noun::Card)) {
        cards = maybe(input, preceded(phrase("for|on"), any_cards)).unwrap_or(cards);
    }
    let is_first = is_first || has(input, ",? but? only? once each|per|a turn / 1 time each|per|a turn");
    let first = is_first.then_some(Period::Turn);
    Said::of(
        input,
        cards,
        Change::Figure(Adjustment { first, ..Adjustment::new(Figure::RepairPrice, operation) }),
    )
}

/// Sentences about cards that open with a player: `You can sell this for 4`.
pub(super) fn about_your_cards(input: &mut Input<'_>) -> Parsed<Said> {
    // A change to cards cannot be narrowed to one opponent who is picked.
    require(!(input.state.scope.may_pick && is_next(input, "a|1|target opponent")))?;
    let who = maybe(input, players);
    let side = match who {
        None | Some(Players::You) => Test::Yours,
        Some(Players::Opponents | Players::AnOpponent) => Test::Enemy,
        Some(Players::Everyone | Players::That | Players::OwnerOf(_)) => return some(None),
    };
    let theirs = |input: &mut Input<'_>| match any_cards(input)? {
        Cards::Each(filter) => Ok(Cards::Each(filter.with(side.clone()))),
        cards @ (Cards::The(_) | Cards::Pick(..)) => Ok(cards),
    };
    let is_vague = is_next(input, "do not have|need to pay for");
    let free = |figure| Change::Figure(Adjustment::new(figure, Operation::Multiply(0)));
    let (cards, change) = if has(
        input,
        "do not have|need? to? pay the|a|any? manage cost? for|of|on / need not pay the|a|any? manage cost? for|of|on / pay no manage cost? for|on",
    ) {
        (theirs(input)?, free(Figure::Manage))
    } else if has(input, "do not have|need? to? pay to keep / do not have|need to pay for") {
        let cards = theirs(input)?;
        let is_on_deck = matches!(&cards, Cards::Each(filter) if filter.zone == Zone::OnDeck);
        // `Pay for` could be the price, unless the step is named.
        require(
            (is_on_deck || is_next(input, "on deck"))
                && (!is_vague || is_next(input, "during|in the|your manage")),
        )?;
        (cards, free(Figure::Manage))
    } else if has(
        input,
        "do not have|need? to? pay a|any? resource? to repair / it do not cost anything to repair / it cost nothing to repair",
    ) {
        (theirs(input)?, free(Figure::RepairPrice))
    } else if who.is_some() && has(input, CANNOT) {
        let rows = [
            ("repair", Activity::BeRepaired),
            ("sell", Activity::BeSold),
            ("buy|build", Activity::BeBought),
            ("use ability", Activity::UseAbilities),
        ];
        let activity = table(input, &rows)?;
        let any = Cards::Each(Filter::of(Noun::Card).with(side.clone()));
        (maybe(input, theirs).unwrap_or(any), Change::Cannot(activity, None))
    } else if let Some((size, cards)) = maybe(
        input,
        (
            preceded(phrase("must? pay"), difference),
            preceded(
                phrase("resource? for / resource? to buy|build / resource? when you|they buy|build"),
                theirs,
            ),
        ),
    )
    .filter(|((_, is_less), _)| who.is_some() || *is_less)
    {
        has(input, "they buy|build");
        (
            cards,
            Change::Figure(Adjustment {
                least: minimum(input),
                ..Adjustment::new(Figure::Cost, shift(Amount::Fixed(size.0), size.1))
            }),
        )
    } else if let Some((most, cards)) = maybe(
        input,
        (
            preceded(phrase("can|may store|keep|hold|have up to"), number),
            preceded(phrase("resource on|in"), theirs),
        ),
    ) {
        instead_of(input);
        (cards, Change::Figure(Adjustment::new(Figure::Capacity, Operation::Set(Amount::Fixed(most)))))
    } else if has(input, "can|may? sell") {
        (theirs(input)?, Change::Figure(sale_value(input)?))
    } else if has(input, "can|may? repair") {
        (
            terminated(theirs, phrase("for free / at no cost / without paying a? resource?"))
                .parse_next(input)?,
            free(Figure::RepairPrice),
        )
    } else {
        let is_early =
            table(input, &[("can|may only buy|build|play", true), ("can|may? buy|build|play", false)])?;
        require(maybe(input, this).is_some() || !is_early)?;
        require(is_early || is_next(input, "only"))?;
        let [condition] = some(<[_; 1]>::try_from(conditions(input)?).ok())?;
        let standing = Standing::on(Cards::The(Referent::This), Change::Cannot(Activity::BeBought, None));
        return Ok(Said {
            standing: vec![Standing { when: vec![condition.negated()], ..standing }],
            verbs: 2,
        });
    };
    Said::of(input, cards, change)
}

/// Hand size, further options and purchases, and the figures of all a player's cards.
pub(super) fn about_players(input: &mut Input<'_>) -> Parsed<Said> {
    let yours = |figure, adjustment| {
        let all = Cards::Each(Filter::of(Noun::Card).with(Test::Yours));
        Standing::on(all, Change::Figure(Adjustment { figure, ..adjustment }))
    };
    let set = |number| Adjustment::new(Figure::Threshold, Operation::Set(Amount::Fixed(number)));
    let standing = if has(
        input,
        "your? efficient ability|effect|text? only? need|require|trigger|work|use only? at|with?",
    ) {
        let needed = terminated(number, phrase("or? more? resource?")).parse_next(input)?;
        instead_of(input);
        yours(Figure::Threshold, set(needed))
    } else if has(input, "your|each? repair repair / each resource you? pay|spent? repair") {
        let adjustment = match maybe(input, terminated(difference, phrase("energy?"))) {
            Some((size, is_less)) => {
                Adjustment::new(Figure::RepairAmount, shift(Amount::Fixed(size), is_less))
            }
            None => {
                set(terminated(number, (phrase("energy?"), |input: &mut Input<'_>| Ok(instead_of(input))))
                    .parse_next(input)?)
            }
        };
        yours(Figure::RepairAmount, adjustment)
    } else {
        let (who, adjustment) = longest(input, &[hand_size, further_option, further_purchase])?;
        Standing { when: Vec::new(), subject: Affected::Players(who), change: Change::Figure(adjustment) }
    };
    Ok(Said { standing: vec![standing], verbs: 1 })
}

fn whose(input: &mut Input<'_>) -> Parsed<Players> {
    let rows = [
        ("your / ", Players::You),
        ("each|your? opponent 's", Players::Opponents),
        ("each player 's", Players::Everyone),
    ];
    table(input, &rows)
}

fn who(input: &mut Input<'_>) -> Parsed<Players> {
    match maybe(input, players).unwrap_or(Players::You) {
        who @ (Players::You | Players::Opponents | Players::Everyone) => Ok(who),
        Players::AnOpponent => Ok(Players::Opponents),
        Players::That | Players::OwnerOf(_) => some(None),
    }
}

fn hand_size(input: &mut Input<'_>) -> Parsed<(Players, Adjustment)> {
    const SIZE: &str = "maximum? hand card? size|limit";
    const CYCLE: &str = "when you|they cycle / when cycling / during|in your|the|their|each? cycle step?";
    let by = |(size, is_less)| Adjustment::new(Figure::HandSize, shift(Amount::Fixed(size), is_less));
    if let Some((who, ())) = maybe(input, (whose, phrase(SIZE))) {
        has(input, "be");
        return Ok((
            who,
            maybe(input, difference).map(by).map_or_else(|| operation(input, Figure::HandSize), Ok)?,
        ));
    }
    let is_timed = maybe(input, (phrase(CYCLE), phrase(",?"))).is_some();
    let who = who(input)?;
    if let Some(((), size, ())) = maybe(input, (phrase("have|get?"), difference, phrase(SIZE))) {
        return Ok((who, by(size)));
    }
    if let Some(((), size, ())) = maybe(input, (phrase("can|may? draw|take"), difference, phrase("card"))) {
        return require(is_timed || has(input, CYCLE)).map(|()| (who, by(size)));
    }
    let is_drawn = table(
        input,
        &[
            (
                "can|may? only? draw back? up to / draw until you have / can|may? draw until you have|hold / can|may? draw until you be holding",
                true,
            ),
            ("can|may keep|hold|have up? to? / get to keep|hold|have", false),
        ],
    )?;
    let (size, ()) = (number, phrase("card?")).parse_next(input)?;
    let is_in_hand = has(input, "in your|their? hand");
    let replaces = instead_of(input) | has(input, CYCLE) | instead_of(input);
    require(if is_drawn { replaces || is_timed } else { is_in_hand })?;
    Ok((who, Adjustment::new(Figure::HandSize, Operation::Set(Amount::Fixed(size)))))
}

const EACH_TURN: &str =
    "each|per|a turn / on|in|during each? of? your? turn / in|during each|your|the of? your? micro step";

fn further_option(input: &mut Input<'_>) -> Parsed<(Players, Adjustment)> {
    const OPTION: &str = "micro step? option|action? / option|action / of the? step|option|action";
    let who = who(input)?;
    require(has(input, "can|may? take|do|perform|choose|get|have|make") || is_signed(input))?;
    let extra = match maybe(input, difference) {
        Some((size, is_less)) => require(!is_less).map(|()| size)?,
        None if has(input, "a second / another") => 1,
        None => some(number(input)?.checked_sub(1))?,
    };
    require(has(input, OPTION) || is_next(input, "step during|in your|the micro") && has(input, "step"))?;
    let _ = has(input, EACH_TURN) | instead_of(input) | has(input, EACH_TURN);
    Ok((who, Adjustment::new(Figure::Options, Operation::Add(Amount::Fixed(extra)))))
}

fn further_purchase(input: &mut Input<'_>) -> Parsed<(Players, Adjustment)> {
    const BUYING: &str = "when you choose to buy / when you buy / with 1|a|each buy action|option?";
    let is_timed = maybe(input, (phrase(BUYING), phrase(","))).is_some();
    let who = who(input)?;
    if let Some((extra @ 1.., ())) = maybe(input, (signed, phrase("buy"))) {
        has(input, EACH_TURN);
        let more = Adjustment::new(Figure::Purchases, Operation::Add(Amount::Fixed(extra.unsigned_abs())));
        return Ok((who, Adjustment { against: Some(Filter::of(Noun::Card)), ..more }));
    }
    say(input, "can|may buy|build")?;
    let (extra, is_total) = match maybe(input, difference) {
        Some((size, is_less)) => require(!is_less).map(|()| (size, false))?,
        None if has(input, "a second") => (1, false),
        None => (some(preceded(phrase("up? to?"), number).parse_next(input)?.checked_sub(1))?, true),
    };
    let (filter, _) = filter(input)?;
    let is_said = instead_of(input) | has(input, EACH_TURN) | has(input, BUYING) | instead_of(input);
    require(!is_total || (is_said || is_timed) && filter == Filter::of(Noun::Card))?;
    let adjustment = Adjustment::new(Figure::Purchases, Operation::Add(Amount::Fixed(extra)));
    Ok((who, Adjustment { against: Some(filter), ..adjustment }))
}
