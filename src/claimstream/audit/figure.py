"""An estimate as a figure for a paper: one column wide, and legible in black and white."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from claimstream.audit.design import estimate_share
from claimstream.errors import UsageError
from claimstream.schemas.audits import Estimate

_SUFFIXES = (".pdf", ".svg", ".png", ".eps")
# Journals refuse the Type 3 fonts that Matplotlib would embed.
_STYLE = {"font.size": 8, "pdf.fonttype": 42, "ps.fonttype": 42, "svg.fonttype": "none"}


def draw_figure(estimate: Estimate, path: Path) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"Cannot draw {path}. End the figure's name in one of {', '.join(_SUFFIXES)}.")
    strata = [stratum for stratum in estimate.strata if stratum.labelled]
    with rc_context(_STYLE):
        figure = Figure(figsize=(3.5, 1.9 + 0.3 * len(strata)), layout="constrained")
        whole, parts = figure.subplots(2, height_ratios=[2, len(strata)])

        whole.plot([estimate.low, estimate.high], [0, 0], "k|-", estimate.estimate, 0, "ko", clip_on=False)
        whole.plot(estimate.model_share, 1, "kD", markerfacecolor="white", clip_on=False)
        names = [f"Coders\nn = {estimate.labelled:,}", f"Refuted by models\nN = {estimate.posts:,}"]
        whole.set_yticks([0, 1], names)
        whole.set(xlim=(0, min(1, 1.25 * max(estimate.high, estimate.model_share)) or 1), ylim=(1.6, -0.6))
        whole.set_xlabel("Share of all posts, with 95% interval")

        for row, stratum in enumerate(strata):
            share, low, high = estimate_share([stratum.posts], [stratum.labelled], [stratum.yes])
            parts.plot([low, high], [row, row], "k|-", share, row, "ko", markersize=4, clip_on=False)
        names = [f"{one.stratum.replace('_', ' ').capitalize()}\nn = {one.labelled:,}" for one in strata]
        parts.set_yticks(range(len(strata)), names)
        parts.set(xlim=(0, 1), ylim=(len(strata) - 0.4, -0.6), xlabel="Labelled yes, by the models' result")

        for axes in (whole, parts):
            axes.xaxis.set_major_formatter(PercentFormatter(1))
            axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(path, dpi=300)
