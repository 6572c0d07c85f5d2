// The print job: its button, its progress, and the files that it made. The server holds it, so a reload loses nothing.

import { button, fill, h, icon } from "./dom.js";
import { keepDraft, readDraft } from "./drafts.js";
import { problemList, sentence } from "./problems.js";
import { onChange, project } from "./project.js";
import { saveAll } from "./section.js";
import { get, post, ServerError } from "./server.js";

const POLL_MILLISECONDS = 300;
const STARTED_FROM = "printed from";

/**
 * `order()` gives what to print; call `orderChanged` when that is new.
 * `start(path)` begins another kind of job, such as the test page.
 */
export function printJob(order, signal) {
  const go = button("", () => start("print", order()), "primary");
  const stop = button("Cancel", async () => show(await post("print/cancel")));
  const bar = h("progress", { "aria-label": "Progress" });
  const words = h("p.job-words", { role: "status" });
  const problems = h("div", { role: "alert" });
  const files = h("div");
  const element = h(".job", h(".row", go, stop), bar, words, problems, files);
  let shownFiles = null;
  let isRunning = false;
  let lastJob, timer;
  const source = () => JSON.stringify([project.revision, order()]);
  stop.hidden = bar.hidden = true;

  async function start(path, body) {
    if (isRunning) return;
    await saveAll();
    try {
      const job = await post(path, body);
      keepDraft(STARTED_FROM, source());
      show(job);
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      fill(problems, problemList(error.problems));
    }
    element.scrollIntoView({ block: "nearest" });
  }

  async function poll() {
    if (signal.aborted) return;
    try {
      show(await get("print"));
    } catch (error) {
      if (!error.isStopped) throw error;
      timer = setTimeout(poll, 10 * POLL_MILLISECONDS);
    }
  }

  function show(told) {
    lastJob = told;
    // What was made before a change must not pass for what is chosen now.
    const isOutdated = told.state !== "running" && readDraft(STARTED_FROM) !== source();
    const job = isOutdated ? { ...told, state: "outdated", problems: [] } : told;
    const hadFocus = [go, stop].includes(document.activeElement);
    isRunning = job.state === "running";
    element.ariaBusy = String(isRunning);
    go.hidden = isRunning;
    stop.hidden = bar.hidden = !isRunning;
    if (hadFocus) (isRunning ? stop : go).focus();
    if (job.done) Object.assign(bar, { max: job.total, value: job.done });
    else bar.removeAttribute("value");
    if (words.textContent !== wordsOf(job)) words.textContent = wordsOf(job);
    fill(problems, job.problems.length > 0 && problemList(job.problems));
    const state = JSON.stringify([job.state, job.outputs]);
    if (state !== shownFiles) fill(files, !isRunning && job.outputs.length > 0 && fileList(job));
    shownFiles = state;
    clearTimeout(timer);
    if (isRunning) timer = setTimeout(poll, POLL_MILLISECONDS);
  }

  const orderChanged = () => lastJob && show(lastJob);
  onChange(orderChanged, signal);
  poll();
  return { element, start, orderChanged, setLabel: (label) => fill(go, icon("printer"), label) };
}

function wordsOf({ state, part, done, total }) {
  if (state === "cancelled") return "Cancelled. Your earlier files are as they were.";
  if (state === "failed") return "Nothing was made, and your earlier files are as they were.";
  if (state === "done") return "Your files are ready.";
  if (state !== "running") return "";
  if (!part) return "Starting…";
  return total ? `${part}: ${done} of ${total} laid out…` : `${part}…`;
}

function fileList({ state, outputs, warnings, folder }) {
  const warned = warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`;
  const list = [
    h("ul.outputs", outputs.map(fileRow)),
    warnings.length > 0 && h("details", h("summary", warned), problemList(warnings)),
    h("p.hint", `They are also in ${folder}, until you next print files of the same names.`),
  ];
  return state === "done" ? list : h("details", h("summary", "Files made earlier"), list);
}

function fileRow({ title, name, url, summary, can_open: canOpen }) {
  const open = h("a.button.primary", { href: url, target: "_blank", "aria-label": `Open ${title}` }, "Open");
  const save = h("a.button", { href: `${url}?save`, download: name, "aria-label": `Save ${title}` }, "Save");
  return h(
    "li",
    h(".row", h("span.grow", h("b", title), " ", h("span.hint", name)), canOpen && open, save),
    h("p", sentence(summary)),
  );
}
