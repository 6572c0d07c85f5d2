// A deck's cards: how many there are of each, the chance of drawing it, and cards of the GM's own.

import { button, fill, h, iconButton } from "./dom.js";
import { latestOnly } from "./latest.js";
import { offerUndo, project } from "./project.js";
import { get } from "./server.js";
import { stepper } from "./stepper.js";

const isNamed = (name, other) => String(name).toLowerCase() === String(other).toLowerCase();

/** `most` is the most copies that a card may have. The preview beside it tells of any error. */
export function deckEditor(deck, most, signal) {
  const list = h("ul.list.deck");
  const total = h("span.hint.grow", { role: "status" });
  const ownCards = () => [deck.values.card ?? []].flat();
  const countsWithout = (name) => Object.entries(deck.values.counts ?? {}).filter(([key]) => !isNamed(key, name));
  const asCounts = (pairs) => (pairs.length ? Object.fromEntries(pairs) : null);
  let rows = [];
  let isAdding = false;

  const update = latestOnly({
    ask: () => get("cards/deck", { name: deck.name, system: deck.system ?? project.system }),
    onAnswer({ cards, size }) {
      total.textContent = size === 1 ? "1 card in the deck" : `${size} cards in the deck`;
      // The rows stay, and so the focus does, unless a card has come or gone.
      const isTyping = document.activeElement.matches(".deck .own") && cards.length === rows.length;
      if (!isTyping && cards.map(({ name }) => name).join("\n") !== rows.map((row) => row.name()).join("\n")) {
        rows = cards.map(cardRow);
        fill(list, rows.map((row) => row.element));
      }
      if (!deck.hasUnsaved) cards.forEach((card, index) => rows[index].show(card));
      if (isAdding) list.lastChild?.querySelector("input.own")?.select();
      isAdding = false;
    },
    onFailure: () => (total.textContent = "The chances come back when the problem beside the cards is mended."),
    signal,
  });

  function cardRow(card) {
    let { name } = card;
    const chance = h("span.chance", { title: "The chance of drawing it" });
    const onCount = (count) => {
      deck.set({ counts: asCounts([...countsWithout(name), [name, count]]) }, `${name} × ${count}`);
    };
    const copies = stepper({ name, count: card.count, most, onCount });
    const withOwn = (changes) => ownCards().map((own) => (isNamed(own.name, name) ? { ...own, ...changes } : own));

    // A count is kept by its card's name, so the two change together.
    function rename({ target }) {
      const typed = target.value.trim().replace(/\s+/g, " ");
      const isTaken = !isNamed(typed, name) && rows.some((row) => isNamed(row.name(), typed));
      target.ariaInvalid = !typed || isTaken ? "true" : null;
      target.title = target.ariaInvalid ? "Each card needs a name of its own." : "";
      if (target.ariaInvalid) return;
      const counts = Object.entries(deck.values.counts ?? {}).map(([key, n]) => [isNamed(key, name) ? typed : key, n]);
      deck.type({ card: withOwn({ name: typed }), counts: asCounts(counts) }, "Rename a card of the deck");
      name = typed;
      copies.setName(name);
    }

    async function remove() {
      const others = ownCards().filter((own) => !isNamed(own.name, name));
      await deck.set({ card: others.length ? others : null, counts: asCounts(countsWithout(name)) }, `Remove ${name}`);
      offerUndo(`Removed ${name}.`);
    }

    const isOwn = ownCards().some((own) => isNamed(own.name, name));
    const write = ({ target }) => deck.type({ card: withOwn({ text: target.value }) }, `Text of ${name}`);
    const title = isOwn
      ? h("input.own.grow", { value: name, "aria-label": "Name of the card", oninput: rename })
      : h("b.grow", { title: card.text }, name);
    const text = { value: card.text, "aria-label": `Text of ${name}`, placeholder: "What happens when it is drawn" };
    const ownParts = [h("textarea.own.grow", { ...text, oninput: write }), iconButton("x", `Remove ${name}`, remove)];
    return {
      element: h("li", h(".row", title, copies.element, chance), isOwn && h(".row", ownParts)),
      name: () => name,
      show(latest) {
        copies.show(latest.count);
        chance.textContent = latest.chance;
      },
    };
  }

  function addCard() {
    let name = "New card";
    const isTaken = () => ownCards().some((own) => isNamed(own.name, name));
    for (let number = 2; isTaken(); number++) name = `New card ${number}`;
    isAdding = true;
    deck.set({ card: [...ownCards(), { name }] }, "Add a card to the deck");
  }

  deck.addEventListener("saved", () => update(), { signal });
  update();
  const heading = h(".row", total, h("span.hint", "Copies, and chance"));
  return h("div", heading, list, button("Add a card of your own", addCard));
}
