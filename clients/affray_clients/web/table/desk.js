// Where the acting combatant's buttons are. The rules say which there are.

import { act, actOrAsk, openCommand, openCommandList } from "../forms/commands.js";
import { shortcutsAt } from "../forms/schema.js";
import { button, byId, fill, h, refill } from "../lib/dom.js";
import { newest } from "../lib/newest.js";
import { labelOf } from "../lib/words.js";
import { cards, isKeeper, on, session, whoseTurn } from "../wire/session.js";
import { attackForm, chosenOffer } from "./attack.js";
import { actFor, actor, isStandingFoe, setHelping, target } from "./focus.js";
import { offerButton, offersFor } from "./offers.js";
import { closedSheet, meters, points, stamps, vitals } from "./widgets.js";

const panel = byId("desk");
const condition = h("div", { class: "facts" });
let drawnFrom = "";
/** @type {string | undefined} */
let shownTurn;
/** @type {ReturnType<typeof attackForm>} */
let attack;

/** The attack that is in the form, if it has a target. */
export const presentAttack = () => attack?.command();

export function showDesk() {
	on("change", refreshDesk);
}

/** It redraws only if a button would differ, so that nobody else's move disturbs what is being typed. */
export const refreshDesk = newest(async (overtaken) => {
	const who = actor();
	const { state, forms, past } = session;
	if (!Object.keys(forms.commands).length) return;
	const acting = who?.sheet && !state.ended && !past && (isKeeper() || who === whoseTurn());
	const offers = who?.sheet && !state.ended && !past ? await offersFor(who, "actor") : [];
	if (overtaken() && who?.id !== actor()?.id) return;
	if (acting) setHelping(who, Boolean(chosenOffer(who, offers)?.helps));
	panel.hidden = !(isKeeper() || who);
	const from = JSON.stringify([
		[
			who?.id,
			Boolean(who?.sheet),
			target()?.id,
			Boolean(who?.marker && target()?.marker),
			acting && chosenOffer(who, offers),
			acting ? offers : atOnce(offers, false),
			Object.keys(forms.commands),
			!isKeeper() && cards().map(isStandingFoe),
		],
		[state.order, state.turn, state.ended, state.rules, Boolean(past)],
	]);
	if (from !== drawnFrom) {
		drawnFrom = from;
		attack = acting ? attackForm(who, offers) : undefined;
		panel.classList.toggle("mine", Boolean(acting));
		const heading = h("h2", {}, isKeeper() ? "Action" : acting ? "Your turn" : "Standing by");
		refill(panel, heading, h("div", { class: "leaf" }, acting ? turn(who, offers) : idle(who, offers)));
		for (const chip of panel.querySelectorAll('[aria-pressed="true"]')) centerInRow(chip);
		if (state.turn !== shownTurn) byId("middle").scrollTop = 0;
		shownTurn = state.turn;
	}
	condition.dataset.health = who?.health;
	if (who && !isKeeper()) fill(condition, vitals(who), points(who), meters(who), stamps(who));
	attack?.refresh();
});

/** On a phone, a row of chips scrolls sideways. @param {Element} chip */
function centerInRow(chip) {
	const row = /** @type {Element} */ (chip.parentElement);
	const [inner, outer] = [chip, row].map((each) => each.getBoundingClientRect());
	row.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
}

/** @param {Card} who @param {Offer[]} offers */
function turn(who, offers) {
	const next = button(isKeeper() ? "Next turn" : "End turn", () => act({ do: "next" }), {
		class: "next",
		"aria-keyshortcuts": "N",
	});
	return [
		h(
			"div",
			{ class: "heading" },
			isKeeper() ? actorSelect(who) : h("h3", { class: "clipped" }, who.name),
			next,
		),
		!isKeeper() && condition,
		attack?.node,
		shortcuts(who, true, offers),
		attack?.odds,
	];
}

/** @param {Card | undefined} who @param {Offer[]} offers */
function idle(who, offers) {
	const say = (/** @type {string} */ text) => h("p", { class: "help" }, text);
	if (session.past) return say("This is an earlier moment. Go back to the present to act.");
	if (session.state.ended) {
		return [
			say("The fight is over."),
			isKeeper() && button("Reopen it", () => act({ do: "fight", ended: false })),
		];
	}
	if (!who) return say("Nobody is here yet. Add an investigator and a foe, or paste their stat blocks.");
	return [
		h("div", { class: "heading" }, h("h3", {}, who.name)),
		condition,
		who.sheet ? shortcuts(who, false, offers) : closedSheet(),
	];
}

/** @param {Card} who */
function actorSelect(who) {
	const options = cards().map((card) =>
		h("option", { value: card.id, selected: card.id === who.id }, card.name),
	);
	const select = h(
		"select",
		{ name: "actor", class: "actor", "aria-label": "Acting", onchange: () => actFor(select.value) },
		options,
	);
	return [select, who.name !== session.state.turn && h("span", { class: "stamp timed" }, "out of turn")];
}

/** @param {string} verb */
const isForAnyTime = (verb) => session.forms.commands[verb]?.players === "any_time";

/** The offers that need no target, and can be taken now. @param {Offer[]} offers @param {boolean} acting */
function atOnce(offers, acting) {
	return offers.filter(
		(offer) => !offer.aimed && !offer.follows && (acting || isForAnyTime(offer.command.do)),
	);
}

/** @param {Card} who @param {boolean} acting @param {Offer[]} offers */
function shortcuts(who, acting, offers) {
	const offered = (/** @type {boolean} */ quiet) =>
		atOnce(offers, acting)
			.filter((offer) => Boolean(offer.quiet) === quiet)
			.map((offer) => offerButton(offer, (command) => actOrAsk(command, who)));
	const buttons = shortcutsAt("actor")
		.filter(({ command }) => acting || isForAnyTime(command))
		.map(({ command: verb, key }) => {
			// The Keeper's checks are mostly for others than whoever is acting.
			const general = isKeeper() && key;
			return button(labelOf(verb), () => openCommand(verb, general ? undefined : actor()), {
				"aria-keyshortcuts": key || null,
			});
		});
	const all = button("All commands", () => openCommandList(actor() ?? who), { "aria-keyshortcuts": "/" });
	return h("div", { class: "buttons small shortcuts" }, offered(false), buttons, offered(true), all);
}
