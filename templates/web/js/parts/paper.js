// Sizes of paper.

export const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
  ["legal", "Legal"],
  ["a3", "A3"],
];

/** The usual paper in the country of the browser's language. @param {About} about */
export function localPaper(about) {
  const country = /-([a-z]{2})(-|$)/i.exec(navigator.language)?.[1];
  return country && about.letter_countries.includes(country.toUpperCase()) ? "letter" : "a4";
}
