// The audit's report on a file that is dropped or chosen, or on games that are fetched.

import { byId, html, saveFile } from "../../report/page/common/dom.js";
import { counted, dotted } from "../../report/page/common/words.js";
import { readFinding } from "../../report/page/report/findings.js";
import { drawReport } from "../../report/page/report/report.js";
import { forThePage, Stopped, WorkerEngine } from "./engine.js";
import { Download } from "./sites.js";
/** @import { Child } from "../../report/page/common/dom.js" */
/** @import { Audit, Finding } from "../../report/page/report/findings.js" */
/** @import { FindingList } from "../../report/page/report/list.js" */
/** @import { Source } from "./sites.js" */

/** What every address of the report holds. */
export const REPORT_ADDRESS = { view: "report" };
const BYTES_AT_ONCE = 2 ** 20;
/** In milliseconds. Longer if drawing is slow. */
const REDRAW_PAUSE = 500;
/** As PageAudit::Ends. */
const ENDS = { nothing: 0, part: 1, all: 2 };

/** @typedef {AsyncGenerator<{ bytes: Uint8Array, ends: number, reach: string }>} Pieces */

/**
 * @param {File} file
 * @returns {Pieces}
 */
async function* piecesOfFile(file) {
  for (let at = 0; at < file.size || at === 0; at += BYTES_AT_ONCE) {
    const bytes = new Uint8Array(await file.slice(at, at + BYTES_AT_ONCE).arrayBuffer());
    const ends = at + BYTES_AT_ONCE < file.size ? ENDS.nothing : ENDS.all;
    yield {
      bytes,
      ends,
      reach: `${Math.floor((100 * (at + bytes.length)) / (file.size || 1))}% of the file`,
    };
  }
}

/**
 * @param {Source} source
 * @param {Download} download
 * @returns {Pieces}
 */
async function* piecesOfSite(source, download) {
  let reach = "";
  for await (const { text, oldest } of source.batches(download)) {
    if (oldest) reach = `back to ${new Date(oldest).toISOString().slice(0, 10)}`;
    yield { bytes: new TextEncoder().encode(text), ends: ENDS.part, reach };
  }
  yield { bytes: new Uint8Array(), ends: ENDS.all, reach };
}

export class AuditView {
  /** Its own, so that the board's questions do not stop it. */
  #engine = new WorkerEngine();
  /** @type {FindingList | undefined} */
  #list;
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
    this.#list?.show();
    if (!this.#job)
      this.#say("A report is not kept through a reload. Drop the file or fetch the games again.");
  }

  stop() {
    this.#job?.abort(new Stopped());
    this.#engine.stop();
  }

  /** @param {Source} source */
  async fetch(source) {
    const signal = this.#begin();
    const download = new Download(signal, (news) => this.#say(news));
    const link = html(
      "a",
      { href: source.address, target: "_blank", rel: "noreferrer" },
      source.address,
    );
    await this.#audit(source.name, piecesOfSite(source, download), signal, [
      " You can download the games from ",
      link,
      " and drop the file here.",
    ]);
  }

  /** @param {File[]} files */
  async #auditFile([file, ...others]) {
    if (!file) return;
    const signal = this.#begin();
    if (others.length > 0) return this.#say("Please drop one file at a time.");
    const audit = await this.#audit(file.name, piecesOfFile(file), signal);
    byId("save-pgn").onclick = () => this.#correct(file);
    byId("save-pgn").hidden =
      !/\.pgn\b/i.test(file.name) || !audit?.findings.some((each) => each.wrongedSide);
  }

  #begin() {
    this.stop();
    this.#job = new AbortController();
    this.#list = undefined;
    byId("report").replaceChildren();
    for (const id of ["save-report", "save-pgn"]) byId(id).hidden = true;
    this.enter();
    return this.#job.signal;
  }

  /** @param {Child[]} news */
  #say(...news) {
    byId("audit-progress").replaceChildren(html("span", {}, ...news));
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
    this.#say(`Checking ${name}…`);
    try {
      await this.#engine.begin(name, false);
      for await (const { bytes, ends, reach } of pieces) {
        signal.throwIfAborted();
        const { output, head, tail, hasEnded } = await this.#engine.feed(bytes, ends);
        const rows = (await output.text()).split("\n").filter(Boolean);
        for (const row of rows) findings.push(readFinding(row));
        const [, summary] = /** @type {string[]} */ (
          tail.match(/id="summary-data">(.*?)<\/script>/s)
        );
        audit = /** @type {Audit} */ ({ ...JSON.parse(summary), findings, isPartial: !hasEnded });
        for (const file of audit.summary.files ?? []) file.error &&= forThePage(file.error);
        const [{ error } = {}] = audit.summary.files ?? [];
        looked = `Looked at ${dotted(counted(audit.summary.games ?? 0, "game"), !error && reach)}.`;
        this.#say(`Checking ${name}… ${looked}`);
        if (hasEnded) {
          const page = () => [head, ...findings.map(({ line }) => `${line}\n`), tail];
          byId("save-report").onclick = () => saveFile(`${name}.html`, page(), "text/html");
          byId("save-report").hidden = false;
          if (error) throw new Error(error);
          break;
        }
        if (findings.length === drawn || Date.now() < nextDrawing) continue;
        const started = Date.now();
        this.#draw(audit);
        [drawn, nextDrawing] = [
          findings.length,
          Date.now() + REDRAW_PAUSE + 10 * (Date.now() - started),
        ];
      }
      this.#say(`${name}: ${looked}`);
      return audit;
    } catch (error) {
      if (signal !== this.#job?.signal) return;
      if (signal.aborted) this.#say(`Stopped. ${looked}`);
      else this.#say(`${name}: ${/** @type {Error} */ (error).message}. ${looked}`, ...remedy);
    } finally {
      if (signal === this.#job?.signal) {
        byId("stop-audit").hidden = true;
        this.#engine.release();
        if (audit) this.#draw(audit);
      }
    }
  }

  /** @param {Audit} audit */
  #draw(audit) {
    this.#list = drawReport(byId("report"), audit, REPORT_ADDRESS);
  }

  /** @param {File} file */
  async #correct(file) {
    this.stop();
    const { signal } = (this.#job = new AbortController());
    const parts = [];
    try {
      await this.#engine.begin(file.name, true);
      for await (const { bytes, ends, reach } of piecesOfFile(file)) {
        signal.throwIfAborted();
        parts.push((await this.#engine.feed(bytes, ends)).output);
        this.#say(`Correcting ${reach}…`);
      }
      saveFile(file.name.replace(/\.pgn\b.*/i, "-corrected.pgn"), parts, "application/x-chess-pgn");
      this.#say("The corrected PGN is among your downloads.");
    } catch (error) {
      if (signal.aborted) return;
      this.#say(`${file.name} could not be corrected: ${/** @type {Error} */ (error).message}`);
    }
  }
}
