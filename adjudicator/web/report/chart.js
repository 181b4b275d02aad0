// Findings as a stacked bar for each month.

/** @type {Record<string, string>} */
const REASON_COLORS = {
  material: "#0072b2",
  forced_lines: "#e69f00",
  blockade: "#009e73",
  exhaustion: "#cc79a7",
  game_over: "#d55e00",
  helpmate: "#56b4e9",
  rule_book: "#7b5ea7",
  out_of_nodes: "#b8ab2e",
  unreadable: "#8b949e",
};

/** @param {Tally} tally */
function findingsIn(tally) {
  return (
    tally.unfairWins +
    tally.doubtfulDraws +
    tally.undetermined +
    tally.unreadable +
    tally.againstRule
  );
}

/**
 * Months without findings are filled in, so that the axis is even, unless they would crowd
 * out the rest.
 * @param {string[]} months In order; "unknown" comes last.
 */
function monthAxis(months) {
  const numbers = months
    .filter((month) => month !== "unknown")
    .map((month) => {
      const [year, number] = month.split("-").map(Number);
      return 12 * year + number - 1;
    });
  const span = numbers[numbers.length - 1] - numbers[0] + 1;
  if (!(span <= 24 || span <= 3 * numbers.length)) return months;
  const axis = Array.from({ length: span }, (_, index) => {
    const number = numbers[0] + index;
    return `${Math.floor(number / 12)}-${String((number % 12) + 1).padStart(2, "0")}`;
  });
  return months.includes("unknown") ? [...axis, "unknown"] : axis;
}

/**
 * @param {Summary} summary
 * @param {(month: string, reason: string) => void} choose Called when a bar is clicked.
 */
function drawChart(summary, choose) {
  const [width, height, left, top, bottom] = [760, 240, 60, 10, 216];
  const reasons = (summary.byReason ?? []).map((tally) => tally.reason);
  const months = monthAxis((summary.byMonth ?? []).filter(findingsIn).map((tally) => tally.month));
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const tally of summary.breakdown ?? []) {
    const key = `${tally.month} ${tally.reason}`;
    counts.set(key, (counts.get(key) ?? 0) + findingsIn(tally));
  }
  const most = (summary.byMonth ?? []).reduce((max, tally) => Math.max(max, findingsIn(tally)), 1);
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  const tick =
    [1, 2, 5, 10].map((factor) => factor * unit).find((size) => 5 * size >= most) ?? most;
  const ceiling = Math.ceil(most / tick) * tick;
  const scale = (bottom - top) / ceiling;
  /** @param {string} reason */
  const paint = (reason) => ({ fill: REASON_COLORS[reason] ?? "#a6761d" });

  const chart = svg("svg", {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": "Findings by month and reason",
  });
  for (let count = 0; count <= ceiling; count += tick) {
    const y = bottom - count * scale;
    chart.append(
      svg("line", { x1: left, x2: width, y1: y, y2: y }),
      svg("text", { x: left - 8, y: y + 4, "text-anchor": "end" }, withCommas(count)),
    );
  }
  const slot = (width - left - 24) / months.length;
  const barWidth = Math.min(0.8 * slot, 64);
  months.forEach((month, index) => {
    const middle = left + (index + 0.5) * slot;
    if (index % Math.ceil(66 / slot) === 0) {
      chart.append(svg("text", { x: middle, y: height - 6, "text-anchor": "middle" }, month));
    }
    let y = bottom;
    for (const reason of reasons) {
      const count = counts.get(`${month} ${reason}`);
      if (!count) continue;
      y -= count * scale;
      const box = { x: middle - barWidth / 2, y, width: barWidth, height: count * scale };
      const title = svg("title", {}, `${month}, ${spaced(reason)}: ${withCommas(count)}`);
      const bar = svg("rect", { ...box, ...paint(reason) }, title);
      bar.addEventListener("click", () => choose(month, reason));
      chart.append(bar);
    }
  });
  byId("chart").append(chart);
  for (const tally of summary.byReason ?? []) {
    const meaning = `${spaced(tally.reason)} (${withCommas(findingsIn(tally))})`;
    byId("chart-legend").append(legendEntry(paint(tally.reason), meaning));
  }
}
