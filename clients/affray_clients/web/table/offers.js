// The buttons that the rules offer for a combatant.

import { button } from "../lib/dom.js";
import { ask, session } from "../wire/session.js";

let moment = "";
/** @type {Map<string, Promise<Offer[]>>} */
const asked = new Map();

/** They are asked for once an entry, so that a key which changes nothing need not wait. @param {Card} who @param {string} place */
export async function offersFor(who, place) {
	const now = `${session.seq} ${session.mark}`;
	if (now !== moment) asked.clear();
	moment = now;
	const offers = asked.get(who.id) ?? ask("offers", { who: who.id }).catch(() => []);
	asked.set(who.id, offers);
	return (await offers).filter((offer) => (offer.place ?? "actor") === place);
}

/** @param {Offer} offer @param {(command: Data) => unknown} take */
export function offerButton({ label, command, detail, quiet }, take) {
	return button(label, () => take(command), { title: detail, class: quiet ? null : "offered" });
}
