// A sheet that is too wide for its place shows the columns that matter, and says that there is more.
import { one } from "./page.js";

// The next player's column comes last, so that it wins if the new entry is too far from it.
function showWhatMatters() {
	const sheet = one("[data-sheet]");
	if (!sheet) return;
	sheet.classList.toggle("overfull", sheet.scrollWidth > sheet.clientWidth);
	for (const cell of [one("[data-latest]"), one("[aria-current]", sheet)]) if (cell) showColumn(sheet, cell);
}

function showColumn(sheet, cell) {
	const [view, labels, column] = [sheet, one("th", sheet), cell].map((it) => it.getBoundingClientRect());
	const [left, right] = document.dir === "rtl" ? [view.left, labels.left] : [labels.right, view.right];
	sheet.scrollLeft += Math.max(column.right - right, 0) + Math.min(column.left - left, 0);
}

export function start() {
	for (const event of ["shown", "resize"]) addEventListener(event, showWhatMatters);
}
