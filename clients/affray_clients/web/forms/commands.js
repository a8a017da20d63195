// Sending commands: at once, or from a form that the command's schema draws.

import { form, openDialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { newest } from "../lib/newest.js";
import { toast } from "../lib/toast.js";
import { helpOf, labelOf, spaced } from "../lib/words.js";
import { drawTotals } from "../table/totals.js";
import { Refusal } from "../wire/connection.js";
import { ask, isKeeper, send, session } from "../wire/session.js";
import { fields } from "./fields.js";
import { commandSchema, keysMarked, variantsOf, without } from "./schema.js";

// These have a place of their own on the page.
const ELSEWHERE = ["answer", "cancel", "correct", "edit", "fight", "join", "next", "redo", "rules", "undo"];

/** Sends a command, and says why if it is refused. @param {Data} command */
export async function act(command) {
	try {
		await send(command);
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		toast(
			error.message,
			" ",
			override(error, () => act({ ...command, force: true })),
		);
	}
}

/** Sends a combatant's command, or opens its form if the rules need more than it says. @param {Data} command @param {Card} who */
export async function actOrAsk({ do: verb, ...given }, who) {
	const schema = commandSchema(verb);
	const whole = { ...whoIs(who, schema), ...given };
	if (schema.required?.every((key) => key in whole)) await act({ do: verb, ...whole });
	else openCommand(verb, who, given);
}

/** @param {Card | undefined} about @param {Schema} schema */
function whoIs(about, { properties: { who } = {} }) {
	return who && about ? { who: variantsOf(who)[0].type === "array" ? [about.id] : about.id } : {};
}

/** @param {Refusal} refusal */
export const canOverride = (refusal) => refusal.code === "objection" && isKeeper();

/** @param {Refusal} refusal @param {() => unknown} force */
function override(refusal, force) {
	return canOverride(refusal) && button("Do it anyway", force, { class: "danger" });
}

/** @param {string} verb @param {Card} [about] Fills in `who`. @param {Data} [values] */
export function openCommand(verb, about, values) {
	const schema = commandSchema(verb);
	const given = { ...whoIs(about, schema), ...values };
	const inputs = fields(isKeeper() ? schema : without(schema, ["who"]), given, { about });
	/** @param {Data} [extra] */
	async function submit(extra) {
		await send({ do: verb, ...inputs.read(), ...extra });
		dialog.close();
	}
	const totals = keysMarked(schema, "x-taps").size > 0 && liveTotals(inputs, verb);
	const content = [h("p", { class: "help" }, helpOf(schema.description)), inputs.node, totals];
	const remedy = (/** @type {Refusal} */ refusal) => override(refusal, () => submit({ force: true }));
	const dialog = openDialog(
		labelOf(verb),
		form(content, labelOf(verb), () => submit(), { remedy }),
	);
	// What is left to say comes first, and not whom it is already about.
	const next = values
		? ":invalid"
		: about && "input:not([type=checkbox], [type=radio]), select:not([name=who])";
	if (next) /** @type {HTMLElement | null} */ (inputs.node.querySelector(next))?.focus();
}

/** What the roll would need, as the form stands. A refusal waits for the form to be sent. @param {Control} inputs @param {string} verb */
function liveTotals(inputs, verb) {
	const node = h("div", { class: "verdict", "aria-live": "polite" });
	const refresh = newest(async (overtaken) => {
		const answer = await ask("preview", { command: { do: verb, ...inputs.read() } }).catch(() => undefined);
		if (!overtaken()) fill(node, drawTotals(answer?.totals ?? []));
	});
	for (const type of ["input", "change", "click"]) inputs.node.addEventListener(type, refresh);
	refresh();
	return node;
}

/** Every command of the rules that are on, a stranger's among them. @param {Card} [about] */
export function openCommandList(about) {
	const items = Object.entries(session.forms.commands)
		.filter(([verb]) => !ELSEWHERE.includes(verb))
		.sort(([a], [b]) => a.localeCompare(b))
		.map(([verb, { rule, schema }]) => {
			function choose() {
				dialog.close();
				openCommand(verb, about);
			}
			const label = [
				h("b", {}, labelOf(verb)),
				" ",
				h("cite", {}, spaced(rule)),
				" ",
				h("small", {}, helpOf(schema.description)),
			];
			return button(label, choose);
		});
	const search = h("input", {
		type: "search",
		"aria-label": "Search the commands",
		placeholder: "Search…",
		oninput() {
			for (const item of items)
				item.hidden = !item.textContent?.toLowerCase().includes(search.value.toLowerCase());
		},
		onkeydown(/** @type {KeyboardEvent} */ event) {
			if (event.key !== "Enter") return;
			event.preventDefault();
			const left = items.filter((item) => !item.hidden);
			(
				left.find((item) => item.textContent?.toLowerCase().startsWith(search.value.toLowerCase())) ?? left[0]
			)?.click();
		},
	});
	const dialog = openDialog("All commands", [search, h("div", { class: "menu" }, items)], "large");
}
