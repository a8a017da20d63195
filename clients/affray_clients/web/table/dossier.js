// One combatant in full: the sheet, and every rule's panel.

import { act, actOrAsk, openCommand } from "../forms/commands.js";
import { keysMarked, rowNamed, shortcutsAt, wholeSheet, withKeys } from "../forms/schema.js";
import { openEditor } from "../keeper/editing.js";
import { saveToRoster } from "../keeper/roster.js";
import { openRecruit } from "../keeper/sheets.js";
import { button, byId, h, ownWords, refill } from "../lib/dom.js";
import { newest } from "../lib/newest.js";
import { inWords, labelOf } from "../lib/words.js";
import { isKeeper, on, session } from "../wire/session.js";
import { bodyDiagram } from "./body.js";
import { actFor, actor, dossiers, subject, target } from "./focus.js";
import { offerButton, offersFor } from "./offers.js";
import { closedSheet, described, meters, stamps, vitals, widgetsOf } from "./widgets.js";

export function showDossiers() {
	for (const [place, panel] of [...byId("dossiers").children].entries())
		showDossier(/** @type {HTMLElement} */ (panel), () => dossiers()[place]);
}

/** @param {HTMLElement} panel @param {() => Card | undefined} whose */
function showDossier(panel, whose) {
	/** @type {unknown[]} */
	let drawnFrom = [];
	let offeredFrom = "";
	const offered = h("span", { class: "offers" });

	const refreshOffers = newest(async (overtaken) => {
		const card = whose();
		const offers =
			card && isKeeper() && !session.past && !session.state.ended ? await offersFor(card, "dossier") : [];
		const from = JSON.stringify(offers);
		if (overtaken() || from === offeredFrom) return;
		offeredFrom = from;
		refill(
			offered,
			offers.map((offer) => offerButton(offer, act)),
		);
	});

	on("change", () => {
		const card = whose();
		refreshOffers();
		const from = [card?.id, card, session.forms, actor()?.id, target()?.id, subject()?.id, session.past];
		if (from.every((each, index) => each === drawnFrom[index])) return;
		// Another's buttons must not stand there until the answer comes.
		if (card?.id !== drawnFrom[0]) {
			offered.replaceChildren();
			offeredFrom = "";
			panel.scrollTop = 0;
		}
		drawnFrom = from;
		panel.hidden = !card;
		panel.classList.toggle("open", Boolean(card) && card === subject());
		panel.dataset.health = card?.health;
		refill(panel, card && (card.sheet ? dossier(card, offered) : closedSheet()));
	});
}

/** @param {Card & Data} card @param {Child} offered */
function dossier(card, offered) {
	const sheet = card.sheet ?? {};
	const widgets = widgetsOf(card);
	const maps = widgets.filter((widget) => widget.kind === "body");
	const counters = session.forms.counters.filter((counter) => !counter.harm && counter.name in card);
	const scores = widgets.flatMap((widget) => (widget.kind === "scores" ? widget.scores : []));
	const points = counters.map(({ name, label }) =>
		h("span", {}, label, " ", h("b", {}, card[name]), caption(card, label), " "),
	);
	const aside = [card.side, sheet.shown_as && `shown as “${sheet.shown_as}”`].filter(Boolean).join(", ");
	/** @param {string} label @param {Child} value */
	const fact = (label, value) => value && [h("dt", {}, label), h("dd", {}, value)];
	const part = isKeeper() && (card === actor() ? "acting" : card === target() && "target");
	return [
		part && h("span", { class: `label ${part}` }, part),
		h("div", {}, h("h2", {}, card.name), " ", h("small", {}, aside), " ", stamps(card)),
		isKeeper() && !session.past && h("div", { class: "buttons small tools" }, tools(card), offered),
		h(
			"dl",
			{ class: "scores" },
			scores.map(([key, value]) => h("div", {}, h("dt", {}, key), h("dd", {}, value, caption(card, key)))),
		),
		maps.length > 0 && bodyDiagram(maps),
		h("div", { class: "facts" }, vitals(card), h("span", { class: "points" }, points), meters(card)),
		h(
			"dl",
			{ class: "particulars" },
			widgets.map(described),
			[...keysMarked(withKeys({}, "sheet"), "x-shown")].map(
				([key, { "x-shown": label = "", "x-tap": tap, items }]) =>
					fact(label, tap && sheet[key] ? taps(card, sheet[key], tap) : inWords(named(sheet[key], items))),
			),
			fact("Notes", sheet.notes && ownWords(sheet.notes)),
		),
	];
}

/** A list of rows' ids as their names. @param {any} value @param {Schema} [items] */
function named(value, items) {
	const table = items?.["x-table"];
	return table ? value?.map((/** @type {string} */ id) => rowNamed(table, id)?.name ?? id) : value;
}

/** The small print that a rule has for a figure. @param {Card} card @param {string | number} name */
function caption(card, name) {
	const all = widgetsOf(card).flatMap((widget) =>
		Object.entries(("captions" in widget && widget.captions) || {}),
	);
	return all.filter(([key]) => key === name).map(([, text]) => [" ", h("small", {}, text)]);
}

/** A button for each name in a table of the sheet. @param {Card} card @param {Data} figures @param {[string, string]} tap */
function taps(card, figures, [verb, key]) {
	const disabled = !session.forms.commands[verb] || Boolean(session.past);
	return Object.entries(figures).map(([name, figure]) =>
		button(
			[name, " ", h("b", {}, figure), caption(card, name)],
			() => actOrAsk({ do: verb, [key]: name }, card),
			{
				title: `${labelOf(verb)} ${name}`,
				disabled,
			},
		),
	);
}

/** @param {Card} card */
function tools(card) {
	/** @param {Data} sheet */
	const edit = (sheet) => act({ do: "edit", who: card.id, sheet });
	return [
		card.id !== actor()?.id && button("Act as", () => actFor(card.id)),
		shortcutsAt("dossier").map(({ command }) => button(labelOf(command), () => openCommand(command, card))),
		button("Edit", () => openEditor(card), { "aria-keyshortcuts": card === subject() ? "E" : null }),
		button(card.hidden ? "Reveal" : "Hide", () => edit({ hidden: !card.hidden }), { name: "hidden" }),
		card.sheet?.shown_as && button("Tell the name", () => edit({ shown_as: null })),
		button("Copy", () => openRecruit(wholeSheet(card))),
		button("To roster", () => saveToRoster(wholeSheet(card))),
		button("Remove", () => act({ do: "leave", who: card.id })),
	];
}
