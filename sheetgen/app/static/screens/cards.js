// Cards: choose what to print, see its fronts and backs, and make or edit a card of any kind.

import { cardInHand } from "../parts/card_in_hand.js";
import { cardLists } from "../parts/card_lists.js";
import { dropStaleCards, setCopies } from "../parts/chosen.js";
import { button, fill, h, useStyles } from "../parts/dom.js";
import { gameChooser } from "../parts/game_chooser.js";
import { previewPane } from "../parts/preview.js";
import { sentence } from "../parts/problems.js";
import { addEntry, freeName, gameOf, project } from "../parts/project.js";
import { goTo, remember } from "../parts/routes.js";
import { saveAll } from "../parts/section.js";
import { get, post } from "../parts/server.js";
import { STANDARD_DECK } from "../parts/standard_deck.js";

await useStyles(import.meta.url);

const NOTHING_IN_HAND = "Click a card’s name, and its front and back appear here.";

export async function show(place, parameters, signal) {
  const system = gameOf(parameters.system) ? parameters.system : project.system;
  const { kinds, most_copies: most } = await get("cards/kinds", { system });
  await dropStaleCards();
  const work = h("section.pane.work", { "aria-label": "The card in hand" });
  const preview = previewPane(signal);
  const kindOf = (card) => kinds.find(({ name }) => name === card?.kind);
  let inHand = null;
  let holding = new AbortController();
  const makeStandardDeck = () => makeCard(kindOf({ kind: "deck" }), STANDARD_DECK.values);
  const lists = cardLists({ kinds, system, inHand: () => inHand, takeInHand, makeStandardDeck, signal });

  async function takeInHand(wanted) {
    holding.abort();
    holding = new AbortController();
    const held = AbortSignal.any([signal, holding.signal]);
    await saveAll();
    const kind = kindOf(wanted);
    const card = kind && { kind: wanted.kind, name: wanted.name, system: wanted.system ?? system };
    const content = card && (await cardInHand({ card, kind, most, takeInHand, onRename: follow, signal: held }));
    if (held.aborted) return;
    inHand = content ? card : null;
    const gone = card && h("p.problem.warning", `${card.name} has been renamed or removed.`);
    const another = h("p.another", button("New card…", () => takeInHand(null)));
    fill(work, content ? [another, content] : [gone, newCardMenu(kinds, makeCard, makeStandardDeck)]);
    work.scrollTop = 0;
    follow();
  }

  function follow() {
    remember(inHand ?? { system: system === project.system ? null : system });
    lists.mark();
    preview.element.classList.toggle("of-deck", inHand?.kind === "deck");
    preview.show(previewed);
  }

  function previewed() {
    if (!inHand) return NOTHING_IN_HAND;
    if (!kindOf(inHand).has_card) return kindOf(inHand).about;
    return { command: inHand.kind === "deck" ? "deck" : "cards", picks: [inHand], options: { spells: false } };
  }

  async function makeCard(kind, given) {
    const values = given ?? (await post("blank", { kind: kind.name, system }));
    const { name } = await addEntry(kind.name, { ...values, name: freeName(values.name, kind.name) }, system);
    const card = { kind: kind.name, name, system };
    if (kind.has_card) setCopies(card, 1);
    await takeInHand(card);
    if (!given) work.querySelector("input:not(.stepper *)")?.select();
  }

  const games = gameChooser(gamesInUse(system), system, (chosen) => goTo("cards", { system: chosen }));
  const choosing = [h("h1.unseen", "Cards"), games, lists.element];
  fill(place, h(".panes", h("section.pane", { "aria-label": "Cards to choose" }, choosing), work, preview.element));
  await takeInHand(parameters.name ? parameters : null);
}

function newCardMenu(kinds, makeCard, makeStandardDeck) {
  const item = (title, about, onclick) => {
    return h("li", h("button.item", { type: "button", onclick }, h("b", title), h("span.hint", about)));
  };
  const items = kinds.flatMap((kind) => [
    kind.name === "deck" && item(STANDARD_DECK.title, STANDARD_DECK.about, makeStandardDeck),
    item(sentence(kind.title), kind.about, () => makeCard(kind)),
  ]);
  return [h("h2", "Make a new card"), h("ul.list", items)];
}

function gamesInUse(system) {
  const systems = new Set([project.system, system, ...project.entries.map((entry) => entry.system)].filter(gameOf));
  return [...systems].map(gameOf);
}
