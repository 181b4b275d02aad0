// The report from top to bottom: the answer, when and to whom it happened, and each finding.

import { byId, html } from "../common/dom.js";
import { counted, dotted, resultText, withCommas } from "../common/words.js";
import { drawChart, total, wrongGamesOf } from "./chart.js";
import { detailsOf, examinedIn, findingsIn, KINDS, kindTitle, sumOf } from "./findings.js";
import { drawList, linkTo } from "./list.js";
import { drawPlayers, drawVariants } from "./tables.js";
/** @import { WrongGames } from "./chart.js" */
/** @import { Audit, Summary, Tally } from "./findings.js" */

/**
 * Says "none" only as firmly as the audit allows.
 * @param {number} wrong
 * @param {Audit} audit
 * @returns Its tone and its text.
 */
function headlineOf(wrong, { summary: { totals, files = [] }, findings, isPartial }) {
  const only = findings.find((finding) => finding.wrongedSide);
  if (wrong === 1 && only && examinedIn(totals) === 1 && !isPartial) {
    const { result, correctResult } = detailsOf(only);
    const correct = correctResult === "1/2-1/2" ? "a draw" : correctResult;
    return ["alarm", `This game was scored ${resultText(result)} and should be ${correct}.`];
  }
  if (wrong > 0) return ["alarm", `${counted(wrong, "game was", "games were")} scored wrongly.`];
  if (examinedIn(totals) + sumOf(totals, "testedDead") === 0) {
    return ["caution", "No game was examined."];
  }
  const none = "No wrongly scored game was found";
  if (isPartial) return ["caution", `${none} so far.`];
  if (files.some((file) => file.error) || sumOf(totals, "undetermined", "unreadable") > 0) {
    return ["caution", `${none}, but not every game could be checked.`];
  }
  return ["", `${none}.`];
}

/**
 * The kinds of wrong result come first, and add up to the headline.
 * @param {Tally} totals
 * @param {WrongGames} months
 */
function drawCounts(totals, months) {
  const counts = html("ul", { class: "counts" });
  const others = [];
  for (const [kind, { count, meaning }] of Object.entries(KINDS)) {
    const wrong = total([...months.values()].map((kinds) => kinds.get(kind) ?? 0));
    const rest = sumOf(totals, count) - wrong;
    const name = html("strong", {}, `${withCommas(wrong)} ${kindTitle(kind, wrong)}`);
    if (wrong > 0) counts.append(html("li", {}, linkTo({ kind }, name), `: ${meaning}`));
    if (rest <= 0) continue;
    const more = `${withCommas(rest)} ${wrong ? "more " : ""}${kindTitle(kind, rest)}`;
    const blame = KINDS[kind].tone && ", but no player is known to have been wronged";
    others.push(html("li", {}, "Also ", linkTo({ kind }, more), `: ${meaning}${blame}`));
  }
  counts.append(...others);
  const { ruleBroken: broken = 0, ruleFollowed: followed = 0, ruleUnknown: unknown = 0 } = totals;
  const broke = `${counted(broken, "result")} broke the rule book`;
  if (broken + followed > 0) {
    const name = broken > 0 ? linkTo({ rule: "broken" }, html("strong", {}, broke)) : broke;
    counts.append(html("li", {}, name, `, and ${withCommas(followed)} followed it`));
  }
  if (unknown > 0) {
    const note = `For ${counted(unknown, "game")} the rule book of the day is not known. That does not affect whether a result was fair.`;
    counts.append(html("li", { class: "quiet" }, note));
  }
  return counts;
}

/** @param {Summary} summary */
function drawFileProblems({ files = [] }) {
  const failed = files.filter((file) => file.error).length;
  const warned = files.filter((file) => file.warning).length;
  const noted = files.some((file) => file.notes);
  if (failed + warned === 0 && !noted) return null;
  const title = dotted(
    failed > 0 && `${counted(failed, "file")} could not be read in full`,
    warned > 0 && `${counted(warned, "file has a warning", "files have warnings")}`,
    noted && "How the files were read",
  );
  const items = html("ul");
  for (const { file, error, warning, notes = [] } of files) {
    for (const text of [error, warning, ...notes])
      if (text) items.append(html("li", {}, `${file}: ${text}`));
  }
  const tone = failed > 0 ? "alarm" : warned > 0 ? "caution" : "";
  return html("details", { class: "problems" }, html("summary", { class: tone }, title), items);
}

/** @param {Audit} audit */
function scopeOf({ summary: { files = [], settings = {}, shard, totals }, findings }) {
  const { effort, player, since, until, speeds } = settings;
  const missing = findingsIn(totals) - findings.length;
  return dotted(
    files.length <= 2 ? files.map((file) => file.file).join(", ") : counted(files.length, "file"),
    effort === "EFFORT_FULL" ? "full effort" : "quick effort",
    shard && `shard ${shard.number} of ${shard.count}`,
    player && `only games of ${player}`,
    since && `since ${since}`,
    until && `until ${until}`,
    speeds && `only ${speeds.join(", ")}`,
    missing > 0 && `${counted(missing, "finding is", "findings are")} counted but not listed`,
  );
}

/** @param {Audit} audit */
export function drawReport(audit) {
  const { summary, findings } = audit;
  const months = wrongGamesOf(audit);
  const wrong = total([...months.values()].flatMap((kinds) => [...kinds.values()]));
  const [tone, headline] = headlineOf(wrong, audit);
  const answer = html(
    "section",
    { class: "panel" },
    html("h2", { class: `headline ${tone}` }, headline),
    html("p", {}, audit.sentence),
    drawCounts(summary.totals ?? {}, months),
    drawFileProblems(summary),
    html("p", { class: "quiet" }, scopeOf(audit)),
  );
  const tables = [drawPlayers(findings), drawVariants(summary.byVariant ?? [])];
  byId("report").replaceChildren(
    html("div", { class: "overview" }, answer, wrong > 0 && drawChart(months), ...tables),
    findings.length > 0 ? drawList(findings) : "",
  );
}
