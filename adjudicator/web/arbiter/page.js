// The arbiter's page. Controls change the state; the screen and the address are drawn from it.

import { readAddress, writeAddress } from "../../report/page/common/address.js";
import { button, byId } from "../../report/page/common/dom.js";
import { positionOf } from "../../report/page/common/position.js";
import { VARIANT_TITLES } from "../../report/page/common/words.js";
import { reportAddress } from "../../report/page/report/list.js";
import { BOOK_TITLES, BOOKS, clearAnswers, showAnswers } from "./answers.js";
import { AuditView } from "./audit_view.js";
import { BoardEditor } from "./editor.js";
import { Refusal, Stopped, WorkerEngine } from "./engine.js";
import { showFields, watchFields } from "./fields.js";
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
/** @import { Edit } from "./fields.js" */
/** @import { Reading, State } from "./question.js" */

/** In milliseconds without a keystroke. */
const TYPING_PAUSE = 150;
const LONGEST_TYPED_WORD = 12;
const EMPTY_BOARD = positionOf("8/8/8/8/8/8/8/8 w");
const SOURCE_WORDS = { choice: "your choice", text: "from the text", default: "" };
const WHOSE_MOVE = "Whose move is it? The text does not say, so choose under the board.";

const engine = new WorkerEngine();
const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
const book = selectById("book");
const editor = new BoardEditor((pieces) => setUp(() => ({ pieces })));
const audit = new AuditView(() => {
  writeAddress(reportAddress({}));
  openAddress();
});

let state = stateAt(location.hash);
/** @type {Reading | undefined} Of the state's text, unless that is refused. */
let reading;
/** Each change waits until the text of the one before has been read. */
let changes = Promise.resolve();
/** Only the latest change is drawn. */
let latest = 0;
/** A run of keystrokes makes one entry in the history. */
let isTyping = false;
let typingTimer = 0;

/** @param {string} id */
function selectById(id) {
  return /** @type {HTMLSelectElement} */ (byId(id));
}

/** Shows what the address asks for. */
function openAddress() {
  const { hash } = location;
  if (readAddress().view !== "report") return change(() => stateAt(hash), "address");
  ++latest;
  changes = changes.then(() => engine.stop());
  showView("report");
  audit.show();
}

/** @param {"position" | "report"} view */
function showView(view) {
  byId("report-view").hidden = view !== "report";
  byId("position-view").hidden = view !== "position";
  if (view === "position") audit.stop();
}

function onTheBoard() {
  const { variant } = questionOf(state, reading);
  return inVariant(shownPosition(state, reading) ?? EMPTY_BOARD, variant.value);
}

/** @param {Edit} edit */
function setUp(edit) {
  change(() => afterSetUp(state, reading, { ...onTheBoard(), ...edit(onTheBoard()) }));
}

/**
 * @param {() => State} transition Is called when the changes before it have been made.
 * @param {"new" | "key" | "address"} cause
 */
function change(transition = () => state, cause = "new") {
  const turn = ++latest;
  clearTimeout(typingTimer);
  showView("position");
  byId("position-view").ariaBusy = "true";
  const apply = async () => {
    const refusal = await read(transition());
    if (cause !== "address" && (turn === latest || cause === "new")) {
      writeAddress(addressFor(state, reading), cause === "key" && isTyping);
    }
    if (turn !== latest) return;
    isTyping = cause === "key";
    draw(refusal);
    typingTimer = setTimeout(() => answer().catch(fail), isTyping ? TYPING_PAUSE : 0);
  };
  changes = changes.then(apply).catch(fail);
}

/**
 * @param {State} next
 * @returns Why there can be no ruling on its text, if that is so.
 */
async function read(next) {
  let refusal = "";
  reading = await engine.read(next.text, variantToReadWith(next)).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    refusal = error.message;
    return undefined;
  });
  state = afterReading(next, reading);
  return reading?.lacksTurn ? WHOSE_MOVE : refusal;
}

/** @param {string} refusal */
function draw(refusal) {
  const question = questionOf(state, reading);
  if (text.value !== state.text) {
    text.value = state.text;
    if (document.activeElement === text) text.select();
  }
  for (const name of FACT_NAMES) {
    selectById(name).value = question[name].value;
    byId(`${name}-source`).textContent = SOURCE_WORDS[question[name].source];
  }
  const { who } = EVENTS[question.event.value];
  byId("who").textContent = who || "Who";
  selectById("player").disabled = !who;
  byId("undo").toggleAttribute("disabled", !history.state?.depth);

  editor.severalKings = question.variant.value === "antichess";
  editor.show(onTheBoard(), state.flip);
  showFields(onTheBoard(), Boolean(shownPosition(state, reading)));

  const sources = reading ? [] : sourcesIn(state.text);
  const offers = sources.map((source) => button(source.offer, () => audit.fetch(source)));
  byId("offers").replaceChildren(...offers);
  const error = sources.length > 0 ? "" : (adviceOnLink(state.text) ?? refusal);
  byId("text-error").textContent = error;
  text.ariaInvalid = String(Boolean(error));
  byId("text-note").textContent = reading?.moreGames
    ? "Only the first game was read. Audit the file to check them all."
    : "";

  byId("asked").textContent = byId("peek-question").textContent = sentenceOf(question);
  if (reading?.lacksTurn) {
    clearAnswers("Whose move is it?");
    showProgress("There is no ruling until you say whose move it is.");
  } else {
    clearAnswers(reading ? "…" : error ? "No valid position" : "Press a site's button");
    showProgress(reading ? "" : "There is no ruling until the position is valid.");
  }
}

async function answer() {
  if (reading && !reading.lacksTurn) {
    const { event, player } = questionOf(state, reading);
    const question = /** @type {const} */ ({
      event: EVENTS[event.value].code,
      player: player.value === "white" ? "White" : "Black",
      book: BOOKS[book.selectedIndex],
      flipped: state.flip,
    });
    await showAnswers(engine, reading, question, (work) => {
      byId("position-view").ariaBusy = "false";
      showProgress(work, "stop");
    });
    showProgress("");
  }
  byId("position-view").ariaBusy = "false";
}

/**
 * @param {string} news
 * @param {"stop" | "again"} [offer]
 */
function showProgress(news, offer) {
  byId("progress").textContent = news;
  byId("peek-searching").hidden = offer !== "stop";
  for (const id of ["stop", "again"]) byId(id).hidden = id !== offer;
}

/** @param {Error} error */
function fail(error) {
  if (error instanceof Stopped) return;
  clearAnswers("No ruling");
  showProgress(`The engine failed in this browser: ${error.message}`, "again");
  byId("position-view").ariaBusy = "false";
}

for (const [key, title] of VARIANT_TITLES) byId("variant").append(new Option(title, key));
for (const [key, { title }] of Object.entries(EVENTS)) byId("event").append(new Option(title, key));
byId("player").append(new Option("White", "white"), new Option("Black", "black"));
for (const each of BOOKS) book.append(new Option(BOOK_TITLES[each], each));
// A browser may forbid storage.
try {
  book.value = BOOKS.find((each) => each === localStorage.getItem("flagfall-book")) ?? BOOKS[0];
} catch {}

book.onchange = () => {
  change();
  try {
    localStorage.setItem("flagfall-book", book.value);
  } catch {}
};
for (const name of FACT_NAMES) {
  byId(name).onchange = () => {
    const { value } = selectById(name);
    change(() => afterChoice(state, reading, name, value));
  };
}
text.onfocus = () => isTyping || text.select();
text.addEventListener("input", (event) => {
  const { value, selectionEnd } = text;
  const { inputType = "", data } = /** @type {InputEvent} */ (event);
  // A phone's keyboard offers the clipboard as if it were typed.
  const isLong = (data?.length ?? 0) > LONGEST_TYPED_WORD;
  const byKey = !isLong && /^(delete|history|insert(Text|Comp|Line))/.test(inputType);
  change(() => afterInput(state, value, selectionEnd, byKey), byKey ? "key" : "new");
});
watchFields(setUp);
byId("undo").onclick = () => history.back();
byId("clear").onclick = () => setUp(() => EMPTY_BOARD);
byId("start").onclick = () => change(() => afterSetUp(state, reading));
byId("flip").onclick = () => change(() => ({ ...state, flip: !state.flip }));
byId("stop").onclick = () => {
  engine.stop();
  showProgress("The search was stopped.", "again");
  byId("again").focus();
};
for (const id of ["again", "leave-report"]) byId(id).onclick = () => change();
byId("peek").onclick = () => {
  byId("asked").focus({ preventScroll: true });
  byId("verdict").scrollIntoView();
};
addEventListener("popstate", openAddress);

openAddress();
// Only the hosted page has a manifest.
if (document.querySelector("link[rel=manifest]"))
  void navigator.serviceWorker?.register("offline.js");
