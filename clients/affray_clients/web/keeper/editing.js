// Editing someone who is in the fight. A figure that play has changed is shown, and set, as it stands now.

import { wholeSheet, withKeys, without } from "../forms/schema.js";
import { openForm } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { topDialog } from "../lib/notices.js";
import { request, send } from "../wire/session.js";
import { changedKeys, orphanNote, sheetControl } from "./sheets.js";

const HELP = "Figures are as they stand now. Changing a maximum moves its figure by as much.";
// Forms keep the keys that they do not know, so this one says which of a list's entries each began as.
const ORIGIN = " origin";
const most = (/** @type {string} */ key) => `max_${key}`;

/** Only what was changed is sent, so that what happens meanwhile stands. @param {Card & Data} card */
export async function openEditor(card) {
	const before = wholeSheet(card);
	const about = { who: card.id };
	const [standing, orphans] = await Promise.all([request("standing", about), request("orphans", about)]);
	// On a slow link, something else may have been opened meanwhile.
	if (topDialog()) return;
	const declared = withKeys({}, "sheet").properties ?? {};
	const maxima = Object.keys(standing).filter((key) => declared[key]?.["x-maximum"]);
	const shown = { ...before };
	for (const [key, value] of Object.entries(standing))
		shown[key] = Array.isArray(value) ? before[key]?.map(withFiguresFrom(value)) : value;
	for (const key of maxima) shown[most(key)] = card[most(key)];
	const inputs = sheetControl(shown, (schema) => withMaxima(without(schema, ["count"]), maxima));

	async function save() {
		const typed = inputs.read();
		const [sheet, now] = /** @type {Data[]} */ ([{}, {}]);
		for (const key of changedKeys(shown, typed)) {
			const [value, bounded] = [typed[key], maxima.find((each) => most(each) === key)];
			if (bounded) sheet[bounded] = value ?? null;
			else if (Array.isArray(standing[key]))
				[sheet[key], now[key]] = split(value ?? [], before[key], shown[key]);
			else if (key in standing && value !== undefined) now[key] = value;
			else if (!maxima.includes(key)) sheet[key] = value ?? null;
		}
		if (Object.keys({ ...sheet, ...now }).length) await send({ do: "edit", who: card.id, sheet, now });
	}
	async function prune() {
		await save();
		const { sheet } = await request("orphans", { who: card.id });
		await send({ do: "edit", who: card.id, sheet });
		dialog.close();
	}
	const content = [
		h("p", { class: "help" }, HELP),
		orphans.keys.length > 0 && orphanNote(orphans.keys, prune),
		inputs.node,
	];
	const dialog = openForm(card.name, content, "Save", save, "large");
}

/** Puts the present figure before each maximum. @param {Schema} schema @param {string[]} maxima @returns {Schema} */
function withMaxima(schema, maxima) {
	const present = withKeys({}, "now").properties ?? {};
	const properties = Object.entries(schema.properties ?? {}).flatMap(([key, each]) =>
		maxima.includes(key)
			? [
					[key, present[key]],
					[most(key), each],
				]
			: [[key, each]],
	);
	return { ...schema, properties: Object.fromEntries(properties) };
}

/** @param {Data[]} figures Each has the `name` of the entry that it is for. */
function withFiguresFrom(figures) {
	return (/** @type {any} */ entry, /** @type {number} */ index) => {
		const { name, ...own } = figures.find((each) => each.name === entry.name) ?? {};
		return name ? { ...entry, ...own, [ORIGIN]: { index, keys: Object.keys(own) } } : entry;
	};
}

/**
 * A list as the sheet is to have it, and the figures to set. Those that were left alone go back to what the sheet said.
 * @param {any[]} typed @param {any[]} before @param {any[]} shown
 */
function split(typed, before, shown) {
	/** @type {Data[]} */
	const figures = [];
	const entries = typed.map((each) => {
		if (!each[ORIGIN]) return each;
		const { [ORIGIN]: origin, ...entry } = each;
		const changed = changedKeys(shown[origin.index], each);
		// Under a new name it may pass for a new one, so all its figures are said again.
		const said = origin.keys.filter(
			(/** @type {string} */ key) => changed.includes(key) || changed.includes("name"),
		);
		if (said.length) figures.push(Object.fromEntries(["name", ...said].map((key) => [key, entry[key]])));
		for (const key of origin.keys) if (!changed.includes(key)) entry[key] = before[origin.index][key];
		return entry;
	});
	return [entries, figures];
}
