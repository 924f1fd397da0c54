//! The next battle's header.

use foldhash::HashSet;

use super::general::General;
use super::roster::Roster;
use crate::input::key;
use crate::pursuit::Unit;
use crate::pursuit::log::{Log, quoted};
use crate::report::words::count;

/// No army is written as broken, so the judge refuses the header until someone has filled it in.
pub(super) fn write<'a>(
    number: usize,
    last: &Log,
    find_army: impl Fn(&str) -> Option<(&'a General, &'a Roster)>,
) -> String {
    let mut lines = vec![
        "pursuit 1".to_owned(),
        format!("# Battle {number} of the campaign. When it is over, fill in each army's morale, `broken`"),
        "# and `hand`, and each unit's state and position.".to_owned(),
    ];
    lines.extend(last.table.map(|table| format!("table {} by {}", table.width, table.height)));
    let mut written = HashSet::default();
    for (id, army) in last.armies.iter().enumerate() {
        let Some((general, roster)) = find_army(&army.name) else { continue };
        let edge = army.edge.map(|edge| format!(" edge {edge}")).unwrap_or_default();
        lines.push(String::new());
        lines.push(format!(
            "# {} and {} of the top discard or the top of the deck",
            count(general.cards, "card"),
            count(general.options, "use")
        ));
        lines.push(format!("army {} morale 0{edge}", quoted(&army.name)));
        for unit in roster.survivors() {
            // A unit that sat out may find its name in use on the other side.
            let fought = last.units.iter().find(|listed| key(&listed.unit.name) == key(&unit.name));
            let free = fought.is_none_or(|listed| listed.army == id) && written.insert(key(&unit.name));
            let line = unit_line(&unit);
            lines.push(if free {
                format!("  {line}")
            } else {
                format!("  # needs a name of its own: {line}")
            });
        }
    }
    lines.join("\n") + "\n"
}

fn unit_line(unit: &Unit) -> String {
    let guards = if unit.guards { " guards" } else { "" };
    let mut line = format!(
        "unit {} {} {} full{guards} points {}",
        quoted(&unit.name),
        unit.kind,
        unit.suit,
        unit.points
    );
    line.extend(unit.movement.map(|movement| format!(" move {movement}")));
    line.extend(unit.strength.map(|strength| format!(" strength {strength}")));
    line.extend(unit.coins.map(|coins| format!(" coins {coins}")));
    line
}
