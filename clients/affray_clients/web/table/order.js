// The turn order: a card for each combatant, redrawn only when that combatant has changed.

import { button, byId, fill, h } from "../lib/dom.js";
import { cards, on, PLAYERS_SIDE, session, shown } from "../wire/session.js";
import { bodyDiagram } from "./body.js";
import { pick, target } from "./focus.js";
import { meters, nameOf, points, stamps, vitals, widgetsOf } from "./widgets.js";

const DENSITIES = ["roomy", "compact", "tight", "tightest"];

const list = byId("cards");
/** @type {Map<string, { item: HTMLElement, face: HTMLElement, card?: Card }>} */
let drawn = new Map();
let drawnUnder = session.forms;
let followed = "";
/** @type {string | undefined} */
let shownAim;

export function showOrder() {
	on("snapshot", () => drawn.clear());
	on("change", draw);
	new ResizeObserver(() => fit(true)).observe(byId("order"));
}

/** Packs the cards until all are in sight. They spread out only `afresh`, so that they seldom move under a finger. @param {boolean} afresh */
function fit(afresh) {
	for (const density of DENSITIES.slice(afresh ? 0 : DENSITIES.indexOf(list.dataset.density ?? "roomy"))) {
		list.dataset.density = density;
		if (list.scrollHeight <= list.clientHeight) break;
	}
}

function draw() {
	const state = shown();
	const aimedAt = session.past ? undefined : target()?.id;
	const acted = new Set(state.acted);
	const before = drawn;
	drawn = new Map();
	for (const card of cards(state)) {
		const slot = before.get(card.id) ?? blank(card.id);
		if (slot.card !== card || session.forms !== drawnUnder) paint(slot.face, card, slot.card);
		slot.item.ariaCurrent = card.name === state.turn && !state.ended ? "step" : null;
		slot.item.classList.toggle("acted", acted.has(card.name) && !state.ended);
		if (slot.face.matches("button")) slot.face.ariaPressed = String(card.id === aimedAt);
		drawn.set(card.id, { ...slot, card });
	}
	drawnUnder = session.forms;
	const items = [...drawn.values()].map((slot) => slot.item);
	if (items.length !== list.children.length || items.some((item, index) => item !== list.children[index])) {
		fill(list, items);
	}
	fit(before.size !== drawn.size);
	if (session.role === "watcher") list.tabIndex = 0;
	const turned = (state.turn ?? "") !== followed;
	// Whoever acts is pinned in sight, so the list follows who comes next.
	if (turned) list.querySelector("[aria-current] + *")?.scrollIntoView({ block: "nearest" });
	followed = state.turn ?? "";
	if (aimedAt !== shownAim && !turned) drawn.get(aimedAt ?? "")?.item.scrollIntoView({ block: "nearest" });
	shownAim = aimedAt;
}

/** @param {string} id @returns {{ item: HTMLElement, face: HTMLElement, card?: Card }} */
function blank(id) {
	const face =
		session.role === "watcher" ? h("div", { class: "card" }) : button("", () => pick(id), { class: "card" });
	return { item: h("li", {}, face), face };
}

/** @param {HTMLElement} face @param {Card} card @param {Card} [was] */
function paint(face, card, was) {
	const maps = widgetsOf(card).filter((widget) => widget.kind === "body");

	face.dataset.health = card.health;
	face.classList.toggle(
		"dead",
		card.conditions.some((each) => session.forms.words["dead condition"]?.includes(each)),
	);
	face.classList.toggle("ours", card.side === PLAYERS_SIDE);
	fill(
		face,
		h("span", { class: "facts" }, nameOf(card), " ", vitals(card), points(card), meters(card), stamps(card)),
		maps.length > 0 && bodyDiagram(maps),
	);
	const struck = was && (card.hp === undefined ? card.health !== was.health : card.hp < (was.hp ?? 0));
	if (struck && !matchMedia("(prefers-reduced-motion)").matches)
		face.animate([{ backgroundColor: "#6b231a", offset: 0 }], 900);
}
