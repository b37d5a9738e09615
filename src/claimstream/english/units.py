"""The words that numbers are made of, and the units that follow them."""

_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = dict(zip(f"{_ONES} {_TEENS} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
SCALES = {
    "dozen": 12, "hundred": 1e2, "thousand": 1e3, "lakh": 1e5, "million": 1e6, "mn": 1e6, "mil": 1e6,
    "crore": 1e7,
    "billion": 1e9, "bn": 1e9, "trillion": 1e12, "tn": 1e12,
}  # fmt: skip
# Only when joined to the digits, as in "$5m" and "40k".
SHORT_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9}
FRACTIONS = {
    "half": 50, "a third": 33.3, "one third": 33.3, "two thirds": 66.7, "a quarter": 25, "one quarter": 25,
    "three quarters": 75, "a fifth": 20, "one fifth": 20, "a tenth": 10, "one tenth": 10,
}  # fmt: skip
CURRENCIES = {
    "$": "dollar",
    "us$": "dollar",
    "€": "euro",
    "£": "pound",
    "₹": "rupee",
    "rs": "rupee",
    "₦": "naira",
}

# What is measured, then each spelling's size in one common unit.
_MEASURES: dict[str, dict[str, float]] = {
    "percent": {"%|percent|per cent|pct": 1},
    "point": {"percentage point": 1},
    "dollar": {"dollar|usd|buck": 1, "cent": 0.01},
    "euro": {"euro|eur": 1},
    # Money, or weight: the two are never compared with each other in practice.
    "pound": {"pound|gbp|quid": 1},
    "rupee": {"rupee|inr": 1},
    "naira": {"naira": 1},
    "length": {
        "mm|millimetre|millimeter": 1e-3, "cm|centimetre|centimeter": 1e-2, "metre|meter|m": 1,
        "km|kilometre|kilometer": 1e3, "inch|inches": 0.0254, "foot|feet|ft": 0.3048, "mile": 1609.344,
    },
    "speed": {"km/h|kph|kilometres per hour|kilometers per hour": 1, "mph|miles per hour": 1.609344},
    "mass": {"mg|milligram": 1e-6, "g|gram": 1e-3, "kg|kilo|kilogram": 1, "lb": 0.45359, "tonne|ton": 1e3},
    "volume": {"ml|millilitre|milliliter": 1e-3, "litre|liter": 1, "gallon": 3.785},
    "area": {"hectare": 1, "acre": 0.404686, "square kilometre|square kilometer": 100, "square mile": 259},
    "time": {
        "second|sec": 1 / 3600, "minute|min": 1 / 60, "hour|hr": 1, "day": 24, "week|wk": 168,
        "month": 730.5, "year|yr": 8766, "decade": 87660, "century|centuries": 876600,
    },
    "power": {"kw|kilowatt": 1e3, "mw|megawatt": 1e6, "gw|gigawatt": 1e9},
    "celsius": {"°c|° c|degrees celsius|degrees c": 1},
    "fahrenheit": {"°f|° f|degrees fahrenheit|degrees f": 1},
}  # fmt: skip
UNITS = {
    spelling: (measure, size)
    for measure, sizes in _MEASURES.items()
    for spellings, size in sizes.items()
    for spelling in spellings.split("|")
}
