// Try it: the present attack, this fight and a simulation, each with and without a change of rules.

import { button, fill, h } from "../lib/dom.js";
import { table } from "../table/charts.js";
import { presentAttack } from "../table/desk.js";
import { Refusal } from "../wire/connection.js";
import { ask } from "../wire/session.js";
import { comparison } from "./findings.js";

const RUNS = 200;

/** @typedef {(change: Data, headings: string[], signal: AbortSignal) => Promise<Child>} Test */

/** @param {() => Data} wanted The change, as a what-if takes it. With no `packs`, it takes a rule away. */
export function trial(wanted) {
	const found = h("div", { class: "findings", "aria-live": "polite" });
	let work = new AbortController();

	function clear() {
		work.abort();
		fill(found);
	}
	/** @param {string} title @param {Test} test @param {AbortSignal} signal */
	async function run(title, test, signal) {
		const place = h("div", { "aria-busy": true }, h("progress", { "aria-label": "Working" }));
		found.append(h("section", {}, h("h3", {}, title), place));
		try {
			const change = wanted();
			fill(place, await test(change, ["As it stands", change.packs ? "With it" : "Without it"], signal));
		} catch (error) {
			if (!(error instanceof Refusal || signal.aborted)) throw error;
			fill(place, h("p", { class: "help" }, /** @type {Error} */ (error).message));
		}
		place.ariaBusy = "false";
	}
	function start() {
		clear();
		work = new AbortController();
		found.closest("dialog")?.addEventListener("close", clear);
		run("The present attack", odds, work.signal);
		run("This fight, on the same dice", whatIf, work.signal);
		run(`${RUNS} fights from here`, simulation, work.signal);
	}
	return { node: h("div", { class: "trial" }, button("Try it", start), found), clear };
}

/** @type {Test} */
async function odds(rules, headings, signal) {
	const command = presentAttack();
	if (!command) throw new Refusal("invalid", "There is none. Pick a target first to see its odds here.");
	const both = [await ask("odds", { command }, signal), await ask("odds", { command, rules }, signal)];
	const labels = new Set(both.flatMap(({ figures }) => figures.map((each) => each.label)));
	const rows = [...labels].map((label) =>
		marked(
			label,
			both.map(({ figures }) => figures.find((each) => each.label === label)?.estimate.text ?? "—"),
		),
	);
	return table(`On ${both[0].target}`, ["Odds", ...headings], rows);
}

/** @type {Test} */
async function whatIf(change, headings, signal) {
	const found = await ask("what_if", change, signal);
	const rows = found.combatants
		.filter((each) => each.differs)
		.map(({ name, original, other }) =>
			marked(
				name,
				[original, other].map((each) => each?.text ?? "not there"),
			),
		);
	return [
		h("p", {}, found.parts_at ? found.summary : "It would have changed nothing so far."),
		rows.length > 0 && table("How they end up", ["Who", ...headings], rows),
		found.moments.length > 0 &&
			h("details", {}, h("summary", {}, "Both stories"), comparison(found).slice(2)),
	];
}

/** @type {Test} */
async function simulation(change, headings, signal) {
	const { outcomes, rounds, baseline } = await ask("simulate", { runs: RUNS, ...change }, signal);
	const rows = outcomes
		.map(({ label, chance, shift }, index) => ({
			label,
			chance,
			shift,
			was: baseline?.outcomes[index].chance,
		}))
		.filter(({ chance, was }) => chance.value || was?.value)
		.map(({ label, chance, shift, was }) => [
			label,
			was?.text,
			[chance.text, " ", shift?.value !== 0 && shift && h("small", {}, `${shift.text} (${shift.interval})`)],
		]);
	return table(
		"How it ends",
		["Outcome", ...headings],
		[...rows, ["Rounds", baseline?.rounds.text, rounds.text]],
	);
}

/** @param {string} label @param {string[]} both */
function marked(label, [was, would]) {
	return [label, was, h(was === would ? "span" : "mark", {}, would)];
}
