// The books: getting one, and the shelf with those that this project uses.

import { ask, toast } from "./dialogs.js";
import { button, fill, h } from "./dom.js";
import { sentence } from "./problems.js";
import { change, gameOf, project } from "./project.js";
import { get, post } from "./server.js";

const POLL_MILLISECONDS = 200;

/** "System Reference Document 5.2 (2024 rules)" */
export function bookTitle(book) {
  return book.edition ? `${book.title} (${book.edition} rules)` : book.title;
}

/** What a book holds or how large a download it is, and its licence. */
export function aboutBook(book) {
  let contents = book.size ? `Free download, ${book.size}` : "Not on this computer";
  if (book.is_on_shelf) contents = book.holds || "Damaged: remove it, and get it again";
  return [contents, book.licence && `Licence: ${book.licence}`].filter(Boolean).join(" · ");
}

/** Gets a book behind a dialog with its progress. Gives whether it came. `otherwise` says what a failure means. */
export async function fetchBook(book, { giveUp = "Cancel", otherwise, goOn = "Close" }) {
  await post("books/fetch", { name: book.name });
  const bar = h("progress", { "aria-label": "Progress" });
  const step = h("p", { role: "status" }, "Downloading…");
  const licence = h("p.hint", `Its licence is ${book.licence}. sheetgen prints its credit for you.`);
  const closed = ask(`Getting ${book.title}`, [step, bar, licence], { stop: giveUp });
  const dialog = bar.closest("dialog");
  dialog.querySelector(".primary").classList.remove("primary");
  let state = { is_running: true };
  try {
    while (dialog.open && state.is_running) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      state = await get("books/fetch");
      if (state.is_reading && step.textContent === "Downloading…") step.textContent = "Reading its monsters…";
      if (state.total) bar.value = state.done / state.total;
    }
  } finally {
    dialog.close();
  }
  await closed;
  if (state.is_running) await post("books/cancel");
  if (state.is_running || !state.failure) return !state.is_running;
  const apology = [
    h("p", `Perhaps this computer is offline. ${otherwise}`),
    h("details", h("summary", "What went wrong"), h("p.hint", sentence(state.failure))),
  ];
  const choice = await ask("The book did not arrive", apology, { again: "Try again", on: goOn });
  return choice === "again" && fetchBook(book, { giveUp, otherwise, goOn });
}

/** Whether a book is of a game that this project has, or is one that the project names and cannot find. */
function isOurs(book) {
  const games = ["", project.system, ...project.entries.map((entry) => entry.system)];
  return games.includes(book.system) || (book.is_used && !book.is_on_shelf);
}

/** The books of this project's game, and those of other games folded away. */
export async function shelf() {
  const element = h("div");
  const others = h("details");

  async function draw() {
    const { books, fetch } = await get("books");
    const focused = document.activeElement.closest("[data-book]")?.dataset.book;
    const rows = (some) => h("ul.list.books", some.map(row));
    const ours = books.filter(isOurs);
    const none = `No book is on offer for ${gameOf(project.system).title}. Make or import your own under Monsters.`;
    fill(others, h("summary", "Books of other games"), rows(books.filter((book) => !isOurs(book))));
    fill(element, ours.length ? rows(ours) : h("p.empty", none), ours.length < books.length && others);
    element.querySelector(`[data-book="${CSS.escape(focused)}"] :is(input, button)`)?.focus();
    return fetch.is_running && books.find((book) => book.name === fetch.book);
  }

  function row(book) {
    const use = h("input", {
      type: "checkbox",
      checked: book.is_used,
      "aria-label": `Use in this project: ${book.title}`,
      onchange: () => change("books/use", { name: book.name, is_used: use.checked }).finally(draw),
    });
    const action = (label, work, style) => {
      const control = button(label, () => work(book), style);
      control.ariaLabel = `${label} ${book.title}`;
      return control;
    };
    return h(
      "li",
      { "data-book": book.name },
      h(".grow", h("b", bookTitle(book)), h(".hint", aboutBook(book))),
      isOurs(book) && (book.is_on_shelf || book.is_used) && h("label.choice", use, "Use in this project"),
      book.is_on_shelf ? action("Remove", remove, "quiet") : book.size && action("Get", add),
    );
  }

  async function add(book) {
    if (await fetchBook(book, { otherwise: "Nothing has changed, and you can get it another time." })) {
      if (isOurs(book)) await change("books/use", { name: book.name });
      toast(`${book.title} is on your shelf.`);
    }
    await draw();
  }

  async function remove(book) {
    const warning = [
      h("p", "It leaves this computer, and every project. An encounter with its monsters cannot print without it."),
      h("p", "Your own monsters, and copies that you have made, stay."),
      h("p", book.size ? "You can get it again here." : "You would need its files to add it again."),
    ];
    if ((await ask(`Remove ${book.title}?`, warning, { keep: "Keep it", remove: "Remove" })) !== "remove") return;
    await change("books/remove", { name: book.name }).finally(draw);
  }

  // A download goes on through a reload, and its progress comes back.
  const underWay = await draw();
  if (underWay && !document.querySelector("dialog")) add(underWay);
  return element;
}
