// From a JSON Schema to a form. Lists and tables nest the controls of inputs.js.

import { button, h } from "../lib/dom.js";
import { inWords, labelOf } from "../lib/words.js";
import { isTable } from "../wire/patch.js";
import { session } from "../wire/session.js";
import {
	checkbox,
	combatantSelect,
	combatantTicks,
	enumSelect,
	examplePicker,
	labelled,
	NO_MATCH,
	rowOptions,
	rowPicker,
	select,
	taps,
	textInput,
	textOrNumber,
} from "./inputs.js";
import { readyButtons, removableItems } from "./items.js";
import { outcomeList } from "./outcomes.js";
import { picker } from "./picker.js";
import { rowButton } from "./rows.js";
import { figuresOf, keysByRule, rowNamed, variantsOf, withKeys } from "./schema.js";
import { suggest } from "./suggestions.js";

/** @import { Field } from "./inputs.js" */

// So many fields are all shown, even in a brief form.
const FEW = 4;

/**
 * The fields of an object. Keys that the schema lacks, such as those of a rule that is off, are kept.
 * @param {Schema} schema @param {Data} [value]
 * @param {{ about?: Card, brief?: boolean }} [settings] `brief` folds away what is seldom needed.
 * @returns {Control}
 */
export function fields(schema, value = {}, { about, brief } = {}) {
	const properties = Object.entries(schema.properties ?? {});
	const has = (/** @type {string} */ key) => value[key] !== undefined;
	const parts = properties.map(([key, each]) => {
		const required = schema.required?.includes(key);
		const isUpFront = required || has(key) || each["x-front"]?.some(has) === false;
		const made = control({ key, schema: each, value: value[key], required, about });
		return {
			key,
			required,
			folded: brief && properties.length > FEW && !isUpFront,
			needs: each["x-with"],
			...made,
		};
	});
	const rank = (/** @type {(typeof parts)[0]} */ part) =>
		part.required ? Number(part.key !== "name") : brief && has(part.key) ? 2 : 3;
	parts.sort((a, b) => rank(a) - rank(b));
	const grid = (/** @type {Control[]} */ some) =>
		h(
			"div",
			{ class: "fields" },
			some.map((part) => part.node),
		);
	const folded = parts.filter((part) => part.folded);
	const more = folded.length > 0 && h("details", {}, h("summary", {}, "More"), grid(folded));
	const node = h("div", { onchange: hideIdle }, grid(parts.filter((part) => !part.folded)), more);
	const read = () =>
		withTyped(
			value,
			parts.map((part) => [part.key, part]),
		);
	const conditional = parts.filter((part) => part.needs);
	function hideIdle() {
		if (!conditional.length) return;
		const now = read();
		for (const { key, needs = [], node } of conditional)
			node.hidden = ![key, ...needs].some((each) => each in now);
	}
	hideIdle();
	return { node, read };
}

/** An object with what its controls now hold, less any key that is blank. @param {Data} value @param {[string, Control][]} controls */
export function withTyped(value, controls) {
	const all = { ...value, ...Object.fromEntries(controls.map(([key, each]) => [key, each.read()])) };
	return Object.fromEntries(Object.entries(all).filter(([, each]) => each !== undefined));
}

/** @param {Field} given @returns {Control} */
export function control(given) {
	const made = plainControl(given);
	const [table, input] = [variantsOf(given.schema)[0]["x-writing"], made.node.querySelector("input")];
	if (table && input) made.node.append(rowButton(table, input) ?? "");
	return made;
}

/** @param {Field} given @returns {Control} */
function plainControl(given) {
	const variants = variantsOf(given.schema);
	const schema = (isTable(given.value) && variants.find((each) => each.type === "object")) || variants[0];
	const field = { ...given, schema };
	const text = variants.find((each) => each.type === "string");
	if (text && variants.some((each) => each.type === "integer"))
		return textOrNumber({ ...field, schema: text });
	if (schema.items?.["x-outcome"]) return outcomeList(field);
	if (schema["x-taps"]) return taps(field, schema["x-taps"]);
	if (schema["x-table"]) return rowPicker(field, schema["x-table"]);
	if (schema.format === "combatant") return combatantSelect(field);
	if (schema.enum) return enumSelect(field);
	if (schema.type === "string" && schema.examples) return examplePicker(field, schema.examples);
	if (schema.type === "boolean") {
		return schema.default === null
			? select(field, [
					[true, "yes"],
					[false, "no"],
				])
			: checkbox(field);
	}
	if (schema.type === "array")
		return schema.items?.format === "combatant" ? combatantTicks(field) : list(field);
	if (schema.type === "object") return schema.properties || schema["x-keys"] ? group(field) : pairs(field);
	return textInput(field);
}

/** @param {Field} field @returns {Control} */
function group({ key, schema, value, about }) {
	const inner = fields(withKeys(schema), value, { about });
	// Keys that other rules add may be many.
	const [box, title] = /** @type {(keyof HTMLElementTagNameMap)[]} */ (
		schema["x-keys"] && !value ? ["details", "summary"] : ["fieldset", "legend"]
	);
	return {
		node: h(box, { class: "field wide" }, h(title, {}, labelOf(key)), inner.node),
		read: () => unlessEmpty(inner.read(), value),
	};
}

/** Items are rows of a table, words, or objects with fields of their own. @param {Field} field @returns {Control} */
function list(field) {
	const variants = variantsOf(field.schema.items ?? {});
	const table = variants.find((each) => each["x-table"])?.["x-table"];
	const object = variants.find((each) => each.type === "object");
	const items = removableItems();
	/** @param {any} value */
	function add(value) {
		if (object && isTable(value)) {
			const inner = fields(withKeys(object), value, { about: field.about, brief: true });
			return items.add(inner, value.name ?? "this entry", "entry");
		}
		const row = table ? rowNamed(table, value) : undefined;
		const node = h(
			"span",
			{ title: row && figuresOf(row) },
			h("b", {}, row?.name ?? inWords(value)),
			" ",
			row && h("small", {}, figuresOf(row)),
		);
		return items.add({ node, read: () => value }, row?.name ?? inWords(value));
	}
	for (const value of field.value ?? []) add(value);

	const words = (variants[0].enum ?? []).map((value) => ({ label: inWords(value), figures: "", value }));
	const options = [
		...(table ? rowOptions(table, Boolean(object)) : words),
		...(object ? startersOf(object) : []),
	];
	const own =
		object && button("Write your own", () => add({}).querySelector("input")?.focus(), { class: "more" });
	if (variants[0] === object && !options.length) {
		const buttons = h("div", { class: "buttons" }, own, readyButtons(field.schema, add));
		return {
			node: h("fieldset", { class: "field wide" }, h("legend", {}, labelOf(field.key)), items.node, buttons),
			read: () => unlessEmpty(items.read(), field.value),
		};
	}
	const { node, input } = picker(
		options,
		({ value }) => take(value),
		{ name: field.key, placeholder: options.length ? "Search to add…" : "Type, then Enter" },
		table && `${NO_MATCH}${object ? " Press Enter to write your own." : ""}`,
	);
	const typed = () =>
		["integer", "number"].includes(String(variants[0].type)) ? Number(input.value) : input.value.trim();
	/** A second Webley is Webley 2. @param {string} wanted */
	function unusedName(wanted) {
		const used = new Set(items.read().map((each) => each?.name));
		let name = wanted;
		for (let number = 2; used.has(name); number++) name = `${wanted} ${number}`;
		return name;
	}
	/** @param {any} value */
	function take(value) {
		input.value = "";
		const row = add(isTable(value) ? { ...value, name: unusedName(value.name) } : value);
		input.scrollIntoView({ block: "nearest" });
		return row;
	}
	input.addEventListener("keydown", (event) => {
		if (event.key !== "Enter" || event.defaultPrevented || !input.value.trim()) return;
		event.preventDefault();
		if (!table || rowNamed(table, typed())) take(typed());
		else if (object) take({ name: typed() }).querySelector("input")?.focus();
		input.dispatchEvent(new Event("change", { bubbles: true }));
	});
	const adding = h(
		"div",
		{ class: "adding" },
		node,
		!options.length && suggest(input, field.schema, field.about),
		own,
	);
	return {
		node: labelled(field, input, [items.node, adding], object ? "wide" : "roomy"),
		// What was typed and not yet entered counts too.
		read: () => unlessEmpty([...items.read(), ...(input.value.trim() ? [typed()] : [])], field.value),
	};
}

/**
 * Where each rule adds keys to an object, the rows of its first table begin one: a caliber begins a gun.
 * @param {Schema} object
 */
function startersOf(object) {
	return keysByRule(object["x-keys"] ?? "").flatMap(([, schema]) => {
		const tables = Object.entries(schema.properties ?? {}).map(([key, each]) => [
			key,
			variantsOf(each)[0]["x-table"],
		]);
		const [key, table] = tables.find(([, name]) => name) ?? [];
		if (!key || !table) return [];
		const noun = session.forms.tables[table]?.noun;
		return rowOptions(table).map(({ label, figures, value }) => ({
			label,
			figures: `${noun ?? key} · ${figures}`,
			value: { name: label, [key]: value },
		}));
	});
}

/** Names with a value each, such as skills. @param {Field} field @returns {Control} */
function pairs({ key, schema, value, about }) {
	const inner = typeof schema.additionalProperties === "object" ? schema.additionalProperties : {};
	const items = removableItems();
	/** @param {string} name @param {any} [given] */
	function add(name, given) {
		const left = h("input", { value: name, "aria-label": `Name in ${key}`, autocomplete: "off" });
		const right = control({ key: "value", schema: inner, value: given, about });
		const figure = /** @type {HTMLInputElement | null} */ (right.node.querySelector("input, select"));
		const link = () => {
			if (figure) figure.required = Boolean(left.value.trim());
			figure?.setAttribute("aria-label", left.value || "Value");
		};
		left.addEventListener("input", link);
		link();
		const node = h("span", { class: "pair" }, left, suggest(left, schema, about), right.node);
		items.add({ node, read: () => [left.value.trim(), right.read()] }, name || "this row", "paired");
		return left;
	}
	for (const [name, given] of Object.entries(value ?? {})) add(name, given);
	const more = button(`Add to ${key}`, () => add("").focus(), { class: "more" });
	return {
		node: h("fieldset", { class: "field wide" }, h("legend", {}, labelOf(key)), items.node, more),
		read: () => unlessEmpty(Object.fromEntries(items.read().filter(([name]) => name)), value),
	};
}

/** An emptied list is sent as empty, and one that was never filled is left out. @param {Data} now @param {unknown} before */
function unlessEmpty(now, before) {
	return Object.keys(now).length || before !== undefined ? now : undefined;
}
