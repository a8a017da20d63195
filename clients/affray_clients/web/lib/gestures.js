// One gesture is one act, whichever button it is on, and the button shows that it has been heard.

import { on } from "../wire/session.js";
import { toast } from "./toast.js";

// A press this soon after another, on the same button or spot, is the rest of a double click.
const DOUBLE_MS = 400;
// Any slower, and it may have been meant, so the page says that it was passed over.
const SURE_MS = 250;
// How far a finger may drift: anywhere, and within where the first button was.
const [NEAR_PIXELS, FAR_PIXELS] = [16, 60];

/** @type {{ control: Element, box: DOMRect, event: MouseEvent, time: number } | undefined} */
let last;
/** The button whose click is being handled. @type {Element | null} */
let pressed = null;

export function watchGestures() {
	// The first click may have put another control under the pointer, which must not get the focus either.
	addEventListener("mousedown", (event) => isRepeat(event) && event.preventDefault(), true);
	addEventListener("click", onclick, true);
	addEventListener("input", endGesture);
	addEventListener("keydown", (event) => {
		if (event.key !== "Enter" && event.key !== " ") endGesture();
		else if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement))
			event.preventDefault();
	});
	on("pending", async (/** @type {Promise<unknown> | null} */ answered) => {
		const control = answered && pressed;
		if (!control || control.ariaBusy === "true") return;
		control.ariaBusy = "true";
		await answered;
		control.ariaBusy = null;
	});
}

function endGesture() {
	last = undefined;
}

/** @param {MouseEvent} event */
function onclick(event) {
	if (last && isRepeat(event)) {
		event.preventDefault();
		event.stopPropagation();
		if (event.timeStamp - last.time < SURE_MS) last.time = event.timeStamp;
		else toast("That was so quick that it counted as a double click.");
		return;
	}
	const control = controlOf(event);
	pressed = control;
	setTimeout(() => {
		pressed = null;
	});
	const once = control && event.isTrusted && !control.hasAttribute("data-repeats");
	last = once ? { control, box: control.getBoundingClientRect(), event, time: event.timeStamp } : undefined;
}

/** A click that Enter has made has no `detail`, and lands wherever the focus has gone. @param {MouseEvent} event */
function isRepeat(event) {
	if (!last || !event.isTrusted || event.timeStamp - last.time > DOUBLE_MS) return false;
	if (!event.detail || !last.event.detail) return event.detail === last.event.detail;
	const { clientX: x, clientY: y } = event;
	const within = x >= last.box.left && x <= last.box.right && y >= last.box.top && y <= last.box.bottom;
	const drift = Math.hypot(x - last.event.clientX, y - last.event.clientY);
	return drift <= (within ? FAR_PIXELS : NEAR_PIXELS) || controlOf(event) === last.control;
}

/** @param {Event} event */
function controlOf({ target }) {
	return target instanceof Element ? target.closest("button, [role=option]") : null;
}
