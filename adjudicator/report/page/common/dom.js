// Elements are built from nodes and plain strings, never from markup, so a name stays a name.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child The last three are left out. */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} content
 * @param {() => void} press
 * @param {Attributes} attributes
 */
export function button(content, press, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, content);
  element.onclick = press;
  return element;
}

/**
 * @param {string} href
 * @param {Attributes} attributes
 */
export function externalLink(href, attributes = {}, text = href) {
  return html("a", { href, target: "_blank", rel: "noreferrer", ...attributes }, text);
}

/** @param {string} path Drawn with a pen, on a grid of 24 by 24. */
export function icon(path) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path }));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} paint The name of a colour in the style sheet.
 * @param {string} meaning
 */
export function legendEntry(paint, meaning) {
  const swatch = html("span", { class: "swatch", style: `background: var(--${paint})` });
  return html("li", {}, swatch, meaning);
}

/** @param {KeyboardEvent} event */
export function isBrowserShortcut(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 * @param {string} type
 */
export function saveFile(name, parts, type) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
