// The controls that lie across each other or cannot be tapped, and the figures that something cuts through.
() => {
	const LAYERS = ".menu .paper, .why .paper, dialog, .table > .alert";
	const shown = (selector) =>
		[...document.querySelectorAll(selector)].filter((it) => it.checkVisibility({ visibilityProperty: true }) && !it.closest(".unseen"));
	const name = (it) => it.ariaLabel || it.textContent.trim().replace(/\s+/g, " ") || it.className;
	const shared = (a, b) => [
		Math.min(a.right, b.right) - Math.max(a.left, b.left),
		Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
	];

	// What its ancestors leave of a box, where they clip. A `scrolled` edge can be moved away.
	function visiblePart(tag, box, { scrolled }) {
		let { left, right, top, bottom } = box;
		for (let up = tag; up !== document.documentElement; up = up.parentElement) {
			const { overflowX, overflowY } = getComputedStyle(up);
			const edge = up.getBoundingClientRect();
			const labels = up.matches(".sheet") && !tag.closest("tr > :first-child") && up.querySelector("th");
			if (overflowX !== "visible" && (scrolled || overflowX !== "auto" || up.matches(".sheet"))) {
				[left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
			}
			if (labels && document.dir === "rtl") right = Math.min(right, labels.getBoundingClientRect().left);
			else if (labels) left = Math.max(left, labels.getBoundingClientRect().right);
			if (overflowY !== "visible" && (scrolled || overflowY !== "auto")) {
				[top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
			}
		}
		return { left, right, top, bottom };
	}

	// A die counts as a control, since one that covers a button hides it.
	const controls = shown("a, button, input, select, summary, :is(.scored, .frame) .die").flatMap((tag) =>
		[...tag.getClientRects()].map((box) => ({ tag, ...visiblePart(tag, box, { scrolled: true }) })),
	);
	const overlap = (a, b) =>
		!a.tag.contains(b.tag) && !b.tag.contains(a.tag) &&
		a.tag.closest(LAYERS) === b.tag.closest(LAYERS) && shared(a, b).every((px) => px > 1);
	const overlaps = controls.flatMap((one, index) =>
		controls.slice(0, index).filter((other) => overlap(one, other)).map((other) => `${name(one.tag)} / ${name(other.tag)}`),
	);

	// Whatever lies over the page on purpose may cover it. Nothing else may.
	const isCovered = ({ tag, left, right, top, bottom }) => {
		const hit = right > left && bottom > top && document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
		return hit && !tag.contains(hit) && !hit.closest(`${LAYERS}, .roll-off, [open] > summary`) && !tag.closest("[inert]");
	};
	const covered = controls.filter((it) => !it.tag.matches(".die") && isCovered(it)).map((it) => `${name(it.tag)} is covered`);

	const cuts = shown("main :is(b, s, td, dd)").filter((tag) => /^\P{L}*\d\P{L}*$/u.test(tag.textContent)).flatMap((tag) => {
		const range = new Range();
		range.selectNodeContents(tag);
		const whole = range.getBoundingClientRect();
		const [width, height] = shared(whole, visiblePart(tag, whole, { scrolled: false }));
		const scrolledAway = width <= 0 && tag.closest(".sheet");
		// The top and bottom of a line hold no ink.
		return !scrolledAway && (width < whole.width - 1 || height < whole.height * 0.8) ? [`${name(tag)} is cut`] : [];
	});
	return [...overlaps, ...covered, ...cuts];
}
