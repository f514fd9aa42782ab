// Keeps a challenge's standings up to date, without disturbing a name that is being typed.
import { able, all, one, read, shown, unwarn, warn } from "./page.js";

const EVERY_MS = 2000;
const MS_PER_ENTRY = 60; // In a large room every phone may be asking, so phones ask less often.
const TIMEOUT_MS = 8000;

const last = {}; // Each part as the server last drew it.
let failures = 0;

const isInUse = (part) =>
	one("input:focus, select:focus", part) || all("input:not([type]), select", part).some((field) => field.value);

async function update(main) {
	const response = await fetch(main.dataset.standings, {
		headers: { "If-None-Match": `"${main.dataset.version}"`, Prefer: "return=minimal" },
		signal: AbortSignal.timeout?.(TIMEOUT_MS),
	});
	if (response.status === 304 || !main.isConnected) return;
	if (response.status === 404) return location.replace(main.dataset.standings);
	if (!response.ok) throw new Error("No standings");
	const changed = all("[data-live]", read(await response.text())).filter((part) => part.outerHTML !== last[part.id]);
	const free = changed.filter((part) => !isInUse(document.getElementById(part.id)));
	for (const part of free) replace(part);
	if (free.length === changed.length) main.dataset.version = response.headers.get("ETag").split('"')[1];
	shown();
}

function replace(part) {
	const old = document.getElementById(part.id);
	const focused = old.contains(document.activeElement) && document.activeElement.textContent;
	last[part.id] = part.outerHTML;
	old.replaceWith(part);
	all("a, button", part).find((it) => it.textContent === focused)?.focus({ preventScroll: true });
}

async function poll() {
	const main = one("[data-standings]");
	if (!main) return; // A card has been started.
	try {
		if (!document.hidden && !one(":active")) await update(main);
		if (failures > 1) unwarn();
		failures = 0;
	} catch {
		if (++failures === 2) warn(main.dataset.lost);
	}
	const isAPhone = matchMedia("(max-width: 999px)").matches;
	setTimeout(poll, Math.max(EVERY_MS, isAPhone ? all("[data-entry]").length * MS_PER_ENTRY : 0));
}

if (able) {
	for (const part of all("[data-live]")) last[part.id] = part.outerHTML;
	setTimeout(poll, EVERY_MS);
}
