// Screen: fill the panels of the GM's screen and set house rules, beside the pages as they print.

import { button, fill, h, newId, useStyles } from "../parts/dom.js";
import { keepDraft, readDraft } from "../parts/drafts.js";
import { entryEditor, watchProblems } from "../parts/form.js";
import { previewPane } from "../parts/preview.js";
import { addEntry, entriesOf, freeName, project } from "../parts/project.js";
import { goTo, linkTo, remember } from "../parts/routes.js";
import { saveAll, Section } from "../parts/section.js";
import { get, post } from "../parts/server.js";
import { houseRules } from "./screen_house_rules.js";
import { isSame } from "./screen_items.js";
import { OpenScreen } from "./screen_open.js";
import { panelBoard } from "./screen_panels.js";

await useStyles(import.meta.url);

const LAST_OPEN = "screen";
const PAGE_GAP_PIXELS = 16;

export async function show(place, parameters, signal) {
  const screens = entriesOf("screen");
  const wanted = parameters.name ?? readDraft(LAST_OPEN);
  const usual = screens.find(({ system }) => [null, project.system].includes(system));
  const entry = screens.find(({ name }) => name === wanted) ?? usual;
  const section = entry && (await Section.open(entry));
  const system = section?.system ?? project.system;
  const screen = new OpenScreen(section, system, await get("screen", { system }));
  const { tab } = parameters;
  const preview = previewPane(signal);

  const edit = ({ kind, name }) => goTo("screen", { name: screen.name, tab, kind, edit: name });
  /** Makes a note or a table, has `put` place it by its name, and opens it to write in. */
  async function write(kind, title, values, put) {
    const blank = await post("blank", { kind, system });
    const name = freeName(title, kind);
    await addEntry(kind, { ...blank, ...(kind === "note" && { text: "" }), ...values, name }, system);
    await put(name);
    edit({ kind, name });
  }

  const edited = entriesOf(parameters.kind).find(({ name }) => name === parameters.edit);
  let work;
  const close = () => goTo("screen", { name: screen.name, tab });
  if (edited) work = await editor(edited, tab === "rules" ? "house rule" : edited.kind, close, signal);
  else if (tab === "rules") work = [tabs(screen, tab), await houseRules(screen, { edit, write, signal })];
  else work = [tabs(screen, tab), heading(screen), panelBoard(screen, { edit, write }), screenButtons(screen)];
  const pane = h("section.pane.work", { "aria-label": "The screen" }, h("h1.unseen", "Screen"), work);
  fill(place, h(".panes.two", pane, preview.element));
  if (!edited) preview.element.prepend(...(await unfinishedNotices(screen, edit, signal)));
  if (edited) pane.querySelector("input")?.select();

  const follow = () => {
    keepDraft(LAST_OPEN, screen.name ?? null);
    if (!signal.aborted) remember({ ...parameters, name: screen.name });
  };
  screen.addEventListener("saved", follow);
  follow();
  if (edited) {
    const item = tab === "rules" ? { reference: screen.game.written_topic } : edited.name;
    screen.panelInHand = screen.panels.findIndex((panel) => panel.some((each) => isSame(each, item)));
  }
  turnToPanelInHand(screen, preview.element);
  preview.show(() => screen.toPreview());
}

/** For each note or table of the screen, a way back to its form, shown while it has an error. */
function unfinishedNotices(screen, edit, signal) {
  const isShown = ({ name }) => screen.panels.flat().some((item) => isSame(item, name));
  const isRule = ({ name }) => screen.game.written_rules.some((rule) => rule.name === name);
  const notices = entriesOf("note", "table").filter((entry) => isShown(entry) || isRule(entry)).map(async (entry) => {
    const words = h("span.grow", `“${entry.name}” is not finished, so the screen cannot be made.`);
    const notice = h(".row.problem.error", { hidden: true }, words, button("Finish it", () => edit(entry), "primary"));
    const show = (problems) => (notice.hidden = !problems.some(({ severity }) => severity === "error"));
    watchProblems(await Section.open(entry), signal, show);
    return notice;
  });
  return Promise.all(notices);
}

/** When new pages come, scrolls the preview to the panel that was changed. */
function turnToPanelInHand(screen, pane) {
  const pages = pane.querySelector(".preview-pages");
  const turn = () => {
    const page = pages.children[screen.panelInHand];
    screen.panelInHand = null;
    // On the first page, any warnings above it stay in view.
    if (page) pane.scrollTop = page.previousSibling ? page.offsetTop - PAGE_GAP_PIXELS : 0;
  };
  new MutationObserver(turn).observe(pages, { childList: true });
}

function tabs(screen, chosen) {
  const link = (label, tab) => {
    return h("a", { href: linkTo("screen", { tab }), "aria-current": tab === chosen && "page" }, label);
  };
  const print = h("a.button", { onclick: () => (print.href = printLink()) }, "Print this screen");
  const printLink = () => linkTo("print", { what: "screen", name: screen.name });
  print.href = printLink();
  const links = [link("Panels", undefined), link("House rules", "rules")];
  return h(".row.tabs", h("nav.grow", { "aria-label": "Parts of the screen" }, links), print);
}

function heading(screen) {
  const name = h("input.title.grow", { value: screen.title, "aria-label": "Name of the screen" });
  name.addEventListener("input", () => name.value.trim() && screen.rename(name.value.trim().replace(/\s+/g, " ")));
  name.addEventListener("blur", () => (name.value = screen.title));
  const turn = ({ target }) => screen.set({ orientation: target.value }, "Turn the pages");
  const orientation = h(
    "select",
    { "aria-label": "How the pages are turned", value: screen.values.orientation ?? "landscape", onchange: turn },
    h("option", { value: "landscape" }, "Wide pages"),
    h("option", { value: "portrait" }, "Tall pages"),
  );
  const chooser = h("div");
  const hint = h("p.hint", "This is your game’s standard screen. Change anything, and it becomes your own.");
  const draw = () => {
    hint.hidden = Boolean(screen.name);
    if (document.activeElement !== name) name.value = screen.title;
    fill(chooser, screenChooser(screen));
  };
  screen.addEventListener("saved", draw);
  draw();
  return [chooser, h(".row", name, orientation), hint];
}

function screenChooser(screen) {
  const others = entriesOf("screen");
  if (others.every(({ name }) => name === screen.name)) return null;
  const id = newId();
  const options = others.map(({ name }) => h("option", { value: name, selected: name === screen.name }, name));
  const onchange = ({ target }) => goTo("screen", { name: target.value });
  const standard = !screen.name && h("option", { selected: true, disabled: true }, screen.title);
  return h(".row", h("label", { for: id }, "Screen"), h("select.grow", { id, onchange }, standard, options));
}

function screenButtons(screen) {
  const add = async () => goTo("screen", { name: (await screen.addAnother()).name });
  const reset = async () => {
    await screen.set({ panels: null }, "Go back to the standard panels");
    goTo("screen", { name: screen.name });
  };
  const remove = async () => (await screen.section.remove()) && goTo("screen");
  const row = h(".row");
  const draw = () => {
    row.hidden = !screen.name;
    fill(
      row,
      button("Add another screen", add, "quiet"),
      Boolean(screen.values.panels) && button("Go back to the standard panels", reset, "quiet"),
      button("Remove this screen", remove, "quiet"),
    );
  };
  screen.addEventListener("saved", draw);
  draw();
  return row;
}

async function editor(entry, called, close, signal) {
  const section = await Section.open(entry);
  const done = button("Done", () => saveAll().then(close), "primary");
  return [h(".row", h("h2.grow", `Your ${called}`), done), await entryEditor(section, { signal })];
}
