"""Bringing scores in from a spreadsheet: the file, its headings, its cells and its games."""
