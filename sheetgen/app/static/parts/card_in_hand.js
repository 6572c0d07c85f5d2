// The card in hand: how many copies to print, and its editor. A book's card is copied before it is edited.

import { chosenEvents, copiesOf, isSameCard, renameChosen, setCopies } from "./chosen.js";
import { deckEditor } from "./deck_editor.js";
import { button, fill, h } from "./dom.js";
import { entryEditor } from "./form.js";
import { copyFromBook } from "./importing.js";
import { sentence } from "./problems.js";
import { entriesOf } from "./project.js";
import { Section } from "./section.js";
import { get } from "./server.js";
import { stepper } from "./stepper.js";

/**
 * `card` is { kind, name, system }, and follows a change of name. `kind` is the server's words for its kind.
 * `takeInHand(card)` shows another, or with null none. Gives null if there is no such card.
 */
export async function cardInHand({ card, kind, most, takeInHand, onRename, signal }) {
  const entry = entriesOf(card.kind).find((each) => isSameCard(each, card));
  const section = entry && (await Section.open(entry));
  const book = entry ? null : (await get("cards/source", card)).found?.book;
  if (!section && !book) return null;
  const title = h("h2", card.name);

  function followName() {
    if (!section.name || section.name === card.name) return;
    const before = { ...card };
    card.name = title.textContent = section.name;
    renameChosen(before, card.name);
    copies.setName(card.name);
    onRename();
  }

  async function remove() {
    if (!(await section.remove())) return;
    // The choice keeps nothing that cannot be printed.
    if (!(await get("cards/source", card)).found) setCopies(card, 0);
    takeInHand(null);
  }

  async function copy() {
    const { name } = await copyFromBook(card.kind, card.name, card.system);
    takeInHand({ ...card, name });
  }

  const copies = stepper({ name: card.name, count: copiesOf(card), most, onCount: (n) => setCopies(card, n) });
  chosenEvents.addEventListener("change", () => copies.show(copiesOf(card)), { signal });
  section?.addEventListener("saved", followName, { signal });
  const fromBook = h("p", "To change this card, make it yours. The original stays as it is.");
  return [
    title,
    h("p.hint", `${sentence(kind.title)} · ${book ?? "Yours"}`),
    kind.has_card && h(".row.copies", h("b.grow", "Copies to print"), copies.element),
    section ? await editorOf(section, most, signal) : [fromBook, button("Edit my own copy", copy)],
    section && h("p", button(`Remove this ${kind.title}`, remove, "quiet")),
  ];
}

async function editorOf(section, most, signal) {
  // The copies to print are set above it.
  const editor = (until) => entryEditor(section, { signal: until, without: ["count"] });
  if (section.kind !== "deck") return editor(signal);
  // Both edit the deck's cards, so only one is shown at a time.
  const place = h("div");
  let closing = new AbortController();
  let isCounting = false;
  const turn = async () => {
    closing.abort();
    closing = new AbortController();
    const either = AbortSignal.any([signal, closing.signal]);
    isCounting = !isCounting;
    toggle.textContent = isCounting ? "Edit its name, back and pictures" : "Back to the counts and chances";
    fill(place, isCounting ? deckEditor(section, most, either) : await editor(either));
  };
  const toggle = button("", turn, "quiet");
  await turn();
  return [h("p", toggle), place];
}
