// What a what-if or a simulation has found.

import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { barChart, gauge, table } from "../table/charts.js";

/** @param {Data} found */
export function comparison({ summary, combatants, moments, more }) {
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
export function simulation({ runs, outcomes, combatants, rounds, rounds_chart: lengths, notes, baseline }) {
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
