// Start: the first run; and later, where this project is, its books, and the way to other projects.

import { shelf } from "../parts/books.js";
import { button, fill, h, useStyles } from "../parts/dom.js";
import { chooseFolder } from "../parts/folders.js";
import { newProjectForm, openProject } from "../parts/new_project.js";
import { gameOf, project } from "../parts/project.js";
import { linkTo } from "../parts/routes.js";
import { get } from "../parts/server.js";

await useStyles(import.meta.url);

export async function show(place, parameters) {
  const start = await get("start");
  const isNew = !project.root || "new" in parameters;
  fill(place, h(".page.start", isNew ? await newProject(start) : await thisProject(start)));
}

async function newProject(start) {
  const form = newProjectForm(start, (await get("books")).books);
  if (project.root) {
    const back = h("a", { href: linkTo("start") }, `Back to ${project.name}`);
    return [h(".row", h("h1.grow", "Start another project"), back), form];
  }
  return [
    h(".row", h("h1.grow", "Welcome to sheetgen"), button("Open an existing project…", browse, "quiet")),
    h("p.lead", "Choose tonight’s monsters, and print one sheet that runs the whole fight."),
    form,
    start.recent.length > 0 && h("section.step", h("h2", "Or go back to"), recentList(start.recent)),
  ];
}

async function thisProject(start) {
  const another = h("a.button", { href: linkTo("start", { new: "" }) }, "Start another");
  return [
    h(".row", h("h1.grow", project.name), h("a.button.primary", { href: linkTo("tonight") }, "Go to Tonight")),
    h("p", `${gameOf(project.system).title}. Everything is saved as you go, in `, h("span.path", project.root)),
    h("p.hint", "To back it up or take it to another computer, copy that folder."),
    h(
      "section.step",
      h("h2", "Books"),
      h("p.hint", "A book’s monsters, spells and items turn up wherever you search. All your projects share them."),
      await shelf(),
    ),
    h(
      "section.step",
      h("h2", "Other projects"),
      start.recent.length ? recentList(start.recent) : h("p.hint", "Keep one project for each campaign or group."),
      h(".row", another, button("Open another…", browse)),
    ),
  ];
}

function recentList(recent) {
  const rows = recent.map(({ name, path }) => {
    const onclick = () => openProject(path);
    return h("li", h("button.item", { type: "button", onclick }, h("b", name), h("span.hint", path)));
  });
  return h("ul.list", rows);
}

async function browse() {
  const path = await chooseFolder({ title: "Open a project", wantsProject: true });
  if (path) await openProject(path);
}
