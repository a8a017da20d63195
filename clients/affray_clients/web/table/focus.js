// Who acts, at whom, and whose dossier is open. It is this screen's own business, and is not sent anywhere.

import { recall, remember } from "../lib/memory.js";
import { cardOf, changed, isKeeper, on, session, shown, whoseTurn } from "../wire/session.js";

/** Whom the Keeper acts for, out of turn. */
let standIn = "";
let inspected = "";
/** The actor, while their chosen action is to help someone. */
let helper = "";
let turn = "";

on("entry", () => {
	const now = `${session.state.round} ${whoseTurn()?.id}`;
	if (now === turn) return;
	turn = now;
	standIn = inspected = "";
	const aim = `target ${actor()?.id}`;
	if (cardOf(recall(aim))?.health === "down") remember(aim, "");
});
on("snapshot", () => {
	turn = `${session.state.round} ${whoseTurn()?.id}`;
});

export function actor() {
	return isKeeper()
		? (cardOf(standIn) ?? whoseTurn() ?? Object.values(session.state.combatants).at(0))
		: cardOf(session.seat);
}

/** Whom the chosen action is aimed at. Helping and attacking remember that apart. */
export function target() {
	const who = actor()?.id;
	return cardOf(recall(`${who === helper ? "patient" : "target"} ${who}`));
}

/** @param {Card} card */
export const isStandingFoe = (card) => card.side !== actor()?.side && card.health !== "down";

/** Says whether the action that the actor has chosen is to help someone. @param {Card} who @param {boolean} helps */
export function setHelping(who, helps) {
	if (helps === (helper === who.id)) return;
	helper = helps ? who.id : "";
	// A friend who was picked before the action was meant for this one, and not for the weapon.
	if (helps) remember(`target ${who.id}`, recall(`foe ${who.id}`));
	changed();
}

/** The actor's, then that of whoever was last picked or is aimed at. A player has only their own. */
export function dossiers() {
	const state = shown();
	if (!isKeeper()) return [cardOf(session.seat, state)];
	const first = session.past ? whoseTurn(state) : actor();
	const others = [cardOf(inspected, state), session.past ? undefined : target()];
	return [first, others.find((card) => card && card.id !== first?.id)];
}

/** Of those, the one that keys act on. */
export function subject() {
	const open = dossiers();
	return open.find((card) => card?.id === inspected) ?? open[0];
}

/** @param {string} id */
export function actFor(id) {
	standIn = inspected = id;
	changed();
}

/** @param {string} id */
export function aimAt(id) {
	const who = actor();
	const friend = cardOf(id)?.side === who?.side;
	const roles = [who?.id === helper ? "patient" : "target", ...(friend ? ["patient"] : ["target", "foe"])];
	for (const role of roles) remember(`${role} ${who?.id}`, id);
	inspected = id;
	changed();
}

/** A tap on a card aims at it, but turns no weapon on its holder, nor a player's on a friend. @param {string} id */
export function pick(id) {
	inspected = id;
	if (session.past) return changed();
	const who = actor();
	const isSpared = id === who?.id || (!isKeeper() && cardOf(id)?.side === who?.side);
	if (!isSpared) return aimAt(id);
	remember(`patient ${who?.id}`, id);
	changed();
}
