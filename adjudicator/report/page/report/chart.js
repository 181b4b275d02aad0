// The games that were scored wrongly: a row for each year that has one, newest first, and in it a bar for each month.

import { html, legendEntry } from "../common/dom.js";
import { capitalised, counted, withCommas } from "../common/words.js";
import { kindTitle, MONTH_NAMES, monthTitle } from "./findings.js";
import { linkTo, SCORED_WRONGLY } from "./list.js";
/** @import { Audit } from "./findings.js" */

/** In pixels, by the number of years: several rows share the height that one would have. */
const TALLEST_BARS = [44, 130, 80, 44];

/** @typedef {Map<string, Map<string, number>>} WrongGames By month and then by kind. */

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
 */
function drawMonth(month, kinds, most) {
  const count = total(kinds?.values() ?? []);
  const bar = html("span", { class: "bar" }, kinds ? withCommas(count) : "–");
  for (const [kind, part] of [...(kinds ?? [])].reverse()) {
    bar.append(html("span", { style: `background: var(--${kind}); --share: ${part / most}` }));
  }
  const name = html("span", {}, MONTH_NAMES[Number(month.slice(5)) - 1] ?? "No date");
  if (count === 0) return html("div", { class: "month" }, bar, name);
  const title = `${monthTitle(month)}: ${counted(count, "game")}`;
  const link = linkTo({ kind: SCORED_WRONGLY, month }, bar, name);
  return Object.assign(link, { className: "month", title });
}

/** @param {WrongGames} months */
export function drawChart(months) {
  const totals = [...months.values()].map((kinds) => total(kinds.values()));
  const most = totals.reduce((a, b) => Math.max(a, b), 1);
  const dated = [...months.keys()].filter((month) => month !== "unknown").sort();
  const yearsOf = (/** @type {string[]} */ all) =>
    [...new Set(all.map((month) => month.slice(0, 4)))].reverse();
  const years = yearsOf(dated.filter((month) => months.get(month)?.size));
  const cleanYears = yearsOf(dated).filter((year) => !years.includes(year));
  const rows = years.map((year) => ({
    title: year,
    axis: MONTH_NAMES.map((_, index) => `${year}-${String(index + 1).padStart(2, "0")}`),
  }));
  if (months.get("unknown")?.size) rows.push({ title: "Other", axis: ["unknown"] });
  const style = `--tallest: ${TALLEST_BARS[Math.min(years.length, 3)]}px`;
  const chart = html("div", { class: "chart", style });
  for (const { title, axis } of rows) {
    const bars = axis.map((month) => drawMonth(month, months.get(month), most));
    chart.append(html("h3", {}, title), html("div", { class: "year" }, ...bars));
  }
  if (cleanYears.length > 0)
    chart.append(html("p", { class: "quiet" }, `None in ${cleanYears.join(", ")}`));

  const kinds = new Set([...months.values()].flatMap((each) => [...each.keys()]));
  const meanings = [...kinds].map((kind) => legendEntry(kind, capitalised(kindTitle(kind, 2))));
  meanings.push(html("li", { class: "quiet" }, "– no games examined"));
  const heading = html("h2", {}, "Games scored wrongly, by month");
  const legend = html("ul", { class: "legend row" }, ...meanings);
  return html("section", { class: "panel" }, heading, chart, legend);
}
