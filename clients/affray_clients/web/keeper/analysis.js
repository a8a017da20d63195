// What if the rules had been different, and how is this fight likely to end?

import { fields } from "../forms/fields.js";
import { withKeys } from "../forms/schema.js";
import { form, openDialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { ask, session } from "../wire/session.js";
import { comparison, simulation } from "./findings.js";
import { sweeping, varyControl } from "./sweep.js";
import { rulesControl } from "./switches.js";

// A rough answer comes at once and then sharpens, so that there is something to keep if the Keeper stops.
const STAGES = [20, 100, 500];

export function openWhatIf() {
	const help = "Replays every command with the same dice under other rules. The fight itself is not touched.";
	const tick = h("input", { type: "checkbox" });
	const settings = h(
		"label",
		{ class: "tick" },
		tick,
		"Have these rules from the start, whatever was changed in mid-fight",
	);
	openAnalysis("What if", help, settings, "Compare", true, async function* (flags, signal) {
		// With no rule changed here, that is the only question that can be meant.
		const throughout = tick.checked || Object.values(flags).every((each) => !Object.keys(each).length);
		yield { findings: comparison(await ask("what_if", { ...flags, throughout }, signal)) };
	});
}

export function openSimulation() {
	const help =
		"Fights it out many times from the present moment. Change a rule to compare both on the same dice.";
	const choice = h(
		"select",
		{},
		[200, 500, 2000].map((count) => h("option", { selected: count === 500 }, count)),
	);
	const schema = withKeys({}, "tactics");
	const kept = Object.entries(recall("tactics") ?? {}).filter(([key]) => schema.properties?.[key]);
	const [tactics, vary] = [fields(schema, Object.fromEntries(kept)), varyControl()];
	const settings = [
		h("div", { class: "fields brief" }, h("label", { class: "field narrow" }, "Fights", choice), vary.nodes),
		h("details", {}, h("summary", {}, "Sides and tactics"), tactics.node),
	];
	openAnalysis("Simulate", help, settings, "Run", false, async function* (flags, signal) {
		const wanted = Number(choice.value);
		const stages = [...STAGES.filter((stage) => stage < wanted), wanted];
		// Every stage starts from this moment, though the table plays on.
		const terms = { ...flags, tactics: tactics.read(), seq: session.seq };
		remember("tactics", terms.tactics);
		if (vary.read()) return yield* sweeping({ ...terms, vary: vary.read() }, stages, signal);
		for (const runs of stages) {
			const found = await ask("simulate", { runs, ...terms }, signal);
			yield { findings: simulation(found), reached: `${found.runs} of ${wanted} so far…` };
			if (found.runs < runs) return;
		}
	});
}

/**
 * @param {string} title @param {string} help @param {Child} settings
 * @param {string} verb @param {boolean} open Whether the rules are the point, and start unfolded.
 * @param {(flags: Data, signal: AbortSignal) => AsyncIterable<{ findings: Child, reached?: string }>} run
 */
function openAnalysis(title, help, settings, verb, open, run) {
	const rules = rulesControl();
	const drawer = h("details", { open }, h("summary", {}, "Other rules"), rules.node);
	const result = h("div", { class: "findings", "aria-live": "polite" });
	const status = h("span", { class: "help" });
	let work = new AbortController();
	const progress = h(
		"div",
		{ class: "progress", hidden: true },
		h("progress", { "aria-label": "Working" }),
		status,
		button("Stop", () => work.abort()),
	);
	async function submit() {
		work = new AbortController();
		fill(result);
		fill(status, "Working…");
		progress.hidden = false;
		result.ariaBusy = "true";
		try {
			for await (const { findings, reached } of run(rules.read(), work.signal)) {
				if (!result.hasChildNodes()) {
					for (const each of result.parentElement?.querySelectorAll("details") ?? []) each.open = false;
					result.closest(".content")?.scrollTo(0, 0);
				}
				fill(result, findings);
				fill(status, reached);
			}
		} catch (error) {
			if (!work.signal.aborted) throw error;
		} finally {
			progress.hidden = true;
			result.ariaBusy = "false";
		}
	}
	const content = [h("p", { class: "help" }, help), settings, drawer, result];
	const dialog = openDialog(title, form(content, verb, submit, { buttons: progress }), "large");
	dialog.addEventListener("close", () => work.abort());
}
