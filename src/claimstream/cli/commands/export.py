import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from claimstream.cli import result_filters as flags
from claimstream.cli.console import err
from claimstream.cli.input_options import (
    AuthorField,
    DateOrderFlag,
    Encoding,
    IdField,
    TextFields,
    TimeField,
    input_settings,
)
from claimstream.errors import UsageError

if TYPE_CHECKING:
    from claimstream.exports.results import Contents

app = typer.Typer()

# The names of the schemas' enums, spelt out because importing those would slow `--help`.
_Format = Literal["jsonl", "csv", "parquet"]
_Per = Literal["post", "claim", "narrative"]


@app.command(rich_help_panel="Results")
def export(
    format: Annotated[
        _Format | None,
        typer.Option(case_sensitive=False, help="The default follows the output's suffix, or is jsonl."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, help="The default is standard output.")
    ] = None,
    per: Annotated[_Per, typer.Option(case_sensitive=False, help="What one row stands for.")] = "post",
    manifest: Annotated[
        Path | None, typer.Option(dir_okay=False, help="The default is OUTPUT.manifest.json.")
    ] = None,
    since: flags.Since = None,
    until: flags.Until = None,
    source: flags.Source = None,
    verdict: flags.VerdictFlag = None,
    status: flags.StatusFlag = None,
    join: Annotated[
        Path | None,
        typer.Option(help="Write this file's own rows, with their results. The flags below describe it."),
    ] = None,
    text_field: TextFields = None,
    id_field: IdField = None,
    time_field: TimeField = None,
    author_field: AuthorField = None,
    encoding: Encoding = None,
    date_order: DateOrderFlag = None,
) -> None:
    """Write results as JSONL, CSV or Parquet."""
    from claimstream.exports import manifest as manifests
    from claimstream.exports.join import join_results
    from claimstream.exports.results import Contents, export_results
    from claimstream.exports.saving import format_for, save
    from claimstream.exports.writers import for_excel
    from claimstream.formats.post_fields import Overrides
    from claimstream.schemas.exports import Format, Per
    from claimstream.schemas.ledger import ResultFilter
    from claimstream.store.database import open_database

    output = None if output == Path("-") else output
    chosen = Format(format) if format else format_for(output)
    only = ResultFilter(since=since, until=until, source=source, verdict=verdict, status=status)
    filters = only.model_dump(exclude_none=True)
    overrides = Overrides(tuple(text_field or ()), id_field, time_field, author_field=author_field)
    if join and (filters or per != "post"):
        raise UsageError("--join writes every row of the file, so it takes no filter and no --per.")
    if (overrides.reads_plainly or author_field) and not join:
        raise UsageError(
            "--text-field, --id-field, --time-field and --author-field describe the file of --join."
        )
    flags.require_order(since, until)
    named = [path.resolve() for path in (join, output, manifest) if path]
    if len(set(named)) < len(named):
        raise UsageError("--join, --output and --manifest must be different files.")
    if chosen is Format.PARQUET and output is None and sys.stdout.isatty():
        raise UsageError("Parquet is not text. Name a file with --output.")

    contents = Contents()
    with open_database(input_settings(encoding, date_order)) as database:
        chunks = (
            join_results(database, join, chosen, overrides, contents)
            if join
            else export_results(database, chosen, Per(per), only, contents)
        )
        sha256 = save(for_excel(chunks) if chosen is Format.CSV and output else chunks, output)
        if manifest is None and output and output.is_file() and not output.is_symlink():
            manifest = output.with_name(f"{output.name}.manifest.json")
        if manifest:
            request = {"file": output and output.name, "format": chosen, "per": per, "filters": filters}
            joined = {"joined": manifests.describe_file(join)} if join else {}
            save([manifests.manifest(database, request | joined, contents, sha256).encode()], manifest)
    _report(contents, output, is_filtered=bool(filters))


def _report(contents: "Contents", output: Path | None, is_filtered: bool) -> None:
    from claimstream.exports.join import NOT_ACCEPTED

    if output:
        err.print(f"Wrote {contents.rows:,} {'row' if contents.rows == 1 else 'rows'} to {output}.")
    if not contents.rows:
        err.print("Nothing matches the filters." if is_filtered else "There is nothing to export yet.")
    if pending := contents.statuses["pending"]:
        err.print(f"Still pending: {pending:,}. Export again when `claimstream status` shows none.")
    if unknown := contents.statuses[NOT_ACCEPTED]:
        err.print(
            f"Not in the database: {unknown:,} of the file's posts. Run `claimstream backfill` on it first, "
            "and give both commands the same flags for reading it."
        )
