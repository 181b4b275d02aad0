// The data that report/html_report.cc writes into the page, and the words for it.

import { capitalised } from "../common/words.js";
/** @import { Evidence } from "../common/evidence.js" */

/**
 * @typedef {object} Finding
 * @property {string} kind A key of KINDS.
 * @property {string} reason
 * @property {string} variant
 * @property {string} date
 * @property {string} speed
 * @property {string} rule "followed", "broken", "unknown" or "".
 * @property {"White" | "Black" | ""} wrongedSide
 * @property {string} wronged
 * @property {number | null} ratingLost
 * @property {string} white
 * @property {string} black
 * @property {string} site
 * @property {string} event
 * @property {string} fen
 * @property {string} month
 * @property {string} line The text that all this was read from, which also holds the Details.
 * @property {{ names: string[], rest: string[], link: string }} [searchable] Set by the first search.
 */
/**
 * What only a card needs, and so is read only for those on view.
 * @typedef {object} Details
 * @property {string} file
 * @property {string} game
 * @property {string} result
 * @property {string} correctResult
 * @property {string} explanation
 * @property {string} ruleSentence
 * @property {number | null} whiteRating
 * @property {number | null} blackRating
 * @property {"rated" | "casual" | ""} rated
 * @property {string} timeControl
 * @property {string} boardEnding
 * @property {string} decidingMove
 * @property {number | null} pliesPlayedOn
 * @property {Evidence[]} evidence
 */
/**
 * @typedef {"timeouts" | "resignations" | "unknownEndings" | "forfeits" | "testedDead" |
 *   "filteredOut" | "unfairWins" | "doubtfulDraws" | "againstRule" | "playedOn" | "undetermined" |
 *   "unreadable" | "ruleUnknown" | "ruleFollowed" | "ruleBroken"} Count
 * @typedef {{ variant?: string, month?: string } & Partial<Record<Count, number>>} Tally
 * @typedef {object} Summary As in audit.proto.
 * @property {number} [games]
 * @property {Tally} [totals]
 * @property {Tally[]} [byVariant]
 * @property {Tally[]} [byMonth]
 * @property {{ file: string, error?: string, warning?: string, notes?: string[] }[]} [files]
 * @property {{ effort?: string, player?: string, since?: string, until?: string,
 *   speeds?: string[] }} [settings]
 * @property {{ number: number, count: number }} [shard]
 * @typedef {{ sentence: string, summary: Summary, findings: Finding[], isPartial?: boolean }} Audit
 */

/** @type {Record<string, { title: string, count: Count, meaning: string, tone: string }>} */
export const KINDS = {
  unfair_win: {
    title: "unfair win",
    count: "unfairWins",
    meaning: "the winner could never have won",
    tone: "alarm",
  },
  against_rule: {
    title: "result against the rule",
    count: "againstRule",
    meaning: "the rule book gives another",
    tone: "alarm",
  },
  doubtful_draw: {
    title: "doubtful draw",
    count: "doubtfulDraws",
    meaning: "a win was still possible",
    tone: "caution",
  },
  played_on: {
    title: "dead game played on",
    count: "playedOn",
    meaning: "neither side could win any more",
    tone: "caution",
  },
  undetermined: {
    title: "undetermined game",
    count: "undetermined",
    meaning: "the search found neither a win nor a proof",
    tone: "",
  },
  unreadable: {
    title: "unreadable game",
    count: "unreadable",
    meaning: "not checked",
    tone: "",
  },
};

/**
 * @param {string} kind
 * @param {number} count
 */
export function kindTitle(kind, count = 1) {
  const title = KINDS[kind]?.title ?? "finding";
  return count === 1 ? title : title.replace(/win|draw|result|game/, "$&s");
}

/** @type {Record<string, string>} */
const REASON_TITLES = {
  material: "Too few pieces to win",
  forced_lines: "Forced moves",
  blockade: "Blocked position",
  exhaustion: "Every line was searched",
  relaxed_search: "No win within the pieces' reach",
  move_limit: "The move limit comes first",
  game_over: "Already over on the board",
  already_won: "Already won on the board",
  helpmate: "A win was still possible",
  rule_book: "The rule book",
  no_proof: "No proof was found",
  out_of_nodes: "The search was too long",
  table_full: "The search was too large",
};

/** @param {string} reason */
export function reasonTitle(reason) {
  return REASON_TITLES[reason] ?? capitalised(reason.replaceAll("_", " "));
}

export const MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** @param {string} month "2013-01" or "unknown". */
export function monthTitle(month) {
  const name = MONTH_NAMES[Number(month.slice(5)) - 1];
  return name ? `${name} ${month.slice(0, 4)}` : "No date";
}

/**
 * @param {Tally | undefined} tally
 * @param {Count[]} counts
 */
export function sumOf(tally, ...counts) {
  return counts.reduce((sum, count) => sum + (tally?.[count] ?? 0), 0);
}

/** @param {Tally | undefined} tally */
export function examinedIn(tally) {
  return sumOf(tally, "timeouts", "resignations", "unknownEndings", "forfeits");
}

/** @param {Tally | undefined} tally */
export function findingsIn(tally) {
  return sumOf(tally, ...Object.values(KINDS).map((kind) => kind.count));
}

/**
 * @param {string} line
 * @returns {Finding}
 */
export function readFinding(line) {
  const row = JSON.parse(line.slice(0, line.indexOf("\t")));
  const [kind, reason, variant, date, speed, rule, wrongedSide, wronged, ratingLost] = row;
  const [white, black, site, event, fen] = row.slice(9);
  const month = /^\d{4}-\d\d/.test(date) ? date.slice(0, 7) : "unknown";
  // prettier-ignore
  return { kind, reason, variant, date, speed, rule, wrongedSide, wronged, ratingLost,
           white, black, site, event, fen, month, line };
}

/**
 * @param {Finding} finding
 * @returns {Details}
 */
export function detailsOf({ line }) {
  const row = JSON.parse(line.slice(line.indexOf("\t")));
  // prettier-ignore
  const [file, game, result, correctResult, explanation, ruleSentence, whiteRating, blackRating,
         rated, timeControl, boardEnding, decidingMove, pliesPlayedOn, evidence] = row;
  // prettier-ignore
  return { file, game, result, correctResult, explanation, ruleSentence, whiteRating, blackRating,
           rated, timeControl, boardEnding, decidingMove, pliesPlayedOn, evidence };
}
