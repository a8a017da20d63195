// The `if` or the `unless` of a written rule. The rules say which facts there are, and how they read.

import { h } from "../lib/dom.js";
import { capitalized, loose } from "../lib/words.js";
import { Refusal } from "../wire/connection.js";
import { control } from "./fields.js";
import { select, textInput } from "./inputs.js";
import { removableItems } from "./items.js";

/** @typedef {Wire.FactForm} Fact */

/** @type {[string, string][]} */
const COMPARISONS = [
	[">=", "at least"],
	["<=", "at most"],
	[">", "more than"],
	["<", "less than"],
	["", "exactly, or as in 3-6"],
];
const COMPARED = /^([<>]=?)\s*(.*)$/;
// So many choices are all in sight.
const FEW = 14;

/** Those of the `value` that are none of these facts are left out. @param {string} word @param {Fact[]} facts @param {Data} [value] @returns {Control} */
export function clauseList(word, facts, value = {}) {
	const items = removableItems();
	/** @param {Fact} fact @param {string} [key] */
	const add = (fact, key) => items.add(clause(fact, key, key && value[key]), "this fact", "outcome");
	for (const key of Object.keys(value)) {
		const fact = facts.find((each) => (each.takes_name ? key.startsWith(`${each.key}.`) : key === each.key));
		if (fact) add(fact, key);
	}

	function choose() {
		const row = add(/** @type {Fact} */ (facts.find((each) => each.key === adding.value)));
		adding.value = "";
		/** @type {HTMLElement | null} */ (row.querySelector("input") ?? row.querySelector("select"))?.focus();
	}
	// Where one person has two parts, their facts are offered once.
	const distinct = facts.filter((fact) => facts.find((each) => each.says[0] === fact.says[0]) === fact);
	const groups = [...new Set(["", ...distinct.map((fact) => fact.whose ?? "")])].map((whose) =>
		h(
			"optgroup",
			{ label: capitalized(whose || "what happens") },
			distinct
				.filter((fact) => (fact.whose ?? "") === whose)
				.map((fact) => h("option", { value: fact.key }, menuLabel(fact))),
		),
	);
	const adding = h(
		"select",
		{ class: "more", "aria-label": `Add to ${word}`, onchange: choose },
		h("option", { value: "" }, "Choose a fact…"),
		groups,
	);
	return {
		node: h(
			"fieldset",
			{ class: "field wide clauses" },
			h("legend", {}, capitalized(word)),
			items.node,
			adding,
		),
		read: () => items.read(),
	};
}

/** What a list has read, as a rule takes it. @param {[string, Value][]} pairs */
export function asClauses(pairs) {
	if (pairs.some(([, value]) => value === undefined))
		throw new Refusal("invalid", "a fact is still blank; fill it in, or remove it");
	if (new Set(pairs.map(([key]) => loose(key))).size < pairs.length)
		throw new Refusal(
			"invalid",
			"one thing is asked twice; give several words for it at once, or a span such as 3-6",
		);
	return pairs.length ? Object.fromEntries(pairs) : undefined;
}

/** @param {Fact} fact */
function menuLabel({ says, kind }) {
	return capitalized(kind === "truth" ? `${says[0]}, or not` : `${says[0].replace("{name}", "…")} …`);
}

/** @param {Fact} fact @param {string | undefined} key @param {Value} value @returns {Control} */
function clause(fact, key, value) {
	const schema = { "x-suggesting": fact.suggesting };
	const name = textInput({
		key: "name in the fact",
		schema,
		value: key?.slice(fact.key.length + 1),
		required: true,
	});
	const [before, after] = fact.kind === "truth" ? [] : fact.says[0].split("{name}");
	const blank = { truth, number, word }[fact.kind](fact, value);
	return {
		node: h("div", { class: "piece" }, before, fact.takes_name && name.node, after, blank.node),
		read: () => [fact.takes_name ? `${fact.key}.${name.read() ?? ""}` : fact.key, blank.read()],
	};
}

/** @param {Fact} fact @param {Value} value @returns {Control} */
function truth({ key, says }, value) {
	return select({ key, schema: { default: true }, value: value ?? true }, [
		[true, says[0]],
		[false, says[1]],
	]);
}

/** @param {Fact} fact @param {Value} value @returns {Control} */
function number({ key }, value) {
	const given = [value ?? ">="].flat().join(", ");
	const [, sign, figure] = (!Array.isArray(value) && given.match(COMPARED)) || ["", "", given];
	const how = select({ key: "comparison", schema: { default: sign }, value: sign }, COMPARISONS);
	const much = textInput({ key, schema: {}, value: figure, required: true });
	function read() {
		if (how.read() === sign && much.read() === figure) return value;
		const typed = String(much.read() ?? "");
		if (!typed) return undefined;
		if (how.read() && /^[-+]?[\d.]+\s*%?$/.test(typed)) return `${how.read()} ${typed}`;
		const all = typed.split(/,\s+/).map((each) => (/^-?\d+$/.test(each) ? Number(each) : each));
		return all.length > 1 ? all : all[0];
	}
	return { node: h("span", { class: "piece" }, how.node, much.node), read };
}

/** @param {Fact} fact @param {Value} value @returns {Control} */
function word({ key, choices = [], suggesting }, value) {
	const given = [...new Set([value ?? []].flat())];
	const items = choices.length ? { enum: choices } : {};
	const list =
		choices.length && choices.length <= FEW
			? ticks(choices, given)
			: control({ key, schema: { type: "array", items, "x-suggesting": suggesting }, value: given });
	function read() {
		const all = list.read();
		if (JSON.stringify(all) === JSON.stringify(given)) return value;
		return all.length > 1 ? all : all[0];
	}
	return { node: list.node, read };
}

/** @param {string[]} choices @param {string[]} given @returns {Control} */
function ticks(choices, given) {
	const chosen = new Set(given);
	const others = choices.filter((each) => !given.some((had) => loose(had) === loose(each)));
	const chips = [...given, ...others].map((each) => {
		const oninput = () => chosen.delete(each) || chosen.add(each);
		return h(
			"label",
			{ class: "chip" },
			h("input", { type: "checkbox", checked: chosen.has(each), oninput }),
			each,
		);
	});
	return { node: h("span", { class: "buttons" }, chips), read: () => [...chosen] };
}
