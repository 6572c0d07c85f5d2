// The deck of critical hits that every game has ready.

import { addEntry, entriesOf, freeName } from "./project.js";

const NAME = "Critical Effects";

export const STANDARD_DECK = {
  title: "The standard critical deck",
  about: "Ready to print. It has a “Killed” card, whose count you can set to 0 in Cards.",
  values: { name: NAME, preset: "criticals" },
};

export function hasStandardDeck() {
  return entriesOf("deck").some(({ name }) => name === NAME);
}

/** Adds it to the project, and gives its address. */
export function addStandardDeck() {
  return addEntry("deck", { ...STANDARD_DECK.values, name: freeName(NAME, "deck") });
}
