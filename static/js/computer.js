// A computer plays by itself, and is watched roll by roll. A tap skips ahead.
import { all, one } from "./page.js";
import { play } from "./sound.js";

const PAUSE_MS = { turn: 1700, roll: 950, hold: 550, guest: 2000 };

let skipping = false;
let wake;

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

export function skip() {
	skipping = true;
	wake?.();
}

// Others wait for a shared game, so that one goes on in a hidden tab.
const isUnwatched = () => (document.hidden ? !one("[data-follows]") : one(".menu[open], dialog[open]"));

// Lasts for as long as nobody is watching the table.
async function pause(ms) {
	await Promise.race([sleep(ms), new Promise((done) => (wake = done))]);
	while (isUnwatched()) await sleep(200);
}

export async function takeTurn() {
	const form = one("[data-computer]");
	if (!form) return;
	skipping = false;
	const cheering = one("[data-moment]");
	// In a shared game, a guest steps in only if the host's device has not.
	await pause(PAUSE_MS.turn * (cheering ? 1.7 : 1) + (one("[data-guest]") ? PAUSE_MS.guest : 0));
	// After a refusal or a lost connection, it waits to be asked.
	if (form.isConnected && !one("[role=alert]")) form.requestSubmit();
}

// Shows the new page's frames on the old one, so that the score arrives last.
export async function replay(page, { afresh } = {}) {
	if (afresh) skipping = false;
	const frames = one("#replay", page)?.content;
	for (const frame of frames ? all(".frame", frames) : []) {
		if (skipping) break;
		one("[data-stage]")?.replaceWith(frame);
		play(frame.dataset.shows);
		await pause(PAUSE_MS[frame.dataset.shows]);
	}
}

export function start() {
	addEventListener("shown", takeTurn);
	addEventListener("click", ({ target }) => {
		if (!target.closest("a, button, .menu, dialog")) skip();
	});
	addEventListener("keydown", ({ key }) => {
		if (one(".frame") && [" ", "Enter", "r", "R"].includes(key)) skip();
	});
}
