// Print: say what and on which printer, and get the files, with how to print each.

import { dropStaleCards } from "../parts/chosen.js";
import { fill, h, newId, useStyles } from "../parts/dom.js";
import { keepDraft, readDraft } from "../parts/drafts.js";
import { previewPane } from "../parts/preview.js";
import { printJob } from "../parts/print_job.js";
import { printSettings } from "../parts/print_settings.js";
import { whatChooser } from "../parts/print_what.js";
import { Section } from "../parts/section.js";
import { get } from "../parts/server.js";

await useStyles(import.meta.url);

const FORMAT_DRAFT = "print format";
const FORMATS = {
  pdf: { label: "Pages to print", action: "Make the pages" },
  png: { label: "Pictures", action: "Make the pictures", needsPango: true },
  tts: { label: "Cards for Tabletop Simulator", action: "Make the cards", needsPango: true },
  html: { label: "A web page", action: "Make the web page" },
  json: { label: "Data for other programs (JSON)", action: "Make the data" },
};
const NO_PANGO =
  "This computer lacks Pango, the library that sheetgen makes PDFs and pictures with. You can still print: " +
  "you get web pages, to open and print from your browser. Their cards have no separate backs.";

export async function show(place, parameters, signal) {
  const [section, choices] = await Promise.all([
    Section.open({ file: "sheetgen.toml", kind: "print" }),
    get("print/choices"),
    dropStaleCards(),
  ]);
  const settings = printSettings(section, choices, signal);
  const preview = previewPane(signal, { isSample: true });
  const what = whatChooser(parameters, settings.spells, followChoice);
  const job = printJob(() => ({ ...what.order(), format: format.value }), signal);
  const printer = settings.printer(() => job.start("print/test-page"));
  const firstLook = h("h2.first-look");
  const plan = h(".plan");
  const noPango = h("p.problem.warning", { hidden: true }, NO_PANGO);
  const format = h(
    "select",
    { id: newId(), value: readDraft(FORMAT_DRAFT) ?? "pdf", onchange: followFormat },
    Object.entries(FORMATS).map(([value, { label }]) => h("option", { value }, label)),
  );

  function followChoice() {
    job.orderChanged();
    fill(plan, what.plan().map((line) => h("p", line)));
    const { command, picks } = what.previewed();
    const shown = command === "sheet" ? `only the sheet for ${picks[0].name}` : "how it starts";
    firstLook.textContent = `A sample: ${shown}`;
    firstLook.hidden = !what.previewed();
    preview.show(what.previewed);
  }

  function followFormat() {
    job.orderChanged();
    keepDraft(FORMAT_DRAFT, format.value);
    printer.hidden = format.value !== "pdf" || !noPango.hidden;
    job.setLabel(FORMATS[format.value].action);
  }

  job.element.prepend(plan);
  preview.element.prepend(job.element, firstLook);
  const formatField = h(".field", h("label", { for: format.id }, "Make"), format);
  fill(
    place,
    h(
      ".panes",
      h("section.pane", { "aria-label": "What to print" }, h("h1.unseen", "Print"), what.element),
      h("section.pane.work", { "aria-label": "How" }, h("h2", "How"), noPango, formatField, printer, settings.looks),
      preview.element,
    ),
  );
  followFormat();
  get("print/pango").then(({ has_pango: hasPango }) => {
    noPango.hidden = hasPango;
    for (const option of format.options) option.disabled = !hasPango && Boolean(FORMATS[option.value].needsPango);
    if (format.selectedOptions[0].disabled) format.value = "pdf";
    followFormat();
  });
  followChoice();
}
