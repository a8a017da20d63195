// What this page knows of the fight, and its ways of speaking to the server: `send`, `request` and `ask`.

import { heldSeats, holdSeat, rememberFor } from "../lib/memory.js";
import { newest } from "../lib/newest.js";
import { setInitials } from "../lib/words.js";
import { Connection, Refusal, randomId } from "./connection.js";
import { patched } from "./patch.js";

export const PLAYERS_SIDE = "investigators";
const REST_MS = 200;

export const session = {
	role: /** @type {Role} */ ("watcher"),
	/** The id of this player's combatant. */
	seat: "",
	claimed: /** @type {string[]} */ ([]),
	/** The seats that someone has asked the Keeper for. */
	asked: /** @type {Wire.AskedSeat[]} */ ([]),
	fight: "",
	/** For the Keeper, the fight that is on the table, once that is known. */
	table: /** @type {string | undefined} */ (undefined),
	seq: 0,
	mark: "",
	/** @type {State} */
	state: { title: "", ended: false, round: 1, rules: [], options: {}, order: [], acted: [], combatants: {} },
	/** The moment that the timeline shows, if it is not the present. */
	past: /** @type {Wire.PastState | undefined} */ (undefined),
	/** @type {Forms} */
	forms: {
		rules: [],
		commands: {},
		keys: {},
		tables: {},
		outcomes: {},
		effects: [],
		dormant: [],
		shortcuts: [],
		counters: [],
		words: {},
		figures: {},
		games: [],
		writing: {},
	},
};

/** @typedef {"change" | "forms" | "snapshot" | "entry" | "retold" | "status" | "refused" | "sent" | "pending"} Topic */

const topics = new EventTarget();
const linkToken = location.hash.slice(1);
let wantedSeat = "";
// Sent again with the seat, this gets it even if the first answer was lost.
let claim = "";
let frameRequested = false;
/** What the user has done and the server has not answered. @type {Map<string, Promise<unknown>>} */
const pending = new Map();

const connection = new Connection({
	hello: () => ({
		token: linkToken,
		...(wantedSeat
			? { seat: wantedSeat, claim }
			: session.mark && { after: session.seq, mark: session.mark }),
		...((!session.fight || session.role === "player") && { seats: heldSeats() }),
	}),
	receive,
	status: (online, why) => announce("status", { online, why }),
	turnedAway(refusal) {
		// A player who has lost one seat, or not got it, may still have their link or another seat.
		const final = !wantedSeat && !(session.seat && refusal.code === "revoked");
		announce("refused", { refusal, final });
		if (final) return;
		wantedSeat = session.mark = "";
		connection.open();
	},
});

export const connect = () => connection.open();

/** @param {string} id */
export function claimSeat(id) {
	if (id !== wantedSeat) claim = randomId();
	wantedSeat = id;
	connection.open();
}

/** Gives the code that the Keeper will see. The seat comes with a notice. @param {string} id @returns {Promise<string>} */
export async function askForSeat(id) {
	const { code, token } = await request("ask_seat", { who: id });
	holdSeat(token);
	return code;
}

/** @param {Data} command */
export async function send(command) {
	const answered = once(command.who ? { do: command.do, who: command.who } : command, {
		type: "command",
		command,
		seen: session.seq,
	});
	announce("sent");
	await answered;
}

/**
 * A request that the user has made, which like a command is made now or never.
 * @template {keyof Wire.Replies} Name
 * @param {Name} name @param {Details<Name>} [details] @returns {Promise<Wire.Replies[Name]>}
 */
export async function request(name, details) {
	const request = { ask: name, ...details };
	return once(request, { type: "request", request });
}

/** Nothing is queued while offline, or repeated while it waits: by then, the fight might be another. @param {Data} deed @param {Data} frame */
function once(deed, frame) {
	const key = JSON.stringify(deed);
	if (pending.has(key)) throw new Refusal("pending", "that is still on its way, so it was not sent again");
	if (!connection.online) throw new Refusal("offline", "not connected, so nothing was sent");
	const answered = connection.call(frame).finally(() => {
		pending.delete(key);
		announce("pending");
	});
	const over = answered.catch(() => {});
	pending.set(key, over);
	announce("pending", over);
	return answered;
}

export const isPending = () => pending.size > 0;
export const isOnline = () => connection.online;

/** Waits for the answers to all that the user has done, whatever they are. */
export const settled = () => Promise.all(pending.values());

/**
 * A request of the page's own, which waits for the connection.
 * @template {keyof Wire.Replies} Name
 * @param {Name} name @param {Details<Name>} [details] @param {AbortSignal} [signal]
 * @returns {Promise<Wire.Replies[Name]>}
 */
export async function ask(name, details, signal) {
	while (true) {
		try {
			return await connection.call({ type: "request", request: { ask: name, ...details } }, signal);
		} catch (error) {
			if (!(error instanceof Refusal && error.code === "too_fast")) throw error;
			await new Promise((resolve) => setTimeout(resolve, REST_MS));
		}
	}
}

/** @param {Topic} topic @param {(detail: any) => unknown} listener */
export function on(topic, listener) {
	const handle = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
	topics.addEventListener(topic, handle);
	return () => topics.removeEventListener(topic, handle);
}

/** Has the page redrawn, once a frame however much has happened. */
export function changed() {
	if (frameRequested) return;
	frameRequested = true;
	// A hidden tab gets no frames, but its title should still say whose turn it is.
	(document.hidden ? setTimeout : requestAnimationFrame)(() => {
		frameRequested = false;
		announce("change");
	});
}

export const isKeeper = () => session.role === "keeper";

/** The state on the screen: the present, or where the timeline stands. */
export const shown = () => session.past?.state ?? session.state;

/** In turn order. */
export const cards = (state = session.state) => state.order.map((name) => state.combatants[name]);

/** @param {string | undefined} id */
export const cardOf = (id, state = session.state) => cards(state).find((card) => card.id === id);

/** @param {State} state */
export const whoseTurn = (state = session.state) => cards(state).find((card) => card.name === state.turn);

const loadForms = newest(async () => {
	session.forms = await ask("forms");
	setInitials(session.forms.words.initials);
	announce("forms");
	changed();
});

/** @param {Wire.FromServer} frame */
function receive(frame) {
	if (frame.type === "snapshot") {
		const { role, seq, mark, state, seat, fight } = frame;
		if (frame.seat_token && !holdSeat(frame.seat_token))
			history.replaceState(null, "", `#${frame.seat_token}`);
		if (session.fight && session.fight !== fight) return leave(() => location.reload());
		// The Keeper stays with a fight. Everyone else goes where the table is.
		if (role === "keeper") history.replaceState(null, "", `/f/${fight}${location.hash}`);
		rememberFor(fight);
		Object.assign(session, { role, seq, mark, state, fight, seat: seat ?? "", past: undefined });
		wantedSeat = "";
		loadForms();
		announce("snapshot");
		announce("retold");
	} else if (frame.type === "update") {
		Object.assign(session, { seq: frame.seq, mark: frame.mark, state: patched(session.state, frame.patch) });
		// An undo may put back a row or a written rule, which only the Keeper's forms have.
		const about = isKeeper() ? ["rules_changed", "undo", "redo"] : ["rules_changed"];
		if (frame.patch.rules || frame.events.some((told) => about.includes(told.type))) loadForms();
		if (frame.retold) announce("retold");
		announce("entry", frame);
	} else if (frame.type === "seats") {
		const { claimed, asked = [], seat = "", table = "" } = frame;
		Object.assign(session, { claimed, asked, seat, table });
	} else if (frame.type === "moved") {
		leave(() =>
			session.role === "keeper" || !session.fight ? location.replace(frame.link) : location.reload(),
		);
	}
	changed();
}

/** Nothing that was meant for this fight may be sent to the next. @param {() => void} navigate */
function leave(navigate) {
	connection.close();
	for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
	navigate();
}

/** @param {Topic} topic @param {unknown} [detail] */
function announce(topic, detail) {
	topics.dispatchEvent(new CustomEvent(topic, { detail }));
}
