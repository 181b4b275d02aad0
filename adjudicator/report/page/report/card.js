// One finding: who was wronged, what the result should be, and why.

import { html } from "../common/dom.js";
import { EvidenceCard } from "../common/evidence.js";
import { capitalised, counted, dotted, resultText, variantTitle } from "../common/words.js";
import { detailsOf, KINDS, kindTitle } from "./findings.js";
/** @import { Child } from "../common/dom.js" */
/** @import { Details, Finding } from "./findings.js" */

/** @param {string} site */
function siteOrLink(site) {
  return /^https?:\/\/\S+$/i.test(site)
    ? html("a", { href: site, rel: "noreferrer", target: "_blank", class: "site" }, site)
    : site;
}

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
  const facts = html("dl", { class: "facts" });
  /**
   * @param {string} term
   * @param {Child[]} value
   */
  const add = (term, ...value) => facts.append(html("dt", {}, term), html("dd", {}, ...value));
  if (wrongedSide) {
    add(
      "Wronged",
      html("strong", {}, html("bdi", {}, wronged || wrongedSide)),
      wronged && ` (${wrongedSide})`,
      !!ratingLost && `, lost ${counted(ratingLost, "rating point")}`,
    );
  }
  if (result) add("Scored", resultText(result));
  if (correctResult && correctResult !== result) {
    add("Correct result", html("strong", {}, resultText(correctResult)));
  }
  if (boardEnding) add("On the board", boardEnding);
  if (decidingMove) add(kind === "played_on" ? "Dead since" : "No chance since", decidingMove);
  if (pliesPlayedOn) add("Played on for", counted(Math.ceil(pliesPlayedOn / 2), "move"));
  return facts.hasChildNodes() && facts;
}

/** @param {Finding} finding */
export function drawFinding(finding) {
  const { kind, white, black, variant, fen, site, event } = finding;
  const details = detailsOf(finding);
  const about = dotted(
    finding.date,
    variantTitle(variant),
    details.rated,
    finding.speed,
    details.timeControl,
  );
  const story = html(
    "div",
    { class: "story" },
    html("h3", { class: KINDS[kind]?.tone ?? "" }, capitalised(kindTitle(kind))),
    (white || black) &&
      html(
        "p",
        {},
        playerOf(white, details.whiteRating),
        " – ",
        playerOf(black, details.blackRating),
      ),
    drawFacts(finding, details),
    html("p", {}, `${details.explanation} ${details.ruleSentence}`),
  );
  const source = html(
    "p",
    { class: "quiet source" },
    html("span", {}, about, event && " · ", event && html("bdi", {}, event)),
    site && site !== "?" && html("span", {}, siteOrLink(site)),
    html("span", {}, `${details.file}, game ${details.game}`),
  );
  const card = fen
    ? new EvidenceCard(story, { variant, fen, ending: details.boardEnding }, details.evidence)
        .element
    : html("article", { class: "card", tabindex: -1 }, story);
  card.append(source);
  return card;
}
