import { h, svg } from "../lib/dom.js";
import { loose } from "../lib/words.js";

// The figure faces the reader. Each part has the names that it answers to, an outline and a centre.
/** @type {[names: string[], outline: string, x: number, y: number][]} */
const PARTS = [
	[["head"], "M60 3c9 0 14 7 14 15s-6 18-14 18-14-10-14-18S51 3 60 3z", 60, 19],
	[["chest", "torso"], "M53 38h14l16 6-3 37H40l-3-37z", 60, 62],
	[["abdomen", "torso"], "M40 84h40l3 26-23 7-23-7z", 60, 99],
	[["right arm", "arms"], "M34 45l2 25-7 20-8 27-7 6-6-6 5-30 8-33z", 24, 78],
	[["left arm", "arms"], "M86 45l-2 25 7 20 8 27 7 6 6-6-5-30-8-33z", 96, 78],
	[["right leg", "legs"], "M37 113l21 7-3 36-3 32 1 9H33l6-10-3-32z", 46, 146],
	[["left leg", "legs"], "M83 113l-21 7 3 36 3 32-1 9h20l-6-10 3-32z", 74, 146],
];

/** All of a combatant's maps on one body: harm in red, and protection in steel. @param {BodyMap[]} maps */
export function bodyDiagram(maps) {
	const parts = PARTS.map(([names, outline, x, y]) => {
		const figures = maps.flatMap(({ spots, harm }) => {
			const found = Object.entries(spots).find(([spot]) => names.map(loose).includes(loose(spot)));
			return found?.[1] ? [{ figure: found[1], kind: harm ? "harm" : "guard" }] : [];
		});
		const top = y + 5 - (figures.length - 1) * 7;
		return svg(
			"g",
			{ class: figures.map((each) => each.kind).join(" ") },
			svg("path", { d: outline }),
			figures.map(({ figure, kind }, row) => svg("text", { x, y: top + row * 14, class: kind }, figure)),
		);
	});
	const told = maps.map((map) => `${map.label}: ${spotsOf(map)}`).join(". ");
	return svg("svg", { class: "body", viewBox: "0 0 120 200", role: "img", "aria-label": told }, parts);
}

/** The figures in words, with any location that the drawing lacks. @param {BodyMap} map */
export function bodyLegend(map) {
	return [h("dt", { class: map.harm ? "harm" : "guard" }, map.label), h("dd", {}, spotsOf(map))];
}

/** @param {BodyMap} map */
function spotsOf({ spots }) {
	return (
		Object.entries(spots)
			.map(([spot, figure]) => `${spot} ${figure}`)
			.join(", ") || "none"
	);
}
