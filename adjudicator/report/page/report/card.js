// One finding: who was wronged, what the result should be, and why.

import { externalLink, html } from "../common/dom.js";
import { EvidenceCard } from "../common/evidence.js";
import { capitalised, counted, dotted, resultText, variantTitle } from "../common/words.js";
import { detailsOf, KINDS, kindTitle } from "./findings.js";
/** @import { Child } from "../common/dom.js" */
/** @import { Details, Finding } from "./findings.js" */

/**
 * @param {string} name
 * @param {number | null} rating
 */
function playerOf(name, rating) {
  const shown = rating !== null && html("span", { class: "quiet" }, ` (${rating})`);
  return html("span", {}, html("bdi", {}, name || "?"), shown);
}

/**
 * @param {Finding} finding
 * @param {Details} details
 */
function drawFacts({ kind, wronged, wrongedSide, ratingLost }, details) {
  const { result, correctResult, boardEnding, decidingMove, pliesPlayedOn } = details;
  const victim = [
    html("strong", {}, html("bdi", {}, wronged || wrongedSide)),
    wronged && ` (${wrongedSide})`,
    !!ratingLost && `, lost ${counted(ratingLost, "rating point")}`,
  ];
  const isCorrected = correctResult && correctResult !== result;
  /** @type {[string, Child][]} */
  const facts = [
    ["Wronged", wrongedSide && html("span", {}, ...victim)],
    ["Scored", resultText(result)],
    ["Correct result", isCorrected && html("strong", {}, resultText(correctResult))],
    ["On the board", boardEnding],
    [kind === "played_on" ? "Dead since" : "No chance since", decidingMove],
    ["Played on for", !!pliesPlayedOn && counted(Math.ceil(pliesPlayedOn / 2), "move")],
  ];
  const known = facts.filter(([, value]) => value);
  const entries = known.flatMap(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]);
  return known.length > 0 && html("dl", { class: "facts" }, ...entries);
}

/** @param {Finding} finding */
export function drawFinding(finding) {
  const { kind, white, black, variant, fen, site, event, date, speed } = finding;
  const details = detailsOf(finding);
  const { whiteRating, blackRating, boardEnding: ending, evidence } = details;
  const players = [playerOf(white, whiteRating), " – ", playerOf(black, blackRating)];
  const story = [
    html("h3", { class: KINDS[kind]?.tone ?? "" }, capitalised(kindTitle(kind))),
    (white || black) && html("p", {}, ...players),
    drawFacts(finding, details),
    html("p", {}, `${details.explanation} ${details.ruleSentence}`),
  ];
  const about = dotted(date, variantTitle(variant), details.rated, speed, details.timeControl);
  const place = /^https?:\/\/\S+$/i.test(site) ? externalLink(site, { class: "site" }) : site;
  const source = html(
    "p",
    { class: "source row quiet" },
    html("span", {}, about, event && " · ", event && html("bdi", {}, event)),
    site && site !== "?" && html("span", {}, place),
    html("span", {}, `${details.file}, game ${details.game}`),
  );
  const card = fen
    ? new EvidenceCard(story, { variant, fen, ending }, evidence).element
    : html("article", { class: "card", tabindex: -1 }, ...story);
  card.append(source);
  return card;
}
