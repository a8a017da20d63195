// What the Keeper must know at once: a fight that cannot be played or is not on the table, and who asks for a seat.

import { button, byId, fill, h } from "../lib/dom.js";
import { keepInSight } from "../lib/notices.js";
import { capitalized } from "../lib/words.js";
import { on, request, session } from "../wire/session.js";
import { openBring } from "./party.js";

export function showBanners() {
	const asked = byId("asked");
	banner(byId("faults"), () => [session.state.faults, session.state.damage], trouble);
	banner(byId("unseen"), () => [session.table, session.state.damage], unseen);
	banner(
		asked,
		() => session.asked,
		() => session.asked.map(seatRequest),
	);
	const place = () => keepInSight(asked, session.asked.length > 0);
	place();
	on("change", place);
}

/** It is drawn again only when its facts change, or a click might land between two buttons. @param {HTMLElement} node @param {() => unknown} facts @param {() => Child} content */
function banner(node, facts, content) {
	let drawnFrom = "";
	function draw() {
		const from = JSON.stringify(facts());
		if (from !== drawnFrom) fill(node, content());
		drawnFrom = from;
	}
	draw();
	on("change", draw);
}

/** @param {string} text @param {Child[]} actions */
const line = (text, ...actions) => h("div", { class: "banner buttons small" }, h("p", {}, text), actions);

function trouble() {
	const { faults, damage } = session.state;
	if (damage) return line(`${capitalized(damage)}.`, button(`Go on from entry ${session.seq}`, goOn));
	return faults && line(`Nothing can be played until you open Rules and confirm them: ${faults.join("; ")}.`);
}

async function goOn() {
	const { link } = await request("fork", { seq: session.seq });
	const fight = new URL(link, location.href).pathname.split("/").at(-1);
	if (session.table === session.fight) await request("put_on_table", { fight });
	location.assign(link);
}

function unseen() {
	const { table, fight, state } = session;
	if (table === undefined || table === fight || state.damage) return undefined;
	return line(
		"Only you can see this fight.",
		button("Bring the party", openBring),
		button("Put it on the table", () => request("put_on_table")),
		table && h("a", { href: `/f/${table}${location.hash}` }, "Go to the table’s fight"),
	);
}

/** @param {Wire.AskedSeat} asked */
function seatRequest({ name, code }) {
	return line(
		`Someone asks for the seat of ${name}. Their screen shows ${code}.`,
		button("Allow", () => request("answer_seat", { code, allow: true }), { "aria-label": `Allow: ${name}` }),
		button("Refuse", () => request("answer_seat", { code, allow: false }), {
			"aria-label": `Refuse: ${name}`,
		}),
	);
}
