// The pieces that cards and dossiers are made of.

import { h, sized } from "../lib/dom.js";
import { counted, spaced } from "../lib/words.js";
import { session } from "../wire/session.js";
import { bodyLegend } from "./body.js";

const MOST_NOTCHES = 30;

/** @param {string} label @param {number} value @param {number} most */
function meter(label, value, most, kind = "") {
	const notched = !kind && most <= MOST_NOTCHES;
	return h(
		"span",
		{ class: `meter ${kind}` },
		h("span", { class: "label", title: label }, label),
		" ",
		sized(h("span", { class: notched ? "bar notched" : "bar" }), { value, most: most || 1 }),
		h("span", { class: "figure" }, `${value}/${most}`),
		" ",
	);
}

/** Where it must be cut short, it keeps the number that tells it from its fellows. @param {Card} card */
export function nameOf({ name }) {
	const [stem, number] = name.split(/(?= \d+$)/);
	return h("span", { class: "name", title: name }, h("span", {}, stem), number);
}

/** Bars where the figures may be seen, and otherwise a word. @param {Card} card */
export function vitals({ hp, max_hp: most, health }) {
	if (hp === undefined || most === undefined) return h("span", { class: "health" }, health, " ");
	return meter("HP", hp, most, "hp");
}

/** The counters that belong on a card, such as Sanity. @param {Card & Data} card */
export function points(card) {
	const shown = session.forms.counters.filter(({ name, on_card }) => on_card && name in card);
	const figures = shown.map(({ name, label }) => h("span", {}, label, " ", h("b", {}, card[name]), " "));
	return figures.length > 0 && h("span", { class: "points" }, figures);
}

/** For a player whose investigator is masked, or on another side. */
export function closedSheet() {
	return h(
		"p",
		{ class: "help" },
		"The Keeper plays your investigator for now, and has the sheet. Your seat is kept.",
	);
}

/** Conditions, and effects with any time that they have left. @param {Card} card */
export function stamps({ conditions, effects = [], hidden, sheet }) {
	const timed = new Set(effects.map((effect) => effect.name));
	const all = [
		hidden && h("span", { class: "stamp secret" }, "hidden"),
		sheet?.shown_as && h("span", { class: "stamp secret" }, "masked"),
		...conditions
			.filter((name) => !timed.has(name))
			.map((name) => h("span", { class: "stamp" }, spaced(name))),
		...effects.map(({ name, rounds }) =>
			h(
				"span",
				{ class: "stamp timed" },
				spaced(name) + (rounds === undefined ? "" : `, ${counted(rounds, "round")}`),
			),
		),
	].filter(Boolean);
	return (
		all.length > 0 &&
		h(
			"span",
			{ class: "stamps" },
			all.map((each) => [each, " "]),
		)
	);
}

/** @param {Card} card */
export function widgetsOf(card) {
	return Object.entries(card.panels ?? {})
		.sort(([a], [b]) => a.localeCompare(b))
		.flatMap(([, widgets]) => widgets);
}

/** @param {Card} card */
export function meters(card) {
	return widgetsOf(card)
		.filter((widget) => widget.kind === "meter")
		.sort((a, b) => Number(!a.harm) - Number(!b.harm))
		.map(({ label, value, most, harm }) => meter(label, value, most, harm ? "harm" : ""));
}

/** A widget as a term and its description. Markers, meters and scores have places of their own. @param {Widget} widget @returns {Child} */
export function described(widget) {
	switch (widget.kind) {
		case "body":
			return bodyLegend(widget);
		case "marker":
		case "meter":
		case "scores":
			return [];
		case "badges":
			return [
				h("dt", {}, widget.label),
				h(
					"dd",
					{},
					widget.items.map((item) => [h("span", { class: "badge" }, item), " "]),
				),
			];
		case "rows":
			return [
				h("dt", {}, widget.label),
				widget.rows.map(([name, value]) => h("dd", {}, h("b", {}, name), " ", value)),
			];
	}
}
