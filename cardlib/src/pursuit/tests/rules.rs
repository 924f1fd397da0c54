//! Each rule broken, and only just kept.

use super::{campaign, rules_as_marked};
use crate::report::{Rule, Ruleset, Style};

/// A log, then two ways to go on: the first breaks the rule on the line marked, and the second keeps it.
/// A rule that says what happens, not what is allowed, is broken by a false claim that quotes it.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str, &str)] = &[
    ("pursuit.setup", "", "army A morale 1 broken #!", "army A morale 1 broken; army B morale 1"),
    ("pursuit.setup", "army A morale 1", "army B morale 1 #!", "army B morale 1 broken"),
    ("pursuit.setup", "army A morale 1 broken; army B morale 1", "army C morale 1 #!; pass C", ""),
    ("pursuit.setup", "army A morale 1 broken hand joker", "army B morale 1 hand joker #!", "army B morale 1 hand high-joker"),
    ("pursuit.setup", "army A morale 1 broken", "army B morale 1 hand 2C, 2♣ #!", "army B morale 1 hand 2C, 2♦"),
    ("pursuit.phase", "CHECKED", "pass Gray; stand Zouaves #!", "stand Zouaves; pass Gray"),
    ("pursuit.phase", "CHECKED; play Blue 5C", "exit Militia home #!", "exit Militia home spend 1"),
    ("pursuit.phase", "CHECKED", "move Militia spend 1 #!", "flee Militia"),
    ("pursuit.phase", "CHECKED; stand Zouaves", "check Levy 2D #!", "expect Levy demoralized"),
    ("pursuit.phase", "CHECKED; result Gray decisive", "play Blue 5C #!", "expect Blue scores 60"),
    ("pursuit.over", "CHECKED; honors Gray", "pass Blue #!", "result Gray decisive"),
    ("pursuit.over", "CHECKED; play Gray 6S; honors Gray", "move Levy spend 1 #!", ""),
    ("pursuit.over", "army A morale 1 broken hand QC; unit U troop clubs full points 1; army B morale 1 hand 3C; check U 2C; play A QC", "remove U; play B 3C #!", "play B 3C"),
    ("pursuit.over", "army A morale 1 broken hand 3C; unit U troop clubs full points 1; army B morale 1 broken; check U 2C; play A 3C", "pass B #!", "move U spend 3"),
    ("honors", "CHECKED", "honors Blue #!", "honors Gray; expect Gray scores 140"),
    ("honors", "army A morale 1 broken; unit U troop clubs full points 1; army B morale 1; check U 2C", "exit U home; honors B #!", "flee U; honors B"),
    ("honors", "army A morale 1 broken; unit U troop clubs full points 1", "army B morale 1 broken; check U 2C; honors B #!", "army B morale 1; check U 2C; honors B"),
    ("claim", "CHECKED", "expect Levy full #!", "expect Levy demoralized; expect Levy field"),
    ("claim", "HEADER; check Militia 2D", "expect Militia broken #!", "expect Militia slaughtered"),
    ("claim", "CHECKED", "result draw #!", "result Gray"),
    ("check.each-once", "HEADER; check Zouaves 2C", "check Zouaves 3C #!", "check Jagers 3C"),
    ("check.each-once", "HEADER; check Zouaves 2C; check Militia 2C; check Hussars 2C", "check Levy 2C #!", "check Jagers 2C; check Levy 2C"),
    ("check.each-once", "BLUE; check Lancers 2H; check Levy 2C", "stand Zouaves #!", "check Dragoons 2C; stand Zouaves"),
    ("check.each-once", "BLUE", "result Gray decisive #!", "expect Gray scores 120"),
    ("check.each-once", "BLUE; check Dragoons 2C; check Lancers 2S", "pass Gray #!", "promote Lancers; check Levy 2C; pass Gray"),
    ("check.each-once", "army A morale 1 broken; unit U troop clubs full points 1; unit V troop clubs full points 1",
        "army B morale 1; unit W troop clubs full points 1; check U 2C; check W 2C #!",
        "army B morale 1 broken; unit W troop clubs full points 1; check U 2C; check W 2C; check V 2C"),
    ("check.draw", "HEADER", "check Zouaves 6S #!", "check Zouaves 7S; check Jagers 7S"),
    ("check.draw", "HEADER", "check Zouaves 2S 3C #!", "check Zouaves 2S"),
    ("check.draw", "BLUE", "check Lancers 2S 3C #!", "check Lancers 2S"),
    ("check.draw", "army A morale 1 broken hand 9H; unit U troop spades full points 1; army B morale 1", "check U 2S #!", "check U 2S 8H"),
    ("check.draw", "army A morale 1 broken hand 9H; unit U troop spades full points 1; army B morale 1", "check U 2S 9H #!", "check U 2S 2S"),
    ("check.broken-army", "HEADER; check Hussars 2H", "expect Hussars full #!", "expect Hussars demoralized"),
    ("check.unbroken-army", "BLUE; check Levy 2S", "expect Levy broken #!", "expect Levy demoralized"),
    ("check.promote", "army A morale 1 broken; army B morale 1; unit G troop clubs full guards points 1 move 5 at 0 0",
        "unit U battery clubs static points 1 at 3 4.01; check G joker; promote U #!",
        "unit U battery clubs static points 1 at 3 4; check G joker; promote U; expect U full; expect U guards; result draw"),
    ("check.promote", "army A morale 1 broken; army B morale 1; unit G troop clubs full guards points 1; unit U troop clubs full points 1",
        "check G 2S; check U 2C; promote U #!", "check U 2C; check G 2S; expect G full; promote U"),
    ("check.promote", "army A morale 1 broken; army B morale 1; unit G troop clubs full guards points 1; unit U troop clubs full points 1; check G 2S; promote U",
        "promote U #!", "check U 2H; expect U full"),
    ("check.promote", "army A morale 1 broken; army B morale 1; unit U troop clubs full points 1",
        "unit G troop spades demoralized guards points 1; check G 2S 2C; promote U #!", "unit G troop spades full guards points 1; check G 2S; promote U"),
    ("check.promote", "BLUE; check Lancers 2S", "promote Militia #!", ""),
    ("check.promote", "army A morale 1; army B morale 1 broken; unit G troop clubs full guards points 1; unit U troop clubs full points 1; check G 2S", "promote U #!", "expect G demoralized"),
    ("withdraw.once", "CHECKED; stand Zouaves", "flee Zouaves #!", "flee Jagers"),
    ("withdraw.once", "CHECKED", "stand Lancers #!", "stand Zouaves"),
    ("withdraw.once", "HEADER; check Zouaves 2C; check Militia 2D; check Hussars 2C; check Jagers 2C; check Lancers 2C; check Levy 2C; check Dragoons 2C", "flee Militia #!", "flee Hussars"),
    ("withdraw.stand", "CHECKED", "retreat Hussars #!", "flee Hussars; flee Zouaves to 4 1"),
    ("withdraw.stand", "army A morale 1 broken; unit U troop hearts full points 1; army B morale 1", "check U 2S; stand U #!", "check U AH; stand U"),
    ("move.distance", "CHECKED", "flee Hussars to 14 0.99 #!", "flee Hussars to 16.4 1.8"),
    ("move.distance", "CHECKED", "retreat Zouaves to 4 1.99 #!", "retreat Zouaves to 4.6 2.2"),
    ("move.distance", "CHECKED; play Gray 6S; screen Hussars against Dragoons", "move Dragoons to 14 6.9 spend 1 #!", "move Dragoons to 14 7 spend 1; move Dragoons to 14 3 spend 1"),
    ("move.distance", "CHECKED; play Gray 6S; screen Hussars against Dragoons", "move Dragoons to 14 6 spend 1 #!", "move Dragoons to 10 10 spend 1"),
    ("move.distance", "CHECKED; play Gray 6S", "screen Hussars against Lancers; move Lancers to 13 4 spend 1 #!", "screen Hussars against Levy; move Levy to 6 6 spend 1"),
    ("move.distance", "CHECKED; play Gray 6S", "screen Hussars against Dragoons to 14 4.4 #!", "screen Hussars against Dragoons to 14 4.5"),
    ("move.distance", "CHECKED; screen Lancers against Hussars", "flee Hussars to 10.5 4 #!", "flee Hussars to 14 1"),
    ("move.homeward", "CHECKED", "flee Hussars to 16 5 #!", "flee Hussars to 16 4.99"),
    ("move.homeward", "CHECKED; play Blue 5C", "move Zouaves to 4 4 spend 1 #!", "exit Jagers flank spend 1"),
    ("move.homeward", "army A morale 1 broken edge east; unit U troop clubs full points 1 at 5 5; army B morale 1; check U 2C", "flee U to 4 0 #!", "flee U to 6 9"),
    ("move.homeward", "CHECKED; play Gray 6S", "screen Hussars against Dragoons to 14 5.5 #!", "screen Hussars against Lancers to 14.5 5"),
    ("move.homeward", "CHECKED; play Gray 6S", "screen Hussars against Lancers to 13.6 5.2 #!", "screen Hussars against Lancers to 14 5.5"),
    ("move.cover", "army A morale 1 broken edge south; unit X troop hearts full points 1 at 10 4; army B morale 1 hand 9C; unit Y troop hearts full points 1 move 4 at 10.5 4;
        check X 2C; check Y 2C; stand X; play B 9C", "move Y to 10.5 0.5 spend 1 #!", "move Y to 10.5 7 spend 1"),
    ("move.cover", "CHECKED; stand Zouaves; play Gray 6S", "move Levy to 4 4 spend 1 #!", "move Levy to 4 4.01 spend 1; attack Zouaves by Levy spend 1"),
    ("move.cover", "CHECKED; stand Zouaves; play Gray 6S; move Lancers to 6 4 spend 1", "move Lancers to 2.5 4 spend 1 #!", "move Lancers to 2.5 4.1 spend 1"),
    ("move.cover", "CHECKED; stand Zouaves", "pass Blue; play Gray 6S; move Levy to 4 4 spend 1 #!", "play Blue 5C; move Zouaves to 4 2.9 spend 1; play Gray 6S; move Levy spend 1; move Levy to 4 3 spend 1"),
    ("move.cover", "CHECKED; stand Zouaves; play Gray 6S; move Levy spend 1", "attack Zouaves by Levy spend 1 reduced; move Levy to 4 3.5 spend 1 #!", "attack Zouaves by Levy spend 1 eliminated; move Levy to 4 3.5 spend 1"),
    ("move.cover", "army A morale 1 broken; unit S troop hearts full points 1 at 5 5; army B morale 1 hand 9C; unit P troop clubs full points 1 at 5 6; check S 2C; check P 2C; stand S; play B 9C",
        "move P to 6 3 spend 1 #!", "move P to 5 8 spend 1"),
    ("exit.edge", "CHECKED", "exit Zouaves home #!", "exit Militia home; expect Militia defeated"),
    ("exit.edge", "CHECKED; play Blue 5C", "move Hussars to 15.9 4.5 spend 1; exit Hussars flank spend 1 #!", "move Hussars to 16 4.5 spend 1; exit Hussars flank spend 1; expect Hussars defeated"),
    ("exit.edge", "CHECKED; play Gray 6S", "exit Dragoons home spend 1 #!", "move Dragoons to 14 12 spend 1"),
    ("exit.edge", "table 9 by 9; army A morale 1 broken", "unit U troop clubs full points 1 move 2 at 4 4; army B morale 1; check U 2C; exit U home #!", "unit U troop clubs full points 1 move 2 at 7 4; army B morale 1; check U 2C; exit U home"),
    ("screen.able", "CHECKED; play Gray 6S", "screen Zouaves against Levy in wood #!", "screen Jagers against Levy in wood"),
    ("screen.able", "CHECKED; play Gray 6S", "screen Jagers against Levy #!", "screen Jagers against Lancers in village"),
    ("screen.able", "CHECKED; play Gray 6S", "screen Jagers against Lancers in swamp #!", "screen Jagers against Levy in swamp"),
    ("screen.able", "CHECKED; play Gray 6S; move Dragoons to 14 7 spend 1", "attack Hussars by Dragoons spend 1 reduced; screen Hussars against Levy #!", "attack Hussars by Dragoons spend 1; screen Hussars against Levy"),
    ("screen.able", "CHECKED; play Gray 6S; screen Hussars against Levy", "screen Jagers against Levy in wood #!", "move Levy spend 1; screen Jagers against Levy in wood"),
    ("screen.able", "CHECKED; play Gray 6S; screen Hussars against Levy", "move Lancers spend 1 #!", "expect Levy field; move Levy spend 1"),
    ("screen.able", "CHECKED; play Blue 5C", "screen Hussars against Lancers #!", "screen Lancers against Hussars"),
    ("screen.able", "CHECKED; play Blue 5C", "screen Hussars against Zouaves #!", ""),
    ("screen.able", "CHECKED", "screen Lancers against Hussars to 9.5 4 #!", "screen Lancers against Hussars to 8.5 4"),
    ("card.in-hand", "CHECKED", "play Blue JC #!", "play Gray JC"),
    ("card.in-hand", "CHECKED; play Blue 5C; pass Gray", "play Blue 5C #!", "play Blue QH"),
    ("card.order", "CHECKED; play Gray 6S", "play Gray JC #!", "pass Blue; play Gray JC"),
    ("card.order", "CHECKED; pass Gray", "pass Gray #!", "pass Blue; pass Gray; play Blue 5C"),
    ("card.order", "army B morale 1 hand 3C, 4C", "army A morale 1 broken hand 5C; unit U troop clubs full points 1; check U 2C; play B 3C; play B 4C #!", "army A morale 1 broken; unit U troop clubs full points 1; check U 2C; play B 3C; play B 4C"),
    ("card.points", "CHECKED; play Gray 6S; move Lancers spend 3", "attack Militia by Lancers spend 4 #!", "attack Militia by Lancers spend 3"),
    ("card.points", "CHECKED; play Gray joker as jack of clubs; eliminate Militia by Lancers", "move Levy spend 17 #!", "move Levy spend 16"),
    ("card.points", "CHECKED; play Blue KD", "sweep; move Zouaves spend 1 #!", "move Zouaves spend 14"),
    ("card.points", "CHECKED; play Gray KC", "move Levy spend 1; sweep #!", "sweep"),
    ("card.points", "CHECKED; play Gray 6S", "pass Blue; move Levy spend 1 #!", "move Levy spend 1"),
    ("card.routing", "CHECKED; play Blue 5C", "attack Levy by Zouaves spend 1 #!", "move Zouaves spend 1"),
    ("card.power", "CHECKED", "play Blue 5C; remove Militia #!", "play Blue JH; remove Jagers"),
    ("card.power", "CHECKED; play Blue QH; remove Jagers", "remove Zouaves #!", "move Zouaves spend 12"),
    ("card.power", "CHECKED", "play Gray joker; eliminate Militia by Lancers #!", "play Gray joker; move Levy spend 16"),
    ("card.power", "CHECKED", "play Gray 6S as jack of clubs #!", "play Gray JC as jack of clubs"),
    ("card.power", "CHECKED", "play Gray joker as king of clubs #!", "play Gray joker as queen of clubs"),
    ("card.power", "CHECKED; play Gray QD; move Dragoons to 14 7 spend 3", "capture Hussars by Dragoons; move Levy spend 1 #!", "move Levy spend 1; capture Hussars by Dragoons"),
    ("card.target", "CHECKED; play Gray JC", "eliminate Levy by Lancers #!", "eliminate Militia by Lancers"),
    ("card.target", "CHECKED; play Gray 6S", "move Militia spend 1 #!", "move Levy spend 1"),
    ("card.target", "CHECKED; exit Jagers home; play Blue QH", "remove Jagers #!", "remove Zouaves"),
    ("card.target", "CHECKED; play Gray QD; move Levy spend 1; move Dragoons spend 1", "capture Hussars by Levy #!", "capture Hussars by Dragoons"),
    ("card.reach", "CHECKED; play Gray QD", "move Dragoons to 14 9.01 spend 1; capture Hussars by Dragoons #!", "move Dragoons to 14 9 spend 1; capture Hussars by Dragoons"),
    ("card.reach", "CHECKED; play Gray 6S", "attack Zouaves by Levy spend 1 #!", "move Levy to 4 5 spend 1; attack Zouaves by Levy spend 1"),
    ("card.reach", "CHECKED; play Gray JC", "eliminate Militia by Levy #!", "eliminate Militia by Lancers; move Lancers to 13 1 spend 4"),
    ("power.jack", "CHECKED; play Blue JH; remove Jagers", "expect Jagers defeated #!", "expect Jagers veteran"),
    ("power.queen", "CHECKED; play Gray joker as queen of clubs; capture Militia by Lancers", "expect Militia slaughtered #!", "expect Militia captured"),
    ("power.king", "CHECKED; play Gray KC; sweep", "expect Militia field #!", "expect Militia slaughtered; expect Levy field"),
    ("victory.sum", "CHECKED; exit Jagers home; exit Militia home", "expect Blue scores 60 #!", "expect Blue scores 61"),
    ("victory.grade", "army A morale 25 broken; army B morale 74", "result B crushing #!", "result B decisive"),
    ("team.deal", "HEADER", "team Blue: Ann 6 #!", "team Blue: Ann 7"),
    ("team.deal", "HEADER; team Gray: Cy 7", "team Blue: Ann 5, Bo 2 #!", "team Blue: Ann 3, Bo 4"),
    ("team.deal", "HEADER", "team Blue: Ann 4, Bo 4, Cy 3 #!", "team Blue: Ann 2, Bo 4, Cy 4"),
    ("team.deal", "HEADER", "team Blue: Ann 2, Bo 5, Cy 3 #!", "team Blue: Ann 4, Bo 3, Cy 3"),
];

fn is_descriptive(id: &str) -> bool {
    id.starts_with("power.") || id.starts_with("victory.") || id.ends_with("broken-army")
}

#[test]
fn each_rule_is_broken_and_just_kept() {
    for (id, start, breaks, keeps) in CASES {
        let cited = if is_descriptive(id) { "claim" } else { id };
        assert!(breaks.contains("#!"), "{breaks}");
        let broken = rules_as_marked(&format!("{start}; {}", breaks.replace("#!", &format!("#! {cited}"))));
        let shown = broken.judgement().violations[0].render(Style::Plain);
        assert!(shown.contains(id), "{shown}");
        rules_as_marked(&format!("{start}; {keeps}"));
    }
}

#[test]
fn no_rule_is_without_a_case() {
    let tested = || CASES.iter().map(|case| case.0).chain(campaign::CASES.iter().map(|case| case.0));
    for rule in Rule::all().filter(|rule| rule.game == Ruleset::Pursuit) {
        assert!(tested().any(|id| id == rule.id), "{} has no case", rule.id);
    }
}
