// The page, and showing a new one in its place.

// An older browser keeps the plain forms. Televisions run Chromium 81, so nothing newer is used.
export const able = "requestSubmit" in HTMLFormElement.prototype && "SubmitEvent" in window;

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const RETRY_MS = 500;
const LONGEST_MS = 30000;
const modules = {};

// A module that only some pages need. A browser remembers a failed address, so each try has a new one.
export function load(name, tries = 0) {
	const again = async () => {
		document.documentElement.classList.add("loading");
		await new Promise((done) => setTimeout(done, Math.min(RETRY_MS * 2 ** tries, LONGEST_MS)));
		const module = await load(name, tries + 1);
		document.documentElement.classList.remove("loading");
		return module;
	};
	const address = `./${name}.js${tries ? `?try=${tries}` : ""}`;
	return modules[address] || (modules[address] = import(address).catch(again));
}

// Tells the other modules of a new page, and of the move that led to it.
export const shown = (move) => dispatchEvent(new CustomEvent("shown", { detail: move }));

// Another version, or another language, needs the whole page.
const edition = (of) => one("script", of)?.getAttribute("src") + of.documentElement.lang;
const isForeign = (page) => edition(page) !== edition(document);

export const read = (html) => new DOMParser().parseFromString(html, "text/html");

// A page that came `unasked` disturbs as little as it can.
export function show({ page, address, move, unasked }) {
	if (isForeign(page)) return location.replace(address ?? location.href);
	const focused = document.activeElement.id;
	const phase = one("main").dataset.phase;
	if (address && address !== location.pathname + location.search) {
		history.replaceState(null, "", address);
	}
	document.title = page.title;
	const unfolded = unasked ? all("details[id][open]").map((part) => part.id) : [];
	for (const gap of all("[data-unchanged]", page)) gap.replaceWith(...all(gap.dataset.unchanged));
	for (const at of all(".menu [name=at]", page)) at.value = one("main [name=at]", page).value;
	for (const id of unfolded) page.getElementById(id)?.setAttribute("open", "");
	one("#page").replaceWith(one("#page", page));
	const sameScreen = one("main").dataset.phase === phase;
	if (unasked ? address : !sameScreen || !move) scrollTo(0, 0);
	const targets = [
		one("[autofocus]"),
		sameScreen && document.getElementById(focused),
		one("[data-focus]"),
		one(".card"),
	];
	targets.find((target) => target && !target.disabled)?.focus({ preventScroll: true });
	if (move) {
		one("main").dataset.after = move;
		const news = { devices: ".news", hint: "#hint" }[move] ?? "[data-announce]";
		announce(all(news).map(spoken).join(" "));
	}
	shown(move);
}

export function announce(text) {
	one("#announcer").textContent = text;
}

function spoken(part) {
	const copy = part.cloneNode(true);
	for (const drawn of all("[aria-hidden]", copy)) drawn.remove();
	return copy.textContent.replace(/\s+/g, " ").trim();
}

export const unwarn = () => one("main [role=alert]")?.remove();

export function warn(text) {
	unwarn();
	const alert = Object.assign(document.createElement("p"), { className: "alert" });
	alert.setAttribute("role", "alert");
	alert.textContent = text;
	one("main").prepend(alert);
	alert.scrollIntoView({ block: "nearest" });
}
