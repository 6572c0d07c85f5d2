// How hard an encounter is, in the words of its sheet.

import { fill, h, useStyles } from "./dom.js";
import { latestOnly } from "./latest.js";
import { linkTo } from "./routes.js";
import { post } from "./server.js";

await useStyles(import.meta.url);

/** `show` takes what is chosen, as a preview does. The preview beside it tells of any error. */
export function verdictBox(signal) {
  const element = h(".verdict", { role: "status", "aria-label": "Verdict", hidden: true });
  const update = latestOnly({
    ask: (choice) => post("verdict", choice),
    onAnswer({ verdict }) {
      element.ariaBusy = "false";
      const noParty = h("p", h("a", { href: linkTo("party") }, "Add your party"), " to see how hard this fight is.");
      fill(element, verdict ? words(verdict) : noParty);
    },
    onFailure() {
      element.ariaBusy = "false";
      fill(element, h("p", "There is no verdict until the problem beside the sheet is mended."));
    },
    signal,
  });
  return {
    element,
    show(choice) {
      if (element.hidden) fill(element, h("p", "Weighing the fight…"));
      element.hidden = false;
      element.ariaBusy = "true";
      update(choice);
    },
  };
}

function words({ rating, lines, small_print: smallPrint, working, step, steps = 0 }) {
  const pips = Array.from({ length: steps }, (_, index) => h(index < step ? "i.reached" : "i"));
  return [
    h("p.hint", "Verdict"),
    h(".row", h("strong.grow", rating), h("span.pips", { "aria-hidden": "true" }, pips)),
    lines.map((line) => h("p", withBold(line))),
    smallPrint && h("p.hint", smallPrint),
    working && h("details", h("summary", "How is this worked out?"), working.map((line) => h("p.hint", line))),
  ];
}

/** A sheet's lines mark their opening words with two stars. */
function withBold(line) {
  return line.split("**").map((part, index) => (index % 2 ? h("b", part) : part));
}
