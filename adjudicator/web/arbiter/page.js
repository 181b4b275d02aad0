// The arbiter's page. Controls change the state; the screen and the address are drawn from it.

import { addressOf, readAddress, writeAddress } from "../../report/page/common/address.js";
import { button, byId, html } from "../../report/page/common/dom.js";
import { positionOf } from "../../report/page/common/position.js";
import { VARIANT_TITLES } from "../../report/page/common/words.js";
import { Answers, BOOK_TITLES, BOOKS, COLORS, rememberBook, rememberedBook } from "./answers.js";
import { AuditView, REPORT_ADDRESS } from "./audit_view.js";
import { BoardEditor } from "./editor.js";
import { Refusal, Stopped, WorkerEngine } from "./engine.js";
import { PositionFields } from "./fields.js";
import {
  addressFor,
  afterChoice,
  afterInput,
  afterReading,
  afterSetUp,
  EVENTS,
  FACT_NAMES,
  inVariant,
  questionOf,
  sentenceOf,
  shownPosition,
  stateAt,
  variantToReadWith,
} from "./question.js";
import { adviceOnLink, sourcesIn } from "./sites.js";
/** @import { Position } from "../../report/page/common/position.js" */
/** @import { Adjudicate } from "./engine.js" */
/** @import { Reading, State } from "./question.js" */

/** In milliseconds without a keystroke. */
const TYPING_PAUSE = 150;
const LONGEST_TYPED_WORD = 12;
const EMPTY_BOARD = "8/8/8/8/8/8/8/8";
const SOURCE_WORDS = { choice: "your choice", text: "from the text", default: "" };

class ArbiterPage {
  engine = new WorkerEngine();
  text = /** @type {HTMLTextAreaElement} */ (byId("text"));
  book = selectById("book");
  editor = new BoardEditor((change) => this.#setUp(change));
  fields = new PositionFields((change) => this.#setUp(change));
  undo = button("Undo", () => history.back());
  audit = new AuditView(() => {
    writeAddress(addressOf(REPORT_ADDRESS));
    this.open();
  });

  #state = stateAt(location.hash);
  /** @type {Reading | undefined} Of the state's text, unless that is refused. */
  #reading;
  /** Each change waits until the text of the one before has been read. */
  #changes = Promise.resolve();
  /** Only the latest change is drawn. */
  #latest = 0;
  /** A run of keystrokes makes one entry in the history. */
  #isTyping = false;
  #typingTimer = 0;

  constructor() {
    const actions = html(
      "p",
      { class: "actions" },
      this.undo,
      button("Clear board", () => this.#setUp(positionOf(EMPTY_BOARD))),
      button("Start", () => this.#setUp(undefined), { "aria-label": "Start position" }),
      button("Flip", () => this.#change((state) => ({ ...state, flip: !state.flip }))),
    );
    const { turn, holdings, rarities } = this.fields;
    byId("editor").append(actions, this.editor.element, turn, holdings, rarities);
    for (const [key, title] of VARIANT_TITLES) byId("variant").append(new Option(title, key));
    for (const [key, { title }] of Object.entries(EVENTS))
      byId("event").append(new Option(title, key));
    byId("player").append(new Option("White", "white"), new Option("Black", "black"));
    for (const book of BOOKS) this.book.append(new Option(BOOK_TITLES[book], book));
    this.book.value = rememberedBook();

    for (const name of FACT_NAMES) {
      byId(name).onchange = () => {
        const { value } = selectById(name);
        this.#change((state) => afterChoice(state, this.#reading, name, value));
      };
    }
    this.book.onchange = () => {
      rememberBook(this.book.value);
      this.#change((state) => state);
    };
    this.text.onfocus = () => this.#isTyping || this.text.select();
    this.text.oninput = (event) => {
      const { value, selectionEnd } = this.text;
      const { inputType = "", data } = /** @type {InputEvent} */ (event);
      // A phone's keyboard offers the clipboard as if it were typed.
      const isLong = (data?.length ?? 0) > LONGEST_TYPED_WORD;
      const byKey = !isLong && /^(delete|history|insert(Text|Comp|Line))/.test(inputType);
      this.#change((state) => afterInput(state, value, selectionEnd, byKey), byKey ? "key" : "new");
    };
    byId("stop").onclick = () => {
      this.engine.stop();
      this.#showProgress("The search was stopped.", "again");
      byId("again").focus();
    };
    byId("again").onclick = () => this.#change((state) => state);
    byId("peek").onclick = () => {
      byId("asked").focus({ preventScroll: true });
      byId("verdict").scrollIntoView();
    };
    byId("leave-report").onclick = () => this.#change((state) => state);
    addEventListener("popstate", () => this.open());
  }

  /** Shows what the address asks for. */
  open() {
    const { hash } = location;
    if (readAddress().get("view") !== REPORT_ADDRESS.view)
      return this.#change(() => stateAt(hash), "address");
    ++this.#latest;
    this.#showView("report");
    this.audit.show();
  }

  /** @param {"position" | "report"} view */
  #showView(view) {
    byId("report-view").hidden = view !== "report";
    byId("position-view").hidden = view !== "position";
    if (view === "position") this.audit.stop();
  }

  /** @param {Partial<Position> | undefined} change Unset for the variant's start. */
  #setUp(change) {
    this.#change((state) => {
      const shown = shownPosition(state, this.#reading) ?? positionOf(EMPTY_BOARD);
      return afterSetUp(state, this.#reading, change && { ...shown, ...change });
    });
  }

  /**
   * @param {(state: State) => State} transition
   * @param {"new" | "key" | "address"} cause
   */
  #change(transition, cause = "new") {
    const turn = ++this.#latest;
    clearTimeout(this.#typingTimer);
    this.#showView("position");
    byId("position-view").ariaBusy = "true";
    this.#changes = this.#changes.then(async () => {
      try {
        const refusal = await this.#read(transition(this.#state));
        if (cause !== "address" && (turn === this.#latest || cause === "new")) {
          writeAddress(addressFor(this.#state, this.#reading), cause === "key" && this.#isTyping);
        }
        if (turn !== this.#latest) return;
        this.#isTyping = cause === "key";
        this.#draw(refusal);
        this.#typingTimer = setTimeout(() => this.#answer(), this.#isTyping ? TYPING_PAUSE : 0);
      } catch (error) {
        this.#fail(error);
      }
    });
  }

  /**
   * @param {State} state
   * @returns Why its text is refused, if it is.
   */
  async #read(state) {
    let refusal = "";
    clearTimeout(this.#typingTimer);
    this.#reading = await this.engine.read(state.text, variantToReadWith(state)).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.message;
      return undefined;
    });
    this.#state = afterReading(state, this.#reading);
    return refusal;
  }

  /** @param {string} refusal */
  #draw(refusal) {
    const [state, reading] = [this.#state, this.#reading];
    const question = questionOf(state, reading);
    if (this.text.value !== state.text) {
      this.text.value = state.text;
      if (document.activeElement === this.text) this.text.select();
    }
    for (const name of FACT_NAMES) {
      selectById(name).value = question[name].value;
      byId(`${name}-source`).textContent = SOURCE_WORDS[question[name].source];
    }
    const { who } = EVENTS[question.event.value];
    byId("who").textContent = who || "Who";
    selectById("player").disabled = !who;
    this.undo.disabled = !history.state?.depth;

    const shown = shownPosition(state, reading);
    const position = inVariant(shown ?? positionOf(EMPTY_BOARD), question.variant.value);
    this.editor.severalKings = question.variant.value === "antichess";
    this.editor.show(position, state.flip);
    this.fields.show(position, Boolean(shown));

    const sources = reading ? [] : sourcesIn(state.text);
    const offers = sources.map((source) => button(source.offer, () => this.audit.fetch(source)));
    byId("offers").replaceChildren(...offers);
    const error = sources.length > 0 ? "" : (adviceOnLink(state.text) ?? refusal);
    byId("text-error").textContent = error;
    this.text.ariaInvalid = String(Boolean(error));
    byId("text-note").textContent = reading?.moreGames
      ? "Only the first game was read. Audit the file to check them all."
      : "";

    byId("asked").textContent = byId("peek-question").textContent = sentenceOf(question);
    Answers.clear(reading ? "…" : error ? "No valid position" : "Press a site's button");
    this.#showProgress(reading ? "" : "There is no ruling until the position is valid.");
  }

  async #answer() {
    const [reading, turn] = [this.#reading, this.#latest];
    const done = () => turn === this.#latest && (byId("position-view").ariaBusy = "false");
    if (!reading) return done();
    const { event, player } = questionOf(this.#state, reading);
    const incident = {
      event: EVENTS[event.value].code,
      player: COLORS[player.value === "white" ? "White" : "Black"],
    };
    const book = /** @type {Adjudicate["rules"]} */ (this.book.value);
    const answers = new Answers(
      this.engine,
      reading,
      incident,
      book,
      this.#state.flip,
      () => turn === this.#latest,
    );
    try {
      await answers.find((work) => {
        done();
        this.#showProgress(work, "stop");
      });
      this.#showProgress("");
      done();
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * @param {string} text
   * @param {"stop" | "again"} [offer]
   */
  #showProgress(text, offer) {
    byId("progress").textContent = text;
    byId("peek-searching").hidden = offer !== "stop";
    for (const id of ["stop", "again"]) byId(id).hidden = id !== offer;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof Stopped) return;
    Answers.clear("No ruling");
    this.#showProgress(
      `The engine failed in this browser: ${/** @type {Error} */ (error).message}`,
      "again",
    );
    byId("position-view").ariaBusy = "false";
  }
}

/** @param {string} id */
function selectById(id) {
  return /** @type {HTMLSelectElement} */ (byId(id));
}

new ArbiterPage().open();
// Only the hosted page has a manifest.
if (document.querySelector("link[rel=manifest]"))
  void navigator.serviceWorker?.register("offline.js");
