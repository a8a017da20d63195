// The story. Only its latest pages are in the document, so a long fight is as light as a short one.

import { byId, fill, h } from "../lib/dom.js";
import { newest } from "../lib/newest.js";
import { ask, on, session, whoseTurn } from "../wire/session.js";
import { forgetCorrections, noteCorrections } from "./corrections.js";
import { drawEntry, spoken } from "./lines.js";

const PAGE = 100;
const KEPT = 300;
const SPOKEN_KEPT = 5;

const [pages, list, earlier] = ["pages", "entries", "earlier"].map(byId);
/** The first and last seq that the list covers. */
let [first, last] = [0, 0];
/** @type {Entry[]} */
let arrived = [];
/** @type {WeakMap<Element, Entry>} */
const drawnFrom = new WeakMap();
let outdated = true;
let following = true;

export function showStory() {
	on("retold", () => {
		outdated = true;
		arrived = [];
		fill(byId("spoken"));
	});
	on("entry", (/** @type {Entry} */ entry) => {
		arrived = [...arrived.slice(-KEPT), entry];
		speak(entry);
	});
	on("change", catchUp);
	earlier.addEventListener("click", loadEarlier);
	pages.addEventListener("scroll", () => {
		following = pages.scrollHeight - pages.scrollTop - pages.clientHeight < 40;
	});
	new ResizeObserver(follow).observe(pages);
}

const catchUp = newest(async () => {
	const wanted = session.past?.seq ?? session.seq;
	if (wanted === last && !outdated) return;
	const fresh = arrived.filter(({ seq }) => seq > last && seq <= wanted);
	if (!outdated && fresh.length === wanted - last) {
		for (const entry of fresh) append(entry);
	} else {
		outdated = false;
		const { entries, more } = await ask("story", { before: wanted + 1, limit: PAGE });
		forgetCorrections();
		fill(list, drawPage(entries, wanted));
		fill(byId("latest"));
		first = entries[0]?.seq ?? 1;
		earlier.hidden = !more;
		following = true;
		showLatest(entries);
	}
	last = wanted;
	while (following && list.children.length > KEPT) dropOldest();
	follow();
});

/** An undo or a redo is told only until the next entry: the lines that it struck are its record. @param {Entry} entry */
function isPassing({ events }) {
	return events.some((told) => told.type === "undo" || told.type === "redo");
}

/** @param {Entry} entry */
function draw(entry) {
	const item = drawEntry(entry);
	if (item) drawnFrom.set(item, entry);
	return item ? [item] : [];
}

/** @param {Entry[]} entries @param {number} latest */
function drawPage(entries, latest) {
	const lasting = entries.filter((entry) => !isPassing(entry) || entry.seq === latest);
	for (const entry of entries.filter((each) => !isPassing(each))) noteCorrections(entry);
	return lasting.flatMap(draw);
}

/** @param {number} seq @param {Partial<Entry>} [change] */
function redraw(seq, change) {
	const item = list.querySelector(`[data-seq="${seq}"]`);
	const entry = item && drawnFrom.get(item);
	if (entry) item.replaceWith(...draw({ ...entry, ...change }));
}

/** @param {Entry} entry */
function append(entry) {
	const previous = list.lastElementChild && drawnFrom.get(list.lastElementChild);
	if (previous && isPassing(previous)) list.lastElementChild?.remove();
	list.append(...draw(entry));
	for (const seq of noteCorrections(entry)) redraw(seq);
	for (const { type, seqs } of isPassing(entry) ? entry.events : [])
		for (const seq of seqs) redraw(seq, { struck: type === "undo" });
	showLatest([entry]);
}

function dropOldest() {
	list.firstElementChild?.remove();
	first = Number(list.firstElementChild?.getAttribute("data-seq"));
	earlier.hidden = false;
}

const loadEarlier = newest(async () => {
	const before = first;
	const { entries, more } = await ask("story", { before, limit: PAGE });
	if (before !== first) return;
	const fromEnd = pages.scrollHeight - pages.scrollTop;
	list.prepend(...drawPage(entries, last));
	first = entries[0]?.seq ?? first;
	earlier.hidden = !more;
	pages.scrollTop = pages.scrollHeight - fromEnd;
});

function follow() {
	if (following) pages.scrollTop = pages.scrollHeight;
}

/** On a phone the story is another tab, so its last entry is repeated by the buttons. @param {Entry[]} entries */
function showLatest(entries) {
	const entry = entries.findLast(({ events }) => events.some((told) => told.line));
	if (entry) fill(byId("latest"), h("ol", {}, drawEntry(entry)));
}

/** @param {Entry} entry */
function speak(entry) {
	const region = byId("spoken");
	const turn = entry.events.some((told) => told.type === "turn") ? ` ${whoseTurn()?.name}'s turn.` : "";
	region.append(h("p", {}, spoken(entry), turn));
	if (region.children.length > SPOKEN_KEPT) region.firstElementChild?.remove();
}
