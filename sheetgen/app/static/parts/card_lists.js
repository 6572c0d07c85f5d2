// The two lists of the Cards screen: all the cards to search, and those that are chosen.

import { chosenCards, chosenEvents, copiesOf, isSameCard, setChosen, setCopies } from "./chosen.js";
import { toast } from "./dialogs.js";
import { button, fill, h, newId } from "./dom.js";
import { keepDraft, readDraft } from "./drafts.js";
import { sentence } from "./problems.js";
import { onChange } from "./project.js";
import { linkTo } from "./routes.js";
import { searchPane } from "./search.js";
import { hasStandardDeck, STANDARD_DECK } from "./standard_deck.js";

const KIND_DRAFT = "kind of card";

/** `inHand()` gives the card to mark. Call `mark` when that has changed. */
export function cardLists({ kinds, system, inHand, takeInHand, makeStandardDeck, signal }) {
  const kindOf = (name) => kinds.find((kind) => kind.name === name);
  const cardOfRow = new WeakMap();
  const search = h("div");
  const chosen = h("div", { hidden: true });
  const allTab = button("All cards", () => showChosen(false));
  const chosenTab = button("", () => showChosen(true));
  const print = h("a.button.primary", { href: linkTo("print", { what: "cards" }) }, "Print the chosen cards");
  const kindSelect = h(
    "select",
    { id: newId(), value: kindOf(readDraft(KIND_DRAFT))?.name ?? "", onchange: drawSearch },
    h("option", { value: "" }, "Every kind"),
    kinds.map(({ name, title }) => h("option", { value: name }, sentence(title))),
  );
  const all = h("div", h(".field", h("label", { for: kindSelect.id }, "Kind"), kindSelect), search);
  const element = h("div", h(".row.tabs", allTab, chosenTab), all, chosen, h(".print-chosen", print));
  let searching = new AbortController();

  function row(card, about) {
    const kind = kindOf(card.kind) ?? { title: card.kind, has_card: true };
    const onchange = ({ target }) => setCopies(card, target.checked ? 1 : 0);
    const label = `Print the ${kind.title} ${card.name}`;
    const box = h("input", { type: "checkbox", "aria-label": label, disabled: !kind.has_card, onchange });
    const hint = h("span.hint", [sentence(kind.title), ...about].filter(Boolean).join(" · "));
    const item = h("button.item", { type: "button", onclick: () => takeInHand(card) }, card.name, hint);
    const line = h(".card-row", h("label.tick", box), item);
    cardOfRow.set(line, card);
    markRow(line);
    return line;
  }

  function markRow(line) {
    const card = cardOfRow.get(line);
    line.querySelector("input").checked = copiesOf(card) > 0;
    line.querySelector("button").ariaCurrent = inHand() && isSameCard(card, inHand()) ? "true" : null;
  }

  function mark() {
    element.querySelectorAll(".card-row").forEach(markRow);
  }

  function drawSearch() {
    searching.abort();
    searching = new AbortController();
    keepDraft(KIND_DRAFT, kindSelect.value);
    const pane = searchPane({
      label: "Find a card",
      kinds: kindSelect.value ? [kindSelect.value] : kinds.map(({ name }) => name),
      system,
      row: ({ kind, name, origin, about }) => row({ kind, name, system }, [origin, about]),
      signal: AbortSignal.any([signal, searching.signal]),
    });
    pane.firstChild.after(standardDeckRow(pane.querySelector("input"), searching.signal));
    fill(search, pane);
  }

  /** The search cannot find the standard deck until the project has it. */
  function standardDeckRow(words, until) {
    const { title, about } = STANDARD_DECK;
    const item = h("button.item", { type: "button", onclick: makeStandardDeck }, title, h("span.hint", about));
    const element = h(".list.standard-deck", item);
    const offer = () => {
      const typed = words.value.toLowerCase().match(/\S+/g) ?? [];
      const isFound = typed.length > 0 && typed.every((word) => `${title} criticals hits`.includes(` ${word}`));
      element.hidden = hasStandardDeck() || !(isFound || kindSelect.value === "deck");
    };
    words.addEventListener("input", offer);
    onChange(offer, AbortSignal.any([signal, until]));
    offer();
    return element;
  }

  function drawChosen() {
    const cards = chosenCards();
    const rows = cards.map(({ copies, ...card }) => h("li", row(card, [copies > 1 && `${copies} copies`])));
    const clear = () => {
      setChosen([]);
      drawChosen();
      toast("No card is chosen now.", button("Undo", () => setChosen(cards)));
    };
    const none = h("p.empty", "Tick the cards that you want to print, under All cards.");
    fill(chosen, cards.length ? [h("ul.list", rows), button("Untick all", clear, "quiet")] : none);
  }

  function showChosen(isChosen) {
    all.hidden = isChosen;
    chosen.hidden = !isChosen;
    allTab.ariaPressed = String(!isChosen);
    chosenTab.ariaPressed = String(isChosen);
    drawChosen();
  }

  function followChoice() {
    chosenTab.textContent = `Chosen (${chosenCards().length})`;
    print.parentElement.hidden = !chosenCards().length;
    // A card that is unticked in this list stays there for now, to be ticked again.
    if (!chosen.contains(document.activeElement)) drawChosen();
    mark();
  }

  chosenEvents.addEventListener("change", followChoice, { signal });
  drawSearch();
  showChosen(false);
  followChoice();
  return { element, mark };
}
