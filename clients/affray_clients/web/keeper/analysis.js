// What if the rules had been different, and how is this fight likely to end?

import { form, openDialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { barChart, gauge, table } from "../table/charts.js";
import { ask } from "../wire/session.js";
import { rulesControl } from "./rules.js";

// A rough answer comes at once and then sharpens, so that there is something to keep if the Keeper stops.
const STAGES = [20, 100, 500];

export function openWhatIf() {
  const help = "Replays every command with the same dice under other rules. The fight itself is not touched.";
  openAnalysis("What if", help, null, "Compare", async function* (flags, signal) {
    yield { findings: comparison(await ask("what_if", flags, signal)) };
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
  const settings = h("label", { class: "field narrow" }, "Fights", choice);
  openAnalysis("Simulate", help, settings, "Run", async function* (flags, signal) {
    const wanted = Number(choice.value);
    for (const runs of [...STAGES.filter((stage) => stage < wanted), wanted]) {
      const found = await ask("simulate", { runs, ...flags }, signal);
      yield { findings: simulation(found), reached: `${found.runs} of ${wanted} so far…` };
      if (found.runs < runs) return;
    }
  });
}

/**
 * @param {string} title @param {string} help @param {Child} settings With none, the rules are the point, and start open.
 * @param {string} verb
 * @param {(flags: Data, signal: AbortSignal) => AsyncIterable<{ findings: Child, reached?: string }>} run
 */
function openAnalysis(title, help, settings, verb, run) {
  const rules = rulesControl();
  const drawer = h("details", { open: !settings }, h("summary", {}, "Other rules"), rules.node);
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
          drawer.open = false;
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

/** @param {Data} found */
function comparison({ summary, combatants, moments, more }) {
  const ends = combatants.map((/** @type {Data} */ { name, original, other, differs }) => [
    name,
    original?.text ?? "not there",
    h(differs ? "mark" : "span", {}, other?.text ?? "not there"),
  ]);
  /** @param {Wire.Line[]} lines */
  const told = (lines) =>
    lines.map(({ text, working }) => h("p", { class: working ? "line help" : "line" }, text));
  const steps = moments.map((/** @type {Data} */ { seq, original, other, skipped }) => [
    seq,
    told(original),
    skipped ? h("p", { class: "problem" }, `Skipped: ${skipped}`) : told(other),
  ]);
  return [
    h("h3", {}, summary),
    table("How they end up", ["Who", "As played", "Under the other rules"], ends),
    steps.length > 0 &&
      h(
        "div",
        { class: "parallel" },
        table("Where the stories differ", ["Entry", "As played", "Under the other rules"], steps),
      ),
    more > 0 && h("p", { class: "help" }, `And ${more} more.`),
  ];
}

/** @param {Simulation} found */
function simulation({ runs, outcomes, combatants, rounds, rounds_chart: lengths, notes, baseline }) {
  const before = (/** @type {Estimate | undefined} */ was) =>
    was && h("small", {}, `as the rules stand: ${was.text}`);
  const ends = outcomes.map(({ label, chance, shift }, index) => [
    label,
    [
      gauge(chance),
      before(baseline?.outcomes[index].chance),
      shift && h("small", {}, `; ${shift.text} (${shift.interval})`),
    ],
  ]);
  const fates = combatants.map(({ name, side, down, killed }, index) => [
    [name, " ", h("small", {}, side)],
    [gauge(down), before(baseline?.combatants[index].down)],
    [gauge(killed), before(baseline?.combatants[index].killed)],
  ]);
  return [
    h("h3", {}, counted(runs, "fight")),
    table("How it ends", ["Outcome", "Chance"], ends),
    table("Who falls", ["Who", "Goes down", "Is killed"], fates),
    barChart(`Rounds taken: ${rounds.text} on average (${rounds.interval})`, lengths),
    h("p", { class: "help" }, notes.join(" ")),
  ];
}
