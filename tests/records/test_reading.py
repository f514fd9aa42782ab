"""What is understood of a spreadsheet, however it was saved."""

import io
import zipfile
from datetime import date, datetime

import pytest

from app.game.errors import BadInput
from app.game.modes import MODES
from app.game.scoring import BOXES
from app.records.importing import files, reading
from app.records.importing.cells import read_dates, read_number
from app.records.importing.headings import meaning_of
from app.web import catalogues
from tests.support.uploads import workbook

GAMES = [
    ("2021-12-25", {"Zoë": 245, "José": 198}),
    ("2021-12-25", {"Zoë": 201, "José": 1025}),
    ("2022-01-13", {"José": 230}),
]
WIDE = "Date,Zoë,José\n2021-12-25,245,198\n2021-12-25,201,1025\n2022-01-13,,230\n"
LONG = (
    "Date,Player,Total\n2021-12-25,Zoë,245\n2021-12-25,José,198\n"
    "2021-12-25,Zoë,201\n2021-12-25,José,1025\n2022-01-13,José,230\n"
)
CARD = "3,6,9,12,15,18,20,22,25,30,40,50,17"  # 302, with the +35.


def read(data, order=None, language="en", **answers):
    data = data.encode() if isinstance(data, str) else data
    return reading.read(files.read(data, language), reading.Answers(order, **answers))


def games(data, order=None, language="en", **answers):
    return [
        (game.ended_at and str(game.ended_at.date()), {it.name: it.total for it in game.cards})
        for game, _ in read(data, order, language, **answers).games
    ]


SAVED_AS = {
    "plain": lambda text: text,
    "Excel's UTF-8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "German Excel": lambda text: text.replace(",", ";").encode("cp1252"),
    "Unicode text": lambda text: text.replace(",", "\t").encode("utf-16"),
    "old Mac lines": lambda text: text.replace("\n", "\r"),
    "a title": lambda text: "Our scores,,\n\nSince 2015\n" + text,
    "sep=": lambda text: "sep=;\n" + text.replace(",", ";"),
    "empty rows and columns": lambda text: "," + text.replace("\n", ",,\n,,,\n,"),
    "spaces": lambda text: text.replace(",", " , "),
    "quotes": lambda text: '"' + text.replace(",", '","').replace("\n", '"\n"')[:-1],
    "headings twice": lambda text: text.replace("2022", text.split("\n")[0] + "\n2022"),
    "US dates": lambda text: text.replace("2021-12-25", "12/25/21").replace(
        "2022-01-13", "1/13/22"
    ),
    "figures": lambda text: text.replace("1025", '"1,025"').replace("245", "245.0"),
    "a workbook": lambda text: workbook(Scores=[it.split(",") for it in text.splitlines()]),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("text", [WIDE, LONG], ids=["wide", "long"])
def test_a_file_reads_the_same_however_it_was_saved(text, saved):
    assert games(SAVED_AS[saved](text)) == GAMES


@pytest.mark.parametrize(
    ("headings", "encoding"),
    [
        ("DATE,player name,Score", "utf-8"),
        ("Fecha,Jugador,Puntuación", "cp1252"),
        ("Datum,Spieler,Endsumme", "cp1252"),
        ("Jour,Joueur,Total général", "cp1252"),
        ("Data,Jogador,Pontuação (total)", "cp1252"),
        ("日期,玩家,总分", "gb18030"),
        ("التاريخ,اللاعب,المجموع", "cp1256"),
    ],
)
def test_headings_are_matched_in_any_case_and_language(headings, encoding):
    text = f"{headings}\n2021-12-25,Ann,245\n2021-12-25,Bob,198\n"
    language = {"gb18030": "zh", "cp1256": "ar"}.get(encoding, "en")
    expected = [("2021-12-25", {"Ann": 245, "Bob": 198})]
    assert games(text) == games(text.encode(encoding), language=language) == expected


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_each_box_is_known_by_the_name_that_our_pages_give_it(language):
    say = catalogues.compiled(language).gettext
    for mode in MODES.values():
        assert [meaning_of(say(mode.labels[box]))[0] for box in BOXES] == list(BOXES)
    assert [meaning_of(say(it))[0] for it in ("Date", "Player", "Total")] == [
        "date",
        "player",
        "total",
    ]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2021-12-25",
            "2021/12/25 19:30",
            "2021-12-25T19:30:00Z",
            "20211225",
            "44555",
            "25.12.21",
        ),
        *("12/25/2021 7:30 PM", "25-Dec-21", "Saturday, December 25th, 2021", "25 déc. 2021"),
        *(
            "25 de diciembre de 2021",
            "25. Dezember 2021",
            "2021年12月25日",
            "٢٥\u200f/١٢\u200f/٢٠٢١",
        ),
    ],
)
def test_a_date_is_read_as_people_write_it(text):
    assert set(read_dates(text)) - {None} == {date(2021, 12, 25)}


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((it, 245) for it in ("245", "245.00", "245,0", "٢٤٥", "２４５", "245 pts", "'245")),
        *((it, 1025) for it in ("1,025", "1.025", "1\u202f025")),
        *((it, None) for it in ("245.5", "-3", "2 45", "24S5", "", "#REF!")),
    ],
)
def test_a_total_is_a_whole_number(text, number):
    assert read_number(text) == number


def test_where_day_and_month_could_be_either_way_round_nothing_is_guessed():
    text = "Date,Ann\n03/04/2021,200\n05/05/2021,210\n"
    assert (read(text).in_doubt[0], games(text)) == ("03/04/2021", [])
    assert [games(text, it)[0][0] for it in ("day_first", "month_first")] == [
        "2021-04-03",
        "2021-03-04",
    ]
    assert games(text + "04/13/2021,220")[0][0] == "2021-03-04"
    assert read(text + "04/13/2021,220\n13/04/2021,230").in_doubt


@pytest.mark.parametrize(
    ("rows", "tables"),
    [
        ("1,,A 1,,B 2,,A 2,,B", "AB AB"),
        ("1,,A １,,B 2.0,,A 2,,B", "AB AB"),
        ("1,,A 2,,A 1,,B 2,,B", "AB AB"),
        ("1,2021-12-25,A ,,B 2,,A ,,B 1,2021-12-26,A 1,,B", "AB AB AB"),
        (",2021-12-25,A ,,B ,,A ,,B ,,C", "AB ABC"),
        (",2021-12-25,A ,2021-12-25,A ,2021-12-25,B ,2021-12-25,B", "AB AB"),
        (",2021-12-25T10:00,A ,2021-12-25T10:00,B ,2021-12-25T11:00,C", "AB C"),
        (",2021-12-25T10:01,A ,2021-12-25T10:02,B ,2021-12-25T11:00,A", "AB A"),
        ("1,2021-12-25,A ,2021-12-25,B 2,2021-12-25,A ,2021-12-25,B", "AB AB"),
        ("1,2021-12-25,A 1,,B 2,,A 2,,B 1,2021-12-26,C 1,,D 2,,C 2,,D", "AB AB CD CD"),
        (",2021-12-25,A ,,B ,,A ,,C ,,C ,,B", "AB AC CB"),
        ("Dice,2021-12-25,A Dice,2021-12-25,B Dice,2021-12-25,A", "AB A"),
    ],
)
def test_rows_are_gathered_into_games(rows, tables):
    text = "Game,Date,Player,Total\n" + "".join(f"{row},200\n" for row in rows.split())
    assert ["".join(cards) for _, cards in games(text)] == tables.split()


def test_a_gap_tells_where_a_second_game_of_the_day_begins():
    text = "Date,Player,Total\n2021-12-25,A,1\n,B,1\n\n,C,1\n,A,1\n,B,1"
    assert ["".join(cards) for _, cards in games(text)] == ["AB", "CAB"]


@pytest.mark.parametrize(("heading", "count"), [("#", 1), ("ID", 1), ("Game", 2)])
def test_a_column_that_only_counts_the_rows_is_no_game_number(heading, count):
    assert len(games(f"{heading},Date,Player,Total\n1,2021-12-25,A,1\n2,2021-12-25,B,1")) == count


@pytest.mark.parametrize(
    ("text", "dated", "dated_if_told"),
    [
        ("Game,Date,Player,Total\n1,2021-12-25,A,1\n1,,B,1\n2,,A,1\n2,,B,1", 2, 2),
        ("Game,Date,Player,Total\n1,2021-12-25,A,1\n1,2021-12-25,B,1\n2,,A,1\n2,,B,1", 1, 2),
        ("Date,A,B\n2021-12-25,1,2\n,3,4", 1, 2),
    ],
)
def test_a_blank_date_is_the_one_above_only_if_the_file_or_its_owner_says_so(
    text, dated, dated_if_told
):
    for fill_dates, expected in [(False, dated), (True, dated_if_told)]:
        days = [day for day, _ in games(text, fill_dates=fill_dates)]
        assert days == ["2021-12-25"] * expected + [None] * (2 - expected)


@pytest.mark.parametrize(
    ("text", "footer"),
    [
        (WIDE, ",446,1453"),
        (WIDE, "Champion,Zoë"),
        (WIDE, "Total,446,1453\nAverage,223,484\nWins,1,2"),
        (LONG, ",Total,853"),
        (LONG, "\n,,853"),
        (LONG, ",Durchschnitt,213.25"),
        (LONG, "\nPlayer,Total\nZoë,446"),
    ],
)
def test_rows_that_sum_up_are_named_and_spoil_no_game(text, footer):
    assert games(text + footer) == GAMES
    assert len(read(text + footer).faults) == len(footer.split())


@pytest.mark.parametrize("first_cell", ["Date", "2022", ""])
def test_rows_are_read_by_the_headings_that_they_stand_under(first_cell):
    text = (
        f"Date,Ann,Bob\n2021-12-25,245,198\n{first_cell},Bob,Cy,Ann,Notes\n2022-12-25,100,200,300\n"
    )
    assert [cards for _, cards in games(text + "Date,Ann,Bob\n2023-12-25,10,20")] == [
        {"Ann": 245, "Bob": 198},
        {"Bob": 100, "Cy": 200, "Ann": 300},
        {"Ann": 10, "Bob": 20},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Ann,Dia,High score,Diff,Round,Ann wins\n2021-12-25,245,198,245,47,1,1",
        "Datum,Tag,Ann,Dia,Sonstiges\n2021-12-25,25,245,198,2 yahtzees",
        "Date,Ann,Dia,,Player,Total\n2021-12-25,245,198,,Ann,445",
        "Date,Prénom,Nom,Total score,Bonus,Total\n2021-12-25,Ann,Roy,9,0,245\n,Dia,Roy,9,0,198",
        'Date,Ann,Dia,Notes\n2021-12-25,245,198,"Close,\nbut fair, and fun"',
    ],
)
def test_names_and_totals_are_told_from_what_stands_beside_them(text):
    assert games(text) == [("2021-12-25", {"Ann": 245, "Dia": 198})]


@pytest.mark.parametrize("total", ["310*", "3.1E+02", "310.5"])
def test_a_total_that_cannot_be_used_never_leaves_its_game_to_another_winner(total):
    found = read(f"Date,Ann,Gran\n2021-12-25,245,{total}\n2021-12-26,200,")
    assert (len(found.games), [it.line for it in found.faults]) == (1, [2])


def test_only_players_are_taken_from_a_row_for_each_game():
    text = "When?,Nr,Ann,Chance,Winner,Remarks,Total\n2021-12-25,1,200,-,Ann,fun,200\n,2,1,2,,,3"
    assert games(text) == [("2021-12-25", {"Ann": 200}), (None, {"Ann": 1, "Chance": 2})]


def test_each_row_that_cannot_be_used_is_told_by_line_and_cause():
    found = read(
        "Game,Date,Player,Total\n\n1,2021-02-30,Ann,200\n2,2999-01-01,Ann,200\n3,,,200\n"
        "4,,Ann,\n5,,Ann,2450\n6,,Ann,200\n6,,ann,210\n7,,Ann,200\n"
    )
    causes = ["no date", "future", "a name", "missing", "not a total", "Another row", "twice"]
    assert [it.line for it in found.faults] == list(range(3, 10))
    assert all(cause in it.message for cause, it in zip(causes, found.faults, strict=True))
    assert len(found.games) == 1


@pytest.mark.parametrize(
    ("total", "boxes", "figures"),
    [
        (302, CARD, {"upper_bonus": 35, "five_kind_bonus": 0, "five_kinds": 1}),
        (402, CARD, {"upper_bonus": 35, "five_kind_bonus": 100, "five_kinds": 2}),
        (299, CARD, {"upper_bonus": 35, "five_kinds": 1}),
        (
            217,
            CARD.replace("50", "-").replace("3,", "2,", 1),
            {"upper_bonus": 0, "five_kind_bonus": 0, "five_kinds": 0},
        ),
        (302, CARD.replace("25", "24"), None),
    ],
)
def test_a_total_is_kept_as_written_and_boxes_only_if_dice_can_make_them(total, boxes, figures):
    found = read(f"Game,Name,{','.join(BOXES)},Total,Grand Total\n1,Ann,{boxes},1,{total}")
    (card,) = found.games[0].game.cards
    assert card.total == total
    if figures:
        assert {it: card.figures[it] for it in card.figures.keys() - set(BOXES)} == figures
        assert (len(card.figures) - len(figures), found.remarks) == (13, [])
    else:
        assert (card.figures, found.remarks[0].line) == ({}, 2)
        assert "no dice make “24” in full_house" in found.remarks[0].message


def test_every_worksheet_of_scores_is_read_with_its_own_dates():
    data = workbook(
        Summary=[["This document was exported from Numbers."]],
        Old=[["Date", "Ann"], [datetime(2021, 3, 4), 200.0]],
        New=[["Date", "Bob"], [date(2022, 5, 6), 210], ["soon", 1]],
    )
    assert games(data) == [("2021-03-04", {"Ann": 200}), ("2022-05-06", {"Bob": 210})]
    assert (read(data).skipped, read(data).faults[0][:2]) == (["Summary"], ("New", 3))


def zipped(size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "empty"),
        (lambda: bytes(range(256)) * 9, "cannot be read|row of headings"),
        (lambda: zipped(10), "cannot be read"),
        (lambda: workbook(A=[["Date", "Ann"]])[:-40], "cannot be read"),
        (lambda: "Shopping\nEggs,6\nMilk,1", "row of headings"),
        (lambda: "2021-12-25,200,210\n2021-12-26,220,230", "row of headings"),
        (lambda: 'Date,Ann,Notes\n2021-12-25,200,"fun\n2021-12-26,210,\n', "Line 2 has a quot"),
        (lambda: "Player,Total\nAnn,200", "which rows are one game"),
        (lambda: "x" * (4 * 1024 * 1024 + 1), "4 MB"),
        (lambda: "Game,Ann\n" + "1,200\n" * 30_001, "30000 rows"),
        (lambda: zipped(60 * 1024 * 1024), "50 MB"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(make, cause):
    with pytest.raises(BadInput, match=cause):
        read(make())
