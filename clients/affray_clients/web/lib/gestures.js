// One gesture is one act, whichever button it is on, and the button shows that it has been heard.

import { on } from "../wire/session.js";

// A press this soon after another, on the same button or spot, is the rest of a double click.
const DOUBLE_MS = 400;
const DOUBLE_PIXELS = 16;

/** @type {{ control: Element, x: number, y: number, time: number } | undefined} */
let last;
/** The button whose click is being handled. @type {Element | null} */
let pressed = null;

export function watchGestures() {
  // The first click may have put another control under the pointer, which must not get the focus either.
  addEventListener("mousedown", (event) => isRepeat(event) && event.preventDefault(), true);
  addEventListener("click", onclick, true);
  addEventListener("input", () => {
    last = undefined;
  });
  addEventListener("keydown", (event) => {
    const held = event.repeat && event.key === "Enter";
    if (held && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
  });
  on("pending", async (/** @type {Promise<unknown> | null} */ answered) => {
    const control = answered && pressed;
    if (!control || control.ariaBusy === "true") return;
    control.ariaBusy = "true";
    await answered;
    control.ariaBusy = null;
  });
}

/** @param {MouseEvent} event */
function onclick(event) {
  if (last && isRepeat(event)) {
    last.time = event.timeStamp;
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  pressed = controlOf(event);
  setTimeout(() => {
    pressed = null;
  });
  if (!event.detail) return;
  const { clientX: x, clientY: y, timeStamp: time } = event;
  last = pressed && !pressed.hasAttribute("data-repeats") ? { control: pressed, x, y, time } : undefined;
}

/** A click that a key has made has no `detail`. @param {MouseEvent} event */
function isRepeat(event) {
  if (!last || !event.detail || event.timeStamp - last.time > DOUBLE_MS) return false;
  const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) <= DOUBLE_PIXELS;
  return near || controlOf(event) === last.control;
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest("button, [role=option]") : null;
}
