// A computer's generated name follows its level as that is picked, as the server will have it.
import { all, one } from "./page.js";

addEventListener("change", ({ target }) => {
	const named = target.name === "kind" && target.selectedOptions[0].dataset.name;
	if (!named) return;
	const row = target.closest(".seat-row");
	const field = one("[name=name]", row);
	const levels = all("[data-name]", target).map((option) => option.dataset.name);
	field.placeholder = named;
	if (levels.includes(field.value.replace(/ \d+$/, ""))) {
		const taken = all("[name=name]").some((other) => other.value === named);
		field.value = taken ? "" : named;
	}
	field.dispatchEvent(new Event("input", { bubbles: true }));
});
