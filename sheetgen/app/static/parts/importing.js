// A place to paste a stat block, or to drop or choose files; and copying from a book.

import { ask } from "./dialogs.js";
import { button, fill, h, newId, useStyles } from "./dom.js";
import { keepDraft, withDraft } from "./drafts.js";
import { takeDrops } from "./dropping.js";
import { importSummary, someOf } from "./import_summary.js";
import { problemList } from "./problems.js";
import { change, offerUndo, project } from "./project.js";
import { saveAll } from "./section.js";
import { post, ServerError } from "./server.js";

await useStyles(import.meta.url);

const PASTED = "your text";

/** `onImported` is given the addresses of the new entries, and the server's answer, for `importSummary`. */
export function importBox({ label, signal, onImported = () => {}, placeholder = "Paste here" }) {
  const id = newId();
  const draft = `paste ${label}`;
  const text = withDraft(h("textarea", { id, placeholder, spellcheck: "false" }), draft);
  const pages = h("input", { id: `${id}-pages`, size: 10, placeholder: "All", onkeydown: readOnEnter });
  const pagesRow = h(
    ".row.pages",
    { hidden: true },
    h("label", { for: pages.id }, h("b", "Pages of the PDF")),
    pages,
    button("Read the PDF", () => run(lastFiles), "primary"),
  );
  const chooser = h("input", { type: "file", multiple: true, hidden: true, onchange: readChosen });
  const outcome = h("div", { role: "status" });
  const element = h(
    ".import-box.job",
    h(".field", h("label", { for: id }, label), text),
    h(
      ".row",
      button("Read it", readPasted, "primary"),
      button("Choose files…", () => chooser.click()),
      h("span.hint", "or drop them on this page"),
    ),
    chooser,
    pagesRow,
    outcome,
  );
  let lastFiles = [];

  function readChosen() {
    readFiles([...chooser.files]);
    chooser.value = "";
  }

  function readFiles(files) {
    if (!files.length) return;
    lastFiles = files;
    pages.value = "";
    pagesRow.hidden = files.length > 1 || !files[0].name.toLowerCase().endsWith(".pdf");
    if (pagesRow.hidden) return run(files);
    fill(outcome, h("p.hint", `Which pages of ${files[0].name}? Type some, such as 12-30, or leave it empty for all.`));
    pages.focus();
  }

  function readOnEnter({ key }) {
    if (key === "Enter") run(lastFiles);
  }

  function readPasted() {
    pagesRow.hidden = true;
    if (text.value.trim()) return run([new File([text.value], PASTED)], text.value);
    fill(outcome, h("p.hint", "Paste something into the box first."));
    text.focus();
  }

  async function run(files, pasted = null) {
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    text.ariaInvalid = null;
    const reading = new AbortController();
    const cancel = button("Cancel", () => reading.abort());
    fill(outcome, h("p.hint", "Reading…"), h(".row", h("progress.grow", { "aria-label": "Reading" }), cancel));
    try {
      const read = await readImport(files, pagesRow.hidden ? "" : pages.value, reading.signal);
      cancel.remove();
      const answer = read && (await addImport(read));
      fill(outcome, answer ? importSummary(answer) : h("p.hint", "Nothing was added."));
      if (!answer) return;
      pagesRow.hidden = true;
      const isAllRead = !answer.problems.some(({ severity }) => severity === "error");
      if (isAllRead && text.value === pasted) {
        text.value = "";
        keepDraft(draft, null);
      }
      if (!signal.aborted) onImported(answer.added ?? [], answer);
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      if (pasted) text.ariaInvalid = "true";
      fill(outcome, h("h2", "Nothing was added"), problemList(error.problems));
    } finally {
      element.ariaBusy = "false";
      outcome.scrollIntoView({ block: "nearest" });
    }
  }

  text.addEventListener("input", () => (text.ariaInvalid = null));
  takeDrops(element, readFiles, signal);
  return element;
}

/** Gives the project its own copy of a book's entry, and gives the copy's address. */
export async function copyFromBook(kind, name, system = project.system) {
  await saveAll();
  const answer = await change("copy", { kind, name, system });
  offerUndo(`${name} is now yours to change.`);
  return answer.address;
}

/** What the server found in the files, or null if `signal` has stopped it. Nothing is saved yet. */
async function readImport(files, pages, signal) {
  await saveAll();
  const form = new FormData();
  form.set("pages", pages);
  for (const file of files) form.append("files", await readable(file));
  try {
    return await post("import/read", form, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    await post("import/cancel");
    return null;
  }
}

/** The server's summary, or null if the user thought better of it. */
async function addImport({ key, count, may_be_book: mayBeBook, namesakes }) {
  const place = mayBeBook ? await askWhere(count) : "project";
  if (!place) return null;
  if (place === "book") return change("import/book", { key });
  const choice = namesakes.length ? await askAboutNamesakes(namesakes) : "skip";
  return choice ? change("import/add", { key, namesakes: choice }) : null;
}

/** A folder is dropped as a file that cannot be sent, which would look as if the server had stopped. */
async function readable(file) {
  try {
    await file.stream().getReader().read();
    return file;
  } catch {
    const message = `“${file.name}” cannot be opened. If it is a folder, drop the files that are in it.`;
    throw new ServerError(422, [{ severity: "error", message }]);
  }
}

function askWhere(count) {
  const text = [
    h("p", "As a book, they are there to search and to use in all your projects, and stay out of your own list."),
    h("p", "You can still make your own copy of any that you want to change."),
  ];
  const choices = { "": "Cancel", project: "Add all to this project", book: "Keep as a book" };
  return ask(`There are ${count.toLocaleString()} here. Keep them as a book?`, text, choices);
}

function askAboutNamesakes(names) {
  const title = names.length === 1 ? `You have “${names[0]}” already` : `You have ${names.length} of these already`;
  const text = [
    names.length > 1 && h("p", `${someOf(names)}.`),
    h("p", `If you keep both, the new one gets a number, as in “${names[0]} 2”.`),
  ];
  return ask(title, text, { "": "Cancel", replace: "Replace mine", skip: "Keep only mine", rename: "Keep both" });
}
