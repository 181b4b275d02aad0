// The ruling of each book, and whether each side can still win.

import { button, byId, html, saveFile } from "../../report/page/common/dom.js";
import { EvidenceCard } from "../../report/page/common/evidence.js";
import { capitalised, resultText } from "../../report/page/common/words.js";
import { forThePage, Refusal } from "./engine.js";
/** @import { Analysis, Event, Response, Rules, Ruling } from "../../../tools/clients/typescript/src/messages.js" */
/** @import { Child } from "../../report/page/common/dom.js" */
/** @import { Evidence } from "../../report/page/common/evidence.js" */
/** @import { WorkerEngine } from "./engine.js" */
/** @import { Reading } from "./question.js" */

/** @typedef {"White" | "Black"} Side */

/** @type {Record<Rules, string>} */
export const BOOK_TITLES = {
  RULES_FIDE: "FIDE",
  RULES_FIDE_ONLINE: "FIDE online",
  RULES_USCF: "US Chess",
  RULES_LICHESS: "Lichess",
  RULES_LICHESS_EXACT: "Lichess exact",
  RULES_CHESSCOM: "Chess.com",
};
export const BOOKS = /** @type {Rules[]} */ (Object.keys(BOOK_TITLES));
const COLORS = /** @type {const} */ ({ White: "COLOR_WHITE", Black: "COLOR_BLACK" });
const OUTCOMES = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw", "*": "Play on" };

/** The engine's default budgets for a ruling and for an analysis: about 0.1 s and 10 s. */
const SHORT_SEARCH = 500_000;
const LONG_SEARCH = 50_000_000;

/** @param {Analysis | undefined} analysis */
function needsLongerSearch(analysis) {
  return analysis?.reason === "REASON_OUT_OF_NODES";
}

/** @param {Ruling} ruling */
function restsOnNoProof({ analysis, otherAnalysis }) {
  return [analysis, otherAnalysis].some((each) => each?.verdict === "VERDICT_UNDETERMINED");
}

/** @param {Ruling | undefined} ruling */
function outcomeOf(ruling) {
  if (!ruling) return "No ruling";
  const score = ruling.result === "*" ? "" : ` ${resultText(ruling.result)}`;
  return OUTCOMES[ruling.result] + score + (restsOnNoProof(ruling) ? ", for want of a proof" : "");
}

/**
 * @param {Rules} book
 * @param {Response} [response] Unset until it is known.
 */
function drawRuling(book, { ruling, error } = {}) {
  const tone = ruling && restsOnNoProof(ruling) ? "caution" : "";
  const outcome = html("strong", { class: tone }, ruling || error ? outcomeOf(ruling) : "…");
  const refusal =
    error?.code === "ERROR_CODE_UNSUPPORTED"
      ? `The book does not cover this ${/variant/.test(error.message) ? "variant" : "case"}.`
      : error && forThePage(error.message);
  return html(
    "div",
    { "data-book": book },
    html("dt", {}, BOOK_TITLES[book], html("span", { class: "quiet" }, ruling?.article)),
    html("dd", {}, outcome, html("span", { class: "quiet" }, ruling?.explanation ?? refusal)),
  );
}

/**
 * @param {Side} side
 * @param {Analysis} analysis
 */
function tellVerdict(side, { verdict, explanation, verified, certificate, line = [] }) {
  const other = side === "White" ? "Black" : "White";
  const help = `The line has ${other}'s help. It shows that a win is possible, not that it can be forced.`;
  const titles = {
    VERDICT_WINNABLE: `${side} can still win`,
    VERDICT_UNWINNABLE: `${side} cannot win`,
    VERDICT_UNDETERMINED: `Whether ${side} can win is undetermined`,
  };
  const save = () =>
    saveFile("certificate.json", [`${JSON.stringify(certificate)}\n`], "text/json");
  return [
    html("h2", { class: verdict === "VERDICT_UNDETERMINED" ? "caution" : "" }, titles[verdict]),
    html("p", {}, `${capitalised(explanation)}.`),
    line.length > 1 && html("p", { class: "quiet" }, help),
    verified && html("p", { class: "good" }, "✓ The independent checker accepted the proof."),
    certificate && html("p", { class: "actions" }, button("Save the certificate", save)),
  ];
}

/** @param {string} instead For the bar at the bottom. */
export function clearAnswers(instead) {
  for (const id of ["ruling", "evidence", "other-rulings"]) byId(id).replaceChildren();
  byId("peek-ruling").textContent = instead;
}

/**
 * Shows the answers to one question as they are found. Short searches come first, so that a hard
 * one holds up no other. No answer outlives its question, since reading the next stops the engine.
 * @param {WorkerEngine} engine
 * @param {Reading} reading
 * @param {{ event: Event, player: Side, book: Rules, flipped: boolean }} question
 * @param {(work: string) => void} searching Is told before each long search.
 */
export async function showAnswers(engine, reading, { event, player, book, flipped }, searching) {
  const { variant, fen, moves, position } = reading;
  const game = { variant, fen, moves: moves?.split(" ") };
  /** @type {Map<Rules, Ruling>} */
  const rulings = new Map();

  /** @param {Rules} rules */
  async function rule(rules, maxNodes = SHORT_SEARCH) {
    const adjudicate = { event, player: COLORS[player], rules, shorten: true };
    const response = await engine.request({ game, adjudicate, maxNodes });
    document.querySelector(`[data-book=${rules}]`)?.replaceWith(drawRuling(rules, response));
    if (response.ruling) rulings.set(rules, response.ruling);
    if (rules !== book) return;
    byId("peek-ruling").textContent = `${BOOK_TITLES[rules]}: ${outcomeOf(response.ruling)}`;
  }

  /** @param {Side} side */
  async function analyze(side, maxNodes = SHORT_SEARCH) {
    const asked = { winner: COLORS[side], shorten: true, certificate: true };
    const { analysis, error } = await engine.request({ game, analyze: asked, maxNodes });
    if (!analysis) throw new Refusal(error?.message);
    showCard(side, tellVerdict(side, analysis), await engine.evidence(reading, analysis));
    return analysis;
  }

  /**
   * @param {string} subject The card replaces an earlier one on the same subject.
   * @param {Child[]} story
   * @param {Evidence} evidence
   */
  function showCard(subject, story, evidence) {
    const card = new EvidenceCard(story, { variant, fen: position, flipped }, [evidence]).element;
    card.dataset.subject = subject;
    const earlier = document.querySelector(`[data-subject=${subject}]`);
    if (earlier) earlier.replaceWith(card);
    else if (subject === "forced" && book === "RULES_USCF") byId("evidence").prepend(card);
    else byId("evidence").append(card);
  }

  const others = BOOKS.filter((each) => each !== book);
  byId("ruling").replaceChildren(drawRuling(book));
  byId("other-rulings").replaceChildren(...others.map((each) => drawRuling(each)));
  for (const each of [book, ...others]) await rule(each);
  /** @type {Side[]} The side that stands to win comes first. */
  const sides = [player === "White" ? "Black" : "White", player];
  /** @type {Side[]} */
  const open = [];
  for (const side of sides) if (needsLongerSearch(await analyze(side))) open.push(side);

  const { forcedLine: line, explanation } = rulings.get("RULES_USCF") ?? {};
  if (line) {
    const heading = html("h2", {}, "The forced win that US Chess asks for");
    const evidence = { ...(await engine.evidence(reading, { line })), title: "The main line:" };
    showCard("forced", [heading, html("p", {}, explanation)], evidence);
  }

  for (const side of open) {
    searching(`Searching whether ${side} can win…`);
    const { verdict } = await analyze(side, LONG_SEARCH);
    if (verdict === "VERDICT_UNDETERMINED") continue;
    for (const [rules, { analysis, otherAnalysis }] of [...rulings]) {
      const asked = [analysis, otherAnalysis].find((each) => each?.winner === COLORS[side]);
      if (!needsLongerSearch(asked)) continue;
      searching(`Bringing the ${BOOK_TITLES[rules]} ruling up to date…`);
      await rule(rules, LONG_SEARCH);
    }
  }
  if (open.length > 0) engine.release();
}
