import { Refusal } from "../wire/connection.js";
import { on } from "../wire/session.js";
import { button, fill, focusFirst, h, uniqueId } from "./dom.js";
import { placeNotices } from "./notices.js";

const UNSENT = "form[data-unsent]";

addEventListener("beforeunload", (event) => document.querySelector(UNSENT) && event.preventDefault());

/** A modal sheet of paper. It is gone once closed, so it asks first if anything typed in it is unsent. @param {string} title @param {Child} content */
export function openDialog(title, content, kind = "") {
	const id = uniqueId();
	/** @type {Element | null} */
	let typingIn = null;
	const keep = button("Keep editing", stay, { class: "primary" });
	const doubt = h(
		"div",
		{ class: "unsent buttons", role: "alert", hidden: true },
		h("p", {}, "Throw away what you have entered?"),
		button("Throw it away", () => dialog.close(), { class: "danger" }),
		keep,
	);

	function stay() {
		doubt.hidden = true;
		if (typingIn instanceof HTMLElement) typingIn.focus();
	}
	/** @param {Event} event */
	function leave(event) {
		event.preventDefault();
		if (!dialog.querySelector(UNSENT)) return dialog.close();
		if (!doubt.hidden) return stay();
		typingIn = document.activeElement;
		doubt.hidden = false;
		keep.focus();
	}
	/** A browser lets `cancel` be refused only once running, and the key every time. @param {KeyboardEvent} event */
	function onkeydown(event) {
		if (event.key === "Escape" && !event.defaultPrevented) leave(event);
	}
	/** A file chooser's `cancel` bubbles. @param {Event} event */
	function oncancel(event) {
		if (event.target === dialog) leave(event);
	}
	function onclose() {
		placeNotices();
		dialog.remove();
	}

	/** @type {HTMLDialogElement} */
	const dialog = h(
		"dialog",
		{ class: kind, "aria-labelledby": id, onkeydown, oncancel, onclose },
		h("h2", { id }, title),
		h("div", { class: "content" }, content),
		doubt,
		button("×", leave, { class: "close quiet", "aria-label": "Close" }),
	);
	document.body.append(dialog);
	dialog.showModal();
	// Left to itself, the browser may focus the box that scrolls, and what is typed next would be lost.
	focusFirst(dialog.querySelectorAll("input, select, textarea"));
	placeNotices();
	return dialog;
}

/** Runs `draw` now, and whenever the rules change while the dialog is open. @param {HTMLDialogElement} dialog @param {() => void} draw */
export function followRules(dialog, draw) {
	dialog.addEventListener("close", on("forms", draw));
	draw();
}

/**
 * A form that shows a refusal beside its button, and keeps what was typed.
 * @param {Child} content @param {string} verb
 * @param {(pressed: HTMLElement | null) => Promise<unknown>} submit
 * @param {{ buttons?: Child, remedy?: (refusal: Refusal) => Child }} [extras]
 */
export function form(content, verb, submit, { buttons, remedy } = {}) {
	const problem = h("p", { class: "problem", role: "alert" });
	const go = h("button", { class: "primary" }, verb);
	/** @param {SubmitEvent} event */
	async function onsubmit(event) {
		event.preventDefault();
		if (go.ariaBusy === "true") return;
		go.ariaBusy = "true";
		fill(problem);
		const unsent = node.hasAttribute("data-unsent");
		mark(false);
		try {
			await submit(event.submitter);
		} catch (error) {
			mark(unsent);
			if (!(error instanceof Refusal)) throw error;
			fill(problem, error.message, " ", remedy?.(error));
		} finally {
			go.ariaBusy = "false";
		}
	}
	const mark = (/** @type {boolean} */ unsent) => node.toggleAttribute("data-unsent", unsent);
	// A search box holds nothing to lose.
	function edited(/** @type {Event} */ { type, target }) {
		if (!(target instanceof HTMLInputElement && target.type === "search")) mark(true);
		if (type === "input") fill(problem);
	}
	const foot = h("div", { class: "foot" }, problem, go, buttons);
	/** @type {HTMLFormElement} */
	const node = h("form", { onsubmit, oninput: edited, onchange: edited }, content, foot);
	return node;
}

/**
 * A dialog that closes once its form has been accepted.
 * @param {string} title @param {Child} content @param {string} verb @param {() => Promise<unknown>} submit
 */
export function openForm(title, content, verb, submit, kind = "") {
	const dialog = openDialog(
		title,
		form(content, verb, () => submit().then(() => dialog.close())),
		kind,
	);
	return dialog;
}
