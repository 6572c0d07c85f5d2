// What to print: tonight's packet, the chosen cards, a deck, a screen, the rules pages, or everything.

import { chosenCards } from "./chosen.js";
import { button, h, newId } from "./dom.js";
import { keepDraft, readDraft } from "./drafts.js";
import { entriesOf, project } from "./project.js";
import { goTo, linkTo, remember } from "./routes.js";
import { addStandardDeck, hasStandardDeck, STANDARD_DECK } from "./standard_deck.js";

const DRAFT = "what to print";
const MOST_PREVIEWED = 9;
const MOST_NAMED = 6;
const WHATS = {
  packet: "Tonight’s packet",
  cards: "The chosen cards",
  deck: "A deck",
  screen: "A GM screen",
  rules: "The rules pages",
  everything: "Everything",
};
const PIECES = {
  sheets: "A sheet for each encounter",
  monsters: "Their monsters’ cards",
  characters: "The characters’ cards",
  tents: "Initiative tents",
  screen: "The GM screen",
};
const LIST = new Intl.ListFormat("en");
const KIND_OF = { packet: "encounter", deck: "deck", screen: "screen" };

/**
 * `order()` gives what is chosen, `plan()` that in words, and `previewed()` the first of it, for a preview.
 * `spells()` makes a tick box.
 */
export function whatChooser(parameters, spells, onChoice) {
  const state = firstState(parameters);
  const group = newId();
  const details = {};

  function changed() {
    keepDraft(DRAFT, state);
    // The address has had its say. From here on, a reload brings back what was chosen since.
    remember({});
    for (const [what, element] of Object.entries(details)) element.hidden = what !== state.what;
    onChoice();
  }

  function tickBox(list, value, label) {
    const onchange = ({ target }) => {
      state[list] = state[list].filter((each) => each !== value).concat(target.checked ? [value] : []);
      changed();
    };
    return h("label.choice", h("input", { type: "checkbox", checked: state[list].includes(value), onchange }), label);
  }

  function tickList(kind, legend, ifNone) {
    const boxes = entriesOf(kind).map(({ name }) => tickBox(kind, name, name));
    return boxes.length ? h("fieldset", h("legend", legend), h(".ticks", boxes)) : h("p.hint", ifNone);
  }

  const link = (screen, text) => h("a", { href: linkTo(screen) }, text);
  const pieces = Object.entries(PIECES).map(([piece, label]) => tickBox("pieces", piece, label));
  const contents = {
    packet: [
      tickList("encounter", "Encounters", ["There is no encounter yet. ", link("tonight", "Make one")]),
      h("fieldset", h("legend", "With"), pieces.toSpliced(2, 0, spells())),
    ],
    cards: [h("p.hint", chosenWords(), " ", link("cards", "Choose cards")), spells()],
    deck: [standardDeckOffer(), tickList("deck", "Decks", link("cards", "Or make your own in Cards"))],
    screen: tickList("screen", "Screens", ["The standard one for your game. ", link("screen", "Make your own")]),
    rules: h("p.hint", "How to read the charts, with your house rules."),
    everything: [h("p.hint", "All your own sheets, screens, cards and decks, and the rules pages."), spells()],
  };
  const options = Object.entries(WHATS).map(([what, label]) => {
    const onchange = () => {
      state.what = what;
      changed();
    };
    details[what] = h(".what-details", { hidden: what !== state.what }, contents[what]);
    const radio = h("input", { type: "radio", name: group, checked: what === state.what, onchange });
    return [h("label.choice.what", radio, label), details[what]];
  });
  keepDraft(DRAFT, state);
  return {
    element: h("fieldset", h("legend", h("h2", "What to print")), options),
    order: () => orderOf(state),
    plan: () => planOf(orderOf(state)),
    previewed: () => previewOf(orderOf(state)),
  };
}

function standardDeckOffer() {
  if (hasStandardDeck()) return null;
  const add = async () => goTo("print", { what: "deck", name: (await addStandardDeck()).name });
  return h("div", button("Use the standard critical deck", add), h("p.hint", STANDARD_DECK.about));
}

/** What was chosen last time, under what the address asks for. */
function firstState(parameters) {
  const state = { what: "packet", pieces: ["sheets", "monsters"], ...readDraft(DRAFT) };
  if (Object.hasOwn(WHATS, parameters.what ?? "")) state.what = parameters.what;
  // An encounter is ticked until the GM unticks it, so a new one is never left out unnoticed.
  const encounters = entriesOf("encounter").map(({ name }) => name);
  state.encounter = encounters.filter((name) => state.encounter?.includes(name) || !state.seen?.includes(name));
  state.seen = encounters;
  if (parameters.encounter) Object.assign(state, { what: "packet", encounter: [parameters.encounter] });
  if (parameters.name && KIND_OF[state.what]) state[KIND_OF[state.what]] = [parameters.name];
  for (const kind of Object.values(KIND_OF)) {
    const names = entriesOf(kind).map(({ name }) => name);
    const kept = names.filter((name) => state[kind]?.includes(name));
    state[kind] = kept.length ? kept : names.slice(0, 1);
  }
  return state;
}

function orderOf(state) {
  const kind = KIND_OF[state.what];
  const ticked = kind ? entriesOf(kind).filter(({ name }) => state[kind].includes(name)) : [];
  const picks = state.what === "cards" ? chosenCards() : ticked.map(({ name, system }) => ({ kind, name, system }));
  const screens = entriesOf("screen").filter(({ name }) => state.screen.includes(name));
  return {
    what: state.what,
    picks,
    pieces: state.pieces,
    screens: screens.map(({ name, system }) => ({ kind: "screen", name, system })),
    system: project.system,
  };
}

/** Lines that say what a packet will have, and which encounters it leaves out. */
function planOf({ what, picks, pieces }) {
  if (what !== "packet" || !picks.length) return [];
  const ticked = picks.map(({ name }) => name);
  const left = entriesOf("encounter").map(({ name }) => name).filter((name) => !ticked.includes(name));
  const made = Object.keys(PIECES).filter((piece) => pieces.includes(piece));
  return [
    `For ${fewOf(ticked)}: ${made.map((piece) => lowered(PIECES[piece])).join(", ") || "nothing yet"}.`,
    ...(left.length ? [`Not ticked, so left out: ${fewOf(left)}.`] : []),
  ];
}

function lowered(words) {
  return words.charAt(0).toLowerCase() + words.slice(1);
}

function fewOf(names) {
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return LIST.format([...names.slice(0, MOST_NAMED), ...more]);
}

/** A preview cannot be cancelled, so it is of little. */
function previewOf({ what, picks, pieces, system }) {
  if (what === "everything") return "";
  if (what === "rules") return { command: "rules", system };
  if (what === "screen" && !entriesOf("screen").length) return { command: "screen", system };
  if (!picks.length) return "Tick something, and its first pages appear here.";
  if (what === "screen") return { command: "screen", picks: picks.slice(0, 1) };
  if (what === "packet") return pieces.includes("sheets") ? { command: "sheet", picks: picks.slice(0, 1) } : "";
  const cards = picks.filter(({ kind }) => kind !== "deck").slice(0, MOST_PREVIEWED);
  const once = (cards.length ? cards : picks.slice(0, 1)).map((pick) => ({ ...pick, copies: 1 }));
  return { command: cards.length ? "cards" : "deck", picks: once, options: { spells: false } };
}

function chosenWords() {
  const names = chosenCards().map(({ name, copies }) => (copies > 1 ? `${name} × ${copies}` : name));
  if (!names.length) return "None is chosen yet.";
  return `${fewOf(names)}.`;
}
