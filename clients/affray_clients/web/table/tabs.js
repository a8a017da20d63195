// A phone shows one section at a time.

import { button, byId, fill } from "../lib/dom.js";

import { on, session } from "../wire/session.js";

const TABS = { desk: "Act", dossier: "Sheet", order: "Table", story: "Story" };

export function showTabs() {
	fill(
		byId("tabs"),
		Object.entries(TABS).map(([name, label]) => button(label, () => showTab(name), { name })),
	);
	showTab("desk");
	on("snapshot", () => session.role === "watcher" && showTab("order"));
}

/** @param {string} name */
export function showTab(name) {
	document.body.dataset.tab = name;
	for (const tab of byId("tabs").children) tab.ariaPressed = String(tab.getAttribute("name") === name);
}
