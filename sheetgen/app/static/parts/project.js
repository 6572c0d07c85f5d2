// The open project as the server last told of it, and the one queue that every change goes through.

import { ask, toast } from "./dialogs.js";
import { button, h } from "./dom.js";
import { sentence } from "./problems.js";
import { redraw } from "./routes.js";
import { get, holdTo, post } from "./server.js";

/** `root` (null before there is one), `name`, `system`, `files`, `entries`, `problems`, `undo` and `redo`. */
export const project = { revision: null };

/** `games`, `kinds` and `card_kinds`. */
export const catalog = {};

/** Sends "change" when the files have changed, and "saving" when `savesUnderWay` has. */
export const events = new EventTarget();
export let savesUnderWay = 0;

let queue = Promise.resolve();

/** Calls the listener after each change to the files, until the signal says that its screen has closed. */
export function onChange(listener, signal) {
  events.addEventListener("change", listener, { signal });
}

export function entriesOf(...kinds) {
  return project.entries.filter((entry) => kinds.includes(entry.kind));
}

export function gameOf(system) {
  return catalog.games.find((game) => game.name === system);
}

/** "Goblin", or "Goblin 2" if an entry of that kind has the name. */
export function freeName(name, kind) {
  const taken = new Set(entriesOf(kind).map((entry) => entry.name.toLowerCase()));
  let free = name;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${name} ${number}`;
  return free;
}

/** Asks for the project again, and gives whether it has changed. */
export function refresh() {
  return inTurn(async () => accept(await get("project", { unless: project.revision })));
}

/**
 * Posts a change, after all earlier ones, and gives the answer. `body` may be a function, which is called
 * when its turn comes. If the file has changed elsewhere, the user chooses; null means that they kept that.
 * `onAnswer` is called before the next change is sent, so that it can bring a version up to date.
 */
export async function change(path, body, onAnswer = () => {}) {
  countSave(+1);
  try {
    return await inTurn(async () => {
      const answer = await postOrAsk(path, typeof body === "function" ? body() : body);
      onAnswer(answer);
      if (answer?.project) accept(answer.project);
      return answer;
    });
  } finally {
    countSave(-1);
  }
}

/** Adds an entry, and gives its address: its `file`, `kind`, `index` and `name`. */
export async function addEntry(kind, values, system = project.system) {
  const answer = await change("section/add", { kind, system, values, label: `Add ${values.name}` });
  return answer.address;
}

/** Says what was just done, beside a button that takes it back. */
export function offerUndo(text) {
  toast(text, button("Undo", () => document.getElementById("undo").click()));
  // After another change, its button would take that one back.
  const offer = document.getElementById("toast").firstChild;
  events.addEventListener("change", () => offer.remove(), { once: true });
}

/** Ends when every change so far has been answered. */
export function changesDone() {
  return queue;
}

async function postOrAsk(path, body) {
  if (body === null) return null;
  try {
    return await post(path, body);
  } catch (error) {
    if (error.status !== 409) throw error;
    const text = [h("p", sentence(error.message)), h("p", "Nothing has been overwritten. Which do you want to keep?")];
    const choice = await ask("Two versions", text, { mine: "Keep my change", theirs: "Keep the other version" });
    if (choice === "mine") return post(path, { ...body, force: true });
    redraw();
    return null;
  }
}

function accept(outline) {
  if (outline.revision === project.revision) return false;
  Object.assign(project, outline);
  if (project.root) holdTo(project.root);
  events.dispatchEvent(new Event("change"));
  return true;
}

function inTurn(task) {
  const result = queue.then(task);
  // Whoever asked is told of a failure, and the queue goes on.
  queue = result.catch(() => {});
  return result;
}

function countSave(step) {
  savesUnderWay += step;
  events.dispatchEvent(new Event("saving"));
}
