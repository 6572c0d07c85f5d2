// A screen's panels as boxes, whose items are added, removed, and moved by their buttons or by dragging.

import { toast } from "../parts/dialogs.js";
import { button, fill, h, iconButton } from "../parts/dom.js";
import { entriesOf, offerUndo } from "../parts/project.js";
import { chooseItem, titleOf } from "./screen_items.js";

export function panelBoard(screen, { edit, write }) {
  const board = h(".board");
  const news = h("p.unseen", { role: "status" });
  // A file cannot hold an empty panel, so one is kept here until it has an item.
  let panels = screen.panels;
  let dragged = null;

  /** `focus` names the control that should have the keyboard afterwards. */
  function commit(label, focus) {
    draw(focus);
    const index = parseInt(focus, 10);
    if (index >= 0) screen.panelInHand = panels.slice(0, index).filter((panel) => panel.length).length;
    return screen.set({ panels: panels.filter((panel) => panel.length) }, label);
  }

  function move([panel, position], [toPanel, toPosition], control) {
    const [item] = panels[panel].splice(position, 1);
    const place = Math.min(toPosition, panels[toPanel].length);
    panels[toPanel].splice(place, 0, item);
    const title = titleOf(item, screen.game);
    news.textContent = `${title} is now item ${place + 1} of panel ${toPanel + 1}.`;
    return commit(`Move ${title}`, `${toPanel}-${place}-${control}`);
  }

  /** Takes out what `take` does, unless nothing would be left. */
  async function remove(title, take, focus) {
    const before = structuredClone(panels);
    take();
    if (panels.flat().length === 0) {
      panels = before;
      return toast("A screen needs something on it. Add what you want first, or remove the whole screen.");
    }
    if (panels.flat().length === before.flat().length) return draw(focus);
    await commit(`Take off ${title}`, focus);
    offerUndo(`Took ${title} off the screen.`);
  }

  async function addTo(index) {
    const put = (item) => {
      panels[index].push(item);
      return commit(`Add ${titleOf(item, screen.game)} to panel ${index + 1}`, `${index}-add`);
    };
    const chosen = await chooseItem(screen, index, panels);
    if (chosen?.write) await write(chosen.write, `New ${chosen.write}`, {}, put);
    else if (chosen) await put(chosen.item);
  }

  function dropTarget(element, place) {
    element.addEventListener("dragover", (event) => dragged && event.preventDefault());
    element.addEventListener("drop", (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (dragged) move(dragged, place, "up");
      dragged = null;
    });
    return element;
  }

  function itemRow(item, index, position) {
    const title = titleOf(item, screen.game);
    const here = [index, position];
    const above = position > 0 ? [index, position - 1] : [index - 1, Infinity];
    const below = position < panels[index].length - 1 ? [index, position + 1] : [index + 1, 0];
    const takeOff = () => remove(title, () => panels[index].splice(position, 1), `${index}-add`);
    const own = entriesOf(...screen.game.kinds).find(({ name }) => name === item);
    const controls = {
      edit: own && iconButton("pencil", `Edit ${title}`, () => edit(own)),
      up: iconButton("chevron-up", `Move ${title} up`, () => move(here, above, "up")),
      down: iconButton("chevron-down", `Move ${title} down`, () => move(here, below, "down")),
      remove: iconButton("x", `Take off ${title}`, takeOff),
    };
    controls.up.disabled = !panels[above[0]];
    controls.down.disabled = !panels[below[0]];
    for (const [name, control] of Object.entries(controls)) {
      if (control) control.dataset.place = `${index}-${position}-${name}`;
    }
    const ondragstart = ({ dataTransfer }) => {
      dataTransfer.setData("text/plain", title);
      dragged = here;
    };
    const attributes = { draggable: "true", ondragstart, ondragend: () => (dragged = null) };
    return dropTarget(h("li", attributes, h("span.grow", title), Object.values(controls)), here);
  }

  function panelBox(items, index) {
    const title = `panel ${index + 1}`;
    const swap = () => {
      panels.splice(index - 1, 2, panels[index], panels[index - 1]);
      return commit(`Move ${title}`, `${index - 1}-add`);
    };
    const add = button("+ Add", () => addTo(index), "quiet");
    add.ariaLabel = `Add to ${title}`;
    add.dataset.place = `${index}-add`;
    const box = h(
      "section.panel",
      { "aria-label": `Panel ${index + 1}` },
      h(
        "header.row",
        h("h2.grow", `Panel ${index + 1}`),
        index > 0 && iconButton("arrow-left", `Move ${title} earlier`, swap),
        panels.length > 1 &&
          iconButton("trash-2", `Remove ${title}`, () => remove(title, () => panels.splice(index, 1), "new")),
      ),
      items.length === 0 && h("p.hint", "Empty. It prints once it has something on it."),
      h("ul.list", items.map((item, position) => itemRow(item, index, position))),
      add,
    );
    return dropTarget(box, [index, Infinity]);
  }

  function draw(focus) {
    const addPanel = button("+ Add a panel", () => draw(`${panels.push([]) - 1}-add`), "new-panel");
    addPanel.dataset.place = "new";
    fill(board, panels.map(panelBox), addPanel);
    const control = board.querySelector(`[data-place="${focus}"]`);
    (control?.disabled ? control.parentElement.querySelector("button:enabled") : control)?.focus();
  }

  draw();
  return [board, news];
}
