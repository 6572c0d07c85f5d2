// The printer, the paper and the look, which are saved in the project's settings.

import { button, fill, h, newId } from "./dom.js";
import { entryForm } from "./form.js";

const SHOP_BLEED = "0.125in";
const PRINTERS = {
  duplex: ["My printer prints both sides by itself"],
  manual: ["I turn the pages over by hand", "Fronts and backs come in two files."],
  fold: ["I fold each card", "Each back prints beside its front, so they always meet."],
  single: ["A print shop", "One side of a card on each page, with a margin to trim."],
  fronts: ["No backs", "No text is lost: a back’s text gets a card of its own. Decks get no backs."],
};
const SHOWN_ELSEWHERE = ["layout", "paper", "size", "theme", "format", "spells", "backs_first"];

/** The controls of the [print] section. `choices` is the server's list of papers, sizes, looks and defaults. */
export function printSettings(settings, choices, signal) {
  const valueOf = (key) => settings.values[key] ?? choices.defaults[key];
  const form = h("div");
  const more = h("details", h("summary", "More settings"), form);
  const drawMore = async () => fill(form, await entryForm(settings, { signal, without: SHOWN_ELSEWHERE }));
  more.addEventListener("toggle", drawMore, { once: true });

  function printer(onTestPage) {
    const group = newId();
    const why = h("p.hint", "Do the backs miss their fronts? ", button("Make a test page", onTestPage, "quiet"));
    const order = tickBox("backs_first", "Order of backs", "Each back before its front, if the shop asks for that");
    const offerExtras = () => {
      why.hidden = !["duplex", "manual"].includes(valueOf("layout"));
      order.hidden = valueOf("layout") !== "single" && !valueOf("backs_first");
    };
    const choose = (layout) => {
      const values = { layout };
      if (layout === "single" && !settings.values.bleed) values.bleed = SHOP_BLEED;
      if (valueOf("layout") === "single" && settings.values.bleed === SHOP_BLEED) values.bleed = null;
      if (layout !== "single" && valueOf("backs_first")) values.backs_first = null;
      settings.set(values, "Choose a printer");
      offerExtras();
    };
    const options = Object.entries(PRINTERS).map(([layout, [label, hint]]) => {
      const checked = layout === valueOf("layout");
      const radio = h("input", { type: "radio", name: group, checked, onchange: () => choose(layout) });
      return h("label.choice", radio, h("span", label, hint && h("span.hint", hint)));
    });
    offerExtras();
    const scope = h("p.hint", "This is only about cards. Sheets and screens are plain pages, for any printer.");
    return h("fieldset.printers", h("legend", "How will you print the backs of cards?"), scope, options, order, why);
  }

  function select(key, label) {
    const id = newId();
    const value = String(valueOf(key));
    // The file may have a size or a look of its own.
    const labels = { ...choices[key], [value]: choices[key][value] ?? value };
    const options = Object.entries(labels).map(([name, text]) => h("option", { value: name }, text));
    const onchange = ({ target }) => settings.set({ [key]: target.value }, label);
    return h(".field.grow", h("label", { for: id }, label), h("select", { id, value, onchange }, options));
  }

  function tickBox(key, undoLabel, label) {
    const onchange = ({ target }) => settings.set({ [key]: target.checked || null }, undoLabel);
    const box = h("input", { type: "checkbox", checked: valueOf(key) === true, onchange });
    settings.addEventListener("saved", () => (box.checked = valueOf(key) === true), { signal });
    return h("label.choice", box, label);
  }

  const spells = () => tickBox("spells", "Spell cards", "Cards for the monsters’ spells");
  const paper = h(".row", select("paper", "Paper"), select("size", "Card size"));
  return { printer, spells, looks: [paper, select("theme", "Look"), more] };
}
