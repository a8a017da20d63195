// Those whom an import has found. What the Keeper corrects outlasts any change to the text.

import { without } from "../forms/schema.js";
import { fill, h } from "../lib/dom.js";
import { PLAYERS_SIDE } from "../wire/session.js";
import { changedKeys, sheetControl, synopsis } from "./sheets.js";

/** @typedef {Wire.Imported} Found */
/** @typedef {{ keys: Data, wanted: boolean, ours: boolean, joined: boolean }} Choices */
/** @typedef {ReturnType<typeof candidate>} Candidate */

export function candidateList() {
	/** @type {Candidate[]} */
	let shown = [];
	/** Those who have dropped out, perhaps only while a word is half typed. @type {Candidate[]} */
	let absent = [];
	const list = h("ul", { class: "records", onkeydown });
	const legend = h("p", { class: "help" });

	/** Enter ends a correction, and not the whole import. @param {KeyboardEvent} event */
	function onkeydown(event) {
		if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
	}
	/** @param {Found[]} finds */
	function show(finds) {
		const earlier = [...shown, ...absent];
		/** @param {(keys: string[]) => boolean} test Of the keys that differ. @returns {(found: Found) => Candidate | undefined} */
		const takeIf = (test) => (found) => {
			const index = earlier.findIndex((each) => test(changedKeys(each.found.sheet, found.sheet)));
			return index < 0 ? undefined : earlier.splice(index, 1)[0];
		};
		const namesakes = finds.map(takeIf((keys) => !keys.includes("name")));
		shown = finds.map((found, index) => {
			const same = namesakes[index] ?? takeIf((keys) => keys.length === 1)(found);
			return same && !changedKeys(same.found, found).length
				? same
				: candidate(found, same?.choices(found.sheet));
		});
		absent = earlier.filter((each) => each.isTouched());
		fill(
			list,
			shown.map((each) => each.node),
		);
		const marks = [
			" Words are ",
			h("ins", {}, "used"),
			", kept as notes, or ",
			h("mark", {}, "not understood"),
			".",
		];
		fill(legend, finds.length > 0 && [`${finds.length} found.`, finds[0].source?.length ? marks : null]);
	}
	return {
		node: h("div", { class: "reading" }, legend, list),
		show,
		wanted: () => shown.filter((each) => each.isWanted()),
	};
}

/** The text, showing what each piece of it gave. @param {Wire.Stretch[]} source */
function marked(source) {
	const pieces = source.map(({ text, use }) => {
		if (use === "unused") return h("mark", { title: "Not used" }, text);
		return use && use !== "note" ? h("ins", { title: use }, text) : text;
	});
	const text = h(
		"div",
		{ class: "marked", role: "group", "aria-label": "The text as it was read", tabindex: 0 },
		pieces,
	);
	return pieces.length > 0 && text;
}

/** @param {Found} found @param {Choices} [earlier] */
function candidate(found, earlier) {
	const { sheet, remarks, not_understood: notUnderstood } = found;
	const keys = Object.entries({ ...sheet, ...earlier?.keys }).filter(([, value]) => value !== undefined);
	const start = Object.fromEntries(keys);
	/** @type {Control | undefined} */
	let editor;
	let touched = Boolean(earlier);
	const wanted = h("input", { type: "checkbox", checked: earlier?.wanted ?? true });
	const ours = h("input", { type: "checkbox", checked: earlier?.ours ?? sheet.side === PLAYERS_SIDE });
	const name = h("b", {}, start.name);
	const summary = h("div", {}, synopsis(start));
	const drawer = h("details", {}, h("summary", {}, "Correct a field"));
	const corrected = () => editor?.read() ?? start;

	function read() {
		const { side, ...rest } = corrected();
		return ours.checked
			? { ...rest, side: PLAYERS_SIDE }
			: { ...rest, ...(side !== PLAYERS_SIDE && { side }) };
	}
	/** A figure that has since been changed in the text itself is the later word. @param {Data} reread @returns {Choices | undefined} */
	function choices(reread) {
		const now = corrected();
		const stands = (/** @type {string} */ key) =>
			typeof reread[key] !== "number" || reread[key] === sheet[key];
		const keys = Object.fromEntries(
			changedKeys(sheet, now)
				.filter(stands)
				.map((key) => [key, now[key]]),
		);
		return touched
			? { keys, wanted: wanted.checked, ours: ours.checked, joined: Boolean(node.hidden) }
			: undefined;
	}
	function openEditor() {
		editor = sheetControl(start, (schema) => without(schema, ["side"]));
		drawer.append(editor.node);
	}
	function edited() {
		touched = true;
		fill(name, corrected().name);
		fill(summary, synopsis(corrected()));
	}
	function joined() {
		touched = node.hidden = true;
	}

	drawer.addEventListener("toggle", openEditor, { once: true });
	const node = h(
		"li",
		{ hidden: earlier?.joined ?? false, oninput: edited, onchange: edited },
		h(
			"div",
			{ class: "heading" },
			h("label", { class: "tick" }, wanted, name),
			h("label", { class: "tick" }, ours, "A player’s investigator"),
		),
		marked(found.source ?? []),
		summary,
		remarks.map((remark) => h("p", { class: "help" }, remark)),
		notUnderstood.map((text) =>
			h("p", { class: "caution clipped" }, `Not understood, kept as a note: ${text}`),
		),
		drawer,
	);
	return {
		found,
		node,
		read,
		choices,
		joined,
		isTouched: () => touched,
		isWanted: () => wanted.checked && !node.hidden,
	};
}
