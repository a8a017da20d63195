// The top of the page: the title, the round, whose turn it is, and the state of the connection.

import { byId, fill, h } from "../lib/dom.js";
import { keepInSight } from "../lib/notices.js";
import { toast } from "../lib/toast.js";
import { capitalized } from "../lib/words.js";
import { cardOf, isPending, on, session, shown } from "../wire/session.js";

const COPIES = { keeper: "Keeper’s copy", player: "Investigator’s copy", watcher: "Public record" };

export function showMasthead() {
	const notice = byId("connection");
	/** @param {Child} text */
	function warn(text) {
		fill(notice, text);
		keepInSight(notice, Boolean(text));
		document.body.classList.toggle("offline", Boolean(text));
	}
	on("change", draw);
	on("status", ({ online, why }) => {
		const fate = isPending() && " What you last did is still on its way.";
		warn(!online && [why ? `${capitalized(why)}. Waiting…` : "The connection is lost. Trying again…", fate]);
	});
	on("sent", () => fill(byId("toast")));
	on("pending", () => fill(byId("pending"), isPending() && "Sending…"));
	on("refused", ({ refusal, final }) => {
		if (!final)
			return toast(refusal.code === "revoked" ? "The Keeper has freed your seat." : refusal.message);
		warn(`${refusal.message}.`);
		if (!session.seq) fill(byId("title"), "This file is closed");
	});
}

function draw() {
	const { title, round, turn, ended } = shown();
	const own = cardOf(session.seat);
	const mine = !ended && Boolean(own?.sheet) && turn === own?.name;
	document.body.dataset.role = session.role;
	document.title = `${mine ? "Your turn · " : ""}${title} · Affray`;
	fill(byId("role"), COPIES[session.role]);
	fill(byId("title"), title);
	fill(byId("round"), ended ? "Case closed" : `Round ${round}`, session.past && " · replay");
	fill(byId("turn"), !ended && turn && (mine ? h("b", {}, "Your turn") : [h("b", {}, turn), " to act"]));
	byId("turn").classList.toggle("mine", mine);
}
