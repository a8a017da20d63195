// The party as it stands, and who of it comes along.

import { openForm } from "../lib/dialog.js";
import { button, h, refill } from "../lib/dom.js";
import { PLAYERS_SIDE, request } from "../wire/session.js";

/** @typedef {Wire.PartyMember} Member */

export async function openBring() {
	const party = await partyControl(false);
	const help = "They come as they now stand. This fight goes on the table, and the one that was there ends.";
	openForm("Bring the party", [h("p", { class: "help" }, help), party.node], "Bring them", () =>
		request("bring_party", { who: party.read() }),
	);
}

/** It reads as the names of those who are ticked. @param {boolean} next For the next fight, and not this. @returns {Promise<Control>} */
export async function partyControl(next) {
	const node = h("ul", { class: "records", "aria-label": "The party" });
	/** @type {Map<string, HTMLInputElement>} */
	let ticks = new Map();

	/** @param {Data} [change] */
	async function draw(change) {
		/** @type {Member[]} */
		const party = await request("party", { next_fight: next, ...change });
		ticks = new Map(party.map((each) => [each.name, ticks.get(each.name) ?? tick(each, party)]));
		refill(node, party.length ? party.map(row) : h("li", { class: "help" }, "There is no party yet."));
	}
	/** Whoever was left out of this fight is left out of the next, unless all were. @param {Member} member @param {Member[]} party */
	function tick({ side, here }, party) {
		const there = here && !next;
		const isLeftOut = next && !here && party.some((each) => each.here);
		return h("input", {
			type: "checkbox",
			checked: there || (side === PLAYERS_SIDE && !isLeftOut),
			disabled: there,
		});
	}
	/** @param {Member} member */
	function row({ name, side, hp, max_hp: most, conditions, here, replaces }) {
		const place = next
			? !here && "not in this fight"
			: here
				? "here already"
				: replaces && "replaces the sheet here";
		const facts = [`${hp}/${most} HP`, ...conditions, side !== PLAYERS_SIDE && "on another side", place];
		const warning = h(
			"p",
			{},
			`${name} is no longer offered for the next fight. The fights that they were in stay as they are.`,
		);
		const retire = () => openForm(`Retire ${name}`, warning, "Retire", () => draw({ retire: name }));
		return h(
			"li",
			{ class: "heading small" },
			h(
				"label",
				{ class: "tick" },
				ticks.get(name),
				h("span", {}, name, " ", h("small", {}, facts.filter(Boolean).join(", "))),
			),
			button("Retire", retire, { class: "quiet", "aria-label": `Retire ${name}` }),
		);
	}
	await draw();
	return { node, read: () => [...ticks].filter(([, input]) => input.checked).map(([name]) => name) };
}
