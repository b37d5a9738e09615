"""The application: the API and the pages behind one guard."""

from collections.abc import Callable

from fastapi import FastAPI

from claimstream.store.database import Database
from claimstream.store.reports.ranking import Ranking
from claimstream.web.access import Keys
from claimstream.web.api import description
from claimstream.web.guard import Guard
from claimstream.web.pages import (
    check,
    claims,
    evidence,
    failures,
    narrative_forms,
    narratives,
    overview,
    reference,
    regrouping,
    review,
    sign_in,
    static,
)
from claimstream.web.problems import handle_errors
from claimstream.web.site import Site


def create_app(database: Database, is_stopping: Callable[[], bool] = lambda: False) -> FastAPI:
    # FastAPI's own reference pages load their scripts from a CDN.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = site = Site(database, Ranking(database), Keys(database.settings), is_stopping)
    for part in (
        description,
        overview,
        narratives,
        narrative_forms,
        claims,
        review,
        regrouping,
        check,
        evidence,
        failures,
        reference,
        sign_in,
        static,
    ):
        app.include_router(part.router)
    app.add_middleware(Guard, site=site)
    handle_errors(app)
    return app
