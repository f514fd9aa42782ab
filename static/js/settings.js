// What this browser remembers. Where storage is blocked, it lasts as long as the page.
import { all } from "./page.js";

export function recall(storage, name) {
	try {
		return JSON.parse(window[storage].getItem(name));
	} catch {
		return null;
	}
}

export function store(storage, name, value) {
	try {
		window[storage].setItem(name, JSON.stringify(value));
	} catch {}
}

export const settings = { sound: false, keys: true, ...recall("localStorage", "tactics") };

function showSettings() {
	for (const button of all("[data-setting]")) {
		button.setAttribute("aria-pressed", settings[button.dataset.setting]);
	}
}

export function start() {
	addEventListener("shown", showSettings);
	addEventListener("click", ({ target }) => {
		const name = target.dataset.setting;
		if (!name) return;
		settings[name] = !settings[name];
		store("localStorage", "tactics", settings);
		showSettings();
	});
}
