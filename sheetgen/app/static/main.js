// The frame of the app: the bar, the choice of screen, and watching for changes that others make.

import { toast } from "./parts/dialogs.js";
import { button, fill, h } from "./parts/dom.js";
import { watchDrops } from "./parts/dropping.js";
import { hasTextDraft } from "./parts/drafts.js";
import { problemList, sentence } from "./parts/problems.js";
import { catalog, change, events, gameOf, project, refresh, savesUnderWay } from "./parts/project.js";
import { currentRoute, redraw } from "./parts/routes.js";
import { closeSections, hasUnsavedSections, saveAll, saveDrafts } from "./parts/section.js";
import { connection, get, ServerError } from "./parts/server.js";

// Each is a module in screens/, whose `show(place, parameters, signal)` draws it. The signal ends when it closes.
const SCREENS = {
  start: "Start",
  tonight: "Tonight",
  party: "Party",
  monsters: "Monsters",
  cards: "Cards",
  screen: "Screen",
  print: "Print",
  file: "File",
};
const WATCH_MILLISECONDS = 2000;
const STOPPED =
  "sheetgen has stopped. What you typed is kept in this browser. Start sheetgen again, and open the address that it gives.";

const byId = (id) => document.getElementById(id);
let closing = new AbortController();
let isRedrawDue = false;

async function showScreen() {
  closing.abort();
  closing = new AbortController();
  const { signal } = closing;
  const route = currentRoute();
  let screen = Object.hasOwn(SCREENS, route.screen) ? route.screen : "tonight";
  isRedrawDue = false;
  await saveAll().catch(tell);
  const place = h(".screen", { "data-screen": screen });
  try {
    await refresh();
    if (!project.root) screen = place.dataset.screen = "start";
    if (screen !== route.screen) history.replaceState(null, "", `#/${screen}`);
    const module = await import(`./screens/${screen}.js`);
    if (signal.aborted) return;
    closeSections();
    markScreen(screen);
    fill(byId("main"), place);
    await module.show(place, route.parameters, signal);
  } catch (error) {
    if (!(error instanceof ServerError) || error.isStopped) throw error;
    fill(place, h(".page", h("h1", SCREENS[screen]), problemList(error.problems), button("Try again", redraw)));
  }
}

function markScreen(screen) {
  document.title = `${SCREENS[screen]} · sheetgen`;
  for (const link of byId("screens").children) {
    link.ariaCurrent = link.hash === `#/${screen}` ? "page" : null;
  }
}

function showProject() {
  byId("screens").hidden = byId("tools").hidden = !project.root;
  if (!project.root) return;
  const game = gameOf(project.system);
  document.documentElement.style.setProperty("--accent", game.accent);
  document.documentElement.style.setProperty("--tint", game.tint);
  byId("project-name").textContent = project.name;
  for (const action of ["undo", "redo"]) {
    byId(action).disabled = !project[action];
    byId(action).title = project[action] ? `${sentence(action)}: ${project[action]}` : "";
  }
  byId("unreadable").hidden = !project.problems.length;
  fill(byId("unreadable"), problemList(project.problems));
}

function showSaving() {
  let text = "Saved";
  if (savesUnderWay || hasUnsavedSections()) text = byId("stopped").hidden ? "Saving…" : "Not saved";
  else if (hasTextDraft()) text = "A draft is not saved";
  if (byId("saved").textContent !== text) byId("saved").textContent = text;
}

async function undoOrRedo(action) {
  await saveAll();
  const answer = await change(action, {});
  if (!answer) return;
  toast(`${action === "undo" ? "Undone" : "Done again"}: ${answer.label}`);
  redraw();
}

function isTyping() {
  return document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");
}

function onKey(event) {
  // In a field, these keys are the field's own.
  if (!(event.ctrlKey || event.metaKey) || isTyping() || document.querySelector("dialog")) return;
  const key = event.key.toLowerCase();
  if (key === "z" && !event.shiftKey) byId("undo").click();
  else if (key === "z" || key === "y") byId("redo").click();
}

/** Shows what another tab or an editor has saved, but not under the hands of someone who is typing. */
async function watch() {
  if (document.hidden) return;
  if (await refresh()) isRedrawDue = true;
  const isBusy = (isTyping() && document.hasFocus()) || document.querySelector("dialog, [aria-busy=true].job");
  if (isRedrawDue && !isBusy) redraw();
}

/** Tells of a failure that no screen has shown in a place of its own. */
function tell(error) {
  if (error instanceof ServerError && !error.isStopped) toast(sentence(error.message));
}

window.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof ServerError || event.reason?.name === "AbortError") event.preventDefault();
  tell(event.reason);
});
connection.addEventListener("stopped", () => {
  byId("stopped").hidden = false;
  byId("stopped").textContent = STOPPED;
  showSaving();
});
connection.addEventListener("elsewhere", () => {
  const text = `sheetgen has left “${project.name}”. What you type here is kept until you open that project again. `;
  byId("stopped").hidden = false;
  fill(byId("stopped"), text, button("Go to the open project", () => location.replace("/")));
  showSaving();
});
connection.addEventListener("answering", () => {
  byId("stopped").hidden = true;
  saveAll();
});
events.addEventListener("change", showProject);
events.addEventListener("saving", showSaving);
byId("undo").addEventListener("click", () => undoOrRedo("undo"));
byId("redo").addEventListener("click", () => undoOrRedo("redo"));
document.addEventListener("keydown", onKey);
watchDrops();

Object.assign(catalog, await get("games"));
await refresh();
if (project.root) await saveDrafts().catch(tell);
showSaving();
window.addEventListener("hashchange", showScreen);
window.addEventListener("redraw", showScreen);
window.addEventListener("focus", watch);
setInterval(watch, WATCH_MILLISECONDS);
showScreen();
