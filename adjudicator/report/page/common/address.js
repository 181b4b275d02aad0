// A page keeps its state after the "#" of its address, which a browser sends to no server.

function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {Record<string, string>} state Empty values are left out. */
function addressOf(state) {
  const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value));
  return `#${query.toString().replaceAll("%2F", "/")}`;
}

/**
 * @param {string} address
 * @param {boolean} amend Replaces the current entry of the history, so that Back skips it.
 */
function writeAddress(address, amend = false) {
  if (address === (location.hash || "#")) return;
  history[amend ? "replaceState" : "pushState"](null, "", address);
}
