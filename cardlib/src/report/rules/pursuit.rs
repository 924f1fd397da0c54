//! The rules of the wargame's rout phase.

rules! { Pursuit:
    "The rout phase" {
        SETUP = "pursuit.setup" Ruling
            "There are two armies, and at least one is broken. No playing card is in a hand twice, or in both."
            because "The chapter begins when an army breaks, and the game is played with one pack.";
        PHASE = "pursuit.phase" Printed
            "Morale checks come first, then withdrawal, then cards, then the result. Final morale is the figure before any check.";
        OVER = "pursuit.over" Printed
            "Nothing is played once no routing unit is in the field, after Honors of War, or, with both armies broken, once both hands are empty."
            ruling "The pursuit also ends when the log does, and the units left count as in the field."
            because "The chapter gives no ending for a pursuer who runs out of cards and declares nothing.";
        HONORS = "honors" Printed
            "Only the pursuer declares Honors of War, while the enemy has a unit in the field. It gains 20 points and ends the pursuit.";
        CLAIM = "claim" Printed "What the log says with `expect` or `result` is true.";
    }
    "Morale" {
        CHECK_EACH_ONCE = "check.each-once" Printed
            "Every unit checks its morale exactly once, the broken army's first. One that is promoted before its turn is excused.";
        CHECK_DRAW = "check.draw" Ruling
            "A unit fails on a joker, or if the card's suit outranks its own: spades, then hearts, diamonds and clubs. Static and broken units check as clubs. A spades unit that draws a spade draws again, and only then: a second spade fails it. A drawn card cannot be one that is in a hand, but may come up again."
            because "The chapter gives the check only for static and spades units. The rest follow their pattern, and the pack may be reshuffled.";
        CHECK_BROKEN_ARMY = "check.broken-army" Printed
            "In a broken army, a failed check is one reduction. A joker, drawn first or second, makes a spades unit broken."
            ruling "A reduction takes full to demoralized and demoralized to broken, and eliminates a broken or static unit."
            because "The chapter lowers morale by a step without listing the steps.";
        CHECK_UNBROKEN_ARMY = "check.unbroken-army" Printed
            "In an unbroken army nothing is eliminated or broken. Failure only turns full to demoralized, and never for guards, who at full morale draw just one card. A demoralized hearts or guards unit that passes is restored to full.";
        CHECK_PROMOTE = "check.promote" Printed
            "When full-morale guards of an unbroken army draw a spade or joker, the next line may make one friendly unit within their movement range guards, at full morale.";
    }
    "Withdrawal and movement" {
        WITHDRAW_ONCE = "withdraw.once" Ruling
            "Each unit of a broken army makes one free withdrawal: it stands, retreats, flees or exits. One that is not logged is where the header put it."
            because "The chapter moves the broken army before any card is played, and names no cost or second move.";
        WITHDRAW_STAND = "withdraw.stand" Printed
            "Only full-morale spades and hearts units may stand, or retreat at half movement. The rest flee at up to full movement.";
        MOVE_DISTANCE = "move.distance" Printed
            "No move exceeds the unit's movement: half of it for a retreat, and 1 less if screened. A screen falls back half a space at most.";
        MOVE_HOMEWARD = "move.homeward" Printed
            "A routing unit's every move ends nearer its own table edge, an exit by a flank aside.";
        MOVE_COVER = "move.cover" Printed
            "No pursuer's move comes within 1 of a standing unit, exactly 1 included. No other unit blocks a move."
            ruling "The standing unit may still be attacked, and stands until it next moves. A pursuer that starts within 1 may draw away out of it, but not past the unit towards its edge."
            because "The chapter forbids passing such a unit, not fighting it or leaving it, and sets no end to its stand.";
        EXIT_EDGE = "exit.edge" Printed
            "A routing unit leaves by its own edge or a flank, within its movement. A full unit that leaves in good order is veteran. A broken or static unit that leaves by a flank is slaughtered. Any other is defeated."
            ruling "In good order means a spades or hearts unit that has not fled, or any unit that has screened."
            because "The chapter honours units that stand, retreat or screen, and only spades and hearts may do the first two.";
        SCREEN_ABLE = "screen.able" Printed
            "On the line before an enemy unit's move, one full-morale unit may screen against it: a troop anywhere; a company in a village or wood, or in a swamp against foot. The screen slows only a move that advances on it."
            ruling "A move advances on the screen if it ends nearer to it, and within the mover's movement range of it."
            because "The chapter does not say how near an advance must come, and a troop should not slow a unit across the table.";
    }
    "Playing cards" {
        CARD_IN_HAND = "card.in-hand" Printed "A card played is in that army's hand. None is drawn.";
        CARD_ORDER = "card.order" Ruling
            "The armies play one card each in turn, either first. An army may pass, and one with no cards is skipped."
            because "The chapter has cards played singly, but does not say by whom or in what order.";
        CARD_POINTS = "card.points" Printed
            "The moves and attacks under a card spend at most its points: 2 to 10 as printed, jack 11, queen 12, king 14, ace 15, joker 16, high joker 17. Any suit moves any unit. A jack's or queen's power is free."
            ruling "A unit may move more than once if the points last. A king is played for its power or its points."
            because "The chapter limits no unit to one move, and calls the jack's and queen's powers free but not the king's.";
        CARD_ROUTING = "card.routing" Printed "A routing army's cards only move its units: it never attacks.";
        CARD_POWER = "card.power" Printed
            "Only a jack, queen or king has a power, used once, and only that of the player's role. A capture comes after the card's moves and attacks. A joker is played as a jack or queen of a named suit, and keeps its own points.";
        CARD_TARGET = "card.target" Printed "The target is in the field, and of the right army, suit and state.";
        CARD_REACH = "card.reach" Printed
            "For an attack, and where a power needs it, the acting unit is within its movement range of the target.";
        POWER_JACK = "power.jack" Printed
            "A routing army's jack may `remove` one of its full or demoralized units of the suit, from anywhere, as a veteran. A pursuer's may `eliminate` one enemy unit of the suit in reach, and the acting unit takes its place.";
        POWER_QUEEN = "power.queen" Printed
            "A routing army's queen may `remove` one of its units of the suit, in any state, as a veteran. A pursuer's may `capture` one enemy unit of the suit, in reach of a unit of that suit or higher.";
        POWER_KING = "power.king" Printed
            "A routing army's king may `sweep` all its units of the suit to its veteran pile. A pursuer's may `sweep` all enemy units of the suit, and all static ones, to its slaughter pile.";
    }
    "Victory" {
        VICTORY_SUM = "victory.sum" Printed
            "An army scores its final morale + defeated units + 2 × units in the field + 2 × slaughtered enemies + 3 × veterans (captured enemies included) + objectives + 20 for Honors of War."
            ruling "An unbroken army uses the same sum. An eliminated unit always goes to its enemy's slaughter pile."
            because "The chapter gives the sum for a broken army only, and with both broken there is no pursuer to take the eliminated.";
        VICTORY_GRADE = "victory.grade" Printed
            "A difference under 25 is a draw, whatever the ratio. Otherwise a victory is marginal with under twice the loser's points, decisive with twice or more, and crushing with three times or more.";
    }
    "Campaigns and teams" {
        CAMPAIGN_ROSTER = "campaign.roster" Ruling
            "Slaughtered and captured units do not come back, and no unit has more coins or strength than it has earned."
            because "The chapter saves defeated and veteran units for the next battle, and says nothing of the others.";
        CAMPAIGN_GAINS = "campaign.gains" Printed
            "Each defeat adds one card to the general's seven. Each victory gives one more use of the top discard or the top of the deck. A draw gives neither. A veteran unit gains a coin or, if it is a company or troop, 1 strength.";
        TEAM_DEAL = "team.deal" Printed
            "A lone player holds 7 cards. Two allies against one split 7 as 4 and 3. Otherwise a side's leader gets 4, plus 3 for each subordinate, and issues 3 or 4 to each of them."
            ruling "Cards earned by defeats come on top, and are left out of the `team` line."
            because "The chapter does not say which ally holds a general's extra cards.";
    }
}
