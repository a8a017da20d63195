// What a what-if or a simulation has found.

import { h } from "../lib/dom.js";
import { capitalized, counted } from "../lib/words.js";
import { barChart, gauge, table } from "../table/charts.js";

/** @param {Data} found */
export function comparison({ summary, compared, combatants, moments, more }) {
	const ends = combatants.map((/** @type {Data} */ { name, original, other, differs }) => [
		name,
		original?.text ?? "not there",
		h(differs ? "mark" : "span", {}, other?.text ?? "not there"),
	]);
	/** @param {Wire.Line[]} lines */
	const told = (lines) =>
		lines.map(({ text, working }) => h("p", { class: working ? "line help" : "line" }, text));
	const steps = moments.map((/** @type {Data} */ { seq, original, other, skipped }) => [
		seq,
		told(original),
		skipped ? h("p", { class: "problem" }, `Skipped: ${skipped}`) : told(other),
	]);
	return [
		h("div", {}, h("h3", {}, summary), compared && h("p", {}, `Compared with what was played: ${compared}.`)),
		table("How they end up", ["Who", "As played", "Under the other rules"], ends),
		steps.length > 0 &&
			h(
				"div",
				{ class: "parallel" },
				table("Where the stories differ", ["Entry", "As played", "Under the other rules"], steps),
			),
		more > 0 && h("p", { class: "help" }, `And ${more} more.`),
	];
}

/** @param {Estimate | undefined} was */
export const asTheRulesStand = (was) => was && h("small", {}, `as the rules stand: ${was.text}`);

/** Who fought whom, and under what. @param {Simulation} found */
export function termsOf({ matchup, compared }, where = "") {
	return h(
		"p",
		{},
		capitalized(`${where}${matchup}. `),
		compared && h("mark", {}, `Compared with the rules as they stand: ${compared}.`),
	);
}

/** @param {Simulation} found */
export function simulation(found) {
	const {
		runs,
		outcomes,
		headline,
		combatants,
		costs,
		rounds,
		rounds_chart: lengths,
		notes,
		baseline,
	} = found;
	const ends = outcomes.map(({ label, chance, shift }, index) => [
		label,
		[
			gauge(chance),
			asTheRulesStand(baseline?.outcomes[index].chance),
			shift && h("small", {}, `; ${shift.text} (${shift.interval})`),
		],
	]);
	const losses = headline
		.slice(1)
		.map(({ label, estimate }) => [
			label,
			[gauge(estimate), asTheRulesStand(baseline?.headline[1].estimate)],
		]);
	const spent = Object.entries(costs).map(([label, { text, interval }]) => [
		`${label}, by the party`,
		[h("b", {}, text), " ", h("small", {}, interval), " ", asTheRulesStand(baseline?.costs[label])],
	]);
	const fates = combatants.map(({ name, side, down, killed, fled, costs }, index) => {
		const rest = Object.entries({ Fled: fled, ...costs }).filter(([, each]) => each.value);
		return [
			[
				name,
				" ",
				h("small", {}, [side, ...rest.map(([label, each]) => `${label} ${each.text}`)].join(" · ")),
			],
			[gauge(down), asTheRulesStand(baseline?.combatants[index].down)],
			[gauge(killed), asTheRulesStand(baseline?.combatants[index].killed)],
		];
	});
	return [
		h("div", {}, h("h3", {}, counted(runs, "fight")), termsOf(found)),
		table("How it ends", ["Outcome", "Chance or mean"], [...ends, ...losses, ...spent]),
		table("Who falls", ["Who", "Goes down", "Is killed"], fates),
		barChart(`Rounds taken: ${rounds.text} on average (${rounds.interval})`, lengths),
		h("p", { class: "help" }, notes.join(" ")),
	];
}
