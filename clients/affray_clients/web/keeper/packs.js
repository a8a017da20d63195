// Packs of house rules: giving one away, and seeing what one would do before it is adopted.

import { followRules, form, openDialog, openForm } from "../lib/dialog.js";
import { button, fill, h, refill } from "../lib/dom.js";
import { textOf } from "../lib/files.js";
import { toast } from "../lib/toast.js";
import { saveFile } from "../table/downloads.js";
import { Refusal } from "../wire/connection.js";
import { ask, request, send, session } from "../wire/session.js";
import { trial } from "./trial.js";

export function openPacks() {
	const list = h("ul", { class: "records" });
	const chooser = h("input", {
		type: "file",
		onchange() {
			const [file] = chooser.files ?? [];
			if (file) openPackFile(file);
			chooser.value = "";
		},
	});
	/** @param {string} title @param {string} about @param {Data} which @param {Child} [more] */
	function record(title, about, which, more) {
		const share = button("Download", () => openDownload(which), { "aria-label": `Download: ${title}` });
		return h(
			"li",
			{ class: "heading" },
			h("span", {}, h("b", {}, title), " ", h("small", {}, about)),
			h("div", { class: "buttons small" }, share, more),
		);
	}
	function draw() {
		const adopted = (session.forms.writing.packs ?? []).map(({ name, about }) => {
			const remove = button("Remove", () => confirmRemoving(name), {
				class: "quiet",
				"aria-label": `Remove ${name}`,
			});
			return record(name, about, { pack: name, name, about }, remove);
		});
		refill(
			list,
			record("Your own", "The rules and rows that you have written.", {}),
			adopted,
			record("Everything", "The game, every switch and option, and all of the above.", { everything: true }),
		);
	}
	const help = h("p", { class: "help" }, "These belong to the campaign, and its new fights use them.");
	const loading = h("label", { class: "field" }, "Load a pack, or drop it anywhere on the page", chooser);
	const dialog = openDialog("Packs", [help, list, loading]);
	followRules(dialog, draw);
	acceptPacks(dialog);
}

/** @param {HTMLDialogElement} dialog */
export function acceptPacks(dialog) {
	dialog.addEventListener("drop", (event) => {
		const [file] = event.dataTransfer?.files ?? [];
		if (!file) return;
		event.preventDefault();
		openPackFile(file);
	});
}

/** @param {Data} which */
function openDownload(which) {
	// A friend who adopts it keeps it under this name, in place of any other of that name.
	const name = h("input", {
		value: which.name ?? `Rules of ${session.state.title}`.slice(0, 80),
		required: true,
	});
	const about = h("textarea", { rows: 2 }, which.about);
	const forPlayers = h("button", {}, "Players’ handout");
	/** @param {HTMLElement | null} pressed */
	async function download(pressed) {
		const handout = pressed === forPlayers;
		const { text } = await request("write_pack", { ...which, name: name.value, about: about.value, handout });
		saveFile(name.value + (handout ? ".md" : ".toml"), [text]);
		dialog.close();
	}
	const content = [
		h("label", { class: "field" }, "Name of the pack", name),
		h("label", { class: "field" }, "What it is for", about),
		h(
			"p",
			{ class: "help" },
			"The pack is for another Keeper, and has your secret rules. The handout has none.",
		),
	];
	const dialog = openDialog(
		"Download",
		form(content, "Download the pack", download, { buttons: forPlayers }),
	);
}

/** @param {string} name */
function confirmRemoving(name) {
	const text = `The rules of “${name}” go, with its changes to Affray’s own rows. The rows that it added stay, since sheets may name them, and so do its switches.`;
	openForm("Remove the pack", h("p", {}, text), "Remove it", () =>
		send({ do: "rules", remove_packs: [name] }),
	);
}

/** @param {File} file */
async function openPackFile(file) {
	const text = await textOf(file);
	if (text instanceof Refusal) toast(text.message);
	else openPack(text, file.name);
}

/** @param {string} text @param {string} filename */
export async function openPack(text, filename) {
	const place = h("div", { class: "findings" }, h("progress", { "aria-label": "Reading" }));
	const dialog = openDialog("A pack of house rules", place, "large wider");
	const found = await ask("read_pack", { text, filename }).catch((/** @type {Refusal} */ refusal) => refusal);
	if (found instanceof Refusal)
		return fill(place, [
			h("p", { class: "problem" }, found.message),
			h("p", { class: "help" }, "Nothing was changed."),
		]);
	const { name, about, provisions, pack, sheets } = found;
	async function adopt() {
		await send({ do: "rules", packs: [pack] });
		// A sheet of the Keeper's own keeps its place.
		if (sheets.length) await request("roster", { add: sheets, replace: false });
		dialog.close();
		toast(`${name} is adopted.`);
	}
	const lines = provisions.map(({ name, text, details = [] }) =>
		h(
			"li",
			{},
			h("b", {}, name),
			" ",
			text,
			details.map((line) => h("p", { class: "help" }, line)),
		),
	);
	const told = h(
		"div",
		{},
		h("h3", {}, name),
		h("p", { class: "help" }, about),
		h("ul", { class: "records" }, lines),
	);
	const beside = h("aside", { "aria-label": "Try it" }, trial(() => ({ packs: [pack] })).node);
	place.replaceWith(form(h("div", { class: "beside" }, told, beside), "Adopt it", adopt));
	/** @type {HTMLElement | null} */ (dialog.querySelector(".primary"))?.focus();
}
