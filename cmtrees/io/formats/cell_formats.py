"""A workbook's number or date as its cell shows it, under the usual kinds of format."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

_PIECE = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|am/pm|([ymdhs])\1*|[0#?][0#?,]*|.', re.I)
_FIGURES = Context(prec=400, rounding=ROUND_HALF_UP)
# These two stand for the reader's own way of writing dates, which the file does not hold.
_LOCAL = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}
_NAMES = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yy": "%y", "yyyy": "%Y"}


class Formatted(str):
    """The text that a cell shows. A workbook is given back its `value` and `number_format`."""

    value: Any
    number_format: str


def formatted(value: Any, number_format: str) -> Formatted:
    """Under a format with conditions, fractions or exponents, the text is the plain value."""
    sections = _LOCAL.get(number_format, number_format).split(";")
    if not isinstance(value, int | float):
        text = _moment(value, _pieces(sections[0]))
    elif re.search(r"general|@|e[-+]|[?#]/|\[[<>=]|,(?![0#?])", number_format, re.I):
        text = str(value)
    else:
        is_own = value < 0 and len(sections) > 1
        text = "-" * (value < 0 and not is_own) + _number(abs(value), _pieces(sections[is_own]))
    cell = Formatted(text.strip())
    cell.value, cell.number_format = value, number_format
    return cell


def _pieces(section: str) -> list[str]:
    return [match[0] for match in _PIECE.finditer(section)]


def _literal(piece: str) -> str:
    """Colours and padding show no text, and `[$€-407]` shows its currency."""
    if piece[0] in "[_*":
        return piece[2:-1].partition("-")[0] if piece.startswith("[$") else ""
    return piece.strip('"').removeprefix("\\")


def _number(value: float, pieces: list[str]) -> str:
    point = pieces.index(".") if "." in pieces else len(pieces)
    slots = [place for place, piece in enumerate(pieces[:point]) if piece[0] in "0#?"]
    decimals = "".join(piece for piece in pieces[point:] if piece[0] in "0#?")
    exact = Decimal(f"{value:.15g}").scaleb(2 * pieces.count("%"))
    rounded = _FIGURES.quantize(exact, Decimal(1).scaleb(-min(len(decimals), 30)))
    grouping = "," if any("," in pieces[place] for place in slots) else ""
    whole, _, fraction = f"{rounded:{grouping}f}".partition(".")
    whole = whole.lstrip("0").zfill(sum(pieces[place].count("0") for place in slots))
    texts = ["" if piece[0] in "0#?" else _literal(piece) for piece in pieces]
    # From the right, as in a telephone number's 000-0000. The first slot takes what is left.
    for place in reversed(slots[1:]):
        whole, texts[place] = whole[: -len(pieces[place])], whole[-len(pieces[place]) :]
    texts.insert(point + 1, fraction.rstrip("0").ljust(decimals.count("0"), "0"))
    texts.insert(slots[0] if slots else point, whole)
    return "".join(texts)


def _moment(value: Any, pieces: list[str]) -> str:
    hours = value // datetime.timedelta(hours=1) if isinstance(value, datetime.timedelta) else None
    if hours is not None:
        value = datetime.datetime(2000, 1, 1) + value % datetime.timedelta(days=1)
    codes = [piece.lower() for piece in pieces]
    texts = []
    for place, code in enumerate(codes):
        before, after = (
            [one.lstrip("[")[0] for one in side if re.match(r"\[?[ymdhs]+\]?$", one)]
            for side in (codes[:place], codes[place + 1 :])
        )
        if code in _NAMES or code == "am/pm":
            texts.append(value.strftime(_NAMES.get(code, "%p")))
        elif code[0] in "ymdhs":
            is_minutes = code[0] == "m" and (before[-1:] == ["h"] or after[:1] == ["s"])
            letter = {"h": "I" if "am/pm" in codes else "H", "s": "S"}.get(code[0], code[0])
            figure = int(value.strftime("%M" if is_minutes else f"%{letter}"))
            texts.append(f"{figure:0{len(code)}}")
        elif code in ("[h]", "[hh]", "[m]", "[mm]") and hours is not None:
            texts.append(f"{hours if 'h' in code else 60 * hours + value.minute:0{len(code) - 2}}")
        else:
            is_fraction = code[0] == "0" and before[-1:] == ["s"]
            texts.append(
                value.strftime("%f")[: len(code)] if is_fraction else _literal(pieces[place])
            )
    return "".join(texts)
