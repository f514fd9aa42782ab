// This page has several forms, and sending one would drop what is typed in another. It asks once.
import { all, one, warn } from "./page.js";

const typedIn = new Set();

addEventListener("input", ({ target }) => typedIn.add(target.form));
addEventListener(
	"submit",
	(event) => {
		const others = all("main form").filter((form) => form !== event.target && typedIn.delete(form));
		if (!others.length) return;
		event.preventDefault();
		event.stopImmediatePropagation();
		warn(others[0].dataset.unsaved);
		one(".primary", others[0]).focus({ preventScroll: true });
	},
	true,
);
