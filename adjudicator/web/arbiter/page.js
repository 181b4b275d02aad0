// The arbiter's page. The address holds the question: the controls write it, and show() answers it.

/** @typedef {Record<"variant" | "fen" | "moves" | "event" | "player" | "flip", string>} Question */

/** Opens the page with a position on which the books differ. */
const EXAMPLE_FEN = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1";
/** In milliseconds without a keystroke. */
const TYPING_PAUSE = 150;

/** @type {Record<string, [Adjudicate["event"], string]>} */
const EVENTS = {
  flag: ["EVENT_FLAG", "Ran out of time"],
  resign: ["EVENT_RESIGN", "Resigned"],
  "illegal-move": ["EVENT_ILLEGAL_MOVE", "Forfeits for an illegal move"],
  leave: ["EVENT_LEAVE", "Left the game"],
  "draw-offer": ["EVENT_DRAW_OFFER", "Offers or claims a draw"],
  move: ["EVENT_MOVE", "Only a move: is the game over?"],
};

/** @returns {Question} */
function questionInAddress() {
  const given = Object.fromEntries(readAddress());
  const { variant = "", moves = "", event = "", player = "", flip = "" } = given;
  const { fen = variant || moves ? "" : EXAMPLE_FEN } = given;
  return { variant, fen: fen.replaceAll("_", " "), moves, event, player, flip };
}

/**
 * The position with just the pockets and check counts that the variant has.
 * @param {Position} position
 * @param {string} variant
 * @returns {Position}
 */
function inVariant(position, variant) {
  const { pockets = "", checks = [0, 0] } = position;
  return {
    ...position,
    pockets: variant === "crazyhouse" ? pockets : undefined,
    checks: variant === "threeCheck" ? checks : undefined,
  };
}

class ArbiterPage {
  engine = new WorkerEngine();
  text = /** @type {HTMLTextAreaElement} */ (byId("text"));
  variant = /** @type {HTMLSelectElement} */ (byId("variant"));
  player = /** @type {HTMLSelectElement} */ (byId("player"));
  event = /** @type {HTMLSelectElement} */ (byId("event"));
  editor = new BoardEditor((position) => this.#setUp(position));
  fields = new PositionFields((position) => this.#setUp(position));
  boardError = html("p", { class: "alarm", id: "board-error" });
  audit = new AuditView(this.engine, () => this.#go(addressOf(REPORT_ADDRESS)));

  #question = questionInAddress();
  #position = positionOf(this.#question.fen);
  /** @type {Reading | undefined} Of the question, once the engine has read it. */
  #reading;
  /** Whether the field holds a text that was typed, and whether the question is read from it. */
  #typed = { any: false, read: false };
  #typingTimer = 0;

  constructor() {
    const actions = html(
      "p",
      { class: "actions" },
      button("Clear board", () => this.#setUp(positionOf("8/8/8/8/8/8/8/8"))),
      button("Start position", () =>
        this.#ask({ variant: this.variant.value, fen: "", moves: "" }),
      ),
      button("Flip", () => this.#ask({ flip: this.#question.flip ? "" : "1" })),
    );
    const { turn, holdings, rarities } = this.fields;
    byId("editor").append(this.editor.element, this.boardError, turn, holdings, actions, rarities);
    for (const [key, title] of VARIANT_TITLES) this.variant.append(new Option(title, key));
    for (const [key, [, title]] of Object.entries(EVENTS))
      this.event.append(new Option(title, key));
    this.player.append(new Option("White", "white"), new Option("Black", "black"));

    this.variant.onchange = () => this.#changeVariant(this.variant.value);
    this.player.onchange = () => this.#ask({ player: this.player.value });
    this.event.onchange = () => this.#ask({ event: this.event.value });
    this.text.onfocus = () => this.#typed.any || this.text.select();
    this.text.oninput = () => {
      this.#typed.any = true;
      this.#reading = undefined;
      this.engine.stop();
      byId("position-view").ariaBusy = "true";
      clearTimeout(this.#typingTimer);
      this.#typingTimer = setTimeout(() => this.#readText(), TYPING_PAUSE);
    };
    byId("stop").onclick = () => {
      this.engine.stop();
      this.#showProgress("The search was stopped.", "again");
      byId("again").focus();
    };
    byId("again").onclick = () => this.show();
    byId("peek").onclick = () => {
      byId("rulings-heading").focus({ preventScroll: true });
      byId("question").scrollIntoView();
    };
    byId("leave-report").onclick = () => this.#ask({});
    addEventListener("popstate", () => this.show());
  }

  show() {
    this.engine.stop();
    clearTimeout(this.#typingTimer);
    const inReport = this.audit.hasFile && readAddress().get("view") === REPORT_ADDRESS.view;
    byId("report-view").hidden = !inReport;
    byId("position-view").hidden = inReport;
    if (inReport) return this.audit.show();
    this.#typed = { any: false, read: false };
    byId("text-note").textContent = "";
    void this.#withEngine(() => this.#showQuestion());
  }

  async #showQuestion() {
    const { variant, fen, moves, event } = (this.#question = questionInAddress());
    this.#reading = undefined;
    this.variant.value = variant || "standard";
    this.event.value = Object.hasOwn(EVENTS, event) ? event : "flag";
    this.player.disabled = this.event.value === "move";
    // The board does not wait for the engine, which may also refuse the position.
    if (fen && !moves) this.#showPosition(fen);
    this.#showText(`${fen} ${moves}`.trim());
    const reading = (this.#reading = await this.engine.read(fen, variant, moves));
    this.variant.value = reading.variant;
    this.#showPosition(reading.position);
    this.#showText(reading.text);
    await this.#answer(reading);
  }

  /** @param {string} text */
  #showText(text) {
    if (this.#typed.any || this.text.value === text) return;
    this.text.value = text;
    if (document.activeElement === this.text) this.text.select();
  }

  /** @param {string} fen */
  #showPosition(fen) {
    this.#position = inVariant(positionOf(fen), this.variant.value);
    this.editor.severalKings = this.variant.value === "antichess";
    this.editor.show(this.#position, Boolean(this.#question.flip));
    this.fields.show(this.#position);
    const { player } = this.#question;
    const chosen = player === "white" || player === "black";
    this.player.value = chosen ? player : sideToMove(this.#position).toLowerCase();
  }

  /**
   * @param {string} text
   * @param {"stop" | "again"} [offer]
   */
  #showProgress(text, offer) {
    byId("progress").textContent = text;
    for (const id of ["stop", "again"]) byId(id).hidden = id !== offer;
  }

  /** @param {string} message */
  #showError(message) {
    byId("text-error").textContent = message;
    this.text.ariaInvalid = String(Boolean(message));
    this.boardError.textContent = this.#typed.any ? "" : message;
  }

  /**
   * No answer outlives its question: after a refusal or a failure, none is left on view.
   * @param {() => Promise<void>} work
   */
  async #withEngine(work) {
    const view = byId("position-view");
    view.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      if (error instanceof Stopped) return;
      Answers.clear();
      const { message } = /** @type {Error} */ (error);
      if (error instanceof Refusal) {
        this.#showError(message);
        this.#showProgress("There is no ruling until the position is valid.");
      } else {
        this.#showProgress(`The engine failed in this browser: ${message}`, "again");
      }
    }
    view.ariaBusy = "false";
  }

  /** @param {Reading} reading */
  async #answer(reading) {
    this.#showError("");
    this.#showProgress("");
    const [event, title] = EVENTS[this.event.value];
    const side = this.player.value === "white" ? "White" : "Black";
    const incident = { event, player: COLORS[side] };
    byId("peek-incident").textContent = this.player.disabled
      ? title
      : `${side} ${title.toLowerCase()}`;
    const answers = new Answers(this.engine, reading, incident, Boolean(this.#question.flip));
    await answers.find((work) => {
      byId("position-view").ariaBusy = "false";
      this.#showProgress(work, "stop");
    });
    this.#showProgress("");
  }

  #readText() {
    clearTimeout(this.#typingTimer);
    void this.#withEngine(async () => {
      const amend = this.#typed.read;
      const reading = await this.engine.read(this.text.value, this.variant.value);
      const { variant, fen, moves = "", loser, resigned, moreGames } = reading;
      byId("text-note").textContent = moreGames
        ? "Only the first game was read. Audit the file to check them all."
        : "";
      /** @type {Partial<Question>} */
      const ending = loser ? { player: loser.toLowerCase(), event: resigned ? "resign" : "" } : {};
      this.#typed.read = true;
      writeAddress(this.#addressWith({ variant, fen, moves, player: "", ...ending }), amend);
      await this.#showQuestion();
    });
  }

  /** @param {string} variant */
  #changeVariant(variant) {
    const reading = this.#reading;
    // The text may have been refused only because of the variant.
    if (this.#typed.any && (!reading || reading.moves)) return this.#readText();
    if (reading && reading.fen === reading.start) return this.#ask({ variant, fen: "" });
    this.#ask({ variant, fen: fenOf(inVariant(this.#position, variant)), moves: "" });
  }

  /** @param {Position} position */
  #setUp(position) {
    this.#ask({ fen: fenOf(inVariant(position, this.variant.value)), moves: "" });
  }

  /** @param {Partial<Question>} change */
  #addressWith(change) {
    const question = { ...this.#question, ...change };
    return addressOf({ ...question, fen: question.fen.replaceAll(" ", "_") });
  }

  /** @param {Partial<Question>} change */
  #ask(change) {
    this.#go(this.#addressWith(change));
  }

  /** @param {string} address */
  #go(address) {
    writeAddress(address);
    this.show();
  }
}
