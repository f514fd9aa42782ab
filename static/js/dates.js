// The server knows no visitor's time zone, so it is here that a date gets theirs.
const locale = document.documentElement.dataset.locale;
const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium", numberingSystem: "latn" });

for (const time of document.querySelectorAll("time[datetime*=T]")) {
	time.textContent = day.format(new Date(time.dateTime));
}
