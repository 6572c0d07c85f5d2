// Monsters: bring one in, see how its text was read, and change it beside its card.

import { button, fill, h, newId, useStyles } from "../parts/dom.js";
import { keepDraft, readDraft } from "../parts/drafts.js";
import { entryEditor } from "../parts/form.js";
import { gameChooser } from "../parts/game_chooser.js";
import { importSummary } from "../parts/import_summary.js";
import { copyFromBook, importBox } from "../parts/importing.js";
import { latestOnly } from "../parts/latest.js";
import { addToEncounter, makeCopy, makeVariant, removeMonster } from "../parts/monster_actions.js";
import { previewPane } from "../parts/preview.js";
import { problemList } from "../parts/problems.js";
import { addEntry, catalog, entriesOf, onChange, project } from "../parts/project.js";
import { readingView } from "../parts/reading.js";
import { currentRoute, goTo, linkTo, remember } from "../parts/routes.js";
import { aboutLine, ratingBadge, searchPane } from "../parts/search.js";
import { saveAll, Section } from "../parts/section.js";
import { get, post } from "../parts/server.js";

await useStyles(import.meta.url);

const SETTINGS_FILE = "sheetgen.toml";
const LAST_GAME = "game of the monsters";
const STAT_BLOCK = {
  label: "Paste a stat block",
  placeholder: "Copy one monster or several from a web page, a PDF or your notes, and paste them here.",
};
const ROWS = {
  label: "Or paste from a spreadsheet",
  placeholder: "A row of headings, one of them “name”, and then a row for each monster.",
};
const COPY_OR_VARIANT = "A copy stands alone. A variant keeps only your changes, and follows its original.";
const FORMATS =
  "Text, Markdown and PDF stat blocks; spreadsheets with a row for each monster; files from 5etools, Foundry, " +
  "Open5e, Fight Club, Improved Initiative, Tetra-cube and Obsidian; and files from another sheetgen project.";

export async function show(place, parameters, signal) {
  const list = h("section.pane", { "aria-label": "Monsters to choose from" });
  const panes = h(".panes", list);
  const games = h("div");
  const drawGames = () => fill(games, gameChooser(gamesInUse(), system, turnToGame));
  let closing = new AbortController();
  let system = gameToList(parameters.name);

  /** Draws the middle and the card alone, so that the list keeps its place. `news` goes above the monster. */
  async function open({ name, view }, news = null) {
    closing.abort();
    closing = new AbortController();
    const context = { system, view, news, turnTo, signal: AbortSignal.any([signal, closing.signal]) };
    const work = h("section.pane.work", { "aria-label": name ? "The monster" : "Add monsters" });
    const preview = previewPane(context.signal);
    while (list.nextSibling) list.nextSibling.remove();
    panes.append(work, preview.element);
    markChosen(list);
    const { found, reads_text: readsText } = await get("creature", { name, system }, context.signal);
    if (name) return showMonster(work, preview, name, { ...context, found, readsText });
    fill(work, welcome({ ...context, readsText }));
    preview.show(() => "Choose or add a monster, and its card appears here.");
  }

  async function turnTo(next, news = null) {
    await saveAll();
    if (signal.aborted) return;
    history.pushState(null, "", linkTo("monsters", next));
    if (gameToList(next.name) !== system) {
      system = gameToList(next.name);
      drawList();
    }
    const isFocusLost = !list.contains(document.activeElement);
    await open(next, news);
    if (isFocusLost) panes.querySelector("h1")?.focus();
  }

  function drawList() {
    const row = (found) => resultRow(found, system, turnTo);
    const add = button("Add a monster", () => turnTo({}));
    const search = searchPane({ label: "Find a monster", kinds: ["creature"], system, row, showsNew: true, signal });
    drawGames();
    fill(list, h(".row", add, games), search);
  }

  onChange(drawGames, signal);
  drawList();
  fill(place, panes);
  // Going on to another monster at once cuts this one short, which is no failure.
  await open(parameters).catch((error) => (error.name === "AbortError" ? null : Promise.reject(error)));
}

function ownCreature(name) {
  return entriesOf("creature").find((entry) => entry.name.toLowerCase() === name?.toLowerCase());
}

function gamesInUse() {
  const systems = new Set([project.system, ...entriesOf("creature").map(({ system }) => system)]);
  return catalog.games.filter(({ name }) => systems.has(name));
}

function gameToList(name) {
  const chosen = gamesInUse().find((game) => game.name === readDraft(LAST_GAME));
  return ownCreature(name)?.system ?? chosen?.name ?? project.system;
}

function turnToGame(system) {
  keepDraft(LAST_GAME, system);
  goTo("monsters");
}

function resultRow(found, system, turnTo) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    keepDraft(LAST_GAME, system);
    turnTo({ name: found.name });
  };
  const isChosen = found.name === currentRoute().parameters.name;
  const href = linkTo("monsters", { name: found.name });
  return h(
    "a.item",
    { href, onclick, "data-name": found.name, "aria-current": isChosen && "true" },
    h("span.row", h("span.grow", found.name), ratingBadge(found, system)),
    aboutLine(found),
  );
}

function markChosen(list) {
  const { name } = currentRoute().parameters;
  for (const item of list.querySelectorAll(".item")) item.ariaCurrent = item.dataset.name === name ? "true" : null;
}

function welcome({ system, readsText, turnTo, signal }) {
  async function startBlank() {
    const values = await post("blank", { kind: "creature", system });
    await addEntry("creature", values, system);
    await turnTo({ name: values.name, view: "edit" });
  }

  function onImported(added, answer) {
    const isOneMonster = added.length === 1 && added[0].kind === "creature";
    const isAllRead = !answer.problems.some(({ severity }) => severity === "error");
    if (isOneMonster && isAllRead) turnTo({ name: added[0].name }, importSummary(answer));
  }

  const blank = button("Start a blank monster", startBlank);
  const title = h("h1", { tabindex: -1 }, "Add a monster");
  const formats = h("details", h("summary", "Which files can I use?"), h("p.hint", FORMATS));
  if (readsText) {
    const box = importBox({ ...STAT_BLOCK, signal, onImported });
    return [title, box, formats, h(".apart", h("p", "Or make up your own."), blank)];
  }
  blank.classList.add("primary");
  const about = h("p", "Fill in its numbers, and watch its card take shape.");
  return [title, about, blank, h(".apart", importBox({ ...ROWS, signal, onImported }))];
}

async function showMonster(work, preview, name, context) {
  const { system, found, readsText, signal, turnTo } = context;
  const entry = ownCreature(name);
  const section = entry && (await Section.open(entry));
  if (signal.aborted) return;
  if (!section && !found) {
    const hint = h("p", "It may have been renamed or removed. Choose another from the list.");
    fill(work, h("h1", { tabindex: -1 }, `There is no “${name}”`), hint, button("Add a monster", () => turnTo({})));
    return preview.show(() => "");
  }
  const nameNow = () => section?.name ?? found.name;
  // With a file named, a mistake in another file does not hide this monster.
  const file = section?.file ?? project.files.find((each) => each === SETTINGS_FILE);
  const chosen = () => ({ file, only: [nameNow()], system: section ? null : system });
  const title = h("h1", { tabindex: -1 }, nameNow());
  const body = h("div");
  const origin = !section && h("p.hint", `From the book ${found.book}. Make your own copy to change it.`);
  fill(work, context.news, title, origin, actions(section, nameNow, context), h("p.hint", COPY_OR_VARIANT), body);
  preview.show(() => ({ command: "cards", picks: [{ kind: "creature", name: nameNow(), system }] }));

  const reading = readsText && readingPane(chosen, signal);
  if (!section) return fill(body, reading);
  const followName = () => {
    title.textContent = nameNow();
    remember({ ...currentRoute().parameters, name: nameNow() });
  };
  section.addEventListener("saved", followName, { signal });
  const editor = await entryEditor(section, { signal });
  fill(body, reading ? tabs({ reading: ["How it was read", reading], edit: ["Edit", editor] }, context.view) : editor);
}

function actions(section, nameNow, { system, turnTo }) {
  const thenEdit = (make) => async () => {
    const name = await make();
    if (name) await turnTo({ name, view: "edit" });
  };
  const copyOfBook = async () => (await copyFromBook("creature", nameNow(), system)).name;
  return h(
    ".row.actions",
    !section && button("Make my own copy", thenEdit(copyOfBook), "primary"),
    button("Add to an encounter", () => addToEncounter(nameNow(), system)),
    section && button("Make a copy", thenEdit(() => makeCopy(section)), "quiet"),
    button("Make a variant", thenEdit(() => makeVariant(nameNow(), system)), "quiet"),
    section && button("Remove", async () => (await removeMonster(section)) && turnTo({}), "quiet"),
  );
}

/** It follows the files, while it can be seen. */
function readingPane(chosen, signal) {
  const element = h("div", h("p.hint", "Reading…"));
  const update = latestOnly({
    ask: (choice) => post("creature/explain", choice),
    onAnswer: ({ explanation }) => fill(element, explanation && readingView(explanation)),
    onFailure: (error) => fill(element, h("p", "It cannot be read until this is mended."), problemList(error.problems)),
    signal,
  });
  let timer;
  // A new name is known only once its save has been answered.
  const refresh = () => {
    clearTimeout(timer);
    timer = setTimeout(() => element.hidden || update(chosen()));
  };
  onChange(refresh, signal);
  element.addEventListener("shown", refresh);
  refresh();
  return element;
}

/** `views` is { key: [label, element] }. The address remembers which is shown. */
function tabs(views, first) {
  const buttons = Object.entries(views).map(([key, [label, element]]) => {
    element.id ||= newId();
    const onclick = () => {
      remember({ ...currentRoute().parameters, view: key });
      select(key);
      element.dispatchEvent(new Event("shown"));
    };
    return h("button", { type: "button", value: key, "aria-controls": element.id, onclick }, label);
  });
  function select(chosen) {
    for (const each of buttons) each.ariaPressed = String(each.value === chosen);
    for (const [key, [, element]] of Object.entries(views)) element.hidden = key !== chosen;
  }
  select(Object.hasOwn(views, first) ? first : Object.keys(views)[0]);
  return [h(".row.views", buttons), Object.values(views).map(([, element]) => element)];
}
