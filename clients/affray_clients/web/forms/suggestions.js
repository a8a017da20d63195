// Words to offer in a text box. They only save typing: the server decides what is right.

import { h, uniqueId } from "../lib/dom.js";
import { isTable } from "../wire/patch.js";
import { cards, PLAYERS_SIDE, session } from "../wire/session.js";
import { rowsOf } from "./schema.js";

/** What a key of a sheet holds: the names in its list or its table, or itself. @param {Value} value @returns {string[]} */
function namesIn(value) {
	if (Array.isArray(value)) return value.map((item) => item.name ?? item);
	return isTable(value) ? Object.keys(value) : [value];
}

/** @param {string} source @param {Card} [about] @returns {string[]} */
function wordsFrom(source, about) {
	const { words, effects } = session.forms;
	if (source === "sides") return [PLAYERS_SIDE, ...cards().map((card) => card.side ?? "")];
	if (source === "combatants") return cards().map((card) => card.name);
	if (source === "effects") return effects;
	if (source === "held") return [...(about?.conditions ?? []), ...namesIn(about?.effects)];
	const [scope, key] = source.split(".");
	if (!key) return [...(words[source] ?? []), ...rowsOf(source).map((row) => row.name)];
	const whose = scope === "sheet" && about ? [about] : cards();
	return whose.flatMap((card) => namesIn(card.sheet?.[key]));
}

/** The list for this input, to put beside it. @param {HTMLInputElement} input @param {Schema} schema @param {Card} [about] */
export function suggest(input, schema, about) {
	const sources = schema["x-suggesting"] ?? [];
	const words = [...new Set(sources.flatMap((source) => wordsFrom(source, about)))].filter(Boolean);
	if (!words.length) return null;
	const list = h(
		"datalist",
		{ id: uniqueId() },
		words.map((value) => h("option", { value })),
	);
	input.setAttribute("list", list.id);
	return list;
}
