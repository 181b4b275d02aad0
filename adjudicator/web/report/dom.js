// Elements are built from nodes and plain strings, never from markup, so a name stays a name.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Attributes} paint
 * @param {string} meaning
 */
function legendEntry(paint, meaning) {
  const swatch = svg("svg", { viewBox: "0 0 1 1" }, svg("rect", { width: 1, height: 1, ...paint }));
  return html("span", {}, swatch, meaning);
}

/** @param {number} count */
function withCommas(count) {
  return count.toLocaleString("en-US");
}

/** @param {string} key */
function spaced(key) {
  return key.replaceAll("_", " ");
}
