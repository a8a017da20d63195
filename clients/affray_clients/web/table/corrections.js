// The damage figures that the Keeper has corrected, as far back as the story is loaded.

import { numberBox } from "../forms/inputs.js";
import { openForm } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { send } from "../wire/session.js";

/** By the entry that made each. @type {Map<number, { told: Told, struck: boolean }>} */
const corrections = new Map();

export const forgetCorrections = () => corrections.clear();

/** Gives the seqs of the earlier entries whose figures this one changes. @param {Entry} entry @returns {number[]} */
export function noteCorrections({ seq, events, struck = false }) {
	const made = events.find((told) => told.type === "correction");
	if (made) {
		corrections.set(seq, { told: made, struck });
		return [made.seq];
	}
	const turned = events.find((told) => told.type === "undo" || told.type === "redo");
	/** @type {number[]} */
	const seqs = turned?.seqs ?? [];
	const affected = seqs.flatMap((each) => corrections.get(each) ?? []);
	for (const correction of affected) correction.struck = turned?.type === "undo";
	return affected.map(({ told }) => told.seq);
}

/** The figure that stands in place of a damage event's own, if there is one. @param {number} seq @param {Told} damage @returns {number | undefined} */
export function corrected(seq, damage) {
	if (damage.type !== "damage") return undefined;
	const standing = [...corrections].filter(
		([, { told, struck }]) =>
			!struck &&
			told.seq === seq &&
			told.ids?.target === damage.ids?.target &&
			told.struck_at === damage.before &&
			told.number === damage.number,
	);
	const amount = standing.sort(([a], [b]) => a - b).at(-1)?.[1].told.amount;
	return amount === damage.amount ? undefined : amount;
}

/** @param {number} seq @param {Told} damage */
export function openCorrection(seq, damage) {
	const { target, amount, number } = damage;
	const now = corrected(seq, damage);
	const input = h("input", {
		...numberBox({ type: "integer", minimum: 0 }),
		required: true,
		value: now ?? amount,
	});
	const took = now === undefined ? amount : `${amount}, corrected to ${now}`;
	const content = [
		h(
			"p",
			{ class: "help" },
			`${target} took ${took}. The hit points and the wound are mended, and later rolls stand.`,
		),
		h("label", { class: "field" }, "Right damage", input),
	];
	openForm("Correct the damage", content, "Correct", () =>
		send({ do: "correct", seq, number, amount: Number.parseFloat(input.value) }),
	);
	input.select();
}
