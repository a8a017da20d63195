// Every node is built here, and strings only ever become text nodes, so nothing typed can be markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Data} [attributes] Those that begin with "on" are listeners.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
	return dress(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Data} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
	return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child} label @param {(event: Event) => unknown} onclick @param {Data} [attributes] */
export function button(label, onclick, attributes = {}) {
	return h("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {string} id */
export function byId(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
	parent.replaceChildren(...nodes(children));
}

/**
 * Like `fill`, but whatever had the focus hands it to its successor.
 * @param {HTMLElement} parent @param {Child[]} children
 */
export function refill(parent, ...children) {
	const focused = parent.contains(document.activeElement) ? document.activeElement : null;
	fill(parent, children);
	if (!focused) return;
	const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(focused.tagName)]);
	const identity = (/** @type {Element} */ node) => node.getAttribute("name") ?? node.textContent;
	parent.tabIndex = -1;
	(controls.find((each) => identity(each) === identity(focused)) ?? parent).focus({ preventScroll: true });
}

/** Those that are folded away, hidden or disabled do not take it. @param {Iterable<Element>} controls */
export function focusFirst(controls) {
	for (const control of controls) {
		if (control instanceof HTMLElement) control.focus();
		if (control === document.activeElement) return;
	}
}

/**
 * Sets CSS variables. The page's security policy allows no style attribute.
 * @template {HTMLElement} Styled
 * @param {Styled} node @param {Record<string, number>} variables
 */
export function sized(node, variables) {
	for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, String(value));
	return node;
}

/** @param {unknown[]} names Those that are false are left out. */
export const classes = (...names) => names.filter(Boolean).join(" ");

let ids = 0;

export function uniqueId() {
	return `id-${++ids}`;
}

/** @template {Element} Made @param {Made} node @param {Data} attributes @param {Child[]} children */
function dress(node, attributes, children) {
	for (const [name, value] of Object.entries(attributes)) {
		if (value === undefined || value === null) continue;
		if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
		else if (name.startsWith("aria-") || typeof value !== "boolean") node.setAttribute(name, value);
		else node.toggleAttribute(name, value);
	}
	node.append(...nodes(children));
	return node;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
	if (Array.isArray(child)) return child.flatMap(nodes);
	if (child === false || child === null || child === undefined || child === "") return [];
	return [child instanceof Node ? child : directed(String(child))];
}

// Overrides of writing direction, and a run from one right-to-left letter to the last before any Latin one.
const CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const RIGHT_TO_LEFT =
	"[\\u0590-\\u08ff\\u200f\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}]";
const RUN = new RegExp(`(${RIGHT_TO_LEFT}(?:[^A-Za-z\\n]*${RIGHT_TO_LEFT})?)`, "u");

/** A whole text of someone's own, which runs in the direction that it starts in. @param {string} text */
export function ownWords(text) {
	return Object.assign(h("bdi"), { textContent: text.replace(CONTROLS, "") });
}

/** Left to itself, a Hebrew name would turn the figures after it round. @param {string} text */
function directed(text) {
	const pieces = text.replace(CONTROLS, "").split(RUN);
	if (pieces.length === 1) return pieces[0];
	const whole = h("span");
	for (const [index, piece] of pieces.entries()) whole.append(index % 2 ? ownWords(piece) : piece);
	return whole;
}
