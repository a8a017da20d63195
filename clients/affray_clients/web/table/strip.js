// The line that the fight is on: a token for whoever has a marker. The Keeper drags them.

import { act } from "../forms/commands.js";
import { shortcutsAt } from "../forms/schema.js";
import { byId, classes, fill, h, refill, sized } from "../lib/dom.js";
import {
	cardOf,
	cards,
	isKeeper,
	isOnline,
	isPending,
	on,
	PLAYERS_SIDE,
	session,
	settled,
	shown,
} from "../wire/session.js";
import { pick, target } from "./focus.js";
import { nameOf } from "./widgets.js";

// How far past either end a token can be dragged at one go.
const MARGIN = 10;
const DRAG_PIXELS = 6;
const ARROWS = /** @type {Record<string, number>} */ ({ ArrowLeft: -1, ArrowRight: 1 });
const KEYS_SETTLE_MS = 500;

const strip = byId("strip");
let drawnFrom = "";
/** A token that is on its way holds the strip still. With no `at`, it is coming off the line. */
let held = /** @type {{ id: string, at?: number } | undefined} */ (undefined);
/** The timer that runs while more arrow keys may come. */
let nudging = 0;

export function showStrip() {
	on("change", draw);
}

const placing = () =>
	isKeeper() && !session.past && !session.state.ended && shortcutsAt("strip").at(0)?.command;

function draw() {
	const state = shown();
	const everyone = cards(state);
	const looks = everyone.map(({ id, name, marker, side, hidden, health }) => [
		id,
		name,
		marker,
		side,
		hidden,
		health,
	]);
	const from = JSON.stringify([looks, state.turn, target()?.id, placing()]);
	if (held || from === drawnFrom) return;
	drawnFrom = from;
	const places = [...new Set(everyone.flatMap((card) => card.marker?.value ?? []))].sort((a, b) => a - b);
	strip.hidden = !places.length;
	if (strip.hidden) return fill(strip);
	const ends = [places[0] - MARGIN, ...places, places[places.length - 1] + MARGIN];
	const line = ends.slice(1).map((to, index) => {
		const here = everyone.filter((card) => card.marker?.value === to);
		const stretch = h("span", { class: "stretch", "data-from": ends[index], "data-to": to });
		return [
			sized(stretch, { from: ends[index], to }),
			here.length > 0 && group(here, here[0].marker?.label, to),
		];
	});
	const unplaced = everyone.filter((card) => !card.marker);
	refill(strip, h("div", { class: "axis" }, line), placing() && group(unplaced, "No place"));
}

/** @param {Card[]} members @param {string} [label] @param {number} [at] */
function group(members, label, at) {
	return h(
		"div",
		{
			class: at === undefined ? "spot tray" : "spot",
			role: "group",
			"aria-label": label,
			"data-from": at,
			"data-to": at,
		},
		h("div", { class: "tokens" }, members.map(token)),
		h("span", { class: "label" }, label),
	);
}

/** @param {Card} card */
function token(card) {
	const watching = session.role === "watcher";
	const attributes = {
		class: classes("token", card.side === PLAYERS_SIDE && "ours", card.hidden && "secret"),
		name: card.id,
		title: placing() ? `${card.name}: drag, or use the arrow keys` : card.name,
		"data-health": card.health,
		"aria-current": card.name === shown().turn ? "step" : null,
		"aria-pressed": watching ? null : card.id === target()?.id,
	};
	/** @type {HTMLElement} */
	const node = h(watching ? "span" : "button", attributes, nameOf(card), h("b"));
	if (!watching) node.addEventListener("click", () => node.matches(".held") || pick(card.id));
	if (placing()) {
		node.addEventListener("pointerdown", (event) => drag(card, node, event));
		node.addEventListener("keydown", (event) => nudge(card, node, event));
		node.addEventListener("blur", endNudge);
	}
	return node;
}

/** @param {Card} card @param {HTMLElement} node @param {PointerEvent} start */
function drag(card, node, start) {
	if (start.button || !start.isPrimary) return;
	endNudge();
	const over = new AbortController();
	const { signal } = over;
	let moved = false;
	/** @param {PointerEvent} event */
	function follow({ clientX: x, clientY: y }) {
		moved ||= Math.hypot(x - start.clientX, y - start.clientY) >= DRAG_PIXELS;
		if (!moved) return;
		sized(node, { x: x - start.clientX });
		hold(card, node, placeUnder(x));
	}
	/** @param {() => void} finish */
	function end(finish) {
		over.abort();
		if (moved) finish();
	}
	addEventListener("pointermove", follow, { signal });
	addEventListener("pointerup", () => end(drop), { signal });
	addEventListener("pointercancel", () => end(release), { signal });
	addEventListener("keydown", ({ key }) => key === "Escape" && end(release), { signal });
}

/** Each stretch between two groups has a scale of its own. @param {number} x */
function placeUnder(x) {
	const parts = /** @type {HTMLElement[]} */ ([...strip.querySelectorAll(".stretch, .spot")]);
	const part = parts.find((each) => x < each.getBoundingClientRect().right) ?? parts[parts.length - 1];
	if (!part.dataset.to) return undefined;
	const [from, to] = [Number(part.dataset.from), Number(part.dataset.to)];
	const { left, width } = part.getBoundingClientRect();
	return Math.round(from + ((to - from) * (x - left)) / width);
}

/** @param {Card} card @param {HTMLElement} node @param {KeyboardEvent} event */
function nudge(card, node, event) {
	if (event.key === "Shift" || event.ctrlKey || event.metaKey || event.altKey) return;
	const step = ARROWS[event.key] * (event.shiftKey ? 5 : 1);
	if (!step && event.key !== "Delete") return endNudge();
	event.preventDefault();
	const from = held?.id === card.id ? held.at : cardOf(card.id)?.marker?.value;
	hold(card, node, step ? (from ?? 0) + step : undefined);
	clearTimeout(nudging);
	nudging = setTimeout(endNudge, KEYS_SETTLE_MS);
}

function endNudge() {
	if (!nudging) return;
	clearTimeout(nudging);
	nudging = 0;
	drop();
}

/** @param {Card} card @param {HTMLElement} node @param {number} [at] */
function hold({ id }, node, at) {
	node.classList.add("held");
	fill(/** @type {Element} */ (node.lastChild), at ?? "off");
	held = { id, at };
}

/** On a slow link, it takes its turn after the last. */
async function drop() {
	const dropped = held;
	if (!dropped) return;
	const { id, at } = dropped;
	while (isPending() && isOnline()) await settled();
	if (placing() && at !== cardOf(id)?.marker?.value) await act({ do: placing(), who: [id], at });
	// The wait lets the click that ends a drag go by.
	setTimeout(() => held === dropped && release());
}

function release() {
	held = undefined;
	drawnFrom = "";
	draw();
}
