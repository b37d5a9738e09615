"""A report as one HTML file, with its plots inside."""

import io
from collections.abc import Iterator
from typing import Any

from jinja2 import Environment
from markupsafe import Markup
from matplotlib.figure import Figure

from claimstream.evaluation.report import PRODUCT, Report

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{{ title }}</title>
<style>
  body { font: 15px/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 64rem; padding: 0 1rem }
  table { border-collapse: collapse; margin-bottom: 2rem; font-variant-numeric: tabular-nums }
  th, td { border-bottom: 1px solid #dde2e8; padding: .3rem .8rem; text-align: left }
  small { color: #66707d } svg { max-width: 100%; height: auto }
</style>
<h1>{{ title }}</h1>
<p>{{ report.rows }} rows. Ranges are 95% bootstrap intervals.</p>
<table><tr><th></th>{% for system in report.systems %}<th>{{ system }}</th>{% endfor %}</tr>
{% for name in names %}<tr><th>{{ name }}</th>{% for scores in report.systems.values() %}
<td>{% if name in scores and scores[name].value is not none %}{{ "%.3f"|format(scores[name].value) }}
<small>{{ "%.2f–%.2f"|format(scores[name].low, scores[name].high) }}</small>{% endif %}</td>{% endfor %}</tr>
{% endfor %}</table>
{% for plot in plots %}{{ plot }}{% endfor %}
</html>
"""


def render_page(title: str, report: Report) -> str:
    plots = [_as_svg(figure) for figure in _figures(report)]
    template = Environment(autoescape=True).from_string(_PAGE)
    return template.render(title=title, report=report, names=report.systems[PRODUCT], plots=plots)


def _figures(report: Report) -> Iterator[Figure]:
    name = next(iter(report.systems[PRODUCT]))
    scored = {
        system: scores[name] for system, scores in report.systems.items() if scores[name].value is not None
    }
    axes = _axes(name)
    axes.barh([*scored], [score.value for score in scored.values()], color="#9db7d8")
    axes.hlines(
        [*scored], *zip(*((score.low, score.high) for score in scored.values()), strict=True), color="#1c2430"
    )
    axes.invert_yaxis()
    yield axes.figure
    if "confusion" not in report.details:
        return

    confusion = report.details["confusion"]
    counts = [[*row.values()] for row in confusion.values()]
    axes = _axes("Confusion", xlabel="verdict", ylabel="label")
    axes.imshow(counts, cmap="Blues", vmax=1.8 * max(map(max, counts)))
    names = [verdict.replace("_", "\n") for verdict in confusion]
    axes.set(xticks=range(len(names)), xticklabels=names, yticks=range(len(names)), yticklabels=names)
    for label, row in enumerate(counts):
        for verdict, count in enumerate(row):
            axes.text(verdict, label, count, ha="center", va="center")
    yield axes.figure

    for title, key, x, y in [
        ("Precision against coverage", "precision_against_coverage", "coverage", "precision"),
        ("Calibration", "reliability", "confidence", "right"),
    ]:
        axes = _axes(title, xlabel=x, ylabel=y, xlim=(0, 1), ylim=(0, 1.02))
        axes.plot(*([point[axis] for point in report.details[key]] for axis in (x, y)), "o-")
        if key == "reliability":
            axes.plot([0, 1], [0, 1], ":", color="grey")
        yield axes.figure


def _axes(title: str, **options: object) -> Any:
    return Figure(figsize=(5, 3.8), layout="constrained").add_subplot(title=title, **options)


def _as_svg(figure: Figure) -> Markup:
    drawing = io.StringIO()
    figure.savefig(drawing, format="svg")
    return Markup(drawing.getvalue()[drawing.getvalue().index("<svg") :])
