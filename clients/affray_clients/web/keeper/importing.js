// Pasted stat blocks and dropped files: see what was understood, correct it, and add it.

import { form, openDialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { textOf } from "../lib/files.js";
import { newest } from "../lib/newest.js";
import { topDialog } from "../lib/notices.js";
import { toast } from "../lib/toast.js";
import { Refusal } from "../wire/connection.js";
import { ask, PLAYERS_SIDE, request, send } from "../wire/session.js";
import { candidateList } from "./candidates.js";
import { openPack } from "./packs.js";
import { placement } from "./placement.js";

/** @typedef {import("./candidates.js").Candidate} Candidate */

const EDITIONS = [
	["classic", "Classic"],
	["7", "7th edition"],
];

/** Pasting or dropping anywhere on the Keeper's page opens the preview. */
export function acceptImports() {
	addEventListener("paste", (event) => {
		const [text, files] = [event.clipboardData?.getData("text"), [...(event.clipboardData?.files ?? [])]];
		if (!(text || files.length) || topDialog() || document.querySelector("input:focus, textarea:focus"))
			return;
		// The dialog's box gets the focus, and the browser would paste into it once more.
		event.preventDefault();
		openImport(files.length ? "" : text, files);
	});
	// A file that is let go just as it reaches another element has had no `dragover` there.
	for (const type of /** @type {const} */ (["dragenter", "dragover"]))
		addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
	addEventListener("drop", (event) => {
		const files = [...(event.dataTransfer?.files ?? [])];
		if (!files.length || event.defaultPrevented) return;
		event.preventDefault();
		if (topDialog()) toast("Close this first, then drop the file again.");
		else openImport("", files);
	});
}

/** @param {string} [text] @param {File[]} [files] @param {boolean} [forRoster] They go nowhere else. */
export function openImport(text = "", files = [], forRoster = false) {
	// One at a time, since the server takes only a few long requests from a client at once.
	const preview = newest(async () => {
		for (const each of sources.values()) await each.read();
	});
	/** A pack that came by itself takes this dialog's place. @param {string} text @param {string} filename */
	function onPack(text, filename) {
		if ([...sources.values()].filter((each) => each.hasText()).length === 1) dialog.close();
		openPack(text, filename);
	}
	const pasted = source("", preview, onPack);
	const sources = new Map([["", pasted]]);
	const filed = h("div", { class: "files" });
	const chooser = h("input", {
		type: "file",
		multiple: true,
		onchange: () => take([...(chooser.files ?? [])]),
	});

	/** A file that is given again takes the place of its earlier self. @param {File[]} given */
	async function take(given) {
		for (const file of given) {
			const each = sources.get(file.name) ?? source(file.name, preview, onPack);
			sources.set(file.name, each);
			filed.append(each.node);
			each.take(await textOf(file));
		}
		chooser.value = "";
	}
	/** Those who have gone in leave the list, so that a refusal part way adds nobody twice. @param {(wanted: Candidate[]) => Promise<void>} deliver */
	async function add(deliver) {
		await preview();
		const wanted = [...sources.values()].flatMap((each) => each.wanted());
		if (!wanted.length) throw new Refusal("invalid", "there is nobody to add yet");
		await deliver(wanted);
		const unread = [...sources.values()].some((each) => each.isUnread());
		if (unread) throw new Refusal("invalid", "some have been added, but what is left here has not been read");
		dialog.close();
	}
	/** @param {Candidate} each */
	function sheetOf(each) {
		const sheet = each.read();
		return sheet.side === PLAYERS_SIDE ? sheet : { ...sheet, ...place.read() };
	}
	/** @param {Candidate[]} wanted */
	async function intoFight(wanted) {
		for (const each of wanted) {
			const sheet = sheetOf(each);
			await send({ do: "join", sheet }).catch((/** @type {Refusal} */ { code, message }) => {
				throw new Refusal(code, `${sheet.name}: ${message}`);
			});
			each.joined();
		}
	}
	/** @param {boolean} [replace] @returns {(wanted: Candidate[]) => Promise<void>} */
	const intoRoster = (replace) => async (wanted) => {
		await request("roster", { add: wanted.map(sheetOf), replace });
		for (const each of wanted) each.joined();
	};
	/** @param {Refusal} refusal */
	const remedy = ({ code }) =>
		code === "exists" && [
			button("Replace", () => add(intoRoster(true)), { class: "danger" }),
			" ",
			button("Keep the roster’s", () => add(intoRoster(false))),
		];
	/** @param {DragEvent} event */
	function ondrop(event) {
		if (!event.dataTransfer?.files.length) return;
		event.preventDefault();
		take([...event.dataTransfer.files]);
	}

	const choosing = h("label", { class: "field roomy" }, "Or files, which you can also drop here", chooser);
	const place = placement();
	const foes = h(
		"div",
		{ class: "buttons", role: "group", "aria-label": "Foes" },
		h("span", { class: "label" }, "Foes"),
		place.node,
	);
	const toRoster = h("button", {}, "Add to the roster");
	const content = form(
		[pasted.node, choosing, foes, filed],
		forRoster ? "Add to the roster" : "Add to the fight",
		(pressed) => add(forRoster || pressed === toRoster ? intoRoster() : intoFight),
		{ buttons: !forRoster && toRoster, remedy },
	);
	const dialog = openDialog("Paste or drop characters", content, "large");
	dialog.addEventListener("drop", ondrop);
	pasted.take(text);
	take(files);
	return dialog;
}

/**
 * The pasted text, or one file, with its own edition and its own finds.
 * @param {string} filename @param {() => unknown} preview @param {(text: string, filename: string) => void} onPack
 */
function source(filename, preview, onPack) {
	const found = candidateList();
	const trouble = h("div", { class: "trouble" });
	let outdated = false;
	const text = h("textarea", { rows: 5, spellcheck: "false", onbeforeinput, oninput: changed });
	const edition = h(
		"select",
		{ onchange: changed },
		h("option", { value: "" }, "Tell from the text"),
		EDITIONS.map(([value, label]) => h("option", { value }, label)),
	);

	/** An answer about the edition was about the text that it was given for. @param {InputEvent} event */
	function onbeforeinput({ inputType }) {
		const replacesAll = text.selectionEnd - text.selectionStart === text.value.length;
		if (replacesAll || inputType === "insertFromPaste") edition.value = "";
	}
	function changed() {
		outdated = true;
		preview();
	}
	async function read() {
		if (!outdated) return;
		outdated = false;
		const wanted = { text: text.value, filename, edition: edition.value || null };
		const answer = text.value.trim()
			? await ask("import", wanted).catch((/** @type {Refusal} */ refusal) => refusal)
			: { combatants: [] };
		if (!outdated) show(answer);
	}
	/** @param {Refusal | Data} answer */
	function show(answer) {
		const isPack = answer instanceof Refusal && answer.code === "pack";
		found.show(answer instanceof Refusal ? [] : answer.combatants);
		fill(trouble, answer instanceof Refusal && !isPack && explained(answer));
		if (isPack) onPack(text.value, filename);
	}
	/** @param {Refusal} refusal */
	function explained({ code, message }) {
		if (code !== "edition_needed") return h("p", { class: "problem" }, message);
		const choices = EDITIONS.map(([value, label]) =>
			button(label, () => {
				edition.value = value;
				changed();
			}),
		);
		return [h("p", {}, `${message}:`), h("div", { class: "buttons" }, choices)];
	}
	/** @param {string | Refusal} given */
	function take(given) {
		edition.value = "";
		text.value = given instanceof Refusal ? "" : given;
		if (given instanceof Refusal) show(given);
		else changed();
	}

	const label = filename ? `The text of ${filename}` : "Stat blocks, spreadsheet rows or a character’s JSON";
	const inputs = h(
		"div",
		{ class: "fields" },
		h("label", { class: "field wide" }, label, text),
		h("label", { class: "field" }, "Edition", edition),
	);
	const node = h(
		"div",
		{ class: "source", "aria-live": "polite" },
		filename ? h("details", {}, h("summary", {}, filename), inputs) : inputs,
		trouble,
		found.node,
	);
	return {
		node,
		take,
		read,
		wanted: found.wanted,
		isUnread: () => trouble.hasChildNodes(),
		hasText: () => Boolean(text.value),
	};
}
