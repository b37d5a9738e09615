"""The words of Wikipedia's commonest templates. A dump has only their names and values."""

import calendar
import re
from collections.abc import Mapping
from html import escape

_SHOW_THEIR_VALUE = {
    *("abbr", "flag", "flagcountry", "flagu", "formatnum", "ill", "marriage"),
    *("nobr", "nobold", "nowrap", "nts", "small", "val"),
}
_SHOW_THEIR_LAST_VALUE = {"lang", "sort", "transl", "transliteration"}
_LISTS = {"flatlist", "hlist", "plainlist", "ubl", "unbulleted list", "sortname"}
_SIGNS = {"'": "'", "'s": "'s", "mdash": "—", "nbsp": " ", "ndash": "–", "snd": " – ", "spnd": " – "}
_IN_TABLES = {"no": "No", "nom": "Nominated", "won": "Won", "yes": "Yes"}
_PREFIXES = {"c.": "about ", "circa": "about ", "us$": "US$", "usd": "US$", "gbp": "£", "as of": "As of "}
_DATE = re.compile(r"(?:birth|death|start|end|film) date(?: and age)?|as of|bda|dda|dts")
_RANGE_WORDS = {"-", "–", "and", "by", "or", "to", "x"}
_NOT_A_FACT = re.compile(r"image|logo|map|caption|alt\b|style|width|signature|footnote|_ref|pushpin|^name$")
_UNITS = {"km2": "km²", "m2": "m²", "m3": "m³", "sqmi": "sq mi", "C": "°C", "F": "°F"}


def template_as_html(name: str, values: Mapping[str, str]) -> str:
    """`values` are HTML already. Those without a name are under "1", "2" and so on."""
    name, _, argument = name.replace("_", " ").partition(":")
    name = name.lower()
    unnamed = [argument] if argument else [value for key, value in values.items() if key.isdecimal()]
    if name.startswith("infobox"):
        return _infobox(values)
    if name in {"blockquote", "cquote", "quote"}:
        return f"<blockquote>{values.get('text') or values.get('quote') or values.get('1', '')}</blockquote>"
    if name in _IN_TABLES:
        return unnamed[0] if unnamed else _IN_TABLES[name]
    if not unnamed or name in _SIGNS:
        return _SIGNS.get(name, "")
    if name in {"convert", "cvt"}:
        amount = unnamed[: 4 if unnamed[1:2] and unnamed[1] in _RANGE_WORDS else 2]
        if unnamed[2:3] and unnamed[2].isdecimal() and unnamed[3:4] in (["in"], ["oz"]):
            amount = unnamed[:4]
        return " ".join(_UNITS.get(word, word) for word in amount)
    if name in {"frac", "fraction"}:
        return " ".join([*unnamed[:-2], "/".join(unnamed[-2:]) if unnamed[1:] else f"1/{unnamed[0]}"])
    if name in _LISTS:
        return (" " if name == "sortname" else ", ").join(unnamed)
    if _DATE.fullmatch(name):
        return _PREFIXES.get(name, "") + _date(unnamed[:3])
    if name in _SHOW_THEIR_VALUE or name in _PREFIXES:
        return _PREFIXES.get(name, "") + unnamed[0]
    return unnamed[-1] if name in _SHOW_THEIR_LAST_VALUE else ""


def _date(parts: list[str]) -> str:
    """From the year, the month and the day."""
    if parts[1:] and re.fullmatch(r"0?[1-9]|1[0-2]", parts[1]):
        parts[1] = calendar.month_name[int(parts[1])]
    return " ".join(part.lstrip("0") for part in reversed(parts) if part)


def _infobox(values: Mapping[str, str]) -> str:
    """As a list, so that one passage holds several facts: "population as of" dates "population total"."""
    facts = (
        f"<li>{escape(key.replace('_', ' '))}: {_on_one_line(value)}</li>"
        for key, value in values.items()
        if value and not key.isdecimal() and not _NOT_A_FACT.search(key)
    )
    return f"<ul>{''.join(facts)}</ul>"


def _on_one_line(html: str) -> str:
    parts = (part.strip() for part in re.split(r"<br>|</?li>|</?ul>|[\n\0]", html))
    return ", ".join(filter(None, parts))
