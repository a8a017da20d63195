// An entry as lines of story. Each opens to its arithmetic, with the rule behind every term.

import { button, h, ownWords } from "../lib/dom.js";
import { spaced } from "../lib/words.js";
import { isKeeper } from "../wire/session.js";
import { corrected, openCorrection } from "./corrections.js";
import { termList } from "./totals.js";

/** @typedef {{ told: Told, isSecret?: boolean, isCovered?: boolean, isDigest?: boolean }} Part */

/** The parts of each line. All that a digest spans is one line. @param {Entry} entry */
function linesOf({ events, digests = [], secrets = [] }) {
	/** @type {Part[][]} */
	const lines = [];
	const isSecret = (/** @type {number} */ place) => secrets.includes(place);
	for (const [place, told] of events.entries()) {
		const { line = "", covers = [] } =
			digests.find((each) => each.covers.some((last) => last >= place)) ?? {};
		const leads = told.line && told.style === "lead" && !(covers[0] < place);
		if (leads || (told.line && !lines.length)) lines.push([]);
		if (covers[0] === place)
			lines
				.at(-1)
				?.push({ told: { ...told, type: "digest", line }, isSecret: covers.some(isSecret), isDigest: true });
		if (told.line) lines.at(-1)?.push({ told, isSecret: isSecret(place), isCovered: covers.includes(place) });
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

/** @param {Part[]} line */
function headline(line) {
	return line.filter(({ told, isCovered }, index) => !isCovered && (!index || told.style !== "working"));
}

/** For a screen reader. @param {Entry} entry */
export function spoken(entry) {
	return linesOf(entry)
		.flatMap(headline)
		.map(({ told }) => brief(told))
		.join(" ");
}

/** @param {Entry} entry */
export function drawEntry(entry) {
	const { seq, struck } = entry;
	const lines = linesOf(entry).map((line) => {
		const events = line.filter((part) => !part.isDigest).map((part) => part.told);
		const isOutdated = line.some(({ told, isCovered }) => isCovered && corrected(seq, told) !== undefined);
		const words = headline(line).map(({ told, isSecret, isDigest }, index, parts) => [
			isSecret && !parts[index - 1]?.isSecret && [h("span", { class: "stamp secret" }, "secret"), " "],
			h(
				"span",
				{ "data-type": told.type },
				isDigest && isOutdated ? struckOut(told, "Corrected within.") : worded(seq, told),
			),
			" ",
		]);
		const attributes = { class: "line", "data-lead": events[0].type };
		const hasMore = events.some((told) => told.terms || told.style === "working" || canCorrect(told));
		if (!hasMore && events.length === line.length) return h("p", attributes, words);
		const details = h("details", attributes, h("summary", {}, words));
		details.addEventListener("toggle", () => details.append(working(seq, events)), { once: true });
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
	return now === undefined ? emphasized(told) : struckOut(told, `Corrected to ${now} damage.`);
}

/** @param {Told} told @param {string} why */
function struckOut(told, why) {
	return [h("s", {}, emphasized(told)), " ", h("mark", {}, why)];
}
