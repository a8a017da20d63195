// The keyboard. A key presses the button that names it in `aria-keyshortcuts`, so the two cannot disagree.

import { shortcutsAt } from "../forms/schema.js";
import { openDialog } from "../lib/dialog.js";
import { focusFirst, h } from "../lib/dom.js";
import { topDialog } from "../lib/notices.js";
import { labelOf } from "../lib/words.js";
import { cards, isOnline, isPending, on, session, settled } from "../wire/session.js";
import { refreshDesk } from "./desk.js";
import { actor, aimAt, isStandingFoe, target } from "./focus.js";

const help = () => [
	["N", "Next turn"],
	["J K", "Next or previous foe"],
	["W", "Next choice of action"],
	["R", "Next range band"],
	["B", "Next size of burst"],
	["F", "Do the chosen action"],
	["1 2 3", "Answer a question"],
	["U Y", "Undo, redo"],
	...shortcutsAt("actor")
		.filter(({ key }) => key)
		.map(({ key, command }) => [key, labelOf(command)]),
	["/", "All commands"],
	["A P E", "Add a foe, paste stat blocks, edit a sheet"],
	["I", "Invite"],
	["[ ]", "Step through the timeline"],
	["Esc", "Close a dialog, or leave a box"],
];

const SHORTCUT = /^[\w/?[\]]$/;
const STEPPING = "JK[]";

/** Keys wait their turn, so that fast typing acts on what the keys before it have brought up. @type {string[]} */
const waiting = [];

export function listenToKeys() {
	addEventListener("keydown", (event) => {
		const { key } = event;
		if (event.ctrlKey || event.metaKey || event.altKey || session.role === "watcher") return;
		if (key === "Escape" && !event.defaultPrevented && !topDialog()) typingIn()?.blur();
		const isShortcut = SHORTCUT.test(key) && !topDialog() && !typingIn();
		if (waiting.length ? key.length > 1 && !["Backspace", "Enter", "Tab"].includes(key) : !isShortcut) return;
		event.preventDefault();
		const again = event.repeat || (isPending() && key === waiting.at(-1) && waiting.length === 1);
		if (isShortcut && again && !STEPPING.includes(key.toUpperCase())) return;
		if (waiting.push(key) === 1) work();
	});
}

async function work() {
	for (; waiting.length; waiting.shift()) {
		await unlessOffline(refreshDesk());
		const [key] = waiting;
		if (typingIn() || topDialog()) type(key);
		else if (SHORTCUT.test(key)) press(key.toUpperCase());
		await unlessOffline(settled());
	}
}

/** On a dead link a key is refused at once, and not kept for when it is back. @param {Promise<unknown>} job */
async function unlessOffline(job) {
	let stop = () => {};
	const lost = new Promise((resolve) => {
		stop = on("status", ({ online }) => online || resolve(null));
	});
	if (isOnline()) await Promise.race([job, lost]).catch(reportError);
	stop();
}

function typingIn() {
	const box = document.activeElement;
	return box instanceof HTMLElement &&
		box.matches("textarea, input:not([type=range], [type=checkbox], [type=radio])")
		? box
		: null;
}

/** Does what the browser would have done with a key that came before its dialog. @param {string} key */
function type(key) {
	const focused = /** @type {HTMLInputElement} */ (document.activeElement);
	if (key === "Tab") {
		const stops = [...(focused.form?.elements ?? [])];
		focusFirst(stops.slice(stops.indexOf(focused) + 1));
	} else if (key === "Enter") {
		const unhandled = focused.dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
		if (unhandled && focused.matches("input")) focused.form?.requestSubmit();
	} else document.execCommand(key === "Backspace" ? "delete" : "insertText", false, key);
}

export function openKeyHelp() {
	const rows = help().map(([keys, does]) => [
		h(
			"dt",
			{},
			keys.split(" ").map((key) => h("kbd", {}, key)),
		),
		h("dd", {}, does),
	]);
	openDialog("Keys", h("dl", { class: "keys" }, rows));
}

/** @param {string} key */
function press(key) {
	if (key === "J" || key === "K") return stepTarget(key === "J" ? 1 : -1);
	const chips = [...document.querySelectorAll(`[data-cycle="${key}"] .chip:not([hidden])`)];
	const next = chips[(chips.findIndex((chip) => chip.ariaPressed === "true") + 1) % chips.length];
	const found = next ?? document.querySelector(`[aria-keyshortcuts="${key}"]`);
	if (found instanceof HTMLElement) found.click();
}

/** Through the foes who are up, or if there are none, through everyone else. @param {1 | -1} step */
function stepTarget(step) {
	const foes = cards().filter((card) => isStandingFoe(card));
	const others = foes.length ? foes : cards().filter((card) => card !== actor());
	const now = others.findIndex((card) => card.id === target()?.id);
	const next = others.at(now < 0 ? Math.min(step, 0) : (now + step) % others.length);
	if (next) aimAt(next.id);
}
