// The server sends every figure with its words and every bar with its height. This only draws them.

import { h, sized } from "../lib/dom.js";

const MOST_LABELS = 7;

/** @param {string} title @param {Bar[]} bars */
export function barChart(title, bars) {
  // The bar for nothing at all would flatten the rest, so it is cut off at the top.
  const tallest = Math.max(0, ...bars.filter((bar) => bar.label !== "0").map((bar) => bar.height)) || 1;
  const peak = bars.find((bar) => bar.label !== "0" && bar.height === tallest)?.label;
  const every = Math.ceil(bars.length / MOST_LABELS);
  const columns = bars.map(({ label, height, text, or_more: orMore }, index) => {
    const told = `${label}: ${text}. This or more: ${orMore}.`;
    const attributes = {
      title: told,
      "aria-label": told,
      class: label !== "0" ? null : height > tallest ? "nil cut" : "nil",
    };
    return sized(
      h(
        "li",
        attributes,
        h("i", {}, (label === "0" || label === peak) && h("b", {}, text)),
        h("span", {}, index % every === 0 && label),
      ),
      { height, tallest },
    );
  });
  return h("figure", { class: "chart" }, h("figcaption", { class: "label" }, title), h("ol", {}, columns));
}

/** A chance as a bar, with a whisker for its interval. @param {Estimate} estimate */
export function gauge({ value, low, high, text, interval }) {
  const bar = sized(h("span", { class: "bar" }), { value, most: 1, low, high });
  return h("span", { class: "gauge" }, bar, h("b", {}, text), " ", h("small", {}, interval));
}

/** @param {string} caption @param {string[]} headings @param {Child[][]} rows The first cell of each names it. */
export function table(caption, headings, rows) {
  return h(
    "table",
    {},
    h("caption", { class: "label" }, caption),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(([name, ...cells]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, name),
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );
}
