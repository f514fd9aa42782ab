// Two taps on one spot do one thing, even if a new page has come between them. They are timed by
// when the finger touched, which a slow phone does not distort, and a tap elsewhere never waits.
import { recall, store } from "./settings.js";

const DOUBLE_TAP_MS = 650;
const SPOT_PX = 32;
// Dice and the keypad are tapped in quick succession, and a field shows what a tap did to it.
const REPEATS = "[data-repeats], input, select, label";

let press = null;
let latest = null;
let last = recall("sessionStorage", "tap");
let shownAt = 0; // By the page's own clock.

const timeOf = (event) => Date.now() - performance.now() + event.timeStamp;

function remember(tap) {
	last = tap;
	store("sessionStorage", "tap", tap);
}

function onPress(event) {
	const { clientX: x, clientY: y, key, timeStamp: stamp } = event;
	press = { time: timeOf(event), stamp, x, y, key };
}

// A screen reader clicks without pressing anything.
function tapOf(event) {
	const { x, y, width, height } = event.target.getBoundingClientRect();
	const unpressed = { time: timeOf(event), x: x + width / 2, y: y + height / 2 };
	const tap = press && timeOf(event) - press.time < 2000 ? press : unpressed;
	press = null;
	return { ...tap, rolls: Boolean(event.target.closest("[data-roll]")) };
}

function isSecond(tap) {
	if (!last || Math.abs(tap.time - last.time) > DOUBLE_TAP_MS) return false;
	if (tap.rolls && last.rolls) return true;
	return tap.key ? tap.key === last.key : Math.hypot(tap.x - last.x, tap.y - last.y) < SPOT_PX;
}

function onClick(event) {
	const tap = tapOf(event);
	// One that began before this page was shown was aimed at the last.
	if (isSecond(tap) || tap.stamp < shownAt) {
		event.preventDefault();
		event.stopImmediatePropagation();
		return;
	}
	latest = { ...tap, time: timeOf(event) };
	remember(event.target.closest(REPEATS) ? null : latest);
}

// For a tap that may usually be repeated, but has just made a move.
export const guardLatest = () => remember(latest);

export function start() {
	addEventListener("pointerdown", onPress, true);
	addEventListener("keydown", onPress, true);
	addEventListener("click", onClick, true);
	addEventListener("shown", ({ detail: move }) => move && (shownAt = performance.now()));
	// After typing, or a tap that failed, the same spot is meant afresh.
	for (const event of ["input", "unreachable"]) addEventListener(event, () => remember(null));
}
