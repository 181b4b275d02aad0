// Which findings a search asks for.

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
    .replace(/^(\w{8})\/(white|black)?$/, "$1")
    .replace(/^(?:\w+\.)?(lichess\.org\/\w{8})\w{4}$/, "$1");
}

/**
 * @param {string} query
 * @returns {(finding: Finding) => boolean} True if the finding has each word, in any order.
 */
function searchFor(query) {
  const words = withoutAccents(query)
    .split(/[\s,]+/)
    .map(gameOfLink)
    .filter(Boolean);
  if (words.length === 0) return () => true;
  // Else a name such as "Bb" would be found on most boards.
  const fen = query.includes("/") ? query.trim().replaceAll("_", " ") : undefined;
  return (finding) => {
    const { white, black, site, event, date } = finding;
    const text = (finding.searchable ??= withoutAccents(
      `${white} ${black} ${site} ${event} ${date}`,
    ));
    return words.every((word) => text.includes(word)) || (!!fen && finding.fen.includes(fen));
  };
}
