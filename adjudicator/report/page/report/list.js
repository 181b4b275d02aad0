// The findings, a page at a time. The address alone says which: the controls write it, and
// showList() sets both them and the cards from it.

import { addressOf, readAddress, writeAddress } from "../common/address.js";
import { button, byId, html } from "../common/dom.js";
import { capitalised, counted, variantTitle, withCommas } from "../common/words.js";
import { drawFinding } from "./card.js";
import { kindTitle, monthTitle, reasonTitle } from "./findings.js";
import { searched } from "./search.js";
/** @import { Child } from "../common/dom.js" */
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

/** @param {string} kind */
function kindOption(kind) {
  return kind === SCORED_WRONGLY ? "Scored wrongly" : capitalised(kindTitle(kind));
}

const filters = [
  drawFilter("kind", "Kind", kindOption),
  drawFilter("reason", "Reason", reasonTitle),
  drawFilter("rule", "Rule book", (rule) => RULE_TITLES[rule] ?? rule),
  drawFilter("variant", "Variant", variantTitle),
  drawFilter("month", "Month", monthTitle),
  drawFilter("speed", "Speed", capitalised),
];
const heading = html("h2", { tabindex: -1 }, "Findings");
const search = html("input", { type: "search", name: "search" });
search.placeholder = "Players, a game's link or a FEN";
search.oninput = () => change({ search: search.value, page: "" }, true);
const status = html("p", { role: "status" });
const clear = button("Clear filters", () => choose({}), { class: "no-print" });
const pagers = ["Pages", "Pages, after the list"].map(drawPager);
const cards = html("div", { class: "cards" });

/** @type {Finding[]} */
let findings = [];
let page = 1;
let isTyping = false;

/**
 * @param {Filter} name
 * @param {string} label
 * @param {(value: string) => string} title
 */
function drawFilter(name, label, title) {
  const select = html("select", { name });
  select.onchange = () => change({ [name]: select.value, page: "" });
  return { name, title, select, field: html("label", { class: "field quiet" }, label, select) };
}

/** @param {string} name */
function drawPager(name) {
  const previous = button("Previous", () => turnTo(page - 1));
  const next = button("Next", () => turnTo(page + 1));
  const number = html("input", { type: "number", name: "page", min: 1, autocomplete: "off" });
  number.onchange = () => turnTo(Math.min(number.valueAsNumber, Number(number.max)));
  const total = html("span");
  const parts = [previous, html("label", {}, "Page ", number, total), next];
  const nav = html("nav", { class: "pager row no-print", "aria-label": name }, ...parts);
  return { nav, previous, number, total, next };
}

/** @param {Finding[]} all They replace those of an earlier report. */
export function drawList(all) {
  findings = all;
  for (const { name, title, select, field } of filters) {
    const found = new Set(findings.map((finding) => finding[name]));
    const values = [...found].filter(Boolean).sort();
    if (name === "kind") values.unshift(SCORED_WRONGLY);
    select.replaceChildren(new Option("Any", ""));
    for (const value of values) select.add(new Option(title(value), value));
    field.hidden = found.size < 2;
  }
  const form = html(
    "form",
    { class: "filters row no-print", role: "search", autocomplete: "off" },
    html("label", { class: "field quiet wide" }, "Search", search),
    ...filters.map((filter) => filter.field),
  );
  form.onsubmit = (event) => event.preventDefault();
  const results = html("div", { class: "results row" }, status, clear, pagers[0].nav);
  showList();
  return html("section", { class: "findings" }, heading, form, results, cards, pagers[1].nav);
}

export function showList() {
  isTyping = false;
  /** @type {Choice} */
  const choice = readAddress();
  const { search: query = "", player } = choice;
  if (search.value !== query) search.value = query;
  let matches = findings;
  for (const { name, title, select, field } of filters) {
    const value = choice[name] ?? "";
    // An address may name a value that no finding has, and the control must still show it.
    if (![...select.options].some((option) => option.value === value)) {
      select.add(new Option(title(value), value));
    }
    select.value = value;
    if (value) field.hidden = false;
    if (value === SCORED_WRONGLY) matches = matches.filter((each) => each.wrongedSide);
    else if (value) matches = matches.filter((each) => each[name] === value);
  }
  if (player) matches = matches.filter((each) => each.wronged === player);
  matches = searched(matches, query);

  const pages = Math.max(1, Math.ceil(matches.length / PAGE_SIZE));
  page = Math.min(Math.max(Math.floor(Number(choice.page)) || 1, 1), pages);
  const first = (page - 1) * PAGE_SIZE;
  const shown = matches.slice(first, first + PAGE_SIZE);
  cards.replaceChildren(...shown.map(drawFinding));
  const all = counted(matches.length, "finding");
  const range = `${withCommas(first + 1)} to ${withCommas(first + shown.length)} of `;
  const count = shown.length ? (pages > 1 ? range : "") + all : "No finding matches";
  status.textContent = count + (player ? ` in which ${player} was wronged` : "");
  clear.hidden = !(query || player || filters.some(({ name }) => choice[name]));
  for (const { nav, previous, number, total, next } of pagers) {
    [number.value, number.max] = [String(page), String(pages)];
    total.textContent = ` of ${withCommas(pages)}`;
    [previous.disabled, next.disabled] = [page === 1, page === pages];
    nav.hidden = pages === 1;
  }
}

/** @param {Choice} choice The data attributes of the report's element are added to it. */
export function reportAddress(choice) {
  return addressOf({ ...byId("report").dataset, ...choice });
}

/**
 * A link to the findings that `choice` admits.
 * @param {Choice} choice
 * @param {Child[]} children
 */
export function linkTo(choice, ...children) {
  const link = html("a", { href: reportAddress(choice) }, ...children);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    choose(choice);
  };
  return link;
}

/** @param {Choice} choice Replaces all filters. */
function choose(choice) {
  writeAddress(reportAddress(choice));
  showList();
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
}

/**
 * @param {Choice} choice Joins the other filters.
 * @param {boolean} byKey A run of keystrokes makes one entry in the history.
 */
function change(choice, byKey = false) {
  writeAddress(addressOf({ ...readAddress(), ...choice }), byKey && isTyping);
  showList();
  isTyping = byKey;
}

/** @param {number} number */
function turnTo(number) {
  change({ page: number > 1 ? String(number) : "" });
  cards.querySelector("article")?.focus({ preventScroll: true });
  status.scrollIntoView();
}
