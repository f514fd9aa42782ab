// Keeps a page up with a game that other devices play too.
import { replay, skip } from "./computer.js";
import { moving, showHolds } from "./moves.js";
import { one, show, unwarn, warn } from "./page.js";
import { sent, unanswered } from "./requests.js";
import { play } from "./sound.js";

const EVERY_MS = 700;
const SLOWLY_MS = 2500;
const TIMEOUT_MS = 8000;

let timer;
let polling = false;
let failures = 0;
let touching = false;
let coming = null; // A page that waits for a computer's turn to be shown.

const busy = () => moving || unanswered || touching || one("dialog[open]");

// Once this device has rolled, no other can move.
const pace = () => (failures > 1 || one("[data-your-turn][data-phase=turn]") ? SLOWLY_MS : EVERY_MS);

function ask(main) {
	const address = main.dataset.follows;
	return fetch(address === location.pathname ? location.href : address, {
		headers: {
			"If-None-Match": `"${main.dataset.version}"`,
			Prefer: "return=minimal",
			...(!coming && one(".turn") && { "Tactics-Same-Turn": "yes" }),
		},
		signal: AbortSignal.timeout?.(TIMEOUT_MS),
	});
}

async function update() {
	const main = one("[data-follows]", coming ?? document);
	const before = sent;
	const response = await ask(main);
	const text = await response.text();
	if (response.status === 410) return location.replace(main.dataset.follows);
	if (!response.ok && response.status !== 304) throw new Error("No news of the game");
	if (sent !== before || busy()) return; // This device has moved meanwhile, and knows better.
	if (response.status === 204 && !coming) {
		main.dataset.version = response.headers.get("ETag").split('"')[1];
		if (main.matches("[data-waiting]")) showHeld(response.headers.get("Tactics-Held"));
	}
	if (response.status === 200) bringIn(new DOMParser().parseFromString(text, "text/html"));
}

function showHeld(keep) {
	showHolds(keep);
	play("hold");
}

async function bringIn(page) {
	if (coming) skip();
	coming = page;
	if (one("#replay", page) && !one(".frame, .menu[open]")) await replay(page, { afresh: true });
	if (coming !== page) return;
	coming = null;
	const yours = () => one("[data-your-turn]")?.dataset.turnOf;
	const [was, typed] = [yours(), one("#faces")?.value];
	show({ page, move: one("main", page).dataset.change || "devices", unasked: true });
	if (yours() && yours() !== was) play("turn");
	else if (typed && one("#faces")) retype(typed);
}

function retype(faces) {
	one("#faces").value = faces;
	dispatchEvent(new Event("input"));
}

async function poll() {
	if (polling || document.hidden || !one("[data-follows]")) return;
	polling = true;
	const began = performance.now();
	try {
		if (!busy()) {
			await update();
			if (failures > 1) unwarn();
			failures = 0;
		}
	} catch {
		if (++failures === 2) warn(one("main").dataset.lost);
	}
	polling = false;
	pollIn(pace() - (performance.now() - began));
}

function pollIn(ms) {
	clearTimeout(timer);
	timer = setTimeout(poll, ms);
}

// A page that changed under a finger would lose the tap.
addEventListener("pointerdown", () => (touching = true));
for (const end of ["pointerup", "pointercancel", "contextmenu", "visibilitychange"]) {
	addEventListener(end, () => (touching = false));
}
addEventListener("visibilitychange", poll);
addEventListener("shown", () => polling || pollIn(pace()));
pollIn(pace());
