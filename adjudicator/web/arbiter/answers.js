// The ruling of each book, and whether each side can still win.

import { button, byId, html, saveFile } from "../../report/page/common/dom.js";
import { EvidenceCard } from "../../report/page/common/evidence.js";
import { capitalised, resultText } from "../../report/page/common/words.js";
import { forThePage, Refusal, Stopped } from "./engine.js";
/** @import { Evidence } from "../../report/page/common/evidence.js" */
/** @import { Adjudicate, Analysis, EngineResponse, Ruling, WorkerEngine } from "./engine.js" */
/** @import { Reading } from "./question.js" */

/** @typedef {"White" | "Black"} Side */
/** @typedef {Pick<Adjudicate, "event" | "player">} Incident */

/** @type {Record<Adjudicate["rules"], string>} */
export const BOOK_TITLES = {
  RULES_FIDE: "FIDE",
  RULES_FIDE_ONLINE: "FIDE online",
  RULES_USCF: "US Chess",
  RULES_LICHESS: "Lichess",
  RULES_LICHESS_EXACT: "Lichess exact",
  RULES_CHESSCOM: "Chess.com",
};
export const BOOKS = /** @type {Adjudicate["rules"][]} */ (Object.keys(BOOK_TITLES));
export const COLORS = /** @type {const} */ ({ White: "COLOR_WHITE", Black: "COLOR_BLACK" });
const OUTCOMES = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw", "*": "Play on" };

/** The engine's default budgets for a ruling and for an analysis: about 0.1 s and 10 s. */
const SHORT_SEARCH = 500_000;
const LONG_SEARCH = 50_000_000;

// A browser may forbid storage.
export function rememberedBook() {
  try {
    return BOOKS.find((book) => book === localStorage.getItem("flagfall-book")) ?? BOOKS[0];
  } catch {
    return BOOKS[0];
  }
}

/** @param {string} book */
export function rememberBook(book) {
  try {
    localStorage.setItem("flagfall-book", book);
  } catch {}
}

/** @param {Analysis | undefined} analysis */
function needsLongerSearch(analysis) {
  return analysis?.reason === "REASON_OUT_OF_NODES";
}

/** @param {Ruling} ruling */
function restsOnNoProof({ analysis, otherAnalysis }) {
  return [analysis, otherAnalysis].some((each) => each?.verdict === "VERDICT_UNDETERMINED");
}

/** @param {Ruling} ruling */
function outcomeOf(ruling) {
  const score = ruling.result === "*" ? "" : ` ${resultText(ruling.result)}`;
  return OUTCOMES[ruling.result] + score + (restsOnNoProof(ruling) ? ", for want of a proof" : "");
}

/**
 * @param {Adjudicate["rules"]} book
 * @param {EngineResponse} [response] Unset until it is known.
 */
function drawRuling(book, { ruling, error } = {}) {
  const tone = ruling && restsOnNoProof(ruling) ? "caution" : "";
  const outcome = ruling ? outcomeOf(ruling) : error ? "No ruling" : "…";
  const refusal =
    error?.code === "ERROR_CODE_UNSUPPORTED"
      ? `The book does not cover this ${/variant/.test(error.message) ? "variant" : "case"}.`
      : error && forThePage(error.message);
  return html(
    "div",
    { "data-book": book },
    html("dt", {}, BOOK_TITLES[book], html("span", { class: "quiet" }, ruling?.article)),
    html(
      "dd",
      {},
      html("strong", { class: tone }, outcome),
      html("span", { class: "quiet" }, ruling?.explanation ?? refusal),
    ),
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
  return html(
    "div",
    { class: "story" },
    html("h2", { class: verdict === "VERDICT_UNDETERMINED" ? "caution" : "" }, titles[verdict]),
    html("p", {}, `${capitalised(explanation)}.`),
    line.length > 1 && html("p", { class: "quiet" }, help),
    verified && html("p", { class: "good" }, "✓ The independent checker accepted the proof."),
    certificate && html("p", { class: "actions" }, button("Save the certificate", save)),
  );
}

/** The answers to one question, which appear as they are found. */
export class Answers {
  /** @type {Map<Adjudicate["rules"], Ruling>} */
  #rulings = new Map();

  /**
   * @param {WorkerEngine} engine
   * @param {Reading} reading
   * @param {Incident} incident
   * @param {Adjudicate["rules"]} book Comes first.
   * @param {boolean} flipped
   * @param {() => boolean} isWanted
   */
  constructor(engine, reading, incident, book, flipped, isWanted) {
    this.book = book;
    this.isWanted = isWanted;
    this.engine = engine;
    this.reading = reading;
    this.incident = incident;
    this.flipped = flipped;
    const { variant, fen, moves } = reading;
    this.game = { variant, fen, moves: moves?.split(" ") };
  }

  /** @param {string} instead For the bar at the bottom. */
  static clear(instead) {
    for (const id of ["ruling", "evidence", "other-rulings"]) byId(id).replaceChildren();
    byId("peek-ruling").textContent = instead;
  }

  /** @type {<T>(call: () => Promise<T>) => Promise<T>} No answer outlives its question. */
  async #ask(call) {
    if (!this.isWanted()) throw new Stopped();
    const answer = await call();
    if (!this.isWanted()) throw new Stopped();
    return answer;
  }

  /**
   * Short searches come first, so that a hard question holds up no other.
   * @param {(work: string) => void} searching Is told before each long search.
   */
  async find(searching) {
    const others = BOOKS.filter((book) => book !== this.book);
    byId("ruling").replaceChildren(drawRuling(this.book));
    byId("other-rulings").replaceChildren(...others.map((book) => drawRuling(book)));
    for (const book of [this.book, ...others]) await this.#rule(book, SHORT_SEARCH);
    /** @type {Side[]} The side that stands to win comes first. */
    const sides = this.incident.player === COLORS.White ? ["Black", "White"] : ["White", "Black"];
    /** @type {Side[]} */
    const open = [];
    for (const side of sides) {
      if (needsLongerSearch(await this.#analyze(side, SHORT_SEARCH))) open.push(side);
    }
    await this.#showForcedWin();

    for (const side of open) {
      searching(`Searching whether ${side} can win…`);
      const { verdict } = await this.#analyze(side, LONG_SEARCH);
      if (verdict === "VERDICT_UNDETERMINED") continue;
      for (const [book, { analysis, otherAnalysis }] of [...this.#rulings]) {
        const asked = [analysis, otherAnalysis].find((each) => each?.winner === COLORS[side]);
        if (!needsLongerSearch(asked)) continue;
        searching(`Bringing the ${BOOK_TITLES[book]} ruling up to date…`);
        await this.#rule(book, LONG_SEARCH);
      }
    }
    if (open.length > 0) this.engine.release();
  }

  /**
   * @param {Adjudicate["rules"]} rules
   * @param {number} maxNodes
   */
  async #rule(rules, maxNodes) {
    const adjudicate = { ...this.incident, rules, shorten: true };
    const response = await this.#ask(() =>
      this.engine.request({ game: this.game, adjudicate, maxNodes }),
    );
    document.querySelector(`[data-book=${rules}]`)?.replaceWith(drawRuling(rules, response));
    if (response.ruling) this.#rulings.set(rules, response.ruling);
    if (rules !== this.book) return;
    const outcome = response.ruling ? outcomeOf(response.ruling) : "No ruling";
    byId("peek-ruling").textContent = `${BOOK_TITLES[rules]}: ${outcome}`;
  }

  /**
   * @param {Side} side
   * @param {number} maxNodes
   */
  async #analyze(side, maxNodes) {
    const analyze = { winner: COLORS[side], shorten: true, certificate: true };
    const { analysis, error } = await this.#ask(() =>
      this.engine.request({ game: this.game, analyze, maxNodes }),
    );
    if (!analysis) throw new Refusal(error?.message);
    const evidence = await this.#ask(() => this.engine.evidence(this.reading, analysis));
    this.#showCard(side, tellVerdict(side, analysis), evidence);
    return analysis;
  }

  async #showForcedWin() {
    const { forcedLine: line, explanation } = this.#rulings.get("RULES_USCF") ?? {};
    if (!line) return;
    const evidence = await this.#ask(() => this.engine.evidence(this.reading, { line }));
    const heading = html("h2", {}, "The forced win that US Chess asks for");
    const story = html("div", { class: "story" }, heading, html("p", {}, explanation));
    this.#showCard("forced", story, { ...evidence, title: "The main line:" });
  }

  /**
   * @param {string} subject The card replaces an earlier one on the same subject.
   * @param {HTMLElement} story
   * @param {Evidence} evidence
   */
  #showCard(subject, story, evidence) {
    const { variant, position: fen } = this.reading;
    const card = new EvidenceCard(story, { variant, fen, flipped: this.flipped }, [evidence])
      .element;
    card.dataset.subject = subject;
    const earlier = document.querySelector(`[data-subject=${subject}]`);
    if (earlier) earlier.replaceWith(card);
    else if (subject === "forced" && this.book === "RULES_USCF") byId("evidence").prepend(card);
    else byId("evidence").append(card);
  }
}
