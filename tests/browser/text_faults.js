// The visible text that is under 12 px, or that lies across other text.
() => {
	const LAYERS = ".menu .paper, .why .paper, dialog, .roll-off, #waiting, .table > .alert, .sheet tr > :first-child, .waits";
	const texts = [];
	const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	while (walker.nextNode()) {
		const node = walker.currentNode;
		const tag = node.parentElement;
		if (!node.data.trim() || tag.closest(".unseen, option") || !tag.checkVisibility()) continue;
		const range = new Range();
		range.selectNode(node);
		const size = parseFloat(getComputedStyle(tag).fontSize) * (tag.getScreenCTM?.().a ?? 1);
		const clip = getComputedStyle(tag).overflow === "hidden" && tag.getBoundingClientRect();
		for (const box of range.getClientRects()) {
			if (clip && box.top + box.height / 2 > clip.bottom) continue;
			const sheet = tag.closest(".sheet")?.getBoundingClientRect();
			if (sheet && (box.left < sheet.left || box.right > sheet.right)) continue; // Scrolled away.
			// Only the middle of a line has ink in it.
			const [top, bottom] = [box.top + box.height * 0.25, box.bottom - box.height * 0.25];
			const left = Math.max(box.left, clip ? clip.left : -Infinity) + 1;
			const right = Math.min(box.right, clip ? clip.right : Infinity) - 1;
			texts.push({ node, text: node.data.trim(), size, layer: tag.closest(LAYERS), top, bottom, left, right });
		}
	}
	const cross = (a, b) =>
		a.node !== b.node && a.layer === b.layer &&
		a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
	return texts.flatMap((one, index) => [
		...(one.size < 11.95 ? [`${one.text}: ${one.size} px`] : []),
		...texts.slice(0, index).filter((other) => cross(one, other)).map((other) => `${one.text} / ${other.text}`),
	]);
}
