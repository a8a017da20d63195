// An aimed action: with what, at whom, from how far, and the chance before anything is rolled.

import { act, canOverride } from "../forms/commands.js";
import { fields } from "../forms/fields.js";
import { commandSchema, keysMarked, without } from "../forms/schema.js";
import { button, classes, fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { newest } from "../lib/newest.js";
import { labelOf } from "../lib/words.js";
import { Refusal } from "../wire/connection.js";
import { ask, changed, isKeeper, session } from "../wire/session.js";
import { followersRow, presetRow, row, targetChips, targetSelect } from "./choices.js";
import { setHelping, target } from "./focus.js";
import { oddsPanel } from "./odds.js";
import { drawTotals } from "./totals.js";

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
