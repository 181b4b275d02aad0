// Numbers and names as the pages write them.

/** Lichess's keys. */
export const VARIANT_TITLES = new Map([
  ["standard", "Standard"],
  ["chess960", "Chess960"],
  ["fromPosition", "From Position"],
  ["kingOfTheHill", "King of the Hill"],
  ["threeCheck", "Three-check"],
  ["antichess", "Antichess"],
  ["atomic", "Atomic"],
  ["horde", "Horde"],
  ["racingKings", "Racing Kings"],
  ["crazyhouse", "Crazyhouse"],
]);

/** @param {string} key */
export function variantTitle(key) {
  return VARIANT_TITLES.get(key) ?? capitalised(key);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} count */
export function withCommas(count) {
  return count.toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, several = `${one}s`) {
  return `${withCommas(count)} ${count === 1 ? one : several}`;
}

/** @param {string} result As in PGN. */
export function resultText(result) {
  return result.replaceAll("1/2", "½");
}

/** @param {(string | false | undefined)[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}
