// A new project: its game, its book and its folder.

import { aboutBook, bookTitle, fetchBook } from "./books.js";
import { button, fill, h, newId } from "./dom.js";
import { keepDraft, readDraft } from "./drafts.js";
import { chooseFolder } from "./folders.js";
import { problemList } from "./problems.js";
import { catalog, gameOf } from "./project.js";
import { post, ServerError } from "./server.js";

const WITHOUT_BOOK = {
  giveUp: "Go on without it",
  goOn: "Go on with the examples",
  otherwise: "You can start with the examples, and get the book later: click “sheetgen” at the top of the page.",
};

/** Opens a project. The page is loaded afresh, so that nothing of the last project stays in it. */
export async function openProject(path) {
  await post("start/open", { path });
  location.replace("/");
}

/** `suggested` has the `name` and `parent` of a free folder. */
export function newProjectForm(suggested, books) {
  const draftKey = `new project ${suggested.parent} ${suggested.name}`;
  const chosen = readDraft(draftKey) ?? { name: suggested.name, parent: suggested.parent, system: "", book: null };
  const faults = Object.fromEntries(["system", "name", "parent", "other"].map((key) => [key, faultPlace()]));
  const fields = { name: textField("name"), parent: textField("parent") };
  const bookStep = h("fieldset.step");
  const submit = h("button.primary.large", { type: "submit" });
  const chosenBook = () => books.find((book) => book.name === chosen.book);

  function set(values) {
    keepDraft(draftKey, Object.assign(chosen, values));
    for (const key of Object.keys(values)) markFault(key, null);
    submit.textContent = chosenBook() && !chosenBook().is_on_shelf ? "Get the book and start" : "Start";
  }

  function textField(key) {
    const oninput = (event) => set({ [key]: event.target.value });
    const about = { id: newId(), spellcheck: "false", "aria-describedby": faults[key].id };
    return h("input.grow", { ...about, value: chosen[key], oninput });
  }

  function booksOnOffer(system) {
    return books.filter((book) => book.system === system && book.size);
  }

  function gameCard(game) {
    function onchange() {
      set({ system: game.name, book: booksOnOffer(game.name)[0]?.name ?? null });
      showGame();
    }
    const radio = h("input", { type: "radio", name: "game", checked: game.name === chosen.system, onchange });
    const about = booksOnOffer(game.name).length ? "With a free book of monsters" : "With examples to build on";
    const card = h("label.game", radio, h("b", game.title), h("span.hint", about));
    return inColorsOf(game, card);
  }

  function bookChoice(name, title, about) {
    const onchange = () => set({ book: name });
    const radio = h("input", { type: "radio", name: "book", checked: name === chosen.book, onchange });
    return h("label.choice", radio, h("span", title), h("span.hint", about));
  }

  function showGame() {
    const offered = booksOnOffer(chosen.system);
    bookStep.hidden = !offered.length;
    fill(
      bookStep,
      h("legend", "Which book of monsters?"),
      offered.map((book) => bookChoice(book.name, bookTitle(book), aboutBook(book))),
      bookChoice(null, "None for now", "You can add books at any time"),
    );
    if (gameOf(chosen.system)) inColorsOf(gameOf(chosen.system), form);
  }

  async function browse() {
    const path = await chooseFolder({ title: "Where to keep it", from: chosen.parent });
    if (path) set({ parent: (fields.parent.value = path) });
  }

  function markFault(key, message) {
    if (faults[key]) fill(faults[key], message && problemList([{ severity: "error", message }]));
    if (fields[key]) fields[key].ariaInvalid = message ? "true" : null;
  }

  function showFaults(found, existing) {
    for (const key of Object.keys(faults)) markFault(key, found[key]);
    if (existing) faults.name.append(button("Open that project", () => openProject(existing)));
    form.querySelector(found.system ? "[name=game]" : "[aria-invalid=true]")?.focus();
  }

  async function start(event) {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      const checked = await post("start/check", chosen);
      showFaults(checked.faults, checked.existing);
      if (Object.keys(checked.faults).length) return;
      if (chosenBook() && !chosenBook().is_on_shelf) await fetchBook(chosenBook(), WITHOUT_BOOK);
      await post("start/new", chosen);
      keepDraft(draftKey, null);
      location.replace("/");
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      showFaults({ other: error.message });
    } finally {
      form.ariaBusy = null;
    }
  }

  const labelled = (label, key, ...beside) => {
    return h(".field", h("label", { for: fields[key].id }, label), h(".row", fields[key], beside), faults[key]);
  };
  const games = h(".games", catalog.games.map(gameCard));
  const form = h(
    "form.job",
    { onsubmit: start },
    h("fieldset.step", h("legend", "Which game do you run?"), games, faults.system),
    bookStep,
    h(
      "fieldset.step",
      h("legend", "What shall we call it?"),
      h(".place", labelled("Name", "name"), labelled("Keep it in", "parent", button("Browse…", browse))),
    ),
    faults.other,
    h(".row", submit, h("span.hint", "It gets a folder of that name, with a small fight that is ready to print.")),
  );
  set({});
  showGame();
  return form;
}

function faultPlace() {
  return h("div", { id: newId(), role: "alert" });
}

function inColorsOf(game, element) {
  element.style.setProperty("--accent", game.accent);
  element.style.setProperty("--tint", game.tint);
  return element;
}
