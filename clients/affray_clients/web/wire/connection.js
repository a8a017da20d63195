// A websocket that mends itself. Whatever was unanswered when it broke is sent again, under the same id.

import { inPageWords } from "../lib/words.js";

const RETRY_MS = [200, 500, 1000, 2000, 4000];
// After so much quiet the server is pinged. With no answer, the link is first said to be lost, then given up.
const QUIET_MS = 2000;
const DOUBT_MS = 2500;
const PATIENCE_MS = 8000;
const PING = "ping";
const REVOKED = 4401;
const TRY_LATER = 1013;
const TOO_BIG = 1009;
// The most that the server takes from a Keeper.
const FRAME_BYTES = 8 * 2 ** 20;

export class Refusal extends Error {
	/** @param {string} code @param {string} message */
	constructor(code, message) {
		super(inPageWords(message));
		this.code = code;
	}
}

/**
 * @typedef {object} Listener
 * @property {() => Data} hello The keys of the next hello.
 * @property {(frame: Wire.FromServer) => void} receive Gets every frame that is no answer.
 * @property {(online: boolean, why?: string) => void} status
 * @property {(refusal: Refusal) => void} turnedAway No further attempt is made.
 */

export class Connection {
	#caughtUp = false;
	#doubted = false;
	/** @type {WebSocket | undefined} */
	#socket;
	/** @type {Map<string, { text: string, resolve: (result: any) => void, reject: (why: Refusal) => void }>} */
	#unanswered = new Map();
	#failures = 0;
	#tooSlow = 0;
	#timer = 0;
	#listener;

	/** @param {Listener} listener */
	constructor(listener) {
		this.#listener = listener;
		addEventListener("offline", () => this.#probe());
		addEventListener("online", () => this.#probe());
		document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
	}

	get online() {
		return this.#caughtUp && !this.#doubted;
	}

	open() {
		this.#hangUp();
		const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}`);
		socket.onopen = () =>
			socket.send(JSON.stringify({ type: "hello", notices: true, ...this.#listener.hello() }));
		socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
		socket.onclose = ({ code, reason }) => this.#closed(code, reason);
		this.#socket = socket;
		this.#after(DOUBT_MS, () => this.#doubt());
	}

	close() {
		this.#hangUp();
		this.#failures = 0;
	}

	/** @param {Data} frame @param {AbortSignal} [signal] Stops a long request. @returns {Promise<any>} */
	call(frame, signal) {
		const id = randomId();
		const text = JSON.stringify({ ...frame, id });
		if (new Blob([text]).size > FRAME_BYTES) return Promise.reject(tooBig());
		if (this.#caughtUp) this.#send(text);
		signal?.addEventListener("abort", () => this.#stop(id));
		return new Promise((resolve, reject) => this.#unanswered.set(id, { text, resolve, reject }));
	}

	/** A socket is closing for a while before the page is told. @param {string} text */
	#send(text) {
		if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
	}

	/** The wait ends at once, even if the server cannot be told. @param {string} id */
	#stop(id) {
		this.#unanswered.get(id)?.reject(new Refusal("stopped", "stopped"));
		if (this.#unanswered.delete(id))
			this.call({ type: "request", request: { ask: "stop", id } }).catch(() => {});
	}

	/** @param {Data} frame */
	#receive(frame) {
		this.#after(QUIET_MS, () => this.#probe());
		if (this.#doubted && this.#caughtUp) this.#trust();
		if (frame.id === PING) return;
		const call = this.#unanswered.get(frame.id);
		this.#unanswered.delete(frame.id);
		if (frame.type === "refused") {
			const refusal = new Refusal(frame.code, frame.message);
			if (call) call.reject(refusal);
			else if (!this.#caughtUp) this.#giveUp(refusal);
		} else if (call) {
			call.resolve(frame.result);
		} else {
			this.#listener.receive(/** @type {Wire.FromServer} */ (frame));
			// The seats follow the snapshot or the missed updates, so they also say that the page has caught up.
			if (frame.type === "seats" && !this.#caughtUp) this.#resume();
		}
	}

	#resume() {
		this.#caughtUp = true;
		this.#failures = this.#tooSlow = 0;
		for (const { text } of this.#unanswered.values()) this.#send(text);
		this.#trust();
	}

	#trust() {
		this.#doubted = false;
		this.#listener.status(true);
	}

	/** A link that drops its packets looks open until something is asked of it. */
	#probe() {
		if (this.online) {
			this.#send(JSON.stringify({ type: "request", id: PING, request: { ask: "ping" } }));
			this.#after(DOUBT_MS, () => this.#doubt());
		} else if (this.#failures || this.#caughtUp) this.open();
	}

	/** The socket is kept for now, since it may only be busy with something long. */
	#doubt() {
		this.#doubted = true;
		this.#listener.status(false);
		// A long snapshot on a slow line must get through in the end.
		this.#after(PATIENCE_MS * (this.#tooSlow + 1), () => {
			this.#tooSlow += Number(this.#socket?.readyState === WebSocket.OPEN && !this.#caughtUp);
			this.#retry();
		});
	}

	/** @param {number} code @param {string} reason */
	#closed(code, reason) {
		if (code === TOO_BIG) this.#rejectAll(tooBig());
		if (code === REVOKED)
			this.#giveUp(new Refusal("revoked", "this link no longer works; ask the Keeper for a new link"));
		else this.#retry(code === TRY_LATER ? reason : "");
	}

	/** @param {Refusal} refusal */
	#rejectAll(refusal) {
		for (const { reject } of this.#unanswered.values()) reject(refusal);
		this.#unanswered.clear();
	}

	#retry(why = "") {
		this.#hangUp();
		this.#listener.status(false, why);
		this.#after(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)], () => this.open());
	}

	/** @param {Refusal} refusal */
	#giveUp(refusal) {
		this.close();
		this.#rejectAll(refusal);
		this.#listener.turnedAway(refusal);
	}

	#hangUp() {
		clearTimeout(this.#timer);
		this.#caughtUp = false;
		if (!this.#socket) return;
		this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
		this.#socket.close();
	}

	/** @param {number} ms @param {() => void} action */
	#after(ms, action) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(action, ms);
	}
}

/** `crypto.randomUUID` is missing on plain HTTP, which is how phones reach a laptop. */
export function randomId() {
	return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) =>
		part.toString(16).padStart(8, "0"),
	).join("");
}

function tooBig() {
	return new Refusal("limit", "that is too much to send at once; send it in parts");
}
