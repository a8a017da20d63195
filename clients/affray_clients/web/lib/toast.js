import { byId, fill, h } from "./dom.js";
import { topDialog } from "./notices.js";

const SHOWN_MS = 8000;

/** A passing message. An open dialog covers the page, so then it goes there. @param {Child[]} message */
export function toast(...message) {
	const place = byId("toast");
	const slip = h("p", { class: "slip", role: "status", onclick: () => slip.remove() }, message);
	const dialog = topDialog();
	dialog?.querySelector(":scope > .slip")?.remove();
	if (dialog) dialog.append(slip);
	else fill(place, slip);
	setTimeout(() => slip.remove(), SHOWN_MS);
}
