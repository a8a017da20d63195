// The rows of an aimed action in which one tap makes a choice.

import { act } from "../forms/commands.js";
import { button, classes, h } from "../lib/dom.js";
import { labelOf } from "../lib/words.js";
import { cardOf, cards } from "../wire/session.js";
import { aimAt, isStandingFoe } from "./focus.js";
import { nameOf } from "./widgets.js";

/** Chips that fill in a box, and the box itself. @param {HTMLInputElement} input @param {Wire.Preset[]} presets @param {Schema | undefined} between @param {boolean} isAimed */
export function presetRow(input, presets, between, isAimed) {
	const unit = between?.["x-unit"] ?? "";
	const chips = presets.map(({ label, value }) => {
		function set() {
			input.value = value;
			input.dispatchEvent(new Event("input", { bubbles: true }));
		}
		const figure = label !== String(value) && [" ", h("small", {}, `${value} ${unit}`)];
		return button([label, figure], set, { class: "chip", value, disabled: !isAimed });
	});
	function mark() {
		for (const chip of chips) chip.ariaPressed = String(chip.value === (input.value || input.placeholder));
	}
	input.placeholder ||= unit;
	input.addEventListener("input", mark);
	mark();
	const node = row(between?.["x-between"] ?? labelOf(input.name), chips, between ? "R" : "B");
	node.append(input.closest(".field") ?? input);
	return node;
}

/** One tap each, toward whoever is aimed at, or else the usual one. @param {Card} who @param {Card | undefined} aim @param {Offer[]} offers */
export function followersRow(who, aim, offers) {
	const followers = offers.filter((offer) => offer.follows);
	const targets = followers[0]?.targets ?? {};
	const other = aim && aim.id in targets ? aim : cardOf(Object.keys(targets)[0]);
	if (!other) return null;
	const chips = followers.map(({ label, command, detail, follows = "", left }) => {
		function take() {
			if (!aim) aimAt(other?.id ?? "");
			return act({ ...command, who: who.id, [follows]: other?.id });
		}
		return button(label, take, { class: classes("chip", left === 0 && "spent"), title: detail });
	});
	const gap = h("p", { class: "gap" }, h("b", {}, targets[other.id]), ` to ${other.name}`);
	return row(labelOf(followers[0].command.do), [gap, chips]);
}

/** Chips that are `rare` are folded away unless chosen. @param {string} label @param {Child} content @param {string} [key] Steps through the chips. */
export function row(label, content, key) {
	const attributes = { class: "row", role: "group", "aria-label": label, "data-cycle": key };
	const node = h(
		"div",
		attributes,
		h("span", { class: "label" }, label),
		h("div", { class: "buttons" }, content),
	);
	const folded = /** @type {HTMLElement[]} */ ([...node.querySelectorAll('.rare[aria-pressed="false"]')]);
	function unfold() {
		for (const chip of folded) chip.hidden = false;
		folded[0].focus();
		more.remove();
	}
	const more = button("…", unfold, { class: "more", "aria-label": `${label}: more` });
	for (const chip of folded) chip.hidden = true;
	if (folded.length) node.append(more);
	return node;
}

/** @param {Card} [aim] */
export function targetSelect(aim) {
	const options = cards().map((card) =>
		h("option", { value: card.id, selected: card.id === aim?.id }, card.name),
	);
	const select = h(
		"select",
		{ name: "target", onchange: () => aimAt(select.value) },
		h("option", { value: "" }, "Click a card…"),
		options,
	);
	return h("label", { class: "field aim" }, "Target", select);
}

/** Foes who are up come first, or for help, friends. @param {Card} who @param {Card | undefined} aim @param {boolean} helps */
export function targetChips(who, aim, helps) {
	const isLikely = (/** @type {Card} */ card) => (helps ? card.side === who.side : isStandingFoe(card));
	const byName = cards().sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
	return [...byName.filter(isLikely), ...byName.filter((card) => !isLikely(card))].map((card) =>
		button(nameOf(card), () => aimAt(card.id), {
			class: classes("chip", !isLikely(card) && "rare"),
			"data-health": card.health,
			"aria-pressed": card.id === aim?.id,
		}),
	);
}
