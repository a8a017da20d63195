// Writing and changing sheets. Each rule that is on adds its own keys to the form.

import { fields } from "../forms/fields.js";
import { keysByRule, without } from "../forms/schema.js";
import { openForm } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { inWords, spaced } from "../lib/words.js";
import { send, session } from "../wire/session.js";

/** @param {Data} sheet @param {(schema: Schema) => Schema} [adapted] Changes what each rule asks for. @returns {Control} */
export function sheetControl(sheet, adapted = (schema) => schema) {
	const switchable = session.forms.rules.map((rule) => rule.name);
	const unfolded = session.forms.words["unfolded rule"] ?? [];
	// What cannot be switched off comes first, then what a rule asks to have unfolded.
	const place = (/** @type {string} */ rule) =>
		switchable.includes(rule) ? 2 - Number(unfolded.includes(rule)) : 0;
	const parts = keysByRule("sheet")
		.sort(([a], [b]) => place(a) - place(b))
		.map(([rule, whole]) => {
			const schema = without(adapted(whole), sheet.now ? [] : ["now"]);
			const keys = Object.keys(schema.properties ?? {});
			const given = Object.fromEntries(Object.entries(sheet).filter(([key]) => keys.includes(key)));
			const inputs = fields(schema, given);
			const open = place(rule) < 2 || Object.keys(given).length > 0;
			const node =
				rule === "engine" ? inputs.node : h("details", { open }, h("summary", {}, spaced(rule)), inputs.node);
			return { keys, node, read: inputs.read };
		});
	const asked = parts.flatMap((part) => part.keys);
	const kept = Object.fromEntries(Object.entries(sheet).filter(([key]) => !asked.includes(key)));
	return {
		node: h(
			"div",
			{ class: "sheet" },
			parts.map((part) => part.node),
		),
		read: () => Object.assign({}, kept, ...parts.map((part) => part.read())),
	};
}

/** @param {Data} [start] */
export function openRecruit(start = {}) {
	const sheet = sheetControl(start);
	openForm("Add to the fight", sheet.node, "Add", () => send({ do: "join", sheet: sheet.read() }), "large");
}

/** @param {Data} before @param {Data} now */
export function changedKeys(before, now) {
	return Object.keys({ ...before, ...now }).filter(
		(key) => JSON.stringify(before[key]) !== JSON.stringify(now[key]),
	);
}

/** A sheet at a glance. @param {Data} sheet */
export function synopsis({ name, notes, ...keys }) {
	const facts = Object.entries(keys).map(([key, value]) => [
		h("span", {}, h("span", { class: "label" }, spaced(key)), " ", inWords(value)),
		" ",
	]);
	return h("p", { class: "synopsis" }, facts);
}

/** @param {string[]} keys @param {() => unknown} remove */
export function orphanNote(keys, remove) {
	const text = `No installed rule uses ${keys.map((key) => `“${key}”`).join(", ")}. `;
	return h(
		"p",
		{ class: "caution small" },
		text,
		button(keys.length > 1 ? "Remove them" : "Remove it", remove),
	);
}
