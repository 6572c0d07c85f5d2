// A file as text, with line numbers and its problems. What cannot be read yet is kept as a draft.

import { button, fill, h, newId, useStyles } from "./dom.js";
import { keepDraft, readDraft, TEXT_DRAFT } from "./drafts.js";
import { latestOnly } from "./latest.js";
import { sentence } from "./problems.js";
import { change, events, onChange } from "./project.js";
import { reloadSections } from "./section.js";
import { connection, get, post } from "./server.js";

await useStyles(import.meta.url);

const TYPING_PAUSE_MILLISECONDS = 500;
const MOST_LISTED = 50;
const ONLY_A_DRAFT = "Not saved yet. Your typing is kept in this browser until the mistake below is mended.";

/** An element that edits a file. It opens at `line`, if that is given. */
export async function textEditor(file, { signal, line = null }) {
  const draftKey = TEXT_DRAFT + file;
  let stored = await readFile(file);
  const draft = readDraft(draftKey);
  if (draft && draft.text !== stored.text) stored = { text: null, version: draft.version };
  const problems = h("ul.problems", { id: newId() });
  const status = h("p.draft-status", { role: "status" });
  const area = h("textarea", { value: draft?.text ?? stored.text, "aria-label": `Text of ${file}` });
  area.spellcheck = false;
  area.setAttribute("aria-describedby", problems.id);
  area.setAttribute("autocapitalize", "off");
  // The same text, unseen, lies under the field, to carry the numbers and marks of lines that wrap.
  const lines = h(".text-lines", { "aria-hidden": "true" });
  const scroller = h(".text-scroller", h(".text-sheet", lines, area));
  const discard = button("Go back to the saved text", () => load(true), "quiet");
  const isChanged = () => area.value !== stored.text;
  let isUntouched = true;
  let timer;

  function showProblems(found, isDraft = false) {
    for (const marked of lines.querySelectorAll(".error, .warning")) marked.classList.remove("error", "warning");
    for (const problem of found) lines.children[problem.line - 1]?.classList.add(problem.severity);
    const items = found.slice(0, MOST_LISTED).map((problem) => {
      const link = problem.line && button(`Line ${problem.line}`, () => goToLine(problem.line), "quiet");
      return h(`li.problem.${problem.severity}`, link, " ", sentence(problem.message));
    });
    fill(problems, items, found.length > MOST_LISTED && h("li.hint", `And ${found.length - MOST_LISTED} more.`));
    area.ariaInvalid = found.some((problem) => problem.severity === "error") ? "true" : null;
    fill(status, isDraft && [ONLY_A_DRAFT, discard]);
    // The first list of problems takes room from the text, which may have hidden the line.
    if (line && isUntouched) goToLine(Number(line), false);
  }

  const check = latestOnly({
    ask: () => post("file/problems", { file }),
    onAnswer: (answer) => isChanged() || showProblems(answer.problems),
    onFailure: (error) => isChanged() || error.isStopped || showProblems(error.problems),
    signal,
  });

  function keep() {
    keepDraft(draftKey, isChanged() ? { text: area.value, version: stored.version } : null);
    events.dispatchEvent(new Event("saving"));
  }

  async function save() {
    clearTimeout(timer);
    let text = null;
    const body = () => {
      if (!isChanged()) return null;
      text = area.value;
      return { file, text, version: stored.version, label: `Edit ${file}`, group: draftKey };
    };
    const onAnswer = (answer) => {
      if (answer) stored = { text, version: answer.version };
      // With no answer to what was sent, the user chose the other version.
      else if (text !== null) stored = { text: area.value, version: null };
      keep();
    };
    try {
      if (await change("file", body, onAnswer)) await reloadSections();
      check();
    } catch (error) {
      if (error.status !== 422) throw error;
      if (text === area.value) showProblems(error.problems, true);
    }
  }

  /** Takes the file as it is now, unless that would drop some typing that the user has not given up. */
  async function load(isGivenUp) {
    const before = stored;
    const now = await readFile(file);
    if (!isGivenUp && (isChanged() || stored !== before || now.version === stored.version)) return;
    stored = now;
    area.value = now.text;
    keep();
    drawLines(lines, area.value);
    showProblems([]);
    check();
  }

  function goToLine(number, takesFocus = true) {
    const target = lines.children[number - 1];
    if (!target) return;
    const start = area.value.split("\n", number - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.setSelectionRange(start, start);
    if (takesFocus) area.focus({ preventScroll: true });
    lines.querySelector(".current")?.classList.remove("current");
    target.classList.add("current");
    scroller.scrollTop = target.offsetTop - scroller.clientHeight / 5;
  }

  area.addEventListener("input", () => {
    keep();
    drawLines(lines, area.value);
    clearTimeout(timer);
    timer = setTimeout(save, TYPING_PAUSE_MILLISECONDS);
  });
  area.addEventListener("change", save);
  for (const type of ["focusin", "wheel", "pointerdown"]) scroller.addEventListener(type, () => (isUntouched = false));
  connection.addEventListener("answering", save, { signal });
  onChange(() => load(false), signal);
  drawLines(lines, area.value);
  // It can scroll only once its caller has put it on the page.
  const placed = new ResizeObserver(() => {
    if (!scroller.clientHeight) return;
    placed.disconnect();
    if (line) goToLine(Number(line), false);
    save();
  });
  placed.observe(scroller);
  const below = h(".text-problems", { tabindex: 0, role: "group", "aria-label": "Problems" }, status, problems);
  return h(".text-editor", scroller, below);
}

/** A field gives its text with plain line breaks, and the server puts the file's own back. */
async function readFile(file) {
  const { text, version } = await get("file", { file });
  return { text: text.replace(/\r\n?/g, "\n"), version };
}

/** Replaces only the lines that differ, as a file may have thousands. */
function drawLines(place, text) {
  const texts = text.split("\n");
  const old = [...place.children];
  const shortest = Math.min(texts.length, old.length);
  let first = 0;
  while (first < shortest && old[first].textContent === texts[first]) first++;
  let kept = 0;
  while (first + kept < shortest && old.at(-1 - kept).textContent === texts.at(-1 - kept)) kept++;
  const fresh = document.createDocumentFragment();
  for (const each of texts.slice(first, texts.length - kept)) fresh.append(h("div", each));
  for (const gone of old.slice(first, old.length - kept)) gone.remove();
  place.insertBefore(fresh, old[old.length - kept] ?? null);
}
