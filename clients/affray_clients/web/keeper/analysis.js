// What if the rules had been different, and how is this fight likely to end?

import { form, openDialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { ask } from "../wire/session.js";
import { comparison, simulation } from "./findings.js";
import { rulesControl } from "./switches.js";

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
