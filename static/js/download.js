// An iOS Home Screen app that follows a link to a file shows it with no way back. There the file
// goes to the share sheet, or where there is none, is saved from memory.
addEventListener("click", async (event) => {
	const link = event.target.closest("a[download]");
	if (!link || !navigator.standalone) return;
	event.preventDefault();
	const response = await fetch(link.href);
	if (!response.ok) return location.assign(link.href); // The page there says what is wrong.
	const file = new File([await response.blob()], link.download, { type: "text/csv" });
	if (navigator.canShare?.({ files: [file] })) return navigator.share({ files: [file] }).catch(() => {});
	const save = document.createElement("a");
	Object.assign(save, { href: URL.createObjectURL(file), download: file.name }).click();
});
