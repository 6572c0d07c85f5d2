// Choosing a folder of this computer. A browser's own chooser would not tell the page where the folder is.

import { ask } from "./dialogs.js";
import { button, fill, h, icon, iconButton } from "./dom.js";
import { problemList } from "./problems.js";
import { get, ServerError } from "./server.js";

/** Gives the path of the chosen folder, or null. With `wantsProject`, only a project can be chosen. */
export async function chooseFolder({ title, from = "", wantsProject = false }) {
  let here = null;
  const path = h("input.grow", { "aria-label": "This folder", spellcheck: "false", onchange: () => go(path.value) });
  const up = iconButton("arrow-up", "Up one folder", () => go(here.parent));
  const shortcuts = h("span.row");
  const failure = h("div", { role: "alert" });
  const list = h("ul.list.folders", { tabindex: "0", "aria-label": "Folders inside" });
  const content = h(".folder-chooser", h(".row", up, path, shortcuts), failure, list);
  const answer = ask(title, content, { cancel: "Cancel", choose: wantsProject ? "Open" : "Choose this folder" });
  const dialog = content.closest("dialog");
  const choose = dialog.querySelector(".primary");

  async function go(to) {
    choose.disabled = true;
    try {
      here = await get("folders", { path: to });
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      return fill(failure, problemList(error.problems));
    }
    path.value = here.path;
    up.disabled = !here.parent;
    choose.disabled = wantsProject && !here.is_project;
    fill(failure);
    fill(shortcuts, Object.entries(here.shortcuts).map(([name, place]) => button(name, () => go(place), "quiet")));
    const rest = here.more > 0 && h("li.hint", `And ${here.more} more. Type the path above to reach one.`);
    fill(list, here.folders.length ? here.folders.map(row) : h("li.hint", "No folders are inside this one."), rest);
    if (document.activeElement !== path) list.focus();
  }

  function row(folder) {
    function onclick() {
      if (!(wantsProject && folder.is_project)) return go(folder.path);
      here = folder;
      dialog.close("choose");
    }
    const badge = folder.is_project && h("span.badge", "Project");
    const label = h("span.row", icon("folder"), h("span.grow", folder.name), badge);
    return h("li", h("button.item", { type: "button", onclick }, label));
  }

  await go(from);
  if (!here) await go("");
  return (await answer) === "choose" ? here.path : null;
}
