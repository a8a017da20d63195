// Whether newcomers are hidden, and whose side they are on.

import { h, uniqueId } from "../lib/dom.js";
import { cards, PLAYERS_SIDE } from "../wire/session.js";

/** It reads as the keys to lay over a sheet: none until it is changed. @param {Data} [sheet] @param {string} [whose] @returns {Control} */
export function placement(sheet = {}, whose = "") {
	const named = (/** @type {string} */ label) => ({ "aria-label": whose ? `${label}: ${whose}` : undefined });
	const sides = [...new Set([PLAYERS_SIDE, ...cards().map((card) => card.side)])].filter(Boolean);
	const list = h(
		"datalist",
		{ id: uniqueId() },
		sides.map((value) => h("option", { value })),
	);
	const hidden = h("input", { type: "checkbox", checked: Boolean(sheet.hidden), ...named("Hidden") });
	const side = h("input", { value: sheet.side ?? "", list: list.id, ...named("Side") });
	return {
		node: h(
			"div",
			{ class: "placement" },
			h("label", { class: "tick" }, hidden, "Hidden"),
			h("label", { class: "tick" }, "Side", side),
			list,
		),
		read: () => ({
			...(hidden.checked !== hidden.defaultChecked && { hidden: hidden.checked }),
			...(side.value !== side.defaultValue && { side: side.value }),
		}),
	};
}
