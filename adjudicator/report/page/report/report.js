// The report from top to bottom: the answer, when and to whom it happened, and each finding.

/**
 * Says "none" only as firmly as the audit allows.
 * @param {number} wrong
 * @param {Summary} summary
 */
function drawHeadline(wrong, { totals, files = [] }) {
  /**
   * @param {string} tone
   * @param {string} text
   */
  const headline = (tone, text) => html("h2", { class: `headline ${tone}` }, text);
  if (wrong > 0)
    return headline("alarm", `${counted(wrong, "game was", "games were")} scored wrongly.`);
  if (examinedIn(totals) + sumOf(totals, "testedDead") === 0) {
    return headline("caution", "No game was examined.");
  }
  const none = "No wrongly scored game was found";
  if (files.some((file) => file.error) || sumOf(totals, "undetermined", "unreadable") > 0) {
    return headline("caution", `${none}, but not every game could be checked.`);
  }
  return headline("", `${none}.`);
}

/**
 * @param {Tally | undefined} totals
 * @param {FindingList} list
 */
function drawCounts(totals, list) {
  const counts = html("ul", { class: "counts" });
  for (const [kind, { count, meaning }] of Object.entries(KINDS)) {
    const found = sumOf(totals, count);
    if (found === 0) continue;
    const name = html("strong", {}, `${withCommas(found)} ${kindTitle(kind, found)}`);
    counts.append(html("li", {}, list.link({ kind }, {}, name), `: ${meaning}`));
  }
  const [broken, followed, unknown] = /** @type {const} */ ([
    "ruleBroken",
    "ruleFollowed",
    "ruleUnknown",
  ]).map((count) => sumOf(totals, count));
  const broke = `${counted(broken, "result")} broke the rule book`;
  if (broken + followed > 0) {
    const name = broken > 0 ? list.link({ rule: "broken" }, {}, html("strong", {}, broke)) : broke;
    counts.append(html("li", {}, name, `, and ${withCommas(followed)} followed it`));
  }
  if (unknown > 0) {
    const name = html("strong", {}, `${counted(unknown, "game")} could not be checked`);
    counts.append(html("li", {}, name, " against a rule book: the rule in force is not known"));
  }
  return counts;
}

/** @param {Summary} summary */
function drawFileProblems({ files = [] }) {
  const failed = files.filter((file) => file.error).length;
  const warned = files.filter((file) => file.warning).length;
  if (failed + warned === 0) return null;
  const title = dotted(
    failed > 0 && `${counted(failed, "file")} could not be read to the end`,
    warned > 0 && `${counted(warned, "file has a warning", "files have warnings")}`,
  );
  const items = html("ul");
  for (const { file, error, warning } of files) {
    for (const text of [error, warning]) if (text) items.append(html("li", {}, `${file}: ${text}`));
  }
  const tone = failed > 0 ? "alarm" : "caution";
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

/**
 * @param {HTMLElement} place
 * @param {Audit} audit
 * @param {Record<string, string>} fixed What every address of this report holds.
 * @returns Its show() is to be called when the address changes.
 */
function drawReport(place, audit, fixed = {}) {
  const { summary, findings } = audit;
  const list = new FindingList(findings, fixed);
  const months = wrongGamesOf(audit);
  const wrong = total([...months.values()].flatMap((kinds) => [...kinds.values()]));
  const answer = html(
    "section",
    { class: "panel answer" },
    drawHeadline(wrong, summary),
    html("p", {}, audit.sentence),
    drawCounts(summary.totals, list),
    drawFileProblems(summary),
    html("p", { class: "quiet" }, scopeOf(audit)),
  );
  place.replaceChildren(
    html(
      "div",
      { class: "overview" },
      answer,
      wrong > 0 && drawChart(months, list),
      drawPlayers(findings, list),
      drawVariants(summary.byVariant ?? []),
    ),
    findings.length > 0 ? list.element : "",
  );
  list.show();
  return list;
}

/** The whole of a report that is a file of its own. */
function openReport() {
  const list = drawReport(byId("report"), readAudit(document));
  addEventListener("popstate", () => list.show());
  addEventListener("beforeprint", () =>
    document.querySelector("details")?.setAttribute("open", ""),
  );
}
