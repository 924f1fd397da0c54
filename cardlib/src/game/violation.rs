//! Why an action is refused. These hold figures and no words: a search meets a great many.

use super::{Act, Missing, PieceId, Seat, Space, Step};
use crate::card::CardId;
use crate::card::text::tree::Activity;
use crate::report::Rule;
use crate::report::rules::card as rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Violation {
    GameOver,
    OutOfOrder {
        next: Option<Seat>,
    },
    PlayerOut,
    NotActive,
    NoCardInClash,
    NoClash,
    StepPassed {
        step: Step,
        now: Step,
    },
    SecondOption {
        now: Step,
    },

    NotInPlay(PieceId),
    NotYours(PieceId),
    NamedTwice(PieceId),
    NoSuchSpace {
        base: Seat,
        space: Space,
    },

    WrongPayment {
        owed: u32,
        paid: u32,
    },
    NotOwnBuilding(PieceId),
    CannotPay {
        owed: u32,
    },
    /// The buildings named do not hold their shares.
    CannotPayThus,
    CannotManage {
        owed: u32,
    },
    NothingToDrop(CardId),
    OwesNothing(PieceId),
    OwesNothingOnDeck(CardId),

    CycleTooMany(u32),
    HandTooSmall {
        held: u32,
    },
    NotInHand(Missing),
    WrongDraw {
        due: u32,
        named: u32,
    },
    CannotDraw(Missing),

    RepairEngaged {
        card: PieceId,
        attacker: PieceId,
    },
    RepairAttachment(PieceId),
    NotADefender(PieceId),
    TooFar {
        unit: PieceId,
        distance: u16,
        speed: i16,
    },
    MovedAlready(PieceId),
    SellAttachment(PieceId),
    SellEngaged(PieceId),
    GainTooMuch {
        value: u32,
        taken: u32,
    },
    GainElsewhere(PieceId),
    GainOverCap,

    NotOnDeck(CardId),
    NotInBuildingDeck(CardId),
    NoGrant(CardId),
    SecondUnique(PieceId),
    WrongPlace {
        card: CardId,
        space: Space,
    },
    NeedsHost(CardId),
    NotAnAttachment(CardId),
    WrongHost {
        card: CardId,
        host: PieceId,
    },
    NotOnBorder(PieceId),
    WrongBanner(Seat),

    NoBanner {
        unit: PieceId,
        base: Seat,
    },
    NotEngaged(Seat),
    NoIntercepts,
    CannotIntercept(PieceId),
    NothingToIntercept(Seat),
    MoveInIntercept(PieceId),
    TooSlowToLeaveIntercept(PieceId),
    ChoseLate,
    ChoseOutOfOrder {
        after: Seat,
    },
    NotInClash(PieceId),
    CannotMove(PieceId),
    Acted {
        card: PieceId,
        act: Act,
    },
    WrongTarget(PieceId),
    Guarded {
        target: PieceId,
        guard: PieceId,
    },
    ShotFirst {
        first: PieceId,
        by: CardId,
    },
    OutOfRange {
        shooter: PieceId,
        target: PieceId,
    },
    ShotAfterMove,
    DefenderRetreats(PieceId),
    TooSlowToRetreat {
        unit: PieceId,
        distance: u16,
        speed: i16,
    },

    AbilityOutOfTurn,
    NoSuchAbility {
        card: PieceId,
        ability: usize,
    },
    NotEfficient(PieceId),
    WrongAbilityTarget {
        card: PieceId,
        ability: usize,
        target: Option<PieceId>,
    },
    AbilityNotNow {
        card: PieceId,
        ability: usize,
    },
    AbilityUsedUp {
        card: PieceId,
        ability: usize,
    },
    CannotPayCost {
        card: PieceId,
        ability: usize,
    },
    /// The text of `by` forbids it to `card`.
    Forbidden {
        by: CardId,
        card: CardId,
        activity: Activity,
    },
    /// No trigger of this card fits what a line says of it.
    NoSuchTrigger(CardId),
    /// A question has no answer yet, or an answer has no question.
    Unanswered,
}

impl Violation {
    pub fn rule(self) -> &'static Rule {
        use Violation::*;
        match self {
            GameOver => &rules::TURN_GAME_OVER,
            OutOfOrder { .. } => &rules::TURN_ORDER,
            PlayerOut | NotActive | NoCardInClash => &rules::TURN_ACTIVE,
            NoClash | StepPassed { .. } => &rules::TURN_STEPS,
            SecondOption { .. } => &rules::TURN_ONE_OPTION,
            NotInPlay(_) | NotYours(_) | NamedTwice(_) | NothingToDrop(_) => &rules::CARD_ABSENT,
            NoSuchSpace { .. } => &rules::PLACE_EXISTS,
            WrongPayment { .. } => &rules::PAY_EXACT,
            NotOwnBuilding(_) | CannotPay { .. } | CannotPayThus => &rules::PAY_AVAILABLE,
            CannotManage { .. } => &rules::MANAGE_PAY,
            OwesNothing(_) | OwesNothingOnDeck(_) => &rules::MANAGE_DROP,
            CycleTooMany(_) => &rules::CYCLE_LIMIT,
            HandTooSmall { .. } | NotInHand(_) => &rules::HAND_HOLDS,
            WrongDraw { .. } => &rules::DRAW_COUNT,
            CannotDraw(_) => &rules::DRAW_POSSIBLE,
            RepairEngaged { .. } | RepairAttachment(_) => &rules::REPAIR_UNENGAGED,
            NotADefender(_) => &rules::MOVE_DEFENDER,
            TooFar { .. } => &rules::MOVE_SPEED,
            MovedAlready(_) => &rules::MOVE_ONCE,
            SellAttachment(_) | SellEngaged(_) | GainTooMuch { .. } | GainElsewhere(_) => &rules::SELL_VALUE,
            GainOverCap => &rules::RESOURCE_CAP,
            NotOnDeck(_) => &rules::BUY_ON_DECK,
            NotInBuildingDeck(_) => &rules::BUY_IN_DECK,
            NoGrant(_) => &rules::BUY_GRANT,
            SecondUnique(_) => &rules::BUY_UNIQUE,
            WrongPlace { .. } => &rules::BUY_PLACE,
            NeedsHost(_) | NotAnAttachment(_) | WrongHost { .. } => &rules::BUY_ATTACH,
            NotOnBorder(_) => &rules::MANEUVER_BORDER,
            WrongBanner(_) => &rules::MANEUVER_TARGET,
            NoBanner { .. } => &rules::CLASH_ENTER,
            NotEngaged(_) => &rules::CLASH_ENGAGED,
            NoIntercepts | CannotIntercept(_) | NothingToIntercept(_) => &rules::CLASH_INTERCEPT,
            MoveInIntercept(_) | TooSlowToLeaveIntercept(_) => &rules::CLASH_INTERCEPT,
            ChoseLate | ChoseOutOfOrder { .. } => &rules::CLASH_CHOOSE_ORDER,
            NotInClash(_) | CannotMove(_) => &rules::CLASH_ACTOR,
            Acted { .. } => &rules::CLASH_ONE_ACT,
            WrongTarget(_) | Guarded { .. } | OutOfRange { .. } | ShotFirst { .. } => &rules::CLASH_TARGET,
            Forbidden { activity: Activity::BeShot, .. } => &rules::CLASH_TARGET,
            Forbidden { .. } => &rules::TEXT_FORBIDS,
            NoSuchTrigger(_) | Unanswered => &rules::TEXT_TRIGGER,
            CannotPayCost { .. } => &rules::PAY_AVAILABLE,
            ShotAfterMove => &rules::CLASH_ORDER,
            DefenderRetreats(_) | TooSlowToRetreat { .. } => &rules::CLASH_RETREAT,
            AbilityOutOfTurn => &rules::ABILITY_TIMING,
            NoSuchAbility { .. } | NotEfficient(_) | AbilityNotNow { .. } | AbilityUsedUp { .. } => {
                &rules::ABILITY_HAS
            }
            WrongAbilityTarget { .. } => &rules::ABILITY_TARGET,
        }
    }
}
