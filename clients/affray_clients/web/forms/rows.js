// Writing a row of one of the rules' tables, or pasting several.

import { openForm } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { newest } from "../lib/newest.js";
import { capitalized, labelOf, loose } from "../lib/words.js";
import { Refusal } from "../wire/connection.js";
import { ask, send, session } from "../wire/session.js";
import { fields } from "./fields.js";
import { goesBy, rowNamed, without } from "./schema.js";

/** A row's cells, in the order that they are shown and pasted in. @param {string} table @returns {Schema} */
export function rowSchema(table) {
	const schema = without(session.forms.tables[table].schema ?? {}, ["id", "aliases", "removed"]);
	return { ...schema, properties: { name: {}, ...schema.properties } };
}

/** Opens the row that an input names, or a new one, and then has the input name it. @param {string} table @param {HTMLInputElement} input */
export function rowButton(table, input) {
	const { noun, schema } = session.forms.tables[table] ?? {};
	if (!schema) return null;

	function open() {
		const name = input.value.trim();
		// What is defined for something secret starts out secret too.
		const secret = schema?.properties?.secret && Boolean(input.form?.querySelector("[name=secret]:checked"));
		openRow(table, rowNamed(table, name), { ...(name && { name }), ...(secret && { secret }) }, (row) => {
			input.value = row.name;
			input.dispatchEvent(new Event("input", { bubbles: true }));
		});
	}
	return button("define", open, { class: "quiet", "aria-label": `Define this ${noun}` });
}

/** @param {string} table @param {Data} [row] With none, it is a new one, from `start`. @param {Data} [start] @param {(row: Data) => void} [saved] */
export function openRow(table, row, start = {}, saved = () => {}) {
	const [schema, { noun }] = [rowSchema(table), session.forms.tables[table]];
	let inputs = fields(schema, row ?? start);
	const place = h("div", {}, inputs.node);
	const lists = Object.entries(schema.properties ?? {}).filter(([, each]) => each.items?.properties);
	const boxes = lists.map(([key, { items = {} }]) => {
		const box = pasteBox(table, key, items, (rows) => {
			if (!rows.length) return;
			inputs = fields(schema, { ...inputs.read(), [key]: rows });
			fill(place, inputs.node);
		});
		return h("details", {}, h("summary", {}, `Paste its ${key} from a spreadsheet`), box.node);
	});

	async function save() {
		const { id, aliases, ...now } = inputs.read();
		const isSame = row && namesake(table, now, [row]);
		if (!isSame && namesake(table, now))
			throw new Refusal("invalid", `there is a ${noun} called ${now.name} already; edit that one`);
		// A cell that is left out would stay as it was.
		const cleared = Object.fromEntries(Object.keys(row ?? {}).map((key) => [key, null]));
		await send({ do: "rules", tables: { [table]: [isSame ? { ...cleared, id, aliases, ...now } : now] } });
		saved(now);
	}
	const help = row && h("p", { class: "help" }, "Under another name, it is added as a new row.");
	openForm(capitalized(noun), [place, boxes, help], "Keep it", save, "large");
}

/** The row that these cells would change. @param {string} table @param {Data} cells */
export function namesake(table, cells, rows = session.forms.tables[table].rows) {
	const { variant = "" } = session.forms.tables[table];
	return rows.find(
		(row) =>
			goesBy(row, cells.name) &&
			(cells[variant] === undefined || loose(row[variant]) === loose(cells[variant])),
	);
}

/**
 * A box for cells from a spreadsheet, which the server reads as they come.
 * @param {string} table @param {string | null} key @param {Schema} schema @param {(rows: Data[]) => void} found
 */
export function pasteBox(table, key, schema, found) {
	const problem = h("p", { class: "problem", role: "alert" });
	const read = newest(async (overtaken) => {
		const rows = text.value.trim()
			? await ask("rows", { table, key, text: text.value }).catch((/** @type {Refusal} */ refusal) => refusal)
			: [];
		if (overtaken()) return;
		fill(problem, rows instanceof Refusal && rows.message);
		found(rows instanceof Refusal ? [] : rows);
	});
	const text = h("textarea", { rows: 5, spellcheck: "false", oninput: read });
	const columns = Object.keys(schema.properties ?? {}).map(labelOf);
	const help = h("small", {}, `With no header, the columns are: ${columns.join(", ")}.`);
	return { node: [h("label", { class: "field" }, "Cells from a spreadsheet", text, help), problem], read };
}
