// Playing by keyboard.
import { all, one } from "./page.js";
import { settings } from "./settings.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

function stepToBox([across, down]) {
	const boxes = all(one(".points") ? ".points button" : "button[name=box]:enabled, a.open");
	const index = boxes.indexOf(document.activeElement);
	if (index < 0) return boxes.at(down < 0 ? -1 : 0);
	if (down) return boxes.at((index + down) % boxes.length);
	const here = boxes[index];
	const distance = (box) => Math.abs(box.offsetTop - here.offsetTop);
	const beside = boxes.filter((box) => (box.offsetLeft - here.offsetLeft) * across > 0);
	return beside.sort((a, b) => distance(a) - distance(b))[0] ?? here;
}

function onKey(event) {
	const { key, target } = event;
	if (key === "Escape") one(".menu")?.removeAttribute("open");
	if (target.matches("input, select") || one("dialog[open]")) return;
	if (event.ctrlKey || event.metaKey || event.altKey) return;
	if (key === "Enter" && event.repeat) return event.preventDefault();
	const box = key in ARROWS && stepToBox(ARROWS[key]);
	const hasKey = (button) => button.dataset.key === key.toLowerCase();
	const button = settings.keys && all("[data-key]").find(hasKey);
	if (box || button) event.preventDefault();
	if (box) box.focus();
	if (button && !event.repeat) button.click();
}

export function start() {
	addEventListener("keydown", onKey);
	addEventListener("click", ({ target }) => target.id === "list-keys" && one("dialog").showModal());
}
