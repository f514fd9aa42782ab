// Keeps a page up with a game that other devices play too.
import { replay, skip, takeTurn } from "./computer.js";
import { moving, showHolds } from "./moves.js";
import { all, announce, one, read, show, unwarn, warn } from "./page.js";
import { sent, unanswered } from "./requests.js";
import { play } from "./sound.js";

const EVERY_MS = 700;
const SLOWLY_MS = 2500;
const HIDDEN_MS = 12000;
const HIDDEN_FOR_MS = 6 * 3600 * 1000; // After that, a hidden tab waits to be looked at.
const TIMEOUT_MS = 8000;

let timer;
let polling = false;
let failures = 0;
let touching = false;
let hiddenAt = Date.now();
let coming = null; // A page that waits for a computer's turn to be shown.

const busy = () => moving || unanswered || touching || (one("dialog[open]") && !document.hidden);

function pace() {
	if (document.hidden) return HIDDEN_MS;
	// Once this device has rolled, no other can move.
	return failures > 1 || one("[data-your-turn][data-phase=turn]") ? SLOWLY_MS : EVERY_MS;
}

function ask(main) {
	const address = new URL(main.dataset.follows, location);
	// The page's own query stays, such as the part of the scorepad that is open.
	for (const [name, value] of new URLSearchParams(address.pathname === location.pathname ? location.search : "")) {
		if (!address.searchParams.has(name)) address.searchParams.set(name, value);
	}
	return fetch(address, {
		headers: {
			"If-None-Match": `"${main.dataset.version}"`,
			Prefer: "return=minimal",
			...(!coming && one(".turn[data-waiting]") && { "Tactics-Same-Turn": "yes" }),
		},
		signal: AbortSignal.timeout?.(TIMEOUT_MS),
	});
}

async function update() {
	const main = one("[data-follows]", coming ?? document);
	const before = sent;
	const response = await ask(main);
	const page = read(await response.text());
	if (response.status === 410) return location.replace(main.dataset.follows);
	if (!response.ok && response.status !== 304) throw new Error("No news of the game");
	if (sent !== before || busy()) return; // This device has moved meanwhile, and knows better.
	if (response.status === 204 && !coming) {
		main.dataset.version = response.headers.get("ETag").split('"')[1];
		if (main.matches("[data-waiting]")) showHeld(response.headers.get("Tactics-Held"));
	}
	if (response.status === 200) bringIn(page);
}

function showHeld(keep) {
	showHolds(keep);
	play("hold");
}

async function bringIn(page) {
	if (coming) skip();
	coming = page;
	if (one("#replay", page) && !document.hidden && !one(".frame, .menu[open]")) await replay(page, { afresh: true });
	if (coming !== page) return;
	coming = null;
	const yours = () => one("[data-your-turn]")?.dataset.turnOf;
	const was = yours();
	const { follows: address, change } = one("main", page).dataset;
	const samePage = address === one("main").dataset.follows;
	const lostTheTurn = one(".table[data-waiting]", page);
	if (samePage && isTyping() && !lostTheTurn) showAroundTyping(page);
	else show({ page, address: samePage ? null : address, move: change || "devices", unasked: true });
	if (yours() && yours() !== was) play("turn");
}

function isTyping() {
	if (one("main input:focus, main select:focus")) return true;
	const edited = (field) => field.value !== field.defaultValue;
	const picked = (list) => list.value !== (one("[selected]", list) ?? list[0]).value;
	return all("main input:not([type])").some(edited) || all("main select").some(picked);
}

// The fields stay as they are, and the form stays good.
function showAroundTyping(page) {
	const [main, next] = [one("main"), one("main", page)];
	document.title = page.title;
	one(".bar").replaceWith(one(".bar", page));
	announce(one(".your-turn")?.textContent ?? "");
	for (const at of all("[name=at]")) at.value = one("[name=at]", next).value;
	for (const name of ["version", "alertId"]) main.dataset[name] = next.dataset[name];
	main.toggleAttribute("data-your-turn", next.matches("[data-your-turn]"));
}

async function poll() {
	const isForgotten = document.hidden && Date.now() - hiddenAt > HIDDEN_FOR_MS;
	if (polling || isForgotten || !one("[data-follows]")) return;
	polling = true;
	const began = performance.now();
	try {
		if (!busy()) {
			await update();
			if (failures > 1 || one("[data-computer]")) recover();
			failures = 0;
		}
	} catch {
		if (++failures === 2) warn(one("main").dataset.lost);
	}
	polling = false;
	pollIn(pace() - (performance.now() - began));
}

function recover() {
	if (!one("[role=alert]")) return;
	unwarn();
	takeTurn();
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
addEventListener("visibilitychange", () => (document.hidden ? (hiddenAt = Date.now()) : poll()));
addEventListener("shown", () => polling || pollIn(pace()));
pollIn(pace());
