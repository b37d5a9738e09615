from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from claimstream.cli.console import err

app = typer.Typer()


class TrainedStage(StrEnum):
    SKIMMING = "skimming"
    DETECTION = "detection"
    EXTRACTION = "extraction"
    STANCE = "stance"
    NORMALIZATION = "normalization"
    MATCHING = "matching"
    RERANKING = "reranking"
    TAGGING = "tagging"
    VERDICTS = "verdicts"


@app.command(rich_help_panel="Models")
def train(
    stage: TrainedStage,
    data: Annotated[
        list[Path], typer.Option(help="One or more labelled files.", exists=True, dir_okay=False)
    ],
    more_data: Annotated[list[Path] | None, typer.Argument(hidden=True, exists=True, dir_okay=False)] = None,
    output: Annotated[
        Path | None, typer.Option(help="The folder to write. The default is runs/STAGE.")
    ] = None,
    recipe: Annotated[
        Path | None, typer.Option(help="A TOML file that changes the stage's defaults.")
    ] = None,
    base: Annotated[str | None, typer.Option(help="The hub name or folder to start from.")] = None,
    pooling: Annotated[str | None, typer.Option(help="max, logsumexp, attention or concatenation.")] = None,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="Stop after training this long.")] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Stop after this many more steps.")] = None,
) -> None:
    """Train a stage's model. Run the same command again to go on from where it stopped."""
    from rich.progress import MofNCompleteColumn, Progress

    from claimstream.monitoring.logs import configure_logs
    from claimstream.schemas.manifest import Stage
    from claimstream.settings import Settings
    from claimstream.training import run
    from claimstream.training.loop import Budget
    from claimstream.training.recipe import load_recipe

    settings = Settings()
    configure_logs(settings)
    changes = {name: value for name, value in {"base": base, "pooling": pooling}.items() if value}
    chosen = load_recipe(run.task_type(Stage(stage)).defaults, recipe, changes)
    folder = output or Path("runs", stage)
    with Progress(
        *Progress.get_default_columns(), MofNCompleteColumn(), console=err, transient=True
    ) as progress:
        bar = progress.add_task(f"Training {stage}", total=None)
        manifest = run.train(
            Stage(stage),
            [*data, *(more_data or [])],
            chosen,
            folder,
            settings,
            Budget(minutes, steps),
            lambda step, total: progress.update(bar, completed=step, total=total),
        )
    err.print(
        "Held out: " + ", ".join(f"{name} {score:g}" for name, score in manifest.held_out_scores.items())
    )
    err.print(f"Use it with CLAIMSTREAM_{stage.upper()}_MODEL={folder}", soft_wrap=True)
