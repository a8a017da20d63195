/**
 * JSON Merge Patch. What it leaves alone keeps its identity, which is how the page knows what to redraw.
 * @param {any} old @param {any} patch @returns {any}
 */
export function patched(old, patch) {
	if (!isTable(patch)) return patch;
	// A map, as a combatant may be called "constructor" or "__proto__".
	const merged = new Map(isTable(old) ? Object.entries(old) : []);
	for (const [key, value] of Object.entries(patch)) {
		if (value === null) merged.delete(key);
		else merged.set(key, patched(merged.get(key), value));
	}
	return Object.fromEntries(merged);
}

/** @param {unknown} value @returns {value is Data} */
export function isTable(value) {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}
