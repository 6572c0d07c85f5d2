// The address of each screen, such as #/monsters?name=Goblin. It holds what a reload must bring back.

export function linkTo(screen, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== null);
  return given.length ? `#/${screen}?${new URLSearchParams(given)}` : `#/${screen}`;
}

export function currentRoute() {
  const [, screen, query] = location.hash.match(/^#\/([a-z]+)\??(.*)$/) ?? [];
  return { screen, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** Opens a screen, or draws this one again. */
export function goTo(screen, parameters = {}) {
  if (location.hash === linkTo(screen, parameters)) redraw();
  else location.hash = linkTo(screen, parameters);
}

/** Records this screen's new parameters in the address, without drawing it again. */
export function remember(parameters) {
  history.replaceState(null, "", linkTo(currentRoute().screen, parameters));
}

/** Draws this screen again, from the files. */
export function redraw() {
  window.dispatchEvent(new Event("redraw"));
}
