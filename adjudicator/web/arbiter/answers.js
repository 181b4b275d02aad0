// The ruling of each book, and whether each side can still win.

/** @typedef {"White" | "Black"} Side */
/** @typedef {Pick<Adjudicate, "event" | "player">} Incident */

/** @type {Record<Adjudicate["rules"], string>} */
const BOOK_TITLES = {
  RULES_FIDE: "FIDE",
  RULES_USCF: "US Chess",
  RULES_LICHESS: "Lichess",
  RULES_LICHESS_EXACT: "Lichess exact",
  RULES_CHESSCOM: "Chess.com",
};
const BOOKS = /** @type {Adjudicate["rules"][]} */ (Object.keys(BOOK_TITLES));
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

/** @param {Ruling} ruling */
function outcomeOf(ruling) {
  const score = ruling.result === "*" ? "" : ` ${resultText(ruling.result)}`;
  return OUTCOMES[ruling.result] + score + (restsOnNoProof(ruling) ? ", for want of a proof" : "");
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
      ? "The book does not cover this variant."
      : error?.message;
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
function tellVerdict(side, { verdict, explanation, verified, certificate }) {
  const titles = {
    VERDICT_WINNABLE: `${side} can still win`,
    VERDICT_UNWINNABLE: `${side} cannot win`,
    VERDICT_UNDETERMINED: `Whether ${side} can win is undetermined`,
  };
  const save = () => saveFile("certificate.json", `${JSON.stringify(certificate)}\n`, "text/json");
  return html(
    "div",
    { class: "story" },
    html("h2", { class: verdict === "VERDICT_UNDETERMINED" ? "caution" : "" }, titles[verdict]),
    html("p", {}, `${capitalised(explanation)}.`),
    verified && html("p", { class: "good" }, "✓ The independent checker accepted the proof."),
    certificate && html("p", { class: "actions" }, button("Save the certificate", save)),
  );
}

/** The answers to one question, which appear as they are found. */
class Answers {
  /** @type {Map<Adjudicate["rules"], Ruling>} */
  #rulings = new Map();

  /**
   * @param {WorkerEngine} engine
   * @param {Reading} reading
   * @param {Incident} incident
   * @param {boolean} flipped
   */
  constructor(engine, reading, incident, flipped) {
    this.engine = engine;
    this.reading = reading;
    this.incident = incident;
    this.flipped = flipped;
    const { variant, fen, moves } = reading;
    this.game = { variant, fen, moves: moves?.split(" ") };
  }

  static clear() {
    byId("rulings").replaceChildren();
    byId("evidence").replaceChildren();
    byId("peek").hidden = true;
  }

  /**
   * Short searches come first, so that a hard question holds up no other.
   * @param {(work: string) => void} searching Is told before each long search.
   */
  async find(searching) {
    byId("rulings").replaceChildren(...BOOKS.map((book) => drawRuling(book)));
    byId("evidence").replaceChildren();
    for (const book of BOOKS) await this.#rule(book, SHORT_SEARCH);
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
    const response = await this.engine.request({ game: this.game, adjudicate, maxNodes });
    document.querySelector(`[data-book=${rules}]`)?.replaceWith(drawRuling(rules, response));
    if (!response.ruling) return;
    this.#rulings.set(rules, response.ruling);
    if (rules !== BOOKS[0]) return;
    byId("peek-ruling").textContent = `${BOOK_TITLES[rules]}: ${outcomeOf(response.ruling)}`;
    byId("peek").hidden = false;
  }

  /**
   * @param {Side} side
   * @param {number} maxNodes
   */
  async #analyze(side, maxNodes) {
    const analyze = { winner: COLORS[side], shorten: true, certificate: true };
    const { analysis, error } = await this.engine.request({ game: this.game, analyze, maxNodes });
    if (!analysis) throw new Refusal(error?.message);
    const evidence = await this.engine.evidence(this.reading, analysis);
    this.#showCard(side, tellVerdict(side, analysis), evidence);
    return analysis;
  }

  async #showForcedWin() {
    const { forcedLine: line, explanation } = this.#rulings.get("RULES_USCF") ?? {};
    if (!line) return;
    const evidence = await this.engine.evidence(this.reading, { line });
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
    else byId("evidence").append(card);
  }
}
