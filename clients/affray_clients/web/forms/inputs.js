// Controls for single values. One that is left alone gives back just what it was given.

import { button, h, uniqueId } from "../lib/dom.js";
import { helpOf, inWords, labelOf, spaced } from "../lib/words.js";
import { cards } from "../wire/session.js";
import { picker } from "./picker.js";
import { figuresOf, rowNamed, tablesOf } from "./schema.js";
import { suggest } from "./suggestions.js";

/** @import { Option } from "./picker.js" */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {Schema} schema
 * @property {any} [value]
 * @property {boolean} [required]
 * @property {Card} [about] The combatant whom the form concerns.
 */

/** @param {Field} field @returns {Control} */
export function textInput(field) {
	const { key, schema, value, required, about } = field;
	const numeric = schema.type === "integer" || schema.type === "number";
	const placeholder = inWords(schema.default) || (schema.format === "dice" ? "dice" : null);
	const common = { name: key, required, placeholder, autocomplete: "off" };
	const input =
		schema.format === "text"
			? h("textarea", { ...common, rows: 2 })
			: h("input", { ...common, ...(numeric && numberBox(schema)) });
	input.value = Array.isArray(value) ? value.join(" ") : (value ?? "");
	const initial = input.value;
	const words = input instanceof HTMLInputElement && suggest(input, schema, about);
	return {
		node: labelled(field, input, [input, words], numeric ? "narrow" : schema.format === "text" ? "wide" : ""),
		read() {
			if (input.value === initial) return value;
			if (!input.value.trim()) return undefined;
			return numeric && input.checkValidity() ? Number.parseFloat(input.value) : input.value.trim();
		},
	};
}

/** A browser's own box for numbers drops letters as they are typed, and would make 16 of 1d6. @param {Schema} schema */
export function numberBox({ type, minimum = -1 }) {
	const [part, title] = type === "number" ? ["\\d*\\.?", "A number"] : ["", "A whole number"];
	// A phone's keypad has no minus.
	const inputmode = minimum < 0 ? null : part ? "decimal" : "numeric";
	return { pattern: `\\s*${minimum < 0 ? "[+\\-]" : "\\+"}?${part}\\d+[\\s%]*`, title, inputmode };
}

/** For a key that takes a number, or else dice, a word or a name. @param {Field} field @returns {Control} */
export function textOrNumber(field) {
	const { format } = field.schema;
	const names = format === "combatant" ? { "x-suggesting": ["combatants"] } : {};
	const { node, read } = textInput({ ...field, schema: { ...field.schema, ...names } });
	node.classList.toggle("narrow", format === "dice");
	return { node, read: () => (/^[-+]?\d+$/.test(read()) ? Number(read()) : read()) };
}

/** @param {Field} field @returns {Control} */
export function checkbox({ key, schema, value }) {
	const initial = Boolean(value ?? schema.default);
	const input = h("input", { type: "checkbox", name: key, checked: initial });
	return {
		node: h("label", { class: "field tick" }, input, h("span", {}, labelOf(key), hint(schema))),
		read: () => (input.checked === initial ? value : input.checked),
	};
}

/** @param {Field} field @param {[value: any, label: string][]} choices @returns {Control} */
export function select(field, choices) {
	const initial = field.value ?? field.schema.default;
	const known = choices.some(([value]) => value === initial);
	/** @type {[any, string][]} */
	const blank = [[undefined, "—"]];
	const all = known && field.schema.default != null ? choices : [...blank, ...choices];
	const options = all.map(([value, label]) =>
		h("option", { value: value ?? "", selected: known && value === initial }, label),
	);
	const input = h("select", { name: field.key, required: field.required }, options);
	const first = input.selectedIndex;
	return {
		node: labelled(field, input, input),
		read: () => (input.selectedIndex === first ? field.value : all[input.selectedIndex][0]),
	};
}

/** A few values side by side. @param {Field} field @param {[value: any, label: string][]} choices @returns {Control} */
export function taps({ key, schema, value }, choices) {
	const name = uniqueId();
	let chosen = value;
	const chips = choices.map(([each, label]) => {
		const checked = each === (value ?? schema.default);
		const oninput = () => {
			chosen = each === schema.default ? undefined : each;
		};
		return h("label", { class: "chip" }, h("input", { type: "radio", name, checked, oninput }), label);
	});
	return {
		node: h(
			"fieldset",
			{ class: "field wide taps" },
			h("legend", {}, labelOf(key)),
			h("div", { class: "buttons" }, chips),
		),
		read: () => chosen,
	};
}

/** @param {Field} field */
export function enumSelect(field) {
	return select(
		field,
		(field.schema.enum ?? []).map((value) => [value, spaced(value)]),
	);
}

/** @param {Field} field */
export function combatantSelect(field) {
	return select(
		field,
		cards().map((card) => [card.id, card.name]),
	);
}

/** Several combatants, in the order in which they were ticked. @param {Field} field @returns {Control} */
export function combatantTicks({ key, value }) {
	const chosen = new Set(value ?? []);
	const boxes = cards().map((card) => {
		const input = h("input", {
			type: "checkbox",
			checked: chosen.has(card.id),
			onchange: () => tick(input.checked),
		});
		/** @param {boolean} on */
		function tick(on) {
			input.checked = on;
			if (on) chosen.add(card.id);
			else chosen.delete(card.id);
		}
		return { card, tick, node: h("label", { class: "chip" }, input, card.name) };
	});
	const sides = [...new Set(cards().flatMap((card) => card.side ?? []))].map((side) => {
		const members = boxes.filter(({ card }) => card.side === side);
		function tickAll() {
			const on = members.some(({ card }) => !chosen.has(card.id));
			for (const each of members) each.tick(on);
		}
		return button(`All ${side || "foes"}`, tickAll, { class: "more" });
	});
	const chips = h(
		"div",
		{ class: "buttons" },
		sides,
		boxes.map((each) => each.node),
	);
	return {
		node: h("fieldset", { class: "field wide" }, h("legend", {}, labelOf(key)), chips),
		read: () => [...chosen],
	};
}

export const NO_MATCH = "No table has that.";

/** @param {string} table @param {boolean} [asEntries] A row that starts an entry gives its cells, to be changed. */
export function rowOptions(table, asEntries = false) {
	return tablesOf(table).flatMap(({ rows, starts }) =>
		rows.map((row) => {
			const { aliases, ...cells } = row;
			return {
				label: row.name,
				aliases,
				figures: figuresOf(row),
				value: starts && asEntries ? cells : row.id || row.name,
			};
		}),
	);
}

/** Any text will do, and the schema's examples are a click away. @param {Field} field @param {string[]} examples */
export function examplePicker(field, examples) {
	return searchInput(
		field,
		examples.map((value) => ({ label: value, figures: "", value })),
	);
}

/** @param {Field} field @param {string} table */
export function rowPicker(field, table) {
	return searchInput(field, rowOptions(table), rowNamed(table, field.value));
}

/** @param {Field} field @param {Option[]} options @param {Data} [row] The one chosen. @returns {Control} */
function searchInput(field, options, row) {
	let chosen = {
		label: row?.name ?? field.value ?? "",
		figures: row ? figuresOf(row) : "",
		value: field.value,
	};
	const figures = h("small", {}, chosen.figures);
	const { node, input } = picker(
		options,
		(option) => {
			chosen = option;
			input.value = option.label;
			figures.textContent = option.figures;
		},
		{ name: field.key, value: chosen.label, placeholder: "Search…", required: field.required },
		field.schema["x-table"] && NO_MATCH,
	);
	input.addEventListener("input", () => figures.replaceChildren());
	return {
		node: labelled(field, input, [node, figures], "roomy"),
		read: () => (input.value === chosen.label ? chosen.value : input.value.trim() || undefined),
	};
}

/** @param {Field} field @param {HTMLElement} input @param {Child} content */
export function labelled({ key, schema }, input, content, width = "") {
	input.id = uniqueId();
	return h(
		"div",
		{ class: `field ${width}` },
		h("label", { for: input.id }, labelOf(key)),
		content,
		hint(schema),
	);
}

/** @param {Schema} schema */
function hint({ description }) {
	return description && h("small", {}, helpOf(description));
}
