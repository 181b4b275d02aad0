// The games that were scored wrongly: a row for each year that has one, newest first, and in it a bar for each month.

import { html, legendEntry } from "../common/dom.js";
import { capitalised, counted, withCommas } from "../common/words.js";
import { kindTitle } from "./findings.js";
import { SCORED_WRONGLY } from "./list.js";
/** @import { Audit } from "./findings.js" */
/** @import { FindingList } from "./list.js" */

const MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** @typedef {Map<string, Map<string, number>>} WrongGames By month and then by kind. */

/** @param {string} month "2013-01" or "unknown". */
export function monthTitle(month) {
  const name = MONTH_NAMES[Number(month.slice(5)) - 1];
  return name ? `${name} ${month.slice(0, 4)}` : "No date";
}

/**
 * Unfair wins are taken from the summary, which a merge may have without their findings.
 * @param {Audit} audit
 * @returns {WrongGames} It has every month of the audit.
 */
export function wrongGamesOf({ summary, findings }) {
  /** @type {WrongGames} */
  const months = new Map();
  for (const { month = "unknown", unfairWins } of summary.byMonth ?? []) {
    months.set(month, new Map(unfairWins ? [["unfair_win", unfairWins]] : []));
  }
  for (const { wrongedSide, kind, month } of findings) {
    if (!wrongedSide || kind === "unfair_win") continue;
    const kinds = months.get(month) ?? new Map();
    months.set(month, kinds.set(kind, (kinds.get(kind) ?? 0) + 1));
  }
  return months;
}

/** @param {Iterable<number>} counts */
export function total(counts) {
  return [...counts].reduce((sum, count) => sum + count, 0);
}

/**
 * @param {string} month
 * @param {Map<string, number> | undefined} kinds Unset if the audit has no game of that month.
 * @param {number} most
 * @param {FindingList} list
 */
function drawMonth(month, kinds, most, list) {
  const count = total(kinds?.values() ?? []);
  const bar = html("span", { class: "bar" }, html("b", {}, kinds ? withCommas(count) : "–"));
  for (const [kind, part] of [...(kinds ?? [])].reverse()) {
    bar.append(html("span", { class: kind, style: `--share: ${part / most}` }));
  }
  const name = html("span", {}, MONTH_NAMES[Number(month.slice(5)) - 1] ?? "No date");
  if (count === 0) return html("div", { class: "month" }, bar, name);
  const title = `${monthTitle(month)}: ${counted(count, "game")}`;
  return list.link({ kind: SCORED_WRONGLY, month }, { class: "month", title }, bar, name);
}

/**
 * @param {WrongGames} months
 * @param {FindingList} list
 */
export function drawChart(months, list) {
  const totals = [...months.values()].map((kinds) => total(kinds.values()));
  const most = totals.reduce((a, b) => Math.max(a, b), 1);
  const dated = [...months.keys()].filter((month) => month !== "unknown").sort();
  const yearsOf = (/** @type {string[]} */ all) =>
    [...new Set(all.map((month) => month.slice(0, 4)))].reverse();
  const years = yearsOf(dated.filter((month) => months.get(month)?.size));
  const cleanYears = yearsOf(dated).filter((year) => !years.includes(year));
  const chart = html("div", { class: `chart years-${Math.min(years.length, 3)}` });
  /**
   * @param {string} title
   * @param {string[]} axis
   */
  const addRow = (title, axis) => {
    const bars = axis.map((month) => drawMonth(month, months.get(month), most, list));
    chart.append(html("h3", {}, title), html("div", { class: "year" }, ...bars));
  };
  for (const year of years) {
    const axis = MONTH_NAMES.map((_, number) => `${year}-${String(number + 1).padStart(2, "0")}`);
    addRow(year, axis);
  }
  if (months.get("unknown")?.size) addRow("Other", ["unknown"]);
  if (cleanYears.length > 0)
    chart.append(html("p", { class: "quiet" }, `None in ${cleanYears.join(", ")}`));

  const kinds = new Set([...months.values()].flatMap((each) => [...each.keys()]));
  return html(
    "section",
    { class: "panel" },
    html("h2", {}, "Games scored wrongly, by month"),
    chart,
    html(
      "ul",
      { class: "legend" },
      ...[...kinds].map((kind) => legendEntry(kind, capitalised(kindTitle(kind, 2)))),
      html("li", { class: "quiet" }, "– no games examined"),
    ),
  );
}
