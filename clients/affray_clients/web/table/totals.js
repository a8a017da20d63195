// The numbers that a roll is judged by, each with its terms.

import { h } from "../lib/dom.js";
import { spaced } from "../lib/words.js";
import { session } from "../wire/session.js";

/** @param {Term[]} terms */
export function termList(terms) {
	return h(
		"ul",
		{ class: "terms" },
		terms.map(([text, rule]) =>
			h("li", {}, text, " ", !text.startsWith(rule) && h("cite", {}, spaced(rule))),
		),
	);
}

/** A nought that nothing has gone into is left out. @param {Wire.PreviewTotal[]} totals */
export function drawTotals(totals) {
	const who = totals[0]?.who;
	const drawn = totals.filter(({ value, terms }) => value || terms.length).map(drawTotal);
	return [who && h("p", { class: "roller" }, `${who} rolls`), drawn];
}

/** @param {Wire.PreviewTotal} total */
function drawTotal({ name, value, terms }) {
	const { label, unit = "" } = session.forms.figures[name] ?? {};
	return h(
		"div",
		{ class: "total", "data-name": name },
		h("p", {}, h("b", {}, `${value}${unit}`), " ", h("span", { class: "label" }, label || spaced(name))),
		terms.length > 0 && termList(terms),
	);
}
