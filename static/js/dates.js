// The server knows no visitor's time zone, so it is here that a date gets theirs.
const day = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

for (const time of document.querySelectorAll("time[datetime]")) {
	time.textContent = day.format(new Date(time.dateTime));
}
