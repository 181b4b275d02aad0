// The totals by player and by variant.

import { button, html } from "../common/dom.js";
import { variantTitle, withCommas } from "../common/words.js";
import { examinedIn, findingsIn, sumOf } from "./findings.js";
import { linkTo } from "./list.js";
/** @import { Child } from "../common/dom.js" */
/** @import { Finding, Tally } from "./findings.js" */

const PLAYERS_AT_FIRST = 6;
const PLAYERS_MORE = 200;

/**
 * @param {Child} name
 * @param {(number | null)[]} counts
 */
function tableRow(name, ...counts) {
  const cells = counts.map((count) => html("td", {}, count === null ? "–" : withCommas(count)));
  return html("tr", {}, html("th", { scope: "row" }, name), ...cells);
}

/**
 * @param {string} title
 * @param {string[]} columns
 * @param {HTMLElement} body
 */
function tablePanel(title, columns, body) {
  const head = html("tr", {}, ...columns.map((column) => html("th", { scope: "col" }, column)));
  const table = html("table", {}, html("thead", { class: "quiet" }, head), body);
  return html("section", { class: "panel" }, html("h2", {}, title), table);
}

/** @param {Finding[]} findings */
export function drawPlayers(findings) {
  /** @type {Map<string, { name: string, games: number, points: number | null }>} */
  const byName = new Map();
  for (const { wronged: name, ratingLost } of findings) {
    if (!name) continue;
    const player = byName.get(name) ?? { name, games: 0, points: null };
    byName.set(name, player);
    ++player.games;
    if (ratingLost !== null) player.points = (player.points ?? 0) + ratingLost;
  }
  if (byName.size === 0) return null;
  const players = [...byName.values()];
  players.sort((a, b) => b.games - a.games || (b.points ?? 0) - (a.points ?? 0));

  const body = html("tbody");
  const more = button("", () => addRows(PLAYERS_MORE)[0].querySelector("a")?.focus());
  /** @param {number} count */
  function addRows(count) {
    const rows = players.splice(0, count).map(({ name, games, points }) => {
      return tableRow(linkTo({ player: name }, html("bdi", {}, name)), games, points);
    });
    body.append(...rows);
    more.textContent = `More players (${withCommas(players.length)} left)`;
    more.hidden = players.length === 0;
    return rows;
  }
  addRows(PLAYERS_AT_FIRST);
  const panel = tablePanel("By player", ["Wronged player", "Games", "Rating points lost"], body);
  panel.append(html("p", { class: "actions" }, more));
  return panel;
}

/** @param {Tally[]} tallies */
export function drawVariants(tallies) {
  const rows = tallies.map((tally) => {
    const counts = [examinedIn(tally), sumOf(tally, "unfairWins"), findingsIn(tally)];
    return tableRow(variantTitle(tally.variant ?? ""), ...counts);
  });
  const columns = ["Variant", "Examined", "Unfair wins", "All findings"];
  return rows.length > 0 && tablePanel("By variant", columns, html("tbody", {}, ...rows));
}
