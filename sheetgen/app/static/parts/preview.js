// The real page, as it prints. The last good one stays up while the next is made, or while there is an error.

import { ask } from "./dialogs.js";
import { fill, h, useStyles } from "./dom.js";
import { latestOnly } from "./latest.js";
import { problemList } from "./problems.js";
import { onChange } from "./project.js";
import { post } from "./server.js";

await useStyles(import.meta.url);

const POINTS_AN_INCH = 72;
const WIDEST_CARD_POINTS = 440;
const CARD_PIXELS = 290;
const ENLARGED_PIXELS = 1250;
const MOST_PAGES = 60;

/**
 * A pane that follows the files by itself. Give `show` a function that returns what to preview:
 * { command, file, only, picks, system, options }, or a sentence that says why there is nothing.
 * Cards are shown face by face, unless the options name a layout. `isSample` says that more will print than this.
 */
export function previewPane(signal, { isSample = false } = {}) {
  const status = h("span.hint.grow", { role: "status" });
  const problems = h("div");
  const pages = h(".preview-pages");
  const element = h(
    "section.pane.desk.preview",
    { "aria-label": "Preview", tabindex: 0 },
    h(".row.preview-status", status),
    problems,
    pages,
  );
  let choose = () => "";
  let timer;

  const update = latestOnly({ ask: make, onAnswer: showPages, onFailure: showFailure, signal });

  async function make(choice) {
    if (typeof choice === "string") return { empty: choice };
    const isCards = ["cards", "deck"].includes(choice.command);
    const options = { ...(isCards && { layout: "single", bleed: "0" }), ...choice.options };
    const made = await post("preview", { ...choice, options });
    const shown = made.format === "pdf" ? pageImages(made, choice) : [htmlFrame(made)];
    // The old pages stay until the first new one can be drawn.
    await shown[0].querySelector("img")?.decode().catch(() => {});
    return { ...made, shown, isFaces: options.layout === "single" };
  }

  function pageImages(made, choice) {
    const paneWidth = Math.max(pages.clientWidth, CARD_PIXELS);
    return made.pages.slice(0, MOST_PAGES).map(([width, height], index) => {
      const isCard = width < WIDEST_CARD_POINTS;
      const label = `${isCard ? "Side" : "Page"} ${index + 1} of ${made.pages.length}`;
      const names = choice.only ?? choice.picks?.map(({ name }) => name) ?? [];
      const alt = `${names.slice(0, 3).join(", ")} ${label}`.trim();
      const source = (pixels) => {
        const dpi = Math.ceil((pixels * Math.max(devicePixelRatio, 1.5) * POINTS_AN_INCH) / width);
        return `${made.url}/${index}.png?dpi=${dpi}`;
      };
      const size = { width: Math.round(width), height: Math.round(height) };
      const image = h("img", { loading: index ? "lazy" : "eager", src: source(isCard ? CARD_PIXELS : paneWidth), alt, ...size });
      const enlarge = () => {
        const large = h("img.enlarged", { src: source(isCard ? 2 * CARD_PIXELS : ENLARGED_PIXELS), alt, ...size });
        ask(label, h(".enlarged-page", { tabindex: 0, autofocus: true }, large), { close: "Close" }, isCard ? "" : "wide");
      };
      return h(`button.${isCard ? "card" : "paper"}`, { type: "button", title: "Enlarge", onclick: enlarge }, image);
    });
  }

  function htmlFrame(made) {
    return h("iframe", { src: made.url, title: "The page as it prints" });
  }

  function showPages(made) {
    element.ariaBusy = "false";
    element.classList.remove("outdated");
    if ("empty" in made) {
      fill(status);
      fill(problems);
      fill(pages, made.empty && h("p.empty", made.empty));
      return;
    }
    const summary = made.isFaces ? made.summary.split(" on ")[0] : made.summary.split(".")[0];
    const told = isSample ? "Click to enlarge." : `${summary}, as it will print. Click to enlarge.`;
    status.textContent = made.pages.length ? told : "As it will print.";
    if (made.pages.length > MOST_PAGES) status.append(` The first ${MOST_PAGES} sides are shown.`);
    const warnings = made.problems.length === 1 ? "1 warning" : `${made.problems.length} warnings`;
    fill(problems, made.problems.length > 0 && h("details", h("summary", warnings), problemList(made.problems)));
    fill(pages, made.shown);
  }

  function showFailure(error) {
    element.ariaBusy = "false";
    element.classList.add("outdated");
    const hasPages = pages.querySelector("img, iframe");
    if (!hasPages) fill(pages);
    status.textContent = hasPages ? "This is the last page that could be made." : "The page cannot be made yet.";
    fill(problems, problemList(error.problems.filter((problem) => problem.severity === "error")));
  }

  // A save tells of itself twice, as the project's change and then as its section's, and needs one layout.
  function refresh() {
    element.ariaBusy = "true";
    status.textContent = "Laying out…";
    clearTimeout(timer);
    timer = setTimeout(() => update(choose()));
  }

  onChange(refresh, signal);
  return {
    element,
    show(chooser) {
      choose = chooser;
      refresh();
    },
  };
}
