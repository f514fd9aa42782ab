"""Bringing a file in, as someone at Past games would."""

import io

import openpyxl


def preview(visitor, data, name="scores.csv"):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data), name
    return visitor.post("/games/import", visitor.open("/games/import").fields() | {"file": file})


def confirm(visitor, page=None):
    return visitor.submit((page or visitor.page).select_one("form[data-confirm]"))


def bring_in(visitor, data):
    preview(visitor, data)
    return confirm(visitor)


def counts(page):
    """The new games, and the known ones."""
    return int(*page.each("data-games")), int(*page.each("data-known"))


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
