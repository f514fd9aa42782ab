// Playing by keyboard.
import { all, one } from "./page.js";
import { settings } from "./settings.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

// The menu, or the coach's reasons, while either covers the game.
const cover = () => one(".menu[open], .why[open]");

// The next or the one before, and round again from either end.
function step(choices, down) {
	const index = choices.indexOf(document.activeElement);
	return choices[((index < 0 && down < 0 ? 0 : index) + down + choices.length) % choices.length];
}

function stepToBox([across, down]) {
	const boxes = all(one(".points") ? ".points button" : "button[name=box]:enabled, a.open");
	const here = document.activeElement;
	if (down || !boxes.includes(here)) return step(boxes, down || 1);
	const distance = (box) => Math.abs(box.offsetTop - here.offsetTop);
	const beside = boxes.filter((box) => (box.offsetLeft - here.offsetLeft) * across > 0);
	return beside.sort((a, b) => distance(a) - distance(b))[0] ?? here;
}

function stepWithin(part, [, down]) {
	const isShown = (it) => it.offsetParent && (it.matches("summary") || it.closest("details").open);
	return down && step(all("a, button, summary", part).filter(isShown), down);
}

// A key that types no Latin letter, as on an Arabic keyboard, also counts as the one in its place.
function buttonFor({ key, code }, within) {
	const place = /^[a-z]$/i.test(key) ? "" : code.replace(/^(Key|Digit)/, "");
	const buttons = all("[data-key]", within);
	const withKey = (name) => buttons.find((button) => button.dataset.key === name.toLowerCase());
	return withKey(key === "؟" ? "?" : key) ?? withKey(place);
}

function close(part) {
	part.open = false;
	one("summary", part).focus();
}

function onKey(event) {
	const { key, target } = event;
	const over = cover();
	if (one("dialog[open]")) return;
	if (key === "Escape" && over) return close(over);
	if (event.ctrlKey || event.metaKey || event.altKey) return;
	const pressesBehind = over && !over.contains(target) && ["Enter", " "].includes(key);
	if (pressesBehind) return event.preventDefault();
	if (target.matches("input, select")) return;
	if (key === "Enter" && event.repeat) return event.preventDefault();
	const next = key in ARROWS && (over ? stepWithin(over, ARROWS[key]) : stepToBox(ARROWS[key]));
	const button = settings.keys && buttonFor(event, over ?? document);
	if (next || button) event.preventDefault();
	if (next) next.focus();
	if (button && !event.repeat) button.click();
}

export function start() {
	addEventListener("keydown", onKey);
	// Tab leads out of it, and what has the focus must be in sight.
	addEventListener("keyup", ({ key, target }) => {
		if (key === "Tab" && !cover()?.contains(target)) cover()?.removeAttribute("open");
	});
	addEventListener("click", ({ target }) => target.id === "list-keys" && one("dialog").showModal?.());
}
