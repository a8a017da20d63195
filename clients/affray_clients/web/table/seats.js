// A player's first screen: which investigator are you?

import { button, byId, h, refill } from "../lib/dom.js";
import {
	askForSeat,
	cardOf,
	cards,
	changed,
	claimSeat,
	isOnline,
	on,
	PLAYERS_SIDE,
	session,
} from "../wire/session.js";

const AWAY =
	"Your investigator is out of sight for now, and your seat is kept. If they have left for good, take another.";

const panel = byId("seats");
let drawnFrom = "";
/** That of this player's latest request for a seat. */
let code = "";

export function showSeats() {
	on("change", () => {
		panel.hidden = session.role !== "player" || Boolean(cardOf(session.seat));
		if (panel.hidden) code = "";
		const party = cards().filter((card) => card.side === PLAYERS_SIDE);
		const from = JSON.stringify([
			party.map((card) => card.name),
			session.claimed,
			session.seat,
			session.asked,
			code,
		]);
		// Until the page has caught up, it may not have heard which seats are taken.
		if (panel.hidden || !isOnline() || from === drawnFrom) return;
		drawnFrom = from;
		const welcome = party.length ? "Who are you tonight?" : "The Keeper has not added any investigators yet.";
		refill(
			panel,
			h("h2", {}, session.seat ? "Out of sight" : "Take a seat"),
			h(
				"div",
				{ class: "leaf" },
				h("p", { class: "help" }, session.seat ? AWAY : welcome),
				code && answer(),
				party.map(seat),
			),
		);
	});
}

/** @param {Card} card */
function seat({ id, name }) {
	if (!session.claimed.includes(id)) return button(name, () => claimSeat(id));
	async function ask() {
		code = await askForSeat(id);
		changed();
	}
	return h(
		"div",
		{ class: "taken" },
		button([name, " ", h("small", {}, "taken")], () => {}, { disabled: true }),
		button("It’s mine", ask, { "aria-label": `It’s mine: ${name}` }),
	);
}

function answer() {
	const waiting = session.asked.find((each) => each.code === code);
	const text = waiting
		? [`You have asked for the seat of ${waiting.name}. Tell the Keeper this number: `, h("b", {}, code)]
		: "The Keeper has not given you that seat.";
	return h("p", { class: "caution", role: "status" }, text);
}
