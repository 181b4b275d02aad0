// A page keeps its state after the "#" of its address, which a browser sends to no server.

export function readAddress(hash = location.hash) {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

/** @param {Record<string, string>} state Empty values are left out. */
export function addressOf(state) {
  const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value));
  return `#${query.toString().replaceAll("%2F", "/")}`;
}

/**
 * @param {string} address
 * @param {boolean} amend Replaces the current entry of the history, so that Back skips it.
 */
export function writeAddress(address, amend = false) {
  if (address === (location.hash || "#")) return;
  // How many steps can be undone without leaving the page.
  const depth = (history.state?.depth ?? 0) + (amend ? 0 : 1);
  history[amend ? "replaceState" : "pushState"]({ depth }, "", address);
}
