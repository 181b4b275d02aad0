// Which findings a search asks for.

/** @import { Finding } from "./findings.js" */

/**
 * Letters that Unicode does not split into a plain letter and an accent.
 * @type {Record<string, string>}
 */
const PLAIN_LETTERS = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
};

/** @param {string} text */
function withoutAccents(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\0-~]/gu, (letter) =>
      /\p{M}/u.test(letter) ? "" : (PLAIN_LETTERS[letter] ?? letter),
    );
}

/**
 * A link as a player copies it may also name a side, a move or the player's seat.
 * @param {string} word
 */
function gameOfLink(word) {
  return word
    .replace(/^(https?:\/\/)?(www\.)?/, "")
    .replace(/(?<path>\/.*?)(\/white|\/black)?\/?([?#].*)?$/, "$<path>")
    .replace(
      /^chess\.com\/(?:analysis\/)?(?:game\/(live|daily)|(live|daily)\/game)\/(\d+).*/,
      "chess.com/$1$2/$3",
    )
    .replace(/^(\w{8})\/(white|black)?$/, "$1")
    .replace(/^(?:\w+\.)?(lichess\.org\/\w{8})\w{4}$/, "$1");
}

/**
 * @param {Finding[]} findings
 * @param {string} query
 * @returns Those that have each word, in any order. Whole names come first.
 */
export function searched(findings, query) {
  const words = withoutAccents(query)
    .split(/[\s,]+/)
    .map(gameOfLink)
    .filter(Boolean);
  if (words.length === 0) return findings;
  // Else a name such as "Bb" would be found on most boards.
  const fen = query.includes("/") ? query.trim().replaceAll("_", " ") : undefined;
  /** @type {Finding[][]} */
  const [whole, others] = [[], []];
  for (const finding of findings) {
    const { white, black, site, event, date } = finding;
    finding.searchable ??= {
      names: withoutAccents(`${white} ${black}`).split(/[\s,]+/),
      rest: withoutAccents(`${event} ${date}`).split(/[\s,]+/),
      link: gameOfLink(withoutAccents(site)),
    };
    const { names, rest, link } = finding.searchable;
    // Not "Ted" in "Rated", nor "Li" in "lichess.org".
    const has = (/** @type {string} */ word) =>
      names.some((name) => name.includes(word)) ||
      rest.some((each) => each.startsWith(word)) ||
      (word.length > 5 && link.includes(word));
    if (words.every((word) => names.includes(word))) whole.push(finding);
    else if (words.every(has) || (fen && finding.fen.includes(fen))) others.push(finding);
  }
  return whole.concat(others);
}
