/**
 * Runs `job` one call at a time. Calls made meanwhile become one more run, so a slow server gets no backlog.
 * The job is told whether it has been overtaken, and the promise settles when all is up to date.
 * @param {(overtaken: () => boolean) => Promise<void>} job
 */
export function newest(job) {
	/** @type {Promise<void> | undefined} */
	let running;
	let wanted = false;
	async function run() {
		try {
			while (wanted) {
				wanted = false;
				await job(() => wanted);
			}
		} finally {
			running = undefined;
		}
	}
	return () => {
		wanted = true;
		running ??= Promise.resolve().then(run);
		return running;
	};
}
