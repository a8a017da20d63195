// Outcomes, each a sentence with blanks. The rules say which there are, and how they read.

import { button, h } from "../lib/dom.js";
import { capitalized, inWords, labelOf } from "../lib/words.js";
import { session } from "../wire/session.js";
import { control, withTyped } from "./fields.js";
import { select } from "./inputs.js";
import { readyButtons, removableItems } from "./items.js";

/** @import { Field } from "./inputs.js" */

const BLANK = /\{(\w+)\}/;

/** @param {Field} field @returns {Control} */
export function outcomeList({ key, schema, value, about }) {
	const items = removableItems();
	/** @param {Data} outcome */
	const add = (outcome) => items.add(sentence(outcome, about), "this outcome", "outcome");
	for (const outcome of value ?? []) add(outcome);

	function choose() {
		const word = adding.value;
		adding.value = "";
		// An outcome with no blank of its own is said by being there.
		const isPlain = session.forms.outcomes[word].schema.properties?.[word].type === "boolean";
		const row = add({ [word]: isPlain || undefined });
		/** @type {HTMLElement | null} */ (row.querySelector("input, select, textarea"))?.focus();
	}
	const words = Object.entries(session.forms.outcomes).map(([word, form]) =>
		h("option", { value: word }, capitalized(form.sentence[0].replace(new RegExp(BLANK, "g"), "…"))),
	);
	const adding = h(
		"select",
		{ class: "more", "aria-label": `Add to ${labelOf(key).toLowerCase()}`, onchange: choose },
		h("option", { value: "" }, "Add an outcome…"),
		words,
	);
	return {
		node: h(
			"fieldset",
			{ class: "field wide outcomes" },
			h("legend", {}, labelOf(key)),
			items.node,
			h("div", { class: "buttons" }, adding, readyButtons(schema, add)),
		),
		// An empty list can mean something, so one that has been emptied is left out.
		read() {
			const outcomes = items.read();
			return outcomes.length || value?.length === 0 ? outcomes : undefined;
		},
	};
}

/** One whose rule is off is kept as it is. @param {Data} value @param {Card} [about] @returns {Control} */
function sentence(value, about) {
	const form = Object.keys(value)
		.map((key) => session.forms.outcomes[key])
		.find(Boolean);
	if (!form) return { node: h("span", {}, inWords(value)), read: () => value };
	/** @type {Map<string, Control>} */
	const blanks = new Map();

	/** @param {string} key */
	function blank(key) {
		const schema = form?.schema.properties?.[key] ?? {};
		const field = { key, schema, value: value[key], required: form?.schema.required?.includes(key), about };
		const made = schema["x-taps"] ? select(field, schema["x-taps"]) : control(field);
		blanks.set(key, made);
		return made.node;
	}
	/** @param {string} template */
	function piece(template) {
		const parts = template.replace(/^,/, "").split(BLANK);
		const nodes = parts.map((part, index) => (index % 2 ? blank(part) : part.trim()));
		return h("span", { class: "piece" }, nodes);
	}

	const said = form.sentence.map((each, index) => piece(index ? each : capitalized(each)));
	const asides = form.asides.map((each) => {
		const node = piece(each);
		node.hidden = value[each.match(BLANK)?.[1] ?? ""] === undefined;
		return node;
	});
	function unfold() {
		for (const each of asides) each.hidden = false;
		more.hidden = true;
	}
	const more = button("more", unfold, { class: "quiet", hidden: asides.every((each) => !each.hidden) });
	return {
		node: h("div", { class: "sentence" }, said, asides, more),
		read: () => withTyped(value, [...blanks]),
	};
}
