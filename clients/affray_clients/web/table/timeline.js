// Step, play and scrub through the fight. The server gives each role only what it could see then.

import { button, byId, fill, h, svg } from "../lib/dom.js";
import { newest } from "../lib/newest.js";
import { ask, changed, isKeeper, on, request, session } from "../wire/session.js";
import { downloadRecap } from "./downloads.js";

const BEAT_MS = 900;
const ICONS = {
	back: "M2 2h2v12H2zm12 0v12L5 8z",
	play: "M3 1l11 7-11 7z",
	pause: "M3 2h4v12H3zm6 0h4v12H9z",
	forward: "M12 2h2v12h-2zM2 2l9 6-9 6z",
};

/** The seq to show, or 0 for the present. */
let wanted = 0;
let player = 0;

const icon = (/** @type {string} */ d) =>
	svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d }));
const position = () => wanted || session.seq;
const slider = h("input", {
	type: "range",
	min: 1,
	"aria-label": "Moment in the fight",
	oninput: () => scrub(slider.valueAsNumber),
});
const playing = button("", () => (player ? pause() : play()));
const counter = h("span", { class: "counter" });
const fork = button("Fork from here", forkHere);
const recap = button("Recap", () => downloadRecap(isKeeper() ? "keeper" : "table"), {
	class: "quiet",
	title: "Download the story",
});
const away = h(
	"div",
	{ class: "buttons away" },
	fork,
	button("Back to the present", () => scrub(session.seq), { class: "primary" }),
);

export function showTimeline() {
	const back = button(icon(ICONS.back), () => scrub(position() - 1), {
		"aria-label": "Step back",
		"aria-keyshortcuts": "[",
		"data-repeats": true,
	});
	const forward = button(icon(ICONS.forward), () => scrub(position() + 1), {
		"aria-label": "Step forward",
		"aria-keyshortcuts": "]",
		"data-repeats": true,
	});
	fill(byId("timeline"), back, playing, forward, slider, counter, recap, away);
	pause();
	on("snapshot", () => scrub(session.seq));
	on("retold", load);
	// Commands act on the present, so that is what their sender must see.
	on("sent", () => wanted && scrub(session.seq));
	on("change", () => {
		slider.max = String(session.seq);
		slider.value = String(position());
		counter.textContent = `${position()}/${session.seq}`;
		away.hidden = !session.past;
		fork.hidden = !isKeeper();
		document.body.classList.toggle("past", Boolean(session.past));
	});
}

/** @param {number} seq */
function scrub(seq) {
	pause();
	seek(seq);
}

/** @param {number} seq */
function seek(seq) {
	wanted = seq >= session.seq ? 0 : Math.max(seq, 1);
	if (!wanted) pause();
	load();
}

const load = newest(async () => {
	session.past = wanted ? await ask("state_at", { seq: wanted }) : undefined;
	changed();
});

function play() {
	player = setInterval(() => seek(position() + 1), BEAT_MS);
	label("Pause", ICONS.pause);
	if (!wanted) seek(1);
}

function pause() {
	clearInterval(player);
	player = 0;
	label("Play", ICONS.play);
}

/** @param {string} name @param {string} shape */
function label(name, shape) {
	playing.ariaLabel = name;
	fill(playing, icon(shape));
}

async function forkHere() {
	location.assign((await request("fork", { seq: position() })).link);
}
