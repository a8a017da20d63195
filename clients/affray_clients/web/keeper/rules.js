// The Rules dialog: every switch, and the way to the editor and the packs.

import { followRules, openForm } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { send, session } from "../wire/session.js";
import { openEditor } from "./editor.js";
import { acceptPacks, openPacks } from "./packs.js";
import { rulesControl } from "./switches.js";

export function openRules() {
	/** @type {Control | undefined} */
	let rules;
	const place = h("div");
	const buttons = h(
		"div",
		{ class: "buttons" },
		button("Write a rule", () => openEditor(), { class: "more" }),
		button("Packs: share or load", openPacks),
		h("span", { class: "help" }, "Tick what you want, then press “Change the rules”."),
	);
	async function change() {
		const wanted = rules?.read();
		// With a fault, even no change adopts the versions that are installed.
		const isNone = Object.values(wanted).every((each) => !Object.keys(each).length);
		if (!isNone || session.state.faults) await send({ do: "rules", ...wanted });
	}
	const dialog = openForm("House rules", [buttons, place], "Change the rules", change, "large");
	followRules(dialog, () => {
		rules = rulesControl(rules?.read(), actions);
		fill(place, rules.node);
	});
	acceptPacks(dialog);
	buttons.querySelector("button")?.focus();
}

/** @param {import("./switches.js").Switch} rule */
function actions({ name, written, shipped }) {
	/** @param {string} label @param {() => unknown} action */
	const action = (label, action) =>
		button(label, action, { class: "quiet", "aria-label": `${label}: ${name}` });
	/** @param {Data} rule @param {Data} [tables] */
	const copy = ({ pack, enabled, ...rule }, tables) =>
		openEditor({ ...rule, name: `${rule.name} 2` }, { tables });
	async function forget() {
		await send({ do: "rules", forget: [name] });
		toast(
			`${name} is forgotten. `,
			button("Put back", () => send({ do: "rules", rule: [written] })),
		);
	}
	const [only, another] = shipped?.pack.rule ?? [];
	const buttons = written
		? [
				action("Edit", () => openEditor(written, { was: name })),
				action("Copy", () => copy(written)),
				action("Forget", forget),
			]
		: only && !another && action("Copy", () => copy(only, shipped?.pack.tables));
	return buttons && h("span", { class: "buttons small" }, buttons);
}
