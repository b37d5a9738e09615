"""How figures and users' text read in a terminal, on a page and in a message."""

TIME_UNITS = (("y", 365 * 86_400), ("d", 86_400), ("h", 3600), ("min", 60), ("s", 1))


def number(value: float) -> str:
    """Whole numbers in full; others to about two figures."""
    if value >= 10 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 1 else f"{value:.2g}" if value >= 0.001 else "<0.001"


def counted(value: float, noun: str) -> str:
    return f"{value:,.0f} {noun}{'' if value == 1 else 's'}"


def percent(share: float) -> str:
    """Rounding must not turn a doubt into a certainty, or a few into none."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{number(round(seconds * 1000, 1))} ms" if seconds >= 0.0001 else "0 ms"
    unit, size = next(
        ((unit, size) for unit, size in TIME_UNITS if seconds >= 1.5 * size or seconds == size),
        TIME_UNITS[-1],
    )
    return f"{number(round(seconds / size, 1))} {unit}"


def printable(value: object, most: int = 40) -> str:
    """A value from a file, made safe to show in a terminal."""
    text = str(value)
    shown = "".join(character if character.isprintable() else "\ufffd" for character in text[:most])
    return shown + "…" * (len(text) > most)
