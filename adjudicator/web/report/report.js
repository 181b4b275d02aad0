// The totals, and the findings a page at a time.

/**
 * @typedef {Record<"variant" | "month" | "reason", string> & Record<"timeouts" | "resignations" |
 *   "unfairWins" | "doubtfulDraws" | "undetermined" | "unreadable" | "againstRule" | "ruleBroken",
 *   number>} Tally
 * @typedef {object} Summary
 * @property {number} games
 * @property {Tally} totals
 * @property {Tally[]} [byVariant]
 * @property {Tally[]} [byMonth]
 * @property {Tally[]} [byReason]
 * @property {Tally[]} [breakdown]
 * @property {{ file: string, error?: string, warning?: string }[]} [files]
 * @property {{ effort: string, resignations?: boolean }} settings
 * @property {{ number: number, count: number }} [shard]
 */

const COLUMNS = /** @type {const} */ ([
  "kind",
  "file",
  "game",
  "site",
  "variant",
  "fen",
  "white",
  "black",
  "date",
  "result",
  "reason",
  "explanation",
  "rule",
  "frozen",
  "whiteReach",
  "blackReach",
  "steps",
]);
/** @typedef {Record<typeof COLUMNS[number] | "month", string>} Finding */

const PAGE_SIZE = 24;
const FILTERS = /** @type {const} */ (["kind", "reason", "variant", "month"]);

function readFindings() {
  const data = byId("findings-data");
  const lines = (data.textContent ?? "").split("\n").filter(Boolean);
  data.remove();
  return lines.map((line) => {
    const row = JSON.parse(line);
    const finding = /** @type {Finding} */ ({});
    COLUMNS.forEach((column, index) => (finding[column] = row[index]));
    finding.month = finding.date.length >= 7 ? finding.date.slice(0, 7) : "unknown";
    return finding;
  });
}

/** @param {Summary} summary */
function showTotals(summary) {
  const { totals, settings, shard, files = [] } = summary;
  const names =
    files.length <= 3
      ? files.map((file) => file.file).join(", ")
      : `${withCommas(files.length)} files`;
  const effort = settings.effort === "EFFORT_FULL" ? "full effort" : "quick effort";
  byId("scope").append(
    [names, effort, ...(shard ? [`shard ${shard.number}/${shard.count}`] : [])].join(" · "),
  );
  for (const { file, error, warning } of files) {
    if (error || warning) byId("problems").append(html("li", {}, `${file}: ${error ?? warning}`));
  }
  /** @type {[string, number][]} */
  const tiles = [
    ["Games", summary.games],
    ["Timeouts", totals.timeouts],
    ["Unfair wins", totals.unfairWins],
    ["Doubtful draws", totals.doubtfulDraws],
    ["Broke the rule book", totals.ruleBroken],
    ["Resignations", totals.resignations],
    ["Undetermined", totals.undetermined],
    ["Unreadable", totals.unreadable],
  ];
  for (const [name, count] of tiles.filter((tile, index) => index < 5 || tile[1] > 0)) {
    byId("totals").append(html("div", {}, html("dt", {}, name), html("dd", {}, withCommas(count))));
  }
  const headings = ["Variant", "Timeouts", "Unfair wins", "All findings"];
  byId("variants").append(html("tr", {}, ...headings.map((heading) => html("th", {}, heading))));
  for (const tally of summary.byVariant ?? []) {
    const cells = [
      tally.variant,
      ...[tally.timeouts, tally.unfairWins, findingsIn(tally)].map(withCommas),
    ];
    byId("variants").append(html("tr", {}, ...cells.map((cell) => html("td", {}, cell))));
  }
}

/** @param {string} site */
function siteOrLink(site) {
  return /^https?:\/\/\S+$/i.test(site)
    ? html("a", { href: site, rel: "noreferrer", target: "_blank" }, site)
    : site;
}

/** @param {Finding} finding */
function drawCard(finding) {
  const card = html("article", { class: finding.kind === "unfair win" ? "card unfair" : "card" });
  const story = html("div", { class: "story" }, html("h3", {}, finding.kind));
  if (finding.white || finding.black) {
    story.append(
      html(
        "p",
        {},
        html("bdi", {}, finding.white || "?"),
        " – ",
        html("bdi", {}, finding.black || "?"),
      ),
    );
  }
  const turn = finding.fen && (finding.fen.includes(" w ") ? "White to move" : "Black to move");
  story.append(
    html(
      "p",
      { class: "quiet" },
      [finding.result, finding.date, finding.variant, turn].filter(Boolean).join(" · "),
    ),
    html("p", {}, `${finding.explanation} ${finding.rule}`),
  );
  if (finding.fen) {
    const marks = proofMarks(finding);
    const figure = html("figure", {}, drawBoard(menOf(finding.fen), marks));
    const legend = marks.map((mark) => legendEntry({ class: mark.name }, mark.meaning));
    story.append(
      finding.steps ? addStepper(finding, figure) : html("p", { class: "legend" }, ...legend),
    );
    card.append(figure);
  }
  if (finding.site && finding.site !== "?") story.append(html("p", {}, siteOrLink(finding.site)));
  story.append(
    html("p", { class: "quiet" }, `${finding.file}, game ${finding.game}`),
    html("code", {}, finding.fen),
  );
  card.append(story);
  return card;
}

/**
 * @param {Finding[]} findings
 * @returns A function that narrows the list to one month and reason.
 */
function showFindings(findings) {
  const form = /** @type {HTMLFormElement} */ (byId("filters"));
  const pageInput = /** @type {HTMLInputElement} */ (byId("page"));
  /** @param {string} name */
  const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  let matches = findings;
  let page = 1;

  /** @param {number} wanted */
  function turnTo(wanted) {
    const pages = Math.max(1, Math.ceil(matches.length / PAGE_SIZE));
    page = Math.min(Math.max(Math.floor(wanted) || 1, 1), pages);
    pageInput.value = String(page);
    const first = (page - 1) * PAGE_SIZE;
    const shown = matches.slice(first, first + PAGE_SIZE);
    byId("cards").replaceChildren(...shown.map(drawCard));
    byId("shown").textContent = shown.length
      ? `${withCommas(first + 1)} to ${withCommas(first + shown.length)} of ${withCommas(matches.length)}`
      : "No finding matches.";
    byId("previous").toggleAttribute("disabled", page === 1);
    byId("next").toggleAttribute("disabled", page === pages);
    byId("more").hidden = page === pages;
  }

  function filter() {
    const wanted = FILTERS.map((name) => control(name).value);
    const search = control("search").value.trim().toLowerCase();
    /** @param {string} text */
    const mentions = (text) => text.toLowerCase().includes(search);
    matches = findings.filter(
      (each) =>
        FILTERS.every((name, index) => !wanted[index] || each[name] === wanted[index]) &&
        (!search || [each.white, each.black, each.site, each.file, each.fen].some(mentions)),
    );
    turnTo(1);
  }

  for (const name of FILTERS) {
    const values = [...new Set(findings.map((finding) => finding[name]))].filter(Boolean).sort();
    const options = values.map((value) => html("option", { value }, spaced(value)));
    form.append(
      html(
        "select",
        { name, "aria-label": name },
        html("option", { value: "" }, `Any ${name}`),
        ...options,
      ),
    );
  }
  control("search").oninput = filter;
  for (const name of FILTERS) control(name).onchange = filter;
  form.onsubmit = (event) => event.preventDefault();
  pageInput.onchange = () => turnTo(pageInput.valueAsNumber);
  byId("previous").onclick = () => turnTo(page - 1);
  byId("next").onclick = () => turnTo(page + 1);
  byId("more").onclick = () => {
    turnTo(page + 1);
    form.scrollIntoView();
  };
  turnTo(1);
  return (/** @type {string} */ month, /** @type {string} */ reason) => {
    form.reset();
    control("month").value = month;
    control("reason").value = reason;
    filter();
    form.scrollIntoView();
  };
}

function showReport() {
  /** @type {Summary} */
  const summary = JSON.parse(byId("summary-data").textContent ?? "");
  const findings = readFindings();
  showTotals(summary);
  if (findings.length > 0) {
    drawChart(summary, showFindings(findings));
  } else {
    byId("chart").append(html("p", {}, "The audit found nothing to report."));
    byId("findings-section").hidden = true;
  }
}

showReport();
