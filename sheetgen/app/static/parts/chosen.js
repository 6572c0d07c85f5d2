// The cards that are chosen for printing. Each is { kind, name, system, copies }, and the browser remembers them.

import { keepDraft, readDraft } from "./drafts.js";
import { project } from "./project.js";
import { get } from "./server.js";

const DRAFT = "chosen cards";

/** Sends "change" after each change of the choice. */
export const chosenEvents = new EventTarget();

export function chosenCards() {
  return readDraft(DRAFT) ?? [];
}

export function setChosen(cards) {
  keepDraft(DRAFT, cards.length ? cards : null);
  chosenEvents.dispatchEvent(new Event("change"));
}

/** A spell and an item may have one name. */
export function isSameCard(one, other) {
  const isOfOneGame = !one.system || !other.system || one.system === other.system;
  return one.kind === other.kind && one.name.toLowerCase() === other.name.toLowerCase() && isOfOneGame;
}

export function copiesOf(card) {
  return chosenCards().find((each) => isSameCard(each, card))?.copies ?? 0;
}

/** With no copies, the card is not chosen. */
export function setCopies({ kind, name, system }, copies) {
  const cards = chosenCards();
  const card = { kind, name, system, copies };
  const index = cards.findIndex((each) => isSameCard(each, card));
  cards[index < 0 ? cards.length : index] = card;
  setChosen(cards.filter((each) => each.copies > 0));
}

/** Unticks the cards that have been renamed or removed. */
export async function dropStaleCards() {
  // A file that cannot be read hides its cards only until it is mended.
  if (project.problems.some(({ severity }) => severity === "error")) return;
  const others = chosenCards().filter((card) => !project.entries.some((entry) => isSameCard(entry, card)));
  for (const card of others) {
    const { found } = await get("cards/source", { ...card, system: card.system ?? project.system });
    if (!found) setCopies(card, 0);
  }
}

export function renameChosen(card, name) {
  setChosen(chosenCards().map((each) => (isSameCard(each, card) ? { ...each, name } : each)));
}
