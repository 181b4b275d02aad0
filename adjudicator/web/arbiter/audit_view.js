// The audit's report on a file that is dropped on the page or chosen.

/** What every address of the report holds. */
const REPORT_ADDRESS = { view: "report" };

class AuditView {
  /** @type {FindingList | undefined} */
  #list;
  /** A file cannot be kept in the address, so there is none after a reload. */
  hasFile = false;

  /**
   * @param {WorkerEngine} engine
   * @param {() => void} enter Brings this view to the front.
   */
  constructor(engine, enter) {
    this.engine = engine;
    this.enter = enter;
    const chooser = /** @type {HTMLInputElement} */ (byId("file"));
    byId("open-file").onclick = () => chooser.click();
    chooser.onchange = () => {
      void this.#audit([...(chooser.files ?? [])]);
      chooser.value = "";
    };
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void this.#audit([...event.dataTransfer.files]);
    });
  }

  show() {
    if (this.#list) this.#list.show();
    else this.#say("The audit was stopped. Choose the file again to start it anew.");
  }

  /** @param {string} text */
  #say(text) {
    byId("audit-progress").textContent = text;
  }

  /** @param {File[]} files */
  async #audit([file, ...others]) {
    if (!file) return;
    [this.hasFile, this.#list] = [true, undefined];
    byId("report").replaceChildren();
    byId("save-report").hidden = true;
    this.enter();
    if (others.length > 0) return this.#say("Please drop one file at a time.");
    this.#say(`Auditing ${file.name}… Going back to the board stops it.`);
    try {
      const page = await this.engine.audit(file);
      const audit = readAudit(new DOMParser().parseFromString(page, "text/html"));
      this.#list = drawReport(byId("report"), audit, REPORT_ADDRESS);
      byId("save-report").onclick = () => saveFile(`${file.name}.html`, page, "text/html");
      byId("save-report").hidden = false;
      this.#say("");
    } catch (error) {
      if (error instanceof Stopped) return;
      this.#say(`${file.name} could not be audited: ${/** @type {Error} */ (error).message}`);
    }
  }
}
