// The rules' tables: reading, searching and changing them.

import { openCommand } from "../forms/commands.js";
import { labelled } from "../forms/inputs.js";
import { namesake, openRow, pasteBox, rowSchema } from "../forms/rows.js";
import { commandSchema, keysMarked, shortcutsAt } from "../forms/schema.js";
import { followRules, openDialog, openForm } from "../lib/dialog.js";
import { button, fill, h, refill } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { capitalized, counted, hasWords, inWords, labelOf, spaced } from "../lib/words.js";
import { table as drawTable } from "../table/charts.js";
import { Refusal } from "../wire/connection.js";
import { on, send, session } from "../wire/session.js";

export function openTables() {
	const names = Object.keys(session.forms.tables).sort();
	const choice = h(
		"select",
		{ onchange: choose },
		names.map((name) => h("option", { value: name }, capitalized(spaced(name)))),
	);
	const search = h("input", { type: "search", oninput: draw });
	const place = h("div", { class: "tables" });

	function choose() {
		search.value = "";
		draw();
	}
	function draw() {
		const typed = search.value.trim();
		const found = (typed ? names : [choice.value]).map((name) => listing(name, typed)).filter(Boolean);
		refill(
			place,
			found.length ? found : h("p", { class: "help" }, typed ? "No row has that." : "It has no rows."),
		);
	}
	const controls = h(
		"div",
		{ class: "adding" },
		h("label", { class: "field" }, "Search every table", search),
		labelled({ key: "table", schema: {} }, choice, choice),
		button("Add a row", () => openRow(choice.value)),
		button("Paste rows", () => openPasting(choice.value)),
	);
	// The story is behind the dialog.
	const latest = h("p", { class: "latest", role: "status" });
	const dialog = openDialog("Tables", [controls, latest, place], "large wider");
	const stop = on("entry", (/** @type {Entry} */ { events }) =>
		fill(
			latest,
			events
				.map((told) => told.line)
				.join(" ")
				.trim(),
		),
	);
	dialog.addEventListener("close", stop);
	followRules(dialog, draw);
	search.focus();
}

/** @param {string} name @param {string} typed */
function listing(name, typed) {
	const { rows, words } = session.forms.tables[name] ?? { rows: [] };
	const kept = [...rows.entries()].filter(([index, row]) =>
		hasWords([name, row.aliases ?? "", inWords(row), words?.[index]].join(" "), typed),
	);
	if (!kept.length) return null;
	const columns = words ? [] : columnsOf(name, rows);
	const lines = kept.map(([index, row]) => [
		row.name,
		...(words
			? [words[index].map((line) => h("p", {}, line))]
			: columns.map((key) => cellOf(name, row, key))),
		rowButtons(name, row),
	]);
	const headings = ["Name", ...(words ? ["What it does"] : columns.map(labelOf)), "Change"];
	return drawTable(capitalized(spaced(name)), headings, lines);
}

/** Those that any of the rows has. @param {string} name @param {Data[]} rows */
function columnsOf(name, rows) {
	const [, ...keys] = Object.keys(rowSchema(name).properties ?? {});
	return keys.filter((key) => rows.some((row) => key in row));
}

/** @param {string} name @param {Data} row @param {string} key */
function cellOf(name, row, key) {
	return inWords(row[key] ?? rowSchema(name).properties?.[key].default);
}

/** @param {string} name @param {Data} row */
function rowButtons(name, row) {
	/** @param {string} label @param {() => unknown} action */
	const action = (label, action) =>
		button(label, action, { "aria-label": `${label}: ${row.name}`, name: label + row.name });
	/** @param {Data} cells */
	const change = (cells) => send({ do: "rules", tables: { [name]: [cells] } });
	async function remove() {
		await change({ ...row, removed: true });
		toast(
			`${row.name} is out of the table. `,
			button("Put back", () => change(row)),
		);
	}
	const commands = shortcutsAt("row").flatMap(({ command }) =>
		[...keysMarked(commandSchema(command), "x-table")]
			.filter(([, schema]) => schema["x-table"] === name)
			.map(([key]) => action(labelOf(command), () => openCommand(command, undefined, { [key]: row.name }))),
	);
	return h(
		"div",
		{ class: "buttons small" },
		commands,
		action("Edit", () => openRow(name, row)),
		action("Remove", remove),
	);
}

/** @param {string} name */
function openPasting(name) {
	const preview = h("div", { class: "tables" });
	/** @type {Data[]} */
	let pasted = [];
	const box = pasteBox(name, null, rowSchema(name), (rows) => {
		pasted = rows;
		const columns = columnsOf(name, [...rows, ...session.forms.tables[name].rows]);
		const lines = rows.map((row) => [
			row.name,
			...columns.map((key) => cellOf(name, { ...namesake(name, row), ...row }, key)),
			namesake(name, row) ? h("mark", {}, "changes a row") : "new",
		]);
		const headings = ["Name", ...columns.map(labelOf), "What happens"];
		fill(preview, rows.length > 0 && drawTable(counted(rows.length, "row"), headings, lines));
	});
	async function add() {
		await box.read();
		if (!pasted.length) throw new Refusal("invalid", "there are no rows to add yet");
		await send({ do: "rules", tables: { [name]: pasted } });
	}
	openForm(`Paste into ${spaced(name)}`, [box.node, preview], "Add the rows", add, "large");
}
