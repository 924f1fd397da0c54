// The fields of a card, by the names that files give them.

/** Each with its label. */
export const FIELDS = {
  name: "Name",
  kind: "Kind",
  faction: "Faction",
  cost: "Cost",
  damage: "Damage",
  speed: "Speed",
  energy: "Energy",
  tier: "Tier",
  grants: "Grants",
  traits: "Traits",
  text: "Text",
  plays_as: "Plays as",
  flavor: "Flavor",
  art: "Art",
  formerly: "Former names",
  rulings: "Rulings",
  emblem: "Emblem",
};

export const KINDS = [
  ["unit", "Unit"],
  ["building", "Building"],
  ["faction", "Banner"],
];

/** Leaves out the hints about a command's options, for which the page has controls. @template {Finding} F @param {F} finding @returns {F} */
export function withoutOptions(finding) {
  return { ...finding, hints: finding.hints?.filter((hint) => !/`(rout catalog import )?--/.test(hint)) };
}
