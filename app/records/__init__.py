"""What a shelf's results add up to: statistics, merged names and the spreadsheet."""
