"""Superscripts. A footnote's mark is removed, or "4,200³" would be read as 42003. A power is kept."""

import re

_RAISED = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")
_FIGURES = re.compile(r"[-−–]?\d{1,3}(?: ?[,–-] ?\d{1,3})*")
_OTHER_MARK = re.compile(r"(?:\[[^]]{1,30}\])+|\(\w{1,2}\)|[a-z]|[*†‡§]+")
_DIGIT = "[⁰¹²³⁴-⁹]"
_MARK = re.compile(rf"(?<=[^\s(⁰¹²³⁴-⁹⁻]){_DIGIT}++(?: ?[,⁻] ?{_DIGIT}++)*+(?![/⁄])")
_TAKES_A_POWER = re.compile(r"(?<![\d,.])10$|[×x] ?10$")
_TAKES_A_SQUARE = re.compile(r"(?<![^\W\d])(?:[kcdmµμn]m|ft|yd|mi|mc|[^\W\d])$")


def raised(text: str) -> str:
    """What stands for text that is set above the line. The "th" of "4th" stays as it is."""
    if _FIGURES.fullmatch(text.strip()):
        return text.strip().translate(_RAISED) + text[len(text.rstrip()) :]
    return "" if _OTHER_MARK.fullmatch(text.strip()) else text


def without_marks(text: str) -> str:
    def kept(mark: re.Match[str]) -> str:
        before = text[max(mark.start() - 8, 0) : mark.start()]
        if _TAKES_A_POWER.search(before):
            return mark[0]
        return mark[0][0] if mark[0][0] in "²³" and _TAKES_A_SQUARE.search(before) else ""

    return _MARK.sub(kept, text)
