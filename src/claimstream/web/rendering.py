"""Templates and static files. Every value is escaped, and only http(s) addresses become links."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from claimstream.formats.urls import host_of, web_link
from claimstream.monitoring.logs import without_secrets
from claimstream.printing import counted, duration, number, percent
from claimstream.schemas.values import digest, storable
from claimstream.web import wording
from claimstream.web.highlighting import stretches

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# A refused form comes back as `draft`, with a `refusal` in words or the `changes` that were not seen.
_NOTHING_REFUSED = dict.fromkeys(["draft", "refusal", "changes"])


class Asset(NamedTuple):
    content: str
    media_type: str
    version: str


def render(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    site = request.app.state.site
    page = (
        _templates()
        .get_template(template)
        .render(
            url=site.url,
            asset=lambda name: site.url(f"/static/{name}", v=assets()[name].version),
            caller=request.state.caller,
            done=request.query_params.get("done"),
            act=request.query_params.get("act"),
            has_sign_in=site.keys.are_required,
            **_NOTHING_REFUSED | values,
        )
    )
    return HTMLResponse(storable(page), status)


def redirect(request: Request, path: str, /, **query: object) -> RedirectResponse:
    """After a form, so that reloading the next page does not send it again."""
    return RedirectResponse(request.app.state.site.url(path, **query), 303)


@cache
def assets() -> dict[str, Asset]:
    files = (path for path in Path(__file__).with_name("static").iterdir() if path.suffix in _MEDIA_TYPES)
    texts = {path: path.read_text(encoding="utf-8") for path in files}
    return {
        path.name: Asset(text, _MEDIA_TYPES[path.suffix], digest(text)[:10]) for path, text in texts.items()
    }


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("claimstream.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    words = (wording.ago, wording.day, wording.signed, counted, duration, number, percent)
    templates.filters |= {f.__name__: f for f in (*words, wording.term, host_of, web_link, without_secrets)}
    templates.globals |= {
        "VERDICTS": wording.VERDICTS,
        "BASES": wording.BASES,
        "STANCES": wording.STANCES,
        "stretches": stretches,
    }
    return templates
