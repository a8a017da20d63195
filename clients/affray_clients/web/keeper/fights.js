// This fight, the next one, and the campaign's others.

import { form, openDialog, openForm } from "../lib/dialog.js";
import { button, h, refill } from "../lib/dom.js";
import { downloadButtons } from "../table/downloads.js";
import { request, send, session } from "../wire/session.js";
import { openBring, partyControl } from "./party.js";

/** @typedef {Wire.FightSummary} Fight */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export async function openFights() {
	const [list, party] = await Promise.all([fightList(), partyControl(true)]);
	/** @param {string} heading @param {Child} content */
	const part = (heading, content) => h("section", {}, h("h3", {}, heading), content);
	const parts = [
		h(
			"section",
			{},
			part(
				"This fight",
				thisFight(() => dialog.close()),
			),
			part("Take it with you", downloadButtons()),
		),
		part("The next fight", nextFight(party)),
	];
	const dialog = openDialog(
		"Fights",
		[h("div", { class: "quarters" }, parts), part("Your fights", list)],
		"large",
	);
}

/** @param {() => void} close */
function thisFight(close) {
	const { title, ended } = session.state;
	const change = (/** @type {Data} */ change) => send({ do: "fight", ...change }).then(close);
	const name = h("input", { value: title, required: true });
	const buttons = [
		button("Bring the party", () => openBring().then(close)),
		button(ended ? "Reopen the fight" : "End the fight", () => change({ ended: !ended })),
	];
	return form(h("label", { class: "field" }, "Title", name), "Rename", () => change({ title: name.value }), {
		buttons,
	});
}

/** @param {Control} party */
function nextFight(party) {
	const name = h("input", { required: true });
	const game = h(
		"select",
		{},
		h("option", { value: "" }, "The same rules as this fight"),
		session.forms.games.map((each) => h("option", { value: each.name }, each.label)),
	);
	const help =
		"Start it now, and this fight ends and everyone follows, with their wounds and ammunition. Or prepare it unseen, and bring the party later.";
	/** @param {HTMLElement | null} pressed */
	async function start(pressed) {
		const company = pressed === unseen ? {} : { party: true, who: party.read() };
		const wanted = { title: name.value, game: game.value || null, ...company };
		location.assign((await request("new_fight", wanted)).link);
	}
	const unseen = h("button", {}, "Prepare it unseen");
	const content = [
		h("label", { class: "field" }, "Title of the next fight", name),
		h("label", { class: "field" }, "Game", game),
		party.node,
		h("p", { class: "help" }, help),
	];
	return form(content, "Start it", start, { buttons: unseen });
}

async function fightList() {
	const list = h("ul", { class: "records" });
	/** @returns {Promise<void>} */
	const draw = async () => refill(list, (await request("fights")).map(row));
	/** @param {Fight} fight */
	function row(fight) {
		const { id, title, ended, round, link, on_table: onTable, played, origin } = fight;
		const facts = [origin, ended ? "ended" : `round ${round}`, WHEN.format(played * 1000)];
		const show = () => request("put_on_table", { fight: id }).then(draw);
		return h(
			"li",
			{ class: "heading" },
			h(
				"span",
				{},
				id === session.fight ? h("b", {}, title) : h("a", { href: link }, title),
				" ",
				h("small", {}, facts.filter(Boolean).join(", ")),
			),
			h(
				"div",
				{ class: "buttons small" },
				onTable
					? h("b", {}, "On the table")
					: button("Put on the table", show, { "aria-label": `Put on the table: ${title}` }),
				button("Delete", () => confirmDeleting(fight, draw), {
					class: "quiet",
					"aria-label": `Delete ${title}`,
				}),
			),
		);
	}
	await draw();
	return list;
}

/** @param {Fight} fight @param {() => Promise<void>} then */
function confirmDeleting({ id, title, origin, on_table: onTable }, then) {
	const warning = [
		h("p", {}, `“${title}”${origin && `, ${origin},`} and its whole log are deleted. This cannot be undone.`),
		onTable &&
			h(
				"p",
				{ class: "caution" },
				"It is on the table. Phones and the display wait until you put another there.",
			),
	];
	openForm("Delete the fight", warning, "Delete it", async () => {
		await request("delete_fight", { fight: id });
		await then();
	});
}
