// Writing a house rule, as a sentence with blanks.

import { asClauses, clauseList } from "../forms/clauses.js";
import { control, withTyped } from "../forms/fields.js";
import { labelled } from "../forms/inputs.js";
import { form, openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { newest } from "../lib/newest.js";
import { capitalized, loose, spaced } from "../lib/words.js";
import { Refusal } from "../wire/connection.js";
import { ask, send, session } from "../wire/session.js";
import { trial } from "./trial.js";

const WHOLE = { type: "integer" };
const CHANGES = {
	add: { ...WHOLE, description: "A whole number, such as 2 or -10." },
	times: { type: "string", description: "Such as 2 or 1/2." },
	at_least: WHOLE,
	at_most: WHOLE,
};
const THEN = { type: "array", items: { "x-outcome": true } };
const KINDS = { on: "When…", change: "Change…", power: "Or…" };

/**
 * @param {Data} [start] A rule to begin from.
 * @param {{ was?: string, tables?: Data }} [settings] The name of the rule that this rewrites, and rows that it needs.
 */
export function openEditor(start = {}, { was, tables } = {}) {
	const { occasions = [], edition, packs = [] } = session.forms.writing;
	const name = control({ key: "name", schema: { type: "string" }, value: start.name, required: true });
	const secret = control({
		key: "secret",
		schema: { type: "boolean", description: "The players never see it, only what comes of it." },
		value: start.secret,
	});
	const about = control({ key: "about", schema: { type: "string", format: "text" }, value: start.about });
	const examples = packs.map((each) => each.name);
	const pack = control({ key: "pack", schema: { type: "string", examples }, value: start.pack });
	const choice = occasionSelect(occasions, start);
	const place = h("div", { class: "fields" });
	/** What was typed under any occasion, so that going back to one loses nothing. @type {Data} */
	let typed = { ...start };
	/** @type {[string, Control][]} */
	let blanks = [];

	function drawBlanks() {
		for (const [key, each] of blanks)
			typed = { ...typed, [key]: isClauses(key) ? Object.fromEntries(each.read()) : each.read() };
		const occasion = occasions[Number.parseInt(choice.value, 10)];
		blanks = occasion ? blanksFor(occasion, typed) : [];
		fill(
			place,
			occasion?.note && h("p", { class: "help field wide" }, occasion.note),
			blanks.map(([, each]) => each.node),
		);
	}
	function read() {
		const occasion = occasions[Number.parseInt(choice.value, 10)];
		if (!occasion) throw new Refusal("invalid", "choose what the rule is about");
		const said = blanks.map(([key, each]) => [key, isClauses(key) ? asClauses(each.read()) : each.read()]);
		const kept = { edition: start.edition ?? edition ?? undefined, enabled: start.enabled };
		const kind = { [occasion.key]: occasion.key === "power" || occasion.name };
		return withTyped(
			{ ...kept, ...kind, ...Object.fromEntries(said) },
			Object.entries({ name, secret, about, pack }),
		);
	}
	/** Under another's name it would replace that rule, with no word said. */
	function checked() {
		const rule = read();
		const others = (session.forms.writing.rules ?? []).filter((each) => each.rule.name !== was);
		if (others.some((each) => loose(each.rule.name) === loose(rule.name ?? "")))
			throw new Refusal("invalid", `there is a rule called ${rule.name} already; give this one another name`);
		return rule;
	}
	/** The rows come only if the fight has none of their names. */
	const rowsNeeded = () =>
		Object.fromEntries(
			Object.entries(tables ?? {}).map(([table, rows]) => [
				table,
				rows.filter(
					(/** @type {Data} */ row) =>
						!session.forms.tables[table].rows.some((each) => loose(each.name) === loose(row.name)),
				),
			]),
		);

	const sentence = h("p", { class: "finished", "aria-live": "polite" });
	const refresh = newest(async (overtaken) => {
		const [text, isDraft] = await inWords();
		if (overtaken()) return;
		fill(sentence, text);
		sentence.classList.toggle("help", isDraft);
	});
	/** @returns {Promise<[string, boolean]>} */
	async function inWords() {
		try {
			return [
				(await ask("sentence", { rule: { name: "New rule", ...checked() }, tables: rowsNeeded() })).text,
				false,
			];
		} catch (error) {
			if (!(error instanceof Refusal)) throw error;
			return [capitalized(spaced(error.message.replaceAll("`", ""))), true];
		}
	}
	const tried = trial(() => {
		const { enabled, ...rule } = { name: "New rule", enabled: true, ...checked() };
		const stands = was && session.state.rules.includes(was);
		if (stands && !node.hasAttribute("data-unsent")) return { without: [was] };
		return {
			packs: [{ rule: [rule], tables: rowsNeeded() }],
			without: stands && loose(was) !== loose(rule.name) ? [was] : [],
		};
	});
	async function adopt() {
		const rule = checked();
		const renamed = was && was !== rule.name ? { forget: [was] } : {};
		await send({ do: "rules", tables: rowsNeeded(), rule: [rule], ...renamed });
		dialog.close();
	}

	const writing = h(
		"div",
		{ class: "writing" },
		h(
			"div",
			{ class: "fields" },
			name.node,
			labelled({ key: "what it is about", schema: {} }, choice, choice, "roomy"),
		),
		place,
		secret.node,
		h("details", {}, h("summary", {}, "More"), h("div", { class: "fields" }, about.node, pack.node)),
	);
	choice.addEventListener("change", drawBlanks);
	for (const type of ["input", "change"])
		writing.addEventListener(type, () => {
			refresh();
			tried.clear();
		});
	const beside = h("aside", { "aria-label": "The finished rule" }, sentence, tried.node);
	const node = form(
		h("div", { class: "beside" }, writing, beside),
		was ? "Keep the change" : "Adopt it",
		adopt,
	);
	const dialog = openDialog(was ? "Edit a house rule" : "Write a house rule", node, "large wider");
	drawBlanks();
	refresh();
}

/** @param {string} key */
const isClauses = (key) => key === "if" || key === "unless";

/** @param {Wire.OccasionForm[]} occasions @param {Data} rule */
function occasionSelect(occasions, rule) {
	const groups = Object.entries(KINDS).map(([key, label]) => {
		const options = occasions.map(({ key: kind, name, says }, index) => {
			const words = { on: `When ${says}`, change: `Change ${says}` }[key] ?? "Give people a power";
			const selected = key === "power" ? Boolean(rule.power) : rule[key] === name;
			return kind === key && h("option", { value: index, selected }, words);
		});
		return h("optgroup", { label }, options);
	});
	return h("select", { required: true }, h("option", { value: "" }, "Choose…"), groups);
}

/** In the order of the sentence. @param {Wire.OccasionForm} occasion @param {Data} rule @returns {[string, Control][]} */
function blanksFor({ key: kind, facts }, rule) {
	/** @param {[string, Schema]} field @returns {[string, Control]} */
	const blank = ([key, schema]) => [key, control({ key, schema, value: rule[key] })];
	/** @type {[string, Control][]} */
	const clauses = ["if", "unless"].map((key) => [key, clauseList(key, facts, rule[key])]);
	if (kind === "change") return [...Object.entries(CHANGES).map(blank), ...clauses];
	const properties = Object.assign({}, ...(session.forms.writing.cost ?? []).map((each) => each.properties));
	const cost = kind === "power" ? [blank(["cost", { type: "object", properties }])] : [];
	return [...clauses, ...cost, blank(["then", THEN])];
}
