// Sheets that the Keeper keeps from one fight to the next.

import { openDialog, openForm } from "../lib/dialog.js";
import { button, h, refill } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { saveFile } from "../table/downloads.js";
import { Refusal } from "../wire/connection.js";
import { request, send } from "../wire/session.js";
import { openImport } from "./importing.js";
import { placement } from "./placement.js";
import { orphanNote, synopsis } from "./sheets.js";

/** @typedef {Wire.WholeSheet} Orphans */

/** @param {Data} sheet */
export async function saveToRoster(sheet) {
	/** @param {Data} change */
	const save = async (change) => toast(`${(await request("roster", change)).saved?.[0]} is in the roster.`);
	try {
		await save({ save: sheet });
	} catch (error) {
		if (!(error instanceof Refusal && error.code === "exists")) throw error;
		const name = h("input", { required: true });
		const overwrite = () => save({ save: sheet, replace: true }).then(() => dialog.close());
		const content = [
			h("p", {}, `${error.message}. `, button("Replace it", overwrite, { class: "danger" })),
			h("label", { class: "field" }, "Or keep both, and call this one", name),
		];
		const dialog = openForm("To roster", content, "Keep both", () =>
			save({ add: [{ ...sheet, name: name.value }] }),
		);
	}
}

export async function openRoster() {
	const list = h("ul", { class: "records" });
	/** As they are stored, with any keys of rules that are not installed. @type {Data[]} */
	let stored = [];

	/** @param {Data} [change] */
	async function draw(change) {
		const { sheets, orphans = {} } = await request("roster", change);
		const found = new Map(Object.entries(orphans));
		stored = sheets.map((/** @type {Data} */ sheet) => found.get(sheet.name)?.sheet ?? sheet);
		const rows = sheets.map((/** @type {Data} */ sheet) => record(sheet, found.get(sheet.name)));
		refill(
			list,
			rows.length
				? rows
				: h("li", { class: "help" }, "Nobody yet. “To roster” in a dossier puts a sheet here."),
		);
		saving.disabled = !rows.length;
	}
	/** @param {Data} sheet @param {Orphans} [orphans] */
	function record(sheet, orphans) {
		const count = h("input", {
			inputmode: "numeric",
			value: sheet.count ?? 1,
			"aria-label": `How many of ${sheet.name}`,
		});
		const place = placement(sheet, sheet.name);
		async function add() {
			await send({ do: "join", sheet: { ...sheet, ...place.read(), count: count.value } });
			toast(`Added ${sheet.name}.`);
		}
		async function forget() {
			await draw({ remove: sheet.name });
			toast(
				`${sheet.name} is out of the roster. `,
				button("Put back", () => draw({ add: [orphans?.sheet ?? sheet] })),
			);
		}
		const buttons = h(
			"div",
			{ class: "buttons small" },
			place.node,
			count,
			button("Add", add),
			button("Forget", forget, { class: "quiet" }),
		);
		return h(
			"li",
			{},
			h("div", { class: "heading" }, h("h3", {}, sheet.name), buttons),
			synopsis(sheet),
			orphans && orphanNote(orphans.keys, () => draw({ add: [sheet], replace: true })),
		);
	}
	// A fight file, with a sheet on each line.
	const text = () => `{"combatant": [\n${stored.map((sheet) => JSON.stringify(sheet)).join(",\n")}\n]}\n`;
	const saving = button("Save to a file", () => saveFile("Roster.json", [text()]));
	const loading = button("Load or import", () =>
		openImport("", [], true).addEventListener("close", () => draw()),
	);
	await draw();
	openDialog("Roster", [h("div", { class: "buttons" }, saving, loading), list], "large");
}
