// The findings, a page at a time. The address alone says which: the controls write it, and
// show() sets both them and the cards from it.

import { addressOf, readAddress, writeAddress } from "../common/address.js";
import { button, html } from "../common/dom.js";
import { capitalised, counted, variantTitle, withCommas } from "../common/words.js";
import { drawFinding } from "./card.js";
import { monthTitle } from "./chart.js";
import { kindTitle, reasonTitle } from "./findings.js";
import { searched } from "./search.js";
/** @import { Attributes, Child } from "../common/dom.js" */
/** @import { Finding } from "./findings.js" */

const PAGE_SIZE = 24;

/** @typedef {"kind" | "reason" | "rule" | "variant" | "month" | "speed"} Filter */
/** @typedef {Partial<Record<Filter | "player" | "search" | "page", string>>} Choice */

/** The one value of the kind filter that is not a kind. */
export const SCORED_WRONGLY = "wrong";

/** @type {Record<string, string>} */
const RULE_TITLES = {
  broken: "Broke the rule book",
  followed: "Followed the rule book",
  unknown: "Rule book not known",
};

/** @type {[Filter, string, (value: string) => string][]} */
const FILTERS = [
  [
    "kind",
    "Kind",
    (kind) => (kind === SCORED_WRONGLY ? "Scored wrongly" : capitalised(kindTitle(kind))),
  ],
  ["reason", "Reason", (reason) => reasonTitle(reason)],
  ["rule", "Rule book", (rule) => RULE_TITLES[rule] ?? rule],
  ["variant", "Variant", (variant) => variantTitle(variant)],
  ["month", "Month", (month) => monthTitle(month)],
  ["speed", "Speed", (speed) => capitalised(speed)],
];

export class FindingList {
  #typing = false;
  /** @type {Map<Filter, HTMLSelectElement>} */
  #selects = new Map();

  /**
   * @param {Finding[]} findings
   * @param {Record<string, string>} fixed What every address of this report holds.
   */
  constructor(findings, fixed) {
    this.findings = findings;
    this.fixed = fixed;
    this.search = html("input", {
      type: "search",
      name: "search",
      placeholder: "Players, a game's link or a FEN",
    });
    this.search.oninput = () => this.#change({ search: this.search.value, page: "" }, true);
    const form = html(
      "form",
      { class: "filters", role: "search", autocomplete: "off" },
      html("label", { class: "wide" }, "Search", this.search),
      ...FILTERS.map((filter) => this.#drawFilter(...filter)),
    );
    form.onsubmit = (event) => event.preventDefault();
    this.status = html("p", { role: "status" });
    this.clear = button("Clear filters", () => this.choose({}));
    this.pagers = ["Pages", "Pages, after the list"].map((name) => this.#drawPager(name));
    this.cards = html("div", { class: "cards" });
    this.heading = html("h2", { tabindex: -1 }, "Findings");
    this.element = html(
      "section",
      { class: "findings" },
      this.heading,
      form,
      html("div", { class: "results" }, this.status, this.clear, this.pagers[0].element),
      this.cards,
      this.pagers[1].element,
    );
  }

  /**
   * A link to the findings that `choice` admits.
   * @param {Choice} choice
   * @param {Attributes} attributes
   * @param {Child[]} children
   */
  link(choice, attributes, ...children) {
    const href = addressOf({ ...this.fixed, ...choice });
    const link = html("a", { href, ...attributes }, ...children);
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.choose(choice);
    };
    return link;
  }

  /** @param {Choice} choice Replaces all filters. */
  choose(choice) {
    writeAddress(addressOf({ ...this.fixed, ...choice }));
    this.show();
    this.heading.focus({ preventScroll: true });
    this.heading.scrollIntoView();
  }

  show() {
    this.#typing = false;
    /** @type {Choice} */
    const choice = Object.fromEntries(readAddress());
    const { search = "", player } = choice;
    if (this.search.value !== search) this.search.value = search;
    let matches = this.findings;
    for (const [name, , title] of FILTERS) {
      const value = choice[name] ?? "";
      this.#select(name, value, title);
      if (value === SCORED_WRONGLY) matches = matches.filter((each) => each.wrongedSide);
      else if (value) matches = matches.filter((each) => each[name] === value);
    }
    if (player) matches = matches.filter((each) => each.wronged === player);
    matches = searched(matches, search);

    const pages = Math.max(1, Math.ceil(matches.length / PAGE_SIZE));
    const page = Math.min(Math.max(Math.floor(Number(choice.page)) || 1, 1), pages);
    const first = (page - 1) * PAGE_SIZE;
    const shown = matches.slice(first, first + PAGE_SIZE);
    this.cards.replaceChildren(...shown.map(drawFinding));
    const all = counted(matches.length, "finding");
    const range = `${withCommas(first + 1)} to ${withCommas(first + shown.length)} of `;
    const count = shown.length ? (pages > 1 ? range : "") + all : "No finding matches";
    this.status.textContent = count + (player ? ` in which ${player} was wronged` : "");
    this.clear.hidden = !(search || player || FILTERS.some(([name]) => choice[name]));
    for (const pager of this.pagers) pager.show(page, pages);
  }

  /**
   * @param {Choice} change
   * @param {boolean} typing A run of keystrokes makes one entry in the history.
   */
  #change(change, typing = false) {
    const address = addressOf({ ...Object.fromEntries(readAddress()), ...change });
    writeAddress(address, typing && this.#typing);
    this.show();
    this.#typing = typing;
  }

  /**
   * @param {Filter} name
   * @param {string} label
   * @param {(value: string) => string} title
   */
  #drawFilter(name, label, title) {
    /** @type {Set<string>} */
    const found = new Set();
    for (const finding of this.findings) found.add(finding[name]);
    const values = [...found].filter(Boolean).sort();
    if (name === "kind") values.unshift(SCORED_WRONGLY);
    const select = html("select", { name }, html("option", { value: "" }, "Any"));
    for (const value of values) select.append(html("option", { value }, title(value)));
    select.onchange = () => this.#change({ [name]: select.value, page: "" });
    this.#selects.set(name, select);
    const element = html("label", {}, label, select);
    element.hidden = found.size < 2;
    return element;
  }

  /**
   * An address may name a value that no finding has, and the control must still show it.
   * @param {Filter} name
   * @param {string} value
   * @param {(value: string) => string} title
   */
  #select(name, value, title) {
    const select = /** @type {HTMLSelectElement} */ (this.#selects.get(name));
    if (![...select.options].some((option) => option.value === value)) {
      select.append(html("option", { value }, title(value)));
    }
    select.value = value;
    if (value) select.parentElement?.removeAttribute("hidden");
  }

  /** @param {string} name */
  #drawPager(name) {
    let current = 1;
    /** @param {number} page */
    const turnTo = (page) => {
      this.#change({ page: page > 1 ? String(page) : "" });
      /** @type {HTMLElement | null} */ (this.cards.firstChild)?.focus({ preventScroll: true });
      this.status.scrollIntoView();
    };
    const previous = button("Previous", () => turnTo(current - 1));
    const next = button("Next", () => turnTo(current + 1));
    const number = html("input", { type: "number", name: "page", min: 1, autocomplete: "off" });
    number.onchange = () => turnTo(Math.min(number.valueAsNumber, Number(number.max)));
    const total = html("span");
    const label = html("label", {}, "Page ", number, total);
    const element = html("nav", { class: "pager", "aria-label": name }, previous, label, next);
    /**
     * @param {number} page
     * @param {number} pages
     */
    const show = (page, pages) => {
      current = page;
      [number.value, number.max] = [String(page), String(pages)];
      total.textContent = ` of ${withCommas(pages)}`;
      [previous.disabled, next.disabled] = [page === 1, page === pages];
      element.hidden = pages === 1;
    };
    return { element, show };
  }
}
