import { button, h } from "../lib/dom.js";
import { ask, request, session } from "../wire/session.js";

const KEPT_MS = 60_000;

export function downloadButtons() {
	return h(
		"div",
		{ class: "buttons" },
		button("Keeper’s recap", () => downloadRecap("keeper")),
		button("Players’ recap", () => downloadRecap("table")),
		button("The whole log", () => download({ format: "log" }, ".jsonl")),
	);
}

/** @param {"keeper" | "table"} audience */
export function downloadRecap(audience) {
	return download({ format: "recap", audience }, audience === "keeper" ? " (Keeper).md" : ".md");
}

/** @param {Data} wanted @param {string} ending */
async function download(wanted, ending) {
	const pages = [await request("export", wanted)];
	for (let start = pages[0].next; start; start = pages.at(-1)?.next)
		pages.push(await ask("export", { ...wanted, start }));
	saveFile(
		session.state.title + ending,
		pages.map((page) => page.text),
	);
}

/** @param {string} name @param {string[]} parts */
export function saveFile(name, parts) {
	const href = URL.createObjectURL(new Blob(parts));
	h("a", { href, download: name }).click();
	setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
