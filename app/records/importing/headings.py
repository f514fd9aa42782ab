"""What a column's heading means, in any case and in any of our languages."""

import re
import unicodedata
from functools import lru_cache

from app.game.scoring import Box

# By meaning, which is also its heading in our own CSV. Where two columns have one meaning, the one
# whose word comes first here is taken. Words that are joined by = rank alike.
_WORDS: dict[str, str] = {
    "finished_utc": "",
    "date": "game date, date played, played, played on, fecha, datum, spieldatum, data, 日期,"
    " التاريخ, timestamp, when, 时间, day, día, tag, jour, اليوم",
    "game": "game number, game no, game nr, game id, match, partida, juego, spiel, spielnummer,"
    " spiel nr, partie, jeu, jogo, round, ronda, runde, manche, rodada,"
    " 对局, 局, 局数, 场次, 游戏, المباراة, اللعبة, رقم المباراة, رقم اللعبة",
    "number": "no, nr, #, id, número, nº, n°, numéro, 编号, 序号, الرقم",  # Of a game, or of a row.
    "player": "player name, players, jugador, jugadora, jugador/a, spieler, spielerin,"
    " spieler/in, spielername, joueur, joueuse, jogador, jogadora, first name, vorname, prénom,"
    " name, who, nombre, nom, nome, 玩家, 姓名, 名字, 选手, اللاعب, الاسم, اسم اللاعب",
    "total": "grand total, final score, gran total, total general,"
    " endsumme, gesamtsumme, gesamtpunkte, gesamtpunktzahl, total général, total geral,"
    " total = total score = total points, gesamt, 总分, 总计, 合计,"
    " المجموع الكلي, المجموع, الإجمالي,"
    " score, points, pts, result, puntos,"
    " puntuación, puntaje, resultado, punkte, punktzahl, ergebnis, summe, résultat, pontos,"
    " pontuação, 得分, 分数, النقاط, النتيجة",
    Box.ONES: "aces, 1s, 1, unos, ases, einser, einsen, 1er, as, uns, um,"
    " 一点, 1点, الآحاد, الواحدات",
    Box.TWOS: "2s, 2, doses, dos, zweier, zweien, 2er, deux, dois, 二点, 两点, 2点, الاثنينات",
    Box.THREES: "3s, 3, treses, tres, dreier, dreien, 3er, trois, 三点, 3点, الثلاثات",
    Box.FOURS: "4s, 4, cuatros, cuatro, vierer, vieren, 4er, quatre, quatros, quatro,"
    " 四点, 4点, الأربعات",
    Box.FIVES: "5s, 5, cincos, cinco, fünfer, fuenfer, fünfen, 5er, cinq, 五点, 5点, الخمسات",
    Box.SIXES: "6s, 6, seises, seis, sechser, sechsen, 6er, six, 六点, 6点, الستات",
    Box.THREE_KIND: "3 of a kind, three of a kind, 3 kind, 3k, 3oak, trío, 3 iguales, dreierpasch,"
    " 3er pasch, brelan, trinca, 三条, 3 متماثلة",
    Box.FOUR_KIND: "4 of a kind, four of a kind, 4 kind, 4k, 4oak, póker, póquer, 4 iguales,"
    " viererpasch, 4er pasch, carré, quadra, 四条, 4 متماثلة",
    Box.FULL_HOUSE: "fh, full, fula, 葫芦, فول هاوس",
    Box.SMALL_STRAIGHT: "sm straight, small str, sm str, low straight, ss, escalera menor,"
    " escalera corta, escalera pequeña, kleine straße, kl straße, petite suite, sequência menor,"
    " sequência pequena, sequência baixa, 小顺, 小顺子, تسلسل صغير",
    Box.LARGE_STRAIGHT: "lg straight, large str, lg str, high straight, big straight, ls,"
    " escalera mayor, escalera larga, escalera grande, große straße, gr straße, grande suite,"
    " sequência maior, sequência grande, sequência alta, 大顺, 大顺子, تسلسل كبير",
    Box.FIVE_KIND: "5 of a kind, five of a kind, 5 kind, 5k, tactics, yahtzee, yatzy, yacht,"
    " generala, 5 iguales, kniffel, fünferpasch, yam’s, yam, 5 identiques, general,"
    " 快艇, 五条, ياتزي, 5 متماثلة",
    Box.CHANCE: "azar, libre, oportunidad, 机会, 全选, 全计, الفرصة",
    "upper_bonus": "bonus, bono, prime, 奖励, المكافأة",
    "five_kind_bonus": "yahtzee bonus, tactics bonus, bonus yahtzee, kniffel bonus",
    **dict.fromkeys(["five_kinds", "mode", "joker", "seat", "computer", "short", "hints"], ""),
    "place": "rank, position, puesto, platz, rang, posição, 名次, المركز",
    # Nothing is read from these, but they must not pass for players.
    "summary": "totals, sum, average, avg, mean, wins, won, best, high score, highest, lowest,"
    " margin, difference, diff, suma, promedio, media, victorias, mejor, diferencia, durchschnitt,"
    " schnitt, mittelwert, siege, bestwert, differenz, somme, moyenne, victoires, meilleur, écart,"
    " soma, vitórias, melhor, diferença, 平均, 平均分, 最高分, 胜场, 分差, المتوسط, الأفضل, الفرق",
    "other": "winner, notes, note, comment, comments, remarks, year, month, time, location,"
    " ganador, notas, año, sieger, gewinner, notiz, bemerkung, bemerkungen, jahr, uhrzeit, ort,"
    " gagnant, année, vencedor, ano, 胜者, 赢家, 备注, 年份, الفائز, ملاحظات, السنة",
}


def plain(text: str) -> str:
    """The text with no case, accents, spaces or punctuation, and without Arabic's article."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(it for it in letters if it.isalnum() or it == "#").removeprefix("ال")


_MEANINGS = {
    plain(word): (meaning, rank)
    for meaning, words in _WORDS.items()
    for rank, equals in [(0, meaning), *enumerate(words.split(","), 1)]
    for word in equals.split("=")
    if word
}


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> tuple[str, int] | None:
    """What a heading means, and the rank of its word. A part in brackets is ignored."""
    return _MEANINGS.get(plain(heading)) or _MEANINGS.get(plain(re.sub("[(（].*", "", heading)))


def columns_of(headings: list[str]) -> dict[str, int]:
    """The column for each meaning. Of two equal headings the last wins, as a grand total does."""
    found = ((it, column) for column, heading in enumerate(headings) if (it := meaning_of(heading)))
    ranked = sorted(found, key=lambda it: -it[0][1])
    return {meaning: column for (meaning, _), column in ranked}
