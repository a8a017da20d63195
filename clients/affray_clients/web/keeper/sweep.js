// How many can they take? One simulation for each value of a number on a sheet.

import { h, uniqueId } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { gauge, lineChart, table } from "../table/charts.js";
import { ask, cards } from "../wire/session.js";
import { asTheRulesStand, termsOf } from "./findings.js";

/** @param {Card} card */
const kindOf = (card) => card.name.replace(/ \d+$/, "");

/** The path to each number in a sheet. @param {Value} value @returns {string[][]} */
function numbersIn(value) {
	if (typeof value !== "object") return typeof value === "number" ? [[]] : [];
	return Object.entries(value ?? {}).flatMap(([key, each]) =>
		numbersIn(each).map((path) => [Array.isArray(value) ? each.name : key, ...path]),
	);
}

export function varyControl() {
	const kinds = [...new Set(cards().map(kindOf))].map((name) => h("option", { value: name }, name));
	const who = h(
		"select",
		{ onchange: show, "aria-label": "Vary" },
		h("option", { value: "" }, "nothing"),
		kinds,
	);
	const numbers = h("datalist", { id: uniqueId() });
	const key = h("input", { value: "count", list: numbers.id, required: true, autocomplete: "off" });
	const [from, to, step] = [1, 6, 1].map((value) => h("input", { type: "number", value, required: true }));
	const rest = Object.entries({ Number: key, From: from, To: to, Step: step }).map(([label, input]) =>
		h("label", { class: input === key ? "field" : "field narrow" }, label, input),
	);
	function show() {
		for (const label of rest) label.hidden = !who.value;
		for (const input of [key, from, to, step]) input.disabled = !who.value;
		const paths = numbersIn(cards().find((card) => kindOf(card) === who.value)?.sheet);
		const options = [...new Set(["count", "hp", ...paths.map((path) => path.join("."))])];
		numbers.replaceChildren(...options.map((value) => h("option", { value })));
	}
	show();
	return {
		nodes: [h("label", { class: "field" }, "Vary", who), rest, numbers],
		read: () => who.value && `${who.value}.${key.value}=${from.value}..${to.value}:${step.value}`,
	};
}

/**
 * Every point roughly, and then each again with more fights.
 * @param {Data & { vary: string }} terms @param {number[]} stages @param {AbortSignal} signal
 */
export async function* sweeping(terms, stages, signal) {
	/** @type {Wire.Point[]} */
	const points = [];
	for (const runs of stages) {
		for (let only = 0, last = 0; only <= last; only++) {
			const { vary, values, sweep } = await ask("sweep", { ...terms, runs, only }, signal);
			[points[only]] = sweep;
			last = values.length - 1;
			yield { findings: drawSweep(vary, values, points), reached: `${counted(runs, "fight")} a point…` };
		}
	}
}

/** @param {string} vary @param {number[]} values @param {Wire.Point[]} points */
function drawSweep(vary, values, points) {
	const last = points[points.length - 1];
	const series = last.headline.map(({ label }, index) => ({
		label,
		estimates: points.map((point) => point.headline[index]?.estimate),
	}));
	const rows = points.map(({ value, runs, headline, baseline }) => [
		[value, " ", h("small", {}, counted(runs, "fight"))],
		...headline.map(({ estimate }, index) => [
			gauge(estimate),
			asTheRulesStand(baseline?.headline[index].estimate),
		]),
	]);
	return [
		lineChart(vary, values, series),
		termsOf(last, `At ${last.value}: `),
		table("The figures", [vary, ...series.map((each) => each.label)], rows),
		h("p", { class: "help" }, last.notes.join(" ")),
	];
}
