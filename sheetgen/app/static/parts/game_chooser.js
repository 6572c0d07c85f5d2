// The choice of a game, for a project that has entries of several.

import { h } from "./dom.js";

/** `games` are the catalog's. With only one there is no choice, and no element. */
export function gameChooser(games, chosen, onChoose) {
  if (games.length < 2) return null;
  const options = games.map(({ name, title }) => h("option", { value: name }, title));
  const onchange = ({ target }) => onChoose(target.value);
  return h("select.game-chooser", { "aria-label": "Game", value: chosen, onchange }, options);
}
