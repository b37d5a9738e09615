"""One subcommand for each stage, as each takes its own flags."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimstream.errors import UsageError

if TYPE_CHECKING:
    from claimstream.evaluation.report import Report
    from claimstream.settings import Settings

stages = typer.Typer(no_args_is_help=True, help="Score the product, or one stage, on labelled data.")
app = typer.Typer()
app.add_typer(stages, name="evaluate", rich_help_panel="Models")

File = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A labelled file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Page = Annotated[
    Path | None, typer.Option("--report", metavar="FILE.html", help="Also write a page with plots.")
]
SecondOpinion = Annotated[
    bool,
    typer.Option("--second-opinion", help="Give every claim one, by one call each to the LLM that is set."),
]
Corpus = Annotated[
    Path | None,
    typer.Option("--evidence", exists=True, dir_okay=False, help="More passages for the pooled index."),
]


@stages.command()
def desk(
    folders: Annotated[
        list[Path],
        typer.Argument(exists=True, file_okay=False, help="Each has `docs/` and labelled `posts.jsonl`."),
    ],
    as_claims: Annotated[
        bool, typer.Option("--as-claims", help="Check each post's labelled claim in its place.")
    ] = False,
    second_opinion: SecondOpinion = False,
    as_json: AsJson = False,
    page: Page = None,
) -> None:
    """The whole product: whole documents as the evidence, and posts from their text to a verdict."""
    from claimstream.evaluation.desk import evaluate_desk

    title = f"The desk of {', '.join(folder.name for folder in folders)}"
    _show(evaluate_desk(folders, _start(), as_claims, second_opinion), title, as_json, page)


@stages.command()
def stance(file: File, as_json: AsJson = False, page: Page = None) -> None:
    """Which posts give a claim, and whether they assert it, deny it or ask about it."""
    from claimstream.evaluation.stance import evaluate_stance

    _show(evaluate_stance(file, _start()), f"Stance on {file.name}", as_json, page)


@stages.command()
def detection(file: File, as_json: AsJson = False, page: Page = None) -> None:
    """Which posts are kept as having a claim."""
    from claimstream.evaluation.detection import evaluate_detection

    _show(evaluate_detection(file, _start()), f"Detection on {file.name}", as_json, page)


@stages.command()
def normalization(file: File, as_json: AsJson = False, page: Page = None) -> None:
    """METEOR against fact-checkers' wording of each post's claim."""
    from claimstream.evaluation.normalization import evaluate_normalization

    _show(evaluate_normalization(file, _start()), f"Normalization on {file.name}", as_json, page)


@stages.command()
def matching(
    file: File,
    fact_checks: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="The default is fact_checks.jsonl beside the file."),
    ] = None,
    as_json: AsJson = False,
    page: Page = None,
) -> None:
    """How high each post's published fact-check is ranked, by the search and by the matcher."""
    from claimstream.evaluation.matching import evaluate_matching

    _show(evaluate_matching(file, _start(), fact_checks), f"Matching on {file.name}", as_json, page)


@stages.command()
def reranking(file: File, corpus: Corpus = None, as_json: AsJson = False, page: Page = None) -> None:
    """How well each claim's own evidence is found, by each retriever and after reranking."""
    from claimstream.evaluation.datasets import read_corpus
    from claimstream.evaluation.reranking import evaluate_reranking

    settings = _start()
    report = evaluate_reranking(file, settings, read_corpus(corpus, settings) if corpus else ())
    _show(report, f"Reranking on {file.name}", as_json, page)


@stages.command()
def verdicts(
    file: File,
    pooled: Annotated[bool, typer.Option("--pooled", help="Put all claims' evidence in one index.")] = False,
    three_way: Annotated[
        bool, typer.Option("--three-way", help="Mask abstention, as the papers do.")
    ] = False,
    ablation: Annotated[
        bool,
        typer.Option(
            "--ablation", help="Change the retriever, the reranker and the pooling in turn, pooled."
        ),
    ] = False,
    compare: Annotated[
        list[Path] | None, typer.Option(metavar="FOLDER", help="Add a trained classifier to the ablation.")
    ] = None,
    corpus: Corpus = None,
    second_opinion: SecondOpinion = False,
    as_json: AsJson = False,
    page: Page = None,
) -> None:
    """Verdicts, beside the claim alone and the claim with other claims' evidence."""
    from claimstream.evaluation.ablation import ablate_verdicts
    from claimstream.evaluation.datasets import read_corpus
    from claimstream.evaluation.verdicts import evaluate_verdicts

    if second_opinion and (three_way or ablation or compare):
        raise UsageError(
            "--second-opinion cannot go with --three-way, --ablation or --compare. Run it apart."
        )
    settings = _start()
    passages = read_corpus(corpus, settings) if corpus else []
    if ablation or compare:
        report = ablate_verdicts(
            file, settings, three_way=three_way, corpus=passages, classifiers=compare or []
        )
    else:
        report = evaluate_verdicts(
            file, settings, pooled=pooled, three_way=three_way, corpus=passages, second_opinion=second_opinion
        )
    _show(report, f"Verdicts on {file.name}", as_json, page)


def _start() -> "Settings":
    from claimstream.monitoring.logs import configure_logs
    from claimstream.settings import Settings

    configure_logs(settings := Settings())
    return settings


def _show(report: "Report", title: str, as_json: bool, page: Path | None) -> None:
    from claimstream.cli.score_tables import print_report

    if as_json:
        print(json.dumps(report.as_json()))
    else:
        print_report(report)
    if page:
        from claimstream.evaluation.page import render_page

        page.write_text(render_page(title, report), encoding="utf-8")
