// What the tests of flagfall.html share. It is in the folder $FLAGFALL_WEB.

import { join } from "node:path";

export const PAGE = join(process.env.FLAGFALL_WEB, "flagfall.html");

export const square = (name) => `.squares [data-square=${name}]`;
export const named = (label) => `[aria-label="${label}"]`;
export const labelled = (text) => `button::-p-text(${text})`;

export async function answered(tab) {
  await tab.page.waitForSelector("#position-view[aria-busy=false]");
}

/** The chosen book's comes first. */
export async function outcomes(tab) {
  await answered(tab);
  return tab.texts(".rulings strong");
}

export async function fenOnBoard(tab) {
  await answered(tab);
  return tab.property("#text", "value");
}

export async function asked(tab) {
  await answered(tab);
  return tab.text("#asked");
}
