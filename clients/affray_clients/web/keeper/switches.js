// A tick for every rule: the game first, then what is on, then the rest.

import { fields } from "../forms/fields.js";
import { button, h } from "../lib/dom.js";
import { capitalized, hasWords, helpOf, loose, spaced } from "../lib/words.js";
import { session } from "../wire/session.js";
import { changedKeys } from "./sheets.js";

/**
 * An installed rule, a written one, or a pack that comes with Affray and is not in the fight yet.
 * @typedef {Pick<Rule, "name" | "summary" | "role" | "needs" | "meets" | "options" | "is_game">
 *   & { label: string, tag?: string, written?: Data, shipped?: Wire.PackPreview }} Switch
 */

/** @returns {Switch[]} */
function switches() {
	const { rules = [], packs = [], shipped = [] } = session.forms.writing;
	const plain = { role: "", needs: [], meets: [], options: {}, is_game: false };
	const had = [...rules.map((each) => each.rule), ...packs].map((each) => loose(each.name));
	return [
		...rules.map(({ rule, sentence }) => {
			const role = [rule.secret && "secret", rule.pack !== rule.name && rule.pack].filter(Boolean).join(", ");
			return { ...plain, name: rule.name, label: rule.name, summary: sentence, written: rule, tag: role };
		}),
		...shipped
			.filter((pack) => !had.includes(loose(pack.name)))
			.map((pack) => {
				const rules = pack.provisions.filter((each) =>
					pack.pack.rule?.some((/** @type {Data} */ rule) => rule.name === each.name),
				);
				const summary = [pack.about, ...rules.map((each) => each.text)].join(" ");
				return { ...plain, name: pack.name, label: pack.name, summary, shipped: pack };
			}),
		...session.forms.rules.map((rule) => ({ ...rule, label: capitalized(spaced(rule.name)) })),
	];
}

/**
 * It reads as the difference from the rules in force: `with`, `packs`, `without` and `set`.
 * @param {Data} [draft] Such a difference, to go on from. @param {(rule: Switch) => Child} [actions] Buttons for each.
 * @returns {Control}
 */
export function rulesControl(draft = {}, actions = () => null) {
	const { rules: inForce, options } = session.state;
	const all = switches().map((rule) => {
		const input = h("input", { type: "checkbox", onchange: () => choose(rule, input.checked) });
		const set = options[rule.name] ?? {};
		const drafted = Object.entries(draft.set ?? {}).filter(([path]) => path.startsWith(`${rule.name}.`));
		const typed = Object.fromEntries(
			drafted.map(([path, value]) => [path.slice(rule.name.length + 1), value]),
		);
		const settings = fields(rule.options, { ...set, ...typed });
		const needs = rule.needs.length > 0 && ` Needs ${rule.needs.map(spaced).join(", ")}.`;
		const words = [
			h("b", {}, rule.label),
			" ",
			h("cite", {}, rule.role || rule.tag),
			" ",
			h("small", {}, helpOf(rule.summary), needs),
		];
		const node = h(
			"li",
			{},
			h("label", { class: "tick" }, input, h("span", {}, words)),
			settings.node,
			actions(rule),
		);
		return { rule, was: inForce.includes(rule.name), input, set, settings, node };
	});

	/** Those that are on, or would be if their needs were met. */
	const wanted = new Set([...inForce, ...session.forms.dormant, ...(draft.with ?? [])]);
	for (const { name } of draft.packs ?? []) wanted.add(name);
	for (const name of draft.without ?? []) wanted.delete(name);

	/** @param {Switch} chosen @param {boolean} on */
	function choose(chosen, on) {
		const rivals = all.filter(({ rule }) => on && chosen.role && rule.role === chosen.role);
		for (const { rule } of rivals) wanted.delete(rule.name);
		if (on) wanted.add(chosen.name);
		else wanted.delete(chosen.name);
		show(chosen);
	}
	/** Shows what the server will do: a rival goes off, and a rule goes off and on with its needs. @param {Switch} [chosen] */
	function show(chosen) {
		const kept = new Set(all.map(({ rule }) => rule).filter((rule) => wanted.has(rule.name)));
		const isMet = (/** @type {string} */ need) => [...kept].some((rule) => rule.meets.includes(need));
		const unmet = () => [...kept].find((rule) => rule !== chosen && !rule.needs.every(isMet));
		for (let rule = unmet(); rule; rule = unmet()) kept.delete(rule);
		for (const { rule, input } of all) input.checked = kept.has(rule);
		for (const { game, chip } of games)
			chip.ariaPressed = String(ofGames.every((name) => wanted.has(name) === game.rules.includes(name)));
	}

	const ofGames = [...new Set(session.forms.games.flatMap((game) => game.rules))];
	const games = session.forms.games.map((game) => {
		function start() {
			for (const name of ofGames) wanted[game.rules.includes(name) ? "add" : "delete"](name);
			for (const each of all) setOptions(each, game);
			show();
			chip.dispatchEvent(new Event("change", { bubbles: true }));
		}
		const chip = button(game.label, start, { class: "chip" });
		return { game, chip };
	});
	/** An option that any game sets is as this one has it. @param {(typeof all)[0]} each @param {Wire.GameForm} game */
	function setOptions(each, game) {
		const { name, options: schema } = each.rule;
		const keys = games.flatMap((other) => Object.keys(other.game.options[name] ?? {}));
		const values = keys.map((key) => [key, game.options[name]?.[key] ?? schema.properties[key].default]);
		const { node } = each.settings;
		each.settings = fields(schema, { ...each.settings.read(), ...Object.fromEntries(values) });
		node.replaceWith(each.settings.node);
	}

	/** @param {(typeof all)[0]} each */
	function changedOptions({ rule, set, settings }) {
		const now = settings.read();
		const changed = changedKeys(set, now);
		return Object.entries(rule.options.properties ?? {})
			.filter(
				([key, schema]) =>
					changed.includes(key) && (now[key] ?? schema.default) !== (set[key] ?? schema.default),
			)
			.map(([key, schema]) => [`${rule.name}.${key}`, now[key] ?? schema.default]);
	}

	const search = h("input", {
		type: "search",
		"aria-label": "Search the rules",
		placeholder: "Search…",
		oninput() {
			for (const { node } of rest) node.hidden = !hasWords(node.textContent ?? "", search.value);
		},
		onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault(),
	});
	/** @param {Child} heading @param {typeof all} some @param {Child} [extra] */
	const section = (heading, some, extra) =>
		h(
			"section",
			{},
			h("div", { class: "heading" }, h("h3", {}, heading), extra),
			h(
				"ul",
				{ class: "rules" },
				some.map((each) => each.node),
			),
		);
	const others = all.filter((each) => !each.rule.is_game);
	const rest = others.filter((each) => !each.was);
	const missing = inForce.filter((name) => !all.some((each) => each.rule.name === name));
	const named = (/** @type {typeof all} */ some) => some.map((each) => each.rule.name);
	show();
	return {
		node: h(
			"div",
			{ class: "switches" },
			section(
				"The game",
				all.filter((each) => each.rule.is_game),
				games.map((each) => each.chip),
			),
			section(
				"On",
				others.filter((each) => each.was),
			),
			section("More rules", rest, search),
		),
		read: () => ({
			with: named(all.filter((each) => each.input.checked && !each.was && !each.rule.shipped)),
			// Whole, so that the log needs no file to be verified.
			packs: all.flatMap(({ input, rule }) => (input.checked && rule.shipped?.pack) || []),
			without: [
				...named(
					all.filter(
						(each) =>
							(each.was || session.forms.dormant.includes(each.rule.name)) && !wanted.has(each.rule.name),
					),
				),
				...missing,
			],
			set: Object.fromEntries(all.filter((each) => each.input.checked).flatMap(changedOptions)),
		}),
	};
}
