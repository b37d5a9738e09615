"""From coders' sheets to the share of a collection that is `yes`."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean

from claimstream.audit.design import estimate_share
from claimstream.audit.sheets import Coding, SheetRow, locate, read_coding, read_sheet
from claimstream.errors import InputError, UsageError
from claimstream.schemas.audits import Disagreement, Estimate, Sample, Stratum, StratumCount
from claimstream.store.audits import read_posts, samples_with
from claimstream.store.database import Database


def estimate_from(database: Database, paths: Sequence[Path]) -> Estimate:
    if len({path.resolve() for path in paths}) < len(paths):
        raise UsageError("A file is named twice. Give each coder's sheet once.")
    sheets = {str(path): read_sheet(path, database.settings) for path in paths}
    sample = _find_sample(database, sheets)
    posts = read_posts(database, [drawn.post for drawn in sample.drawn])
    names = [
        posts[drawn.post][0] if drawn.post in posts else f"row {row} of the sheet as drawn"
        for row, drawn in enumerate(sample.drawn, 2)
    ]
    codings = [read_coding(file, rows, sample, names) for file, rows in sheets.items()]
    votes = [
        {coding.report.file: coding.answers[position] for coding in codings if position in coding.answers}
        for position in range(len(sample.drawn))
    ]
    if not any(votes):
        odd = next((f" One that is neither: {odd}." for one in codings for odd in one.report.odd), "")
        raise InputError(f"No row has a label. Write yes or no in the label column.{odd}")

    strata = [_count(stratum, sample, votes) for stratum in Stratum if stratum in sample.sizes]
    share, low, high = estimate_share(*zip(*((s.posts, s.labelled, s.yes) for s in strata), strict=True))
    total, refuted = sum(sample.sizes.values()), sample.sizes.get(Stratum.REFUTED, 0)
    compared = sum(len(cast) > 1 for cast in votes)
    disagreements = tuple(
        Disagreement(post_id=name, labels={file: "yes" if yes else "no" for file, yes in cast.items()})
        for name, cast in zip(names, votes, strict=True)
        if len(set(cast.values())) > 1
    )
    kappas = [kappa for pair in combinations(codings, 2) if (kappa := _kappa(*pair)) is not None]
    return Estimate(
        estimate=float(share),
        low=float(low),
        high=float(high),
        posts=total,
        sampled=len(sample.drawn),
        labelled=sum(map(bool, votes)),
        model_count=refuted,
        model_share=refuted / total,
        seed=sample.seed,
        filters=sample.only.model_dump(mode="json", exclude_none=True),
        strata=tuple(strata),
        sheets=tuple(coding.report for coding in codings),
        compared=compared,
        agreement=1 - len(disagreements) / compared if compared else None,
        kappa=fmean(kappas) if kappas else None,
        disagreements=disagreements,
    )


def _find_sample(database: Database, sheets: Mapping[str, Sequence[SheetRow]]) -> Sample:
    """The one that holds most of the rows; of two that do, the smaller, and then the newer."""
    rows = [row for sheet in sheets.values() for row in sheet]
    samples = samples_with(database, {key for row in rows for key in (*row.id_keys, row.text_key)})

    def held(sample: Sample, some: Sequence[SheetRow]) -> int:
        return sum(position is not None for position in locate(some, sample))

    best = max(samples, key=lambda sample: (held(sample, rows), -len(sample.drawn)), default=None)
    if best is None or not held(best, rows):
        raise InputError(
            f"No row of {', '.join(sheets)} is from a sample that {database.name} knows. "
            "Use the database in which `claimstream audit sample` was run."
        )
    for file, sheet in sheets.items():
        if any(held(other, sheet) > held(best, sheet) for other in samples) or not held(best, sheet):
            raise InputError(f"{file} is not from the same sample as the other sheets. Estimate each alone.")
    return best


def _count(stratum: Stratum, sample: Sample, votes: Sequence[Mapping[str, bool]]) -> StratumCount:
    """A post takes the label that most of its coders gave."""
    own = [cast for drawn, cast in zip(sample.drawn, votes, strict=True) if drawn.stratum is stratum]
    shares = [fmean(cast.values()) for cast in own if cast]
    return StratumCount(
        stratum=stratum,
        posts=sample.sizes[stratum],
        sampled=len(own),
        labelled=len(shares),
        yes=sum(share if share == 0.5 else round(share) for share in shares),
    )


def _kappa(one: Coding, other: Coding) -> float | None:
    """None if the two share no post, or gave one and the same label throughout."""
    pairs = [(yes, other.answers[at]) for at, yes in one.answers.items() if at in other.answers]
    if not pairs:
        return None
    first, second = map(fmean, zip(*pairs, strict=True))
    by_chance = first * (1 - second) + second * (1 - first)
    return 1 - fmean(mine != theirs for mine, theirs in pairs) / by_chance if by_chance else None
