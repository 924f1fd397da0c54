//! The rules of the card game.

rules! { Rout:
    "Decks" {
        DECK_UNIT_COUNT = "deck.unit-count" Printed "The unit deck has exactly 30 cards.";
        DECK_BUILDING_COUNT = "deck.building-count" Printed "The building deck has exactly 15 cards."
            ruling "The starting building is one of them."
            because "The book names no other deck that it could come from.";
        DECK_FACTION_COUNT = "deck.faction-count" Printed "The faction deck has exactly 6 banners.";
        DECK_KIND = "deck.kind" Printed
            "A card listed under a heading is of that heading's kind. If not, it still counts towards the deck of its own kind.";
        DECK_ONE_FACTION = "deck.one-faction" Printed "All three decks are of one faction.";
        DECK_START = "deck.start" Printed "The building deck holds a starting building: one whose tier number is 0.";
        DECK_UNKNOWN_CARD = "deck.unknown-card" Printed "Each card is in the catalogue.";
        DECK_COPIES = "deck.copies" Ruling
            "There is no copy limit unless the house sets max_copies, which then applies to units and buildings. The house may also set limits for single cards. Unique limits play, not decks."
            because "The book sets no limit, and speaks of Unique only for cards in play.";
        DECK_BANNED = "deck.banned" Ruling "No card is banned unless the house bans it. A banned card may be in no deck."
            because "The book bans nothing, but a league needs a way to take a card out of play.";
        DECK_UNREACHABLE = "deck.unreachable" Ruling
            "A warning only: no chain of purchases from a starting building, using this deck's own cards, grants the card's tier or gives a unit a building to stand at."
            because "The book allows such a deck, but the card can never be bought.";
        DECK_BANNERS = "deck.banners" Ruling "A warning only: an emblem is listed twice."
            because "A banner points at a player, so a deck that lacks an emblem cannot point at whoever picks it.";
    }
    "Setting up" {
        SETUP_PLAYERS = "setup.players" Ruling "Two to six players take part."
            because "The book asks for two or more, and there are six banners to tell them apart.";
        SETUP_START = "setup.start" Printed
            "Each player begins with one starting building from their building deck in play, with no resources on it.";
        SETUP_BANNER = "setup.banner" Ruling
            "Each player picks a banner from their faction deck, and no two pick the same emblem."
            because "A banner says which base a force is bound for, so it must point at one player.";
        SETUP_FIRST = "setup.first" Ruling "The single highest roll goes first. A tie is rolled again."
            because "The book says to roll, but not who wins or what a tie means.";
        SETUP_HAND = "setup.hand" Printed "Each player draws five cards from their unit deck.";
        SETUP_POSITION = "setup.position" Ruling
            "A position that a log starts from could exist: at least one building, no gap at an end, each card of the right kind, energy from 1 to full, resources within the cap, one of each Unique card, no more copies than the deck holds, banners only on borders."
            because "A verdict on a table that no game could reach would mean nothing.";
    }
    "The turn" {
        TURN_ORDER = "turn.order" Ruling "Turns pass in seat order, skipping players who are out."
            because "The book says who goes first, but not who goes next.";
        TURN_ACTIVE = "turn.active" Ruling
            "Outside a clash only the active player acts. In a clash, only players with a card in it. Anyone still in may concede at any time."
            because "A clash is the only time at which the book gives another player something to do.";
        TURN_STEPS = "turn.steps" Printed
            "Produce, manage, cycle, repair, move, sell, then the micro phase, with no going back. Manage happens once. Fire, retreat and choose belong to a clash."
            ruling "All six maintenance steps are played."
            because "The book announces five steps and then lists six.";
        TURN_ONE_OPTION = "turn.one-option" Printed
            "A turn has at most one micro option, or one other option and then one clash. Doing nothing is allowed. The clash ends the turn."
            ruling "The options are buy, clash, cycle, maneuver and on deck. An intercept is a kind of clash, and abilities are free actions."
            because "The book announces seven options and lists five; intercepts and abilities are the two that it describes elsewhere.";
        TURN_GAME_OVER = "turn.game-over" Printed "Nothing is played after the game is decided."
            ruling "A player with no buildings, or who concedes, is out at once. The last player in wins at once. It is a draw if nobody is left, or if those still in agree on one."
            because "The book's aim is to destroy the other bases, but nothing in it forces a game to end.";
        CARD_ABSENT = "card.absent" Printed
            "A card that acts or is acted on is in play (or, to be dropped, in play or on deck), under the right player.";
        PLACE_EXISTS = "place.exists" Printed "A space that is named exists.";
    }
    "Resources" {
        PRODUCE = "produce" Printed
            "Each of the active player's buildings gains 1 resource, plus extras from card text, from the first turn on. Efficient is looked at before the step.";
        RESOURCE_CAP = "resource.cap" Printed
            "A building holds at most 6 resources. Production beyond that is lost, and so are resources on a building that leaves play.";
        PAY_EXACT = "pay.exact" Printed "A payment is exactly what is owed, as reckoned before any of it is paid.";
        PAY_AVAILABLE = "pay.available" Printed
            "A payment comes from resources on the payer's own buildings, in any combination.";
    }
    "Maintenance" {
        MANAGE_PAY = "manage.pay" Printed
            "The player owes 1 for each card on deck and N for each card in play with Manage N, and must be able to pay for all that they keep. The bill is paid first; then the cards not paid for are recycled, in the order named.";
        MANAGE_DROP = "manage.drop" Ruling "Only a card that owes a manage cost can be dropped."
            because "The book recycles a card only for an unpaid cost. Other cards leave by being sold.";
        CYCLE_LIMIT = "cycle.limit" Printed "A cycle recycles at most 5 cards from hand.";
        HAND_HOLDS = "hand.holds" Printed "A card that is cycled or put on deck comes from the hand.";
        DRAW_COUNT = "draw.count" Printed
            "After cycling, even no cards, draw until the hand holds 5. After putting cards on deck, draw one for each."
            ruling "A deck that runs out gives what it has, with no penalty, and there is no hand limit."
            because "The book mentions neither, so neither is punished.";
        DRAW_POSSIBLE = "draw.possible" Printed "A drawn card is one that could be on top: still in the deck."
            ruling "A recycled card goes to the bottom, beneath every card yet to be drawn."
            because "The book never says where a recycled card goes, and never shuffles after the start.";
        REPAIR_UNENGAGED = "repair.unengaged" Printed
            "Pay 1 to restore up to 2 energy to one of your unengaged units or buildings, any number of times. Energy never rises above its full value."
            ruling "One attacker engages the whole base, between clashes too."
            because "No clash runs in the repair step, so otherwise nothing would ever be engaged in it.";
        MOVE_DEFENDER = "move.defender" Printed
            "Only your defenders move in the move step. Engaged ones may. Buildings and attachments never move by themselves.";
        MOVE_SPEED = "move.speed" Printed
            "A unit moves at most its speed in spaces, gaps included, either way, from border to border.";
        MOVE_ONCE = "move.once" Ruling
            "Each unit moves once in the move step. A unit that moves to another space loses its banner; one carried along by a shifting border keeps it."
            because "Moving twice would make speed meaningless, and a banner belongs on a border.";
        SELL_VALUE = "sell.value" Printed
            "Sell any of your units and buildings in play, each for half its printed cost rounded down. The gain goes on the buildings that you have once it has left play, within the cap. Taking less is allowed. An attachment cannot be sold while attached."
            ruling "Engaged cards may be sold too."
            because "The book limits repair to unengaged cards, and puts no such limit on selling.";
    }
    "Micro options" {
        BUY_ON_DECK = "buy.on-deck" Printed "A card of the unit deck must be on deck to be bought.";
        BUY_IN_DECK = "buy.in-deck" Printed "A building must still be in the building deck to be bought.";
        BUY_GRANT = "buy.grant" Printed
            "One of your cards in your own base (building, defender, or an attachment on either) must grant exactly the card's tier."
            ruling "Tier 0 needs no grant. Losing the grant later changes nothing."
            because "No card grants tier 0, and the book asks for a grant only when buying.";
        BUY_UNIQUE = "buy.unique" Printed "You cannot have two cards of one name in play if it is Unique.";
        BUY_PLACE = "buy.place" Ruling
            "A unit arrives in the space of one of your buildings whose own tier or one of whose printed grants has the unit's colour (any building, if its tier has no colour). A building arrives, without resources, in a gap or on a border, where it extends the row. A new unit may act at once."
            because "The book asks once for a shared colour and once for a matching tier, and never places a building; this allows every reading.";
        BUY_ATTACH = "buy.attach" Printed
            "An Attach card, and only such a card, arrives on one of your units or buildings in your base, of the kind that its text names.";
        MANEUVER_BORDER = "maneuver.border" Printed
            "A maneuver gives one opponent's banner to any of your defenders on your borders. It replaces an earlier banner. They remain defenders until they leave.";
        MANEUVER_TARGET = "maneuver.target" Printed "The banner is that of another player who is still in.";
    }
    "Clash" {
        CLASH_ENTER = "clash.enter" Printed
            "Units that enter a base carry that base's banner. Each arrives on either border, gives up the banner, and acts in this clash."
            ruling "They may split between the borders, and others may stay at home."
            because "The book counts a single unit as a force.";
        CLASH_ENGAGED = "clash.engaged" Ruling
            "The active player clashes at a base where they have an attacker, or at their own if it holds one."
            because "Attackers stay after a clash, so either side needs a way to fight on.";
        CLASH_INTERCEPT = "clash.intercept" Ruling
            "The active player may send defenders from their borders against all of one opponent's units that carry the active player's banner. There must be some on each side, and only those units take part. The only move is a retreat, which takes speed 1."
            because "The book mentions intercepts twice without defining them; this fits both mentions.";
        CLASH_CHOOSE_ORDER = "clash.choose-order" Ruling
            "Choices come before any shot or move. The base's owner, or the interceptor, chooses first, then the others in seat order from the active player."
            because "The book puts both the active player and the defender first, but says always of the defender.";
        CLASH_ACTOR = "clash.actor" Printed "Only a card in the clash chooses or fires, and only a unit moves."
            ruling "Buildings fire too. Attachments do not."
            because "Buildings have a printed damage, which would otherwise mean nothing.";
        CLASH_ONE_ACT = "clash.one-act" Printed
            "Each card fires once, moves once, or holds. One chosen to fire does not move, and one chosen to move does not fire.";
        CLASH_TARGET = "clash.target" Ruling
            "A shot deals all the shooter's damage, even 0, to one unit or building of another player in the clash, at any distance, guarded or not, unless card text says otherwise."
            because "The book gives shots no range, and defines guarded without giving it an effect.";
        CLASH_ORDER = "clash.order" Printed "Every shot comes before every move.";
        CLASH_RETREAT = "clash.retreat" Ruling
            "An attacker whose speed takes it one space past either border may return to either border at home, without a banner and with its wounds. Defenders have nowhere to retreat to."
            because "The book sends a unit home when it moves past a border, and says no more.";
        RESOLVE = "resolve" Printed
            "Only when a clash resolves is a card with no energy left destroyed, in whatever base. Until then it fires, moves and can be repaired by an ability."
            ruling "Outside a clash such a card is destroyed at once. A destroyed card is out of the game."
            because "The book keeps destroyed apart from recycled, and this lets a siege end.";
    }
    "Card text" {
        ABILITY_HAS = "ability.has" Printed "To use an ability, the card is in play and has that ability now.";
        ABILITY_TIMING = "ability.timing" Ruling
            "Abilities are used on your own turn after the manage step and before it ends, or at any point of a clash that you have a card in."
            because "The book's alternating rounds of abilities allow any order in a clash, and it sets no time outside one.";
        ABILITY_TARGET = "ability.target" Printed "The target of an ability is one that its text allows.";
        TEXT_FORBIDS = "text.forbids" Printed "Card text overrides the rules, so what it forbids may not be done."
            ruling "Where one card allows what another forbids, it is forbidden."
            because "The book does not rank one card's text against another's.";
        TEXT_TRIGGER = "text.trigger" Ruling
            "A `trigger` or `decline` line settles a trigger that the last action, or a step after it, set off. Only a trigger that says \"may\" can be declined."
            because "The book has no triggers, and a log need not write them.";
        TEXT_OVERRIDE = "text.override" Ruling
            "A log may lean on a card's text with `because` only if that card has text, and is in play or left play in this turn or the last."
            because "Card text overrides the rules, but only while its card is there to be read.";
        CLAIM = "claim" Printed "What the log says with `expect` or `result` is true.";
    }
}
