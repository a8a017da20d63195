// What this browser remembers. If storage is blocked or full, it lasts until a reload.

const SEAT = / seat /;
const MOST_SEATS = 100;

/** @type {Map<string, any>} */
const held = new Map();
let fight = "";

/** From now on, `recall` and `remember` are about this fight. @param {string} id */
export function rememberFor(id) {
	fight = `/f/${id}`;
}

/** @param {string} key */
export const recall = (key) => read(`${fight} ${key}`);

/** @param {string} key @param {unknown} value */
export const remember = (key, value) => write(`${fight} ${key}`, value);

/** The token of every seat that it has had on this server, the latest first. The server knows which still count. */
export function heldSeats() {
	const keys = [...new Set([...held.keys(), ...storedKeys()])].filter((key) => SEAT.test(key));
	const tokens = keys.sort().reverse().map(read);
	return [...new Set(tokens.filter((token) => typeof token === "string"))].slice(0, MOST_SEATS);
}

/** Says whether it will outlast a reload. @param {string} token */
export const holdSeat = (token) => write(`taken seat ${Date.now()}`, token);

function storedKeys() {
	try {
		return Object.keys(localStorage);
	} catch {
		return [];
	}
}

/** @param {string} key */
function read(key) {
	try {
		return held.has(key) ? held.get(key) : (JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined);
	} catch {
		return undefined;
	}
}

/** @param {string} key @param {unknown} value */
function write(key, value) {
	held.set(key, value);
	try {
		localStorage.setItem(key, JSON.stringify(value ?? null));
		return true;
	} catch {
		return false;
	}
}
