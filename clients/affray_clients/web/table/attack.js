// An aimed action: with what, at whom, from how far, and the chance before anything is rolled.

import { act, canOverride } from "../forms/commands.js";
import { fields } from "../forms/fields.js";
import { commandSchema, keysMarked, without } from "../forms/schema.js";
import { button, classes, fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { newest } from "../lib/newest.js";
import { labelOf } from "../lib/words.js";
import { Refusal } from "../wire/connection.js";
import { ask, cardOf, cards, changed, isKeeper, session } from "../wire/session.js";
import { aimAt, isStandingFoe, setHelping, target } from "./focus.js";
import { oddsPanel } from "./odds.js";
import { drawTotals } from "./totals.js";
import { nameOf } from "./widgets.js";

// These have controls of their own.
const CHOSEN = ["who", "target"];

/** What has been typed, which lasts while the same combatant uses the same weapon on one target in one round. */
let draft = { of: "", at: /** @type {string | undefined} */ (undefined), values: /** @type {Data} */ ({}) };

let chosenAt = -1;

/** @param {Offer[]} offers */
function aimedOffers(offers) {
	const rank = (/** @type {Offer} */ offer) => offer.rank ?? Number.MAX_SAFE_INTEGER;
	return offers.filter((offer) => offer.aimed).sort((a, b) => rank(a) - rank(b));
}

/** One that is spent gives way to the next of its group, unless it has just been chosen. @param {Card} who @param {Offer[]} offers @returns {Offer | undefined} */
export function chosenOffer(who, offers) {
	const aimed = aimedOffers(offers);
	const usual = aimed.find((offer) => offer.label === recall(`offer ${who.id}`)) ?? aimed[0];
	if (usual?.left !== 0 || !usual.group || chosenAt === session.seq) return usual;
	return (
		aimed.find((offer) => offer.group === usual.group && offer.rank != null && offer.left !== 0) ?? usual
	);
}

/** @param {Card} who @param {Offer[]} offers */
export function attackForm(who, offers) {
	const offer = chosenOffer(who, offers);
	if (!offer) return undefined;
	const aim = target();
	const verb = labelOf(offer.command.do);
	const details = detailFields(who, aim, offer);
	const takesSeveral = "targets" in (commandSchema(offer.command.do).properties ?? {});
	function command() {
		const typed = details.read();
		const at = takesSeveral ? { targets: [aim?.id, ...(typed.targets ?? [])] } : { target: aim?.id };
		return { ...offer?.command, who: who.id, ...typed, ...at };
	}
	const verdict = h(
		"div",
		{ class: "verdict", "aria-live": "polite" },
		h("p", { class: "help" }, "Pick a target."),
	);
	const go = h("button", { class: "primary go", name: "go", disabled: !aim, "aria-keyshortcuts": "F" }, verb);
	const odds = oddsPanel();

	let previewed = "";

	const refresh = newest(async (overtaken) => {
		const step = command();
		const about = JSON.stringify([step, session.seq]);
		if (!aim || about === previewed) return;
		const answer = await ask("preview", { command: step }).catch((/** @type {Refusal} */ refusal) => refusal);
		if (overtaken()) return;
		previewed = about;
		const refused = answer instanceof Refusal;
		go.classList.toggle("barred", refused);
		fill(verdict, refused ? objection(answer) : drawTotals(answer.totals));
		odds.show(refused || offer.helps || !(answer.totals.length || takesSeveral) ? undefined : step);
	});

	/** The override is a button of its own, so that no second click or key overrules the rules. @param {Refusal} refusal */
	function objection(refusal) {
		const force = button(`${verb} anyway`, () => act({ ...command(), force: true }), { class: "quiet" });
		return h("p", { class: "problem" }, `${refusal.message}. `, canOverride(refusal) && force);
	}

	/** @param {SubmitEvent} event */
	function onsubmit(event) {
		event.preventDefault();
		act(command());
	}
	function edited() {
		details.note();
		refresh();
	}

	const node = h(
		"form",
		{ onsubmit, oninput: edited, onchange: edited },
		row(
			"With",
			aimedOffers(offers).map((each) => offerChip(who, each, each === offer)),
			"W",
		),
		!isKeeper() && row("At", targetChips(who, aim, Boolean(offer.helps))),
		details.presets,
		followersRow(who, aim, offers),
		h("div", { class: "details" }, isKeeper() && targetSelect(aim), details.node),
		h("div", { class: "trigger" }, verdict, go),
	);
	return { node, odds: odds.node, refresh, command: () => aim && command() };
}

/**
 * The command's other fields. Those between the two, such as the range, are remembered for each pair.
 * @param {Card} who @param {Card | undefined} aim @param {Offer} offer
 */
function detailFields(who, aim, offer) {
	const whole = commandSchema(offer.command.do);
	const offered = [...Object.keys(offer.command), ...keysMarked(whole, "x-offered").keys()];
	// What lies between two who both have a place is known, and is not asked.
	const isKnown = who.marker && (!aim || aim.marker);
	const schema = without(whole, [
		...CHOSEN,
		...offered,
		...(isKnown ? keysMarked(whole, "x-between").keys() : []),
	]);
	const between = keysMarked(schema, "x-between");
	const pair = `between ${[who.id, aim?.id].sort()}`;
	const of = `${session.state.round} ${who.id} ${offer.label}`;
	const stands = draft.of === of && [undefined, aim?.id].includes(draft.at);
	draft = { of, at: aim?.id, values: stands ? draft.values : {} };
	const ofPair = (/** @type {Data | undefined} */ values) =>
		Object.fromEntries([...between.keys()].map((key) => [key, values?.[key]]));
	const inputs = fields(schema, { ...draft.values, ...ofPair(recall(pair)) }, { about: who });

	const presets = Object.entries(offer.presets ?? {}).flatMap(([key, values]) => {
		const input = inputs.node.querySelector(`[name="${CSS.escape(key)}"]`);
		if (!(input instanceof HTMLInputElement && values.length)) return [];
		return presetRow(input, values, between.get(key), Boolean(aim));
	});
	function note() {
		draft.values = inputs.read();
		if (aim) remember(pair, { ...recall(pair), ...ofPair(draft.values) });
	}
	note();
	return { ...inputs, presets, note };
}

/** Chips that fill in a box, and the box itself. @param {HTMLInputElement} input @param {Wire.Preset[]} presets @param {Schema | undefined} between @param {boolean} isAimed */
function presetRow(input, presets, between, isAimed) {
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
function followersRow(who, aim, offers) {
	const followers = offers.filter((offer) => offer.follows);
	const targets = followers[0]?.targets ?? {};
	const other = aim && aim.id in targets ? aim : cardOf(Object.keys(targets)[0]);
	if (!other) return null;
	const chips = followers.map(({ label, command, detail, follows = "", left }) => {
		function take() {
			if (!aim) aimAt(other?.id ?? "");
			return act({ ...command, who: who.id, [follows]: other?.id });
		}
		return button(label, take, { class: left === 0 ? "chip spent" : "chip", title: detail });
	});
	const gap = h("p", { class: "gap" }, h("b", {}, targets[other.id]), ` to ${other.name}`);
	return row(labelOf(followers[0].command.do), [gap, chips]);
}

/** Chips that are `rare` are folded away unless chosen. @param {string} label @param {Child} content @param {string} [key] Steps through the chips. */
function row(label, content, key) {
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

/** @param {Card} who @param {Offer} offer @param {boolean} chosen */
function offerChip(who, offer, chosen) {
	function choose() {
		remember(`offer ${who.id}`, offer.label);
		chosenAt = session.seq;
		setHelping(who, Boolean(offer.helps));
		changed();
	}
	const left = offer.left && `${offer.left} this round`;
	const detail = (chosen || offer.rank != null) && [offer.detail, left].filter(Boolean).join(" · ");
	const attributes = {
		class: classes("chip", offer.left === 0 && "spent", offer.quiet && "rare"),
		name: offer.label,
		title: offer.detail,
		"aria-pressed": chosen,
	};
	return button([offer.label, detail && [" ", h("small", {}, detail)]], choose, attributes);
}

/** @param {Card} [aim] */
function targetSelect(aim) {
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
function targetChips(who, aim, helps) {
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
