// The server sends every figure with its words and every bar with its height. This only draws them.

import { h, sized, svg } from "../lib/dom.js";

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

/**
 * Chances against a number, each in the band of its interval. There may be fewer of them than values, so far.
 * @param {string} title @param {number[]} values @param {{ label: string, estimates: Estimate[] }[]} series
 */
export function lineChart(title, values, series) {
	const x = (/** @type {number} */ index) => 60 + (690 * (index + 0.5)) / values.length;
	const y = (/** @type {number} */ chance) => 190 - 175 * chance;
	const every = Math.ceil(values.length / MOST_LABELS / 2);
	const grid = ["0", "25%", "50%", "75%", "100%"].map((label, index) => [
		svg("path", { d: `M60 ${y(index / 4)}h690` }),
		svg("text", { x: 30, y: y(index / 4) + 4 }, label),
	]);
	const ticks = values.map(
		(value, index) => index % every === 0 && svg("text", { x: x(index), y: 212 }, value),
	);
	const lines = series.map(({ label, estimates }, number) => {
		const along = (/** @type {"low" | "high" | "value"} */ part) =>
			estimates.map((each, index) => `${x(index)},${y(each[part])}`);
		const dots = estimates.map(({ value, low, high, text, interval }, index) => [
			svg("path", { d: `M${x(index)} ${y(low)}V${y(high)}` }),
			svg(
				"circle",
				{ cx: x(index), cy: y(value), r: 4 },
				svg("title", {}, `${label}: ${text} (${interval})`),
			),
		]);
		const band = svg("polygon", { points: [...along("high"), ...along("low").reverse()].join(" ") });
		return svg(
			"g",
			{ class: `series-${number}` },
			band,
			svg("polyline", { points: along("value").join(" ") }),
			dots,
		);
	});
	const legend = series.map(({ label }, number) => h("span", { class: `series-${number}` }, label));
	const picture = svg(
		"svg",
		{ viewBox: "0 0 760 216", role: "img", "aria-label": `Chances by ${title}` },
		grid,
		ticks,
		lines,
	);
	return h(
		"figure",
		{ class: "curves" },
		h("figcaption", {}, h("span", { class: "label" }, `By ${title}`), legend),
		picture,
	);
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
