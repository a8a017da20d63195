// An entry as lines of story. Each opens to its arithmetic, with the rule behind every term.

import { button, h, ownWords } from "../lib/dom.js";
import { spaced } from "../lib/words.js";
import { isKeeper } from "../wire/session.js";
import { corrected, openCorrection } from "./corrections.js";
import { termList } from "./totals.js";

/** The events of each line. @param {Told[]} events */
function linesOf(events) {
  /** @type {Told[][]} */
  const lines = [];
  for (const told of events.filter((each) => each.line)) {
    if (told.style === "lead" || !lines.length) lines.push([]);
    lines.at(-1)?.push(told);
  }
  return lines;
}

/** An event's words without the terms in brackets, which are one tap away. @param {Told} told */
function brief({ line, terms = {} }) {
  const bracketed = Object.values(terms).map((each) => ` (${each.map(([text]) => text).join(", ")})`);
  return bracketed.reduce((text, each) => text.replace(each, ""), line);
}

/** Sets off a change such as "14 -> 8 HP", which would otherwise run into a name like "Thug 2". @param {Told} told */
function emphasized(told) {
  if (told.type === "note") return ownWords(told.line);
  const pieces = brief(told).split(/(-?\d+ -> -?\d+(?: [A-Z]{2,3})?)/);
  return pieces.map((piece, index) =>
    index % 2 ? h("b", { class: "change" }, piece.replace("->", "→")) : piece,
  );
}

/** @param {Told[]} line */
function headline(line) {
  return line.filter((told, index) => !index || told.style !== "working");
}

/** For a screen reader. @param {Told[]} events */
export function spoken(events) {
  return linesOf(events).flatMap(headline).map(brief).join(" ");
}

/** @param {Entry} entry */
export function drawEntry({ seq, events, struck }) {
  const lines = linesOf(events).map((line) => {
    const words = headline(line).map((told) => [
      h("span", { "data-type": told.type }, worded(seq, told)),
      " ",
    ]);
    const attributes = { class: "line", "data-lead": line[0].type };
    if (!line.some((told) => told.terms || told.style === "working" || canCorrect(told)))
      return h("p", attributes, words);
    const details = h("details", attributes, h("summary", {}, words));
    details.addEventListener("toggle", () => details.append(working(seq, line)), { once: true });
    return details;
  });
  return lines.length ? h("li", { "data-seq": seq, class: struck ? "struck" : null }, lines) : null;
}

/** @param {number} seq @param {Told[]} line */
function working(seq, line) {
  const steps = line.map((told) => {
    // Left out are terms that only repeat the line: a bare sum, or the rule's own lone figure.
    const sums = Object.entries(told.terms ?? {})
      .map(([name, terms]) => ({
        name,
        terms: terms.filter(([text]) => !/^[-(\d][-+x/()\dd ]*(=|\[|$)/.test(text)),
      }))
      .filter(({ terms }) =>
        terms.some(([, rule]) => terms.length > 1 || told.style !== "working" || rule !== told.rule),
      );
    return h(
      "li",
      {},
      h(
        "p",
        {},
        worded(seq, told),
        " ",
        !sums.length && h("cite", {}, spaced(told.rule)),
        " ",
        canCorrect(told) && button("Correct", () => openCorrection(seq, told)),
      ),
      sums.map(({ name, terms }) =>
        h("div", { class: "sum" }, h("b", {}, `${spaced(name)} ${told[name]}`), termList(terms)),
      ),
    );
  });
  return h("ol", { class: "working" }, steps);
}

/** @param {Told} told */
function canCorrect(told) {
  return isKeeper() && told.type === "damage";
}

/** An event's words, struck through if its figure has been corrected since. @param {number} seq @param {Told} told */
function worded(seq, told) {
  const now = corrected(seq, told);
  if (now === undefined) return emphasized(told);
  return [h("s", {}, emphasized(told)), " ", h("mark", {}, `Corrected to ${now} damage.`)];
}
