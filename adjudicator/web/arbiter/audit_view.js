// The audit's report on a file that is dropped or chosen, or on games that are fetched.

import { byId, externalLink, html, saveFile } from "../../report/page/common/dom.js";
import { counted, dotted } from "../../report/page/common/words.js";
import { readFinding } from "../../report/page/report/findings.js";
import { showList } from "../../report/page/report/list.js";
import { drawReport } from "../../report/page/report/report.js";
import { forThePage, Stopped, WorkerEngine } from "./engine.js";
import { download } from "./sites.js";
/** @import { Child } from "../../report/page/common/dom.js" */
/** @import { Audit, Finding } from "../../report/page/report/findings.js" */
/** @import { Pieces } from "./engine.js" */
/** @import { Source } from "./sites.js" */

const BYTES_AT_ONCE = 2 ** 20;
/** In milliseconds. Longer if drawing is slow. */
const REDRAW_PAUSE = 500;
/** As PageAudit::Ends. */
const ENDS = { nothing: 0, part: 1, all: 2 };

/** @param {Child[]} news */
function say(...news) {
  byId("audit-progress").replaceChildren(html("span", {}, ...news));
}

/**
 * @param {File} file
 * @returns {Pieces}
 */
async function* piecesOfFile(file) {
  for (let at = 0; at < file.size || at === 0; at += BYTES_AT_ONCE) {
    const bytes = new Uint8Array(await file.slice(at, at + BYTES_AT_ONCE).arrayBuffer());
    const ends = at + BYTES_AT_ONCE < file.size ? ENDS.nothing : ENDS.all;
    const percent = Math.floor((100 * (at + bytes.length)) / (file.size || 1));
    yield { bytes, ends, reach: `${percent}% of the file` };
  }
}

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Pieces}
 */
async function* piecesOfSite(source, signal) {
  let reach = "";
  for await (const { text, oldest } of source.batches(download.bind(null, signal, say))) {
    if (oldest) reach = `back to ${new Date(oldest).toISOString().slice(0, 10)}`;
    yield { bytes: new TextEncoder().encode(text), ends: ENDS.part, reach };
  }
  yield { bytes: new Uint8Array(), ends: ENDS.all, reach };
}

export class AuditView {
  /** Its own, so that the board's questions do not stop it. */
  #engine = new WorkerEngine();
  /** @type {AbortController | undefined} Of the latest job. */
  #job;

  /** @param {() => void} enter Brings this view to the front. */
  constructor(enter) {
    this.enter = enter;
    const chooser = /** @type {HTMLInputElement} */ (byId("file"));
    byId("open-file").onclick = () => chooser.click();
    byId("stop-audit").onclick = () => this.stop();
    chooser.onchange = () => {
      void this.#auditFile([...(chooser.files ?? [])]);
      chooser.value = "";
    };
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void this.#auditFile([...event.dataTransfer.files]);
    });
  }

  show() {
    if (byId("report").hasChildNodes()) showList();
    if (!this.#job)
      say("A report is not kept through a reload. Drop the file or fetch the games again.");
  }

  stop() {
    this.#job?.abort(new Stopped());
    this.#engine.stop();
  }

  /** @param {Source} source */
  async fetch(source) {
    const signal = this.#begin();
    const link = externalLink(source.address);
    const remedy = [" You can download the games from ", link, " and drop the file here."];
    await this.#audit(source.name, piecesOfSite(source, signal), signal, remedy);
  }

  /** @param {File[]} files */
  async #auditFile([file, ...others]) {
    if (!file) return;
    const signal = this.#begin();
    if (others.length > 0) return say("Please drop one file at a time.");
    const audit = await this.#audit(file.name, piecesOfFile(file), signal);
    byId("save-pgn").onclick = () => this.#correct(file);
    byId("save-pgn").hidden =
      !/\.pgn\b/i.test(file.name) || !audit?.findings.some((each) => each.wrongedSide);
  }

  #begin() {
    this.stop();
    this.#job = new AbortController();
    byId("report").replaceChildren();
    for (const id of ["save-report", "save-pgn"]) byId(id).hidden = true;
    this.enter();
    return this.#job.signal;
  }

  /**
   * @param {string} name
   * @param {Pieces} pieces
   * @param {AbortSignal} signal
   * @param {Child[]} remedy
   * @returns The audit, if it came to its end.
   */
  async #audit(name, pieces, signal, remedy = []) {
    /** @type {Audit | undefined} */
    let audit;
    /** @type {Finding[]} */
    const findings = [];
    let [looked, drawn, nextDrawing] = ["No game was looked at.", -1, 0];
    byId("stop-audit").hidden = false;
    say(`Checking ${name}…`);
    try {
      for await (const progress of this.#engine.audit(name, pieces, signal)) {
        const { output, head, tail, hasEnded, reach } = progress;
        const rows = (await output.text()).split("\n").filter(Boolean);
        for (const row of rows) findings.push(readFinding(row));
        const [, summary = ""] = tail.match(/id="summary-data">(.*?)<\/script>/s) ?? [];
        audit = /** @type {Audit} */ ({ ...JSON.parse(summary), findings, isPartial: !hasEnded });
        for (const file of audit.summary.files ?? []) file.error &&= forThePage(file.error);
        const [{ error } = {}] = audit.summary.files ?? [];
        looked = `Looked at ${dotted(counted(audit.summary.games ?? 0, "game"), !error && reach)}.`;
        say(`Checking ${name}… ${looked}`);
        if (hasEnded) {
          const page = () => [head, ...findings.map(({ line }) => `${line}\n`), tail];
          byId("save-report").onclick = () => saveFile(`${name}.html`, page(), "text/html");
          byId("save-report").hidden = false;
          if (error) throw new Error(error);
          break;
        }
        if (findings.length === drawn || Date.now() < nextDrawing) continue;
        const started = Date.now();
        drawReport(audit);
        drawn = findings.length;
        nextDrawing = Date.now() + REDRAW_PAUSE + 10 * (Date.now() - started);
      }
      say(`${name}: ${looked}`);
      return audit;
    } catch (error) {
      if (signal !== this.#job?.signal) return;
      if (signal.aborted) say(`Stopped. ${looked}`);
      else say(`${name}: ${/** @type {Error} */ (error).message}. ${looked}`, ...remedy);
    } finally {
      if (signal === this.#job?.signal) {
        byId("stop-audit").hidden = true;
        this.#engine.release();
        if (audit) drawReport(audit);
      }
    }
  }

  /** @param {File} file */
  async #correct(file) {
    this.stop();
    const { signal } = (this.#job = new AbortController());
    const parts = [];
    try {
      const steps = this.#engine.audit(file.name, piecesOfFile(file), signal, { corrects: true });
      for await (const { output, reach } of steps) {
        parts.push(output);
        say(`Correcting ${reach}…`);
      }
      saveFile(file.name.replace(/\.pgn\b.*/i, "-corrected.pgn"), parts, "application/x-chess-pgn");
      say("The corrected PGN is among your downloads.");
    } catch (error) {
      if (signal.aborted) return;
      say(`${file.name} could not be corrected: ${/** @type {Error} */ (error).message}`);
    }
  }
}
