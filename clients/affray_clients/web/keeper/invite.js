// Getting people in, and keeping others out.

import { form, openDialog, openForm } from "../lib/dialog.js";
import { button, fill, h, refill, svg } from "../lib/dom.js";
import { newest } from "../lib/newest.js";
import { toast } from "../lib/toast.js";
import { randomId } from "../wire/connection.js";
import { ask, cards, on, PLAYERS_SIDE, request, session } from "../wire/session.js";

const LINKS = { player: "Players", watcher: "Shared display", keeper: "Keeper" };
const QUIET_ZONE = 4;

export async function openInvite() {
	const links = h("div", { class: "invite" });
	const seats = h("ul", { class: "records" });
	/** Every seat that is taken, here or not. @type {string[]} */
	let taken = [];

	/** @param {Data} found */
	function drawLinks(found) {
		const boxes = /** @type {[Role, string][]} */ (Object.entries(LINKS)).map(([role, label]) => {
			const replace = button("Replace", () => confirmReplacing(role, label, taken, drawLinks), {
				class: "quiet",
				"aria-label": `Replace the link: ${label}`,
			});
			// Players look at this screen for the QR code, so the Keeper's own link is masked.
			return copyable(label, found[role], role === "keeper" ? "password" : "text", replace);
		});
		const message = `Join our table: ${found.player} (open it on your phone or computer, and pick your investigator).`;
		fill(
			links,
			found.loopback && loopbackWarning(found.lan_command),
			qrCode(found.qr),
			h(
				"div",
				{},
				boxes,
				copyable("Message for the group’s chat", message, "text"),
				!found.player.startsWith("https:") && tunnelForm(),
			),
		);
		drawSeats(found);
	}

	/** @param {Data} found */
	function drawSeats(found) {
		taken = found.seats;
		const here = cards()
			.filter((card) => card.side === PLAYERS_SIDE)
			.map((card) => card.name);
		const rows = [...new Set([...here, ...taken])].map((name) => {
			const free = button("Free the seat", () => request("free_seat", { who: name }).then(refresh), {
				"aria-label": `Free the seat of ${name}`,
			});
			return h(
				"li",
				{ class: "heading small" },
				h("b", {}, name),
				taken.includes(name) ? free : h("small", {}, "not taken"),
			);
		});
		refill(seats, rows);
	}

	const refresh = newest(async () => drawSeats(await ask("links")));
	const facts = () =>
		JSON.stringify([
			cards()
				.map((card) => [card.name, card.side])
				.sort(),
			session.claimed,
		]);
	let drawnFrom = facts();
	drawLinks(await request("links"));
	const stop = on("change", () => {
		if (facts() !== drawnFrom) refresh();
		drawnFrom = facts();
	});
	openDialog("Invite", [links, h("h3", { class: "label" }, "Seats"), seats], "large").addEventListener(
		"close",
		stop,
	);
}

/** @param {Role} role @param {string} label @param {string[]} taken @param {(links: Data) => void} then */
function confirmReplacing(role, label, taken, then) {
	const seated = role === "player" ? taken : [];
	const ticks = seated.map((value) => h("input", { type: "checkbox", checked: true, value }));
	const fate = seated.length
		? "Players whose seats are ticked play on. Untick a seat to turn its holder away, with everyone who has none."
		: "Whoever is using it is turned away.";
	const content = [
		h("p", {}, `${label}: the old link stops working. ${fate}`),
		ticks.map((tick) => h("label", { class: "tick" }, tick, tick.value)),
	];
	// The page makes the Keeper's token, so that a reply that is lost does not lock them out.
	const token = role === "keeper" ? randomId() : undefined;
	openForm("Replace the link", content, "Replace it", async () => {
		const keep =
			role === "player" ? ticks.filter((tick) => tick.checked).map((tick) => tick.value) : undefined;
		const links = await request("replace_link", { role, token, keep }).catch((refusal) => {
			if (token && ["unauthorized", "revoked"].includes(refusal.code)) location.hash = token;
			throw refusal;
		});
		if (role === "keeper") location.hash = new URL(links.keeper).hash;
		then(links);
	});
}

/** @param {string} command */
function loopbackWarning(command) {
	const text = "No phone can join yet: the server listens only to this computer.";
	return h(
		"div",
		{ class: "caution" },
		h("p", {}, text),
		command && copyable("Stop it and start it again with", command, "text"),
	);
}

/** Links carry the address that this page came by, so the Keeper goes through the tunnel first. */
function tunnelForm() {
	const address = h("input", {
		type: "url",
		required: true,
		pattern: "https://.+",
		placeholder: "https://…",
	});
	const go = async () => location.assign(new URL(location.pathname + location.hash, address.value));
	const field = h("label", { class: "field" }, "The https address of your tunnel to this server", address);
	return h("details", {}, h("summary", {}, "Playing apart?"), form(field, "Go there", go));
}

/** @param {string} label @param {string} value @param {string} type @param {Child} [extra] */
function copyable(label, value, type, extra) {
	const input = h("input", {
		readonly: true,
		value,
		type,
		autocomplete: "off",
		onfocus: () => input.select(),
	});
	// The newer clipboard interface is missing on plain HTTP.
	function copy() {
		input.type = "text";
		input.select();
		toast(document.execCommand("copy") ? "Copied." : "The browser would not copy it.");
		input.type = type;
	}
	return h(
		"div",
		{ class: "adding" },
		h("label", { class: "field" }, label, input),
		button("Copy", copy, { "aria-label": `Copy: ${label}` }),
		extra,
	);
}

/** @param {string[]} rows */
function qrCode(rows) {
	const d = rows
		.flatMap((row, y) => [...row].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")))
		.join("");
	const side = rows.length + 2 * QUIET_ZONE;
	const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
	return svg(
		"svg",
		{ class: "qr", viewBox, role: "img", "aria-label": "The players’ QR code" },
		svg("path", { d }),
	);
}
