// The odds of the attack that is in the form.

import { fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { newest } from "../lib/newest.js";
import { Refusal } from "../wire/connection.js";
import { ask, isKeeper } from "../wire/session.js";
import { barChart } from "./charts.js";

// So many figures are set large, and the rest small.
const HEADLINE = 4;

/** @type {{ command?: Data, place: HTMLElement } | undefined} */
let wanted;

// One for the whole page, so that stepping through targets leaves the server no queue of stale work.
const work = newest(async (overtaken) => {
	if (!wanted?.command) return;
	const { command, place } = wanted;
	const odds = await ask("odds", { command }).catch((/** @type {Refusal} */ refusal) => refusal);
	if (overtaken()) return;
	place.ariaBusy = "false";
	fill(place, odds instanceof Refusal ? h("p", { class: "help" }, odds.message) : drawOdds(odds));
});

// A phone has no room to spare, so a player opens them when they are wanted.
const isOpen = () => recall("odds") ?? isKeeper();

export function oddsPanel() {
	const place = h("div", { class: "odds" });
	const node = h("details", { open: isOpen(), hidden: true }, h("summary", {}, "Odds"), place);
	/** @type {Data | undefined} */
	let latest;
	/** @param {Data} [command] */
	function show(command) {
		latest = command;
		node.hidden = !command;
		place.ariaBusy = "true";
		wanted = { command: node.open ? command : undefined, place };
		work();
	}
	node.addEventListener("toggle", () => {
		if (node.open === isOpen()) return;
		remember("odds", node.open);
		show(latest);
	});
	return { node, show };
}

/** @param {Wire.Odds} odds */
function drawOdds({ figures, charts, notes, risk }) {
	const rows = figures
		.slice(0, HEADLINE)
		.map(({ label, estimate }) =>
			h("div", { title: estimate.interval }, h("dt", {}, label), h("dd", {}, estimate.text)),
		);
	const small = (/** @type {Wire.Statistic[]} */ some) =>
		some.map(({ label, estimate }) => h("span", {}, label, " ", h("b", {}, estimate.text)));
	const rest = small(figures.slice(HEADLINE));
	return [
		h("dl", {}, rows),
		h(
			"div",
			{},
			charts.map(({ title, bars }) => barChart(title, bars)),
		),
		h("small", {}, notes.join(" ")),
		risk && h("p", { class: "rest risk" }, h("span", {}, `${risk.who} risks:`), small(risk.figures)),
		rest.length > 0 && h("small", { class: "rest" }, rest),
	];
}
