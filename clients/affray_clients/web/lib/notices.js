// A dialog covers the page, so what cannot wait for it to close is moved into it.

/** Each such node, and what holds its place on the page. @type {Map<Element, Comment>} */
const urgent = new Map();

export const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/** @param {Element} node @param {boolean} wanted */
export function keepInSight(node, wanted) {
	if (wanted && !urgent.has(node)) {
		const home = new Comment();
		node.before(home);
		urgent.set(node, home);
	} else if (!wanted) {
		urgent.get(node)?.replaceWith(node);
		urgent.delete(node);
	}
	placeNotices();
}

/** To be called when a dialog opens or closes. */
export function placeNotices() {
	const dialog = topDialog();
	for (const [node, home] of urgent) {
		if (node.parentNode === (dialog ?? home.parentNode)) continue;
		if (dialog) dialog.querySelector(".content")?.before(node);
		else home.after(node);
	}
}
