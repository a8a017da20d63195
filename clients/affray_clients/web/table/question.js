// The open question: parry or dodge, or what real dice showed.

import { act } from "../forms/commands.js";
import { button, byId, fill, h } from "../lib/dom.js";
import { keepInSight, topDialog } from "../lib/notices.js";
import { isKeeper, on, session, shown } from "../wire/session.js";
import { showTab } from "./tabs.js";

const panel = byId("question");
let drawnFrom = "";

export function showQuestion() {
	on("change", () => {
		// One that is this screen's to answer does not wait for the timeline to come back.
		const open = session.state.question;
		const mine = open !== undefined && (isKeeper() || (session.seat !== "" && open.seat === session.seat));
		const question = mine ? open : shown().question;
		const from = `${question?.id} ${question?.text} ${mine}`;
		if (from === drawnFrom) return;
		drawnFrom = from;
		if (!question && panel.contains(document.activeElement)) byId("desk").focus({ preventScroll: true });
		panel.hidden = !question;
		panel.className = mine ? "mine" : "";
		fill(panel, question && (mine ? asking(question) : waiting(question)));
		// The Keeper may be typing something else while a player answers.
		const urgent = mine && !(isKeeper() && session.claimed.includes(open.seat ?? ""));
		keepInSight(panel, urgent);
		if (!mine) return;
		showTab("desk");
		panel.scrollIntoView({ block: "nearest" });
		if (urgent && !topDialog()) (panel.querySelector("input") ?? panel).focus();
	});
}

/** @param {Question} question */
function waiting({ text, who }) {
	return h("p", { role: "status" }, text, " ", `Waiting for ${who ?? "the Keeper"}…`);
}

/** @param {Question} question */
function asking({ id, text, choices = [], dice, own }) {
	const answer = (/** @type {string} */ value) => act({ do: "answer", question: id, value });
	const buttons = choices.map(({ value, label, chance, detail }, index) =>
		button(
			[label, chance != null && [" ", h("b", {}, `${chance}%`)], detail && [" ", h("small", {}, detail)]],
			() => answer(value),
			{
				"aria-keyshortcuts": index + 1,
			},
		),
	);
	const cancel =
		(isKeeper() || own) && button("Cancel the action", () => act({ do: "cancel" }), { class: "quiet" });
	return [
		h("h2", { role: "alert" }, text),
		h("div", { class: "buttons" }, dice ? realDice(dice, answer) : buttons, cancel),
	];
}

/** @param {NonNullable<Question["dice"]>} dice @param {(value: string) => unknown} answer */
function realDice({ kind, low, high, readings }, answer) {
	const reading = h("output");
	const input = h("input", {
		inputmode: "numeric",
		autocomplete: "off",
		required: true,
		placeholder: `${low} to ${high}`,
		oninput: () => fill(reading, readings[input.value.trim()] ?? readings[Number(input.value)]),
	});
	/** @param {Event} event */
	function onsubmit(event) {
		event.preventDefault();
		answer(input.value.trim());
	}
	return [
		h("form", { onsubmit }, h("label", {}, `Your ${kind} shows`, input), h("button", {}, "Enter"), reading),
		button("Roll the rest for me", () => answer("rest"), { class: "quiet" }),
	];
}
