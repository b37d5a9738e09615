"""The API as a whole. `python -m claimstream.web.api.description FOLDER` writes its schemas."""

import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI

from claimstream.schemas.results import Result
from claimstream.web.api import claims, evidence, narratives, operation, posts, reviews, stream
from claimstream.web.problems import Problem

router = APIRouter(
    responses={
        "4XX": {"model": Problem, "description": "The request was refused."},
        "5XX": {"model": Problem, "description": "503 means that the database is away: try again."},
    },
    generate_unique_id_function=lambda route: route.name,
)
for resource in (posts, claims, narratives, stream, reviews, evidence, operation):
    router.include_router(resource.router)


@router.get("/openapi.json", include_in_schema=False)
@cache
def openapi() -> dict[str, Any]:
    app = FastAPI(title="claimstream", version="1", summary="Fact-checking for streams of social-media posts")
    app.include_router(router)
    document = app.openapi()
    # The guard checks tokens before any route is chosen, so no route declares them.
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return dict(_open_ended(document), security=[{"token": []}])


def schema_files() -> dict[str, str]:
    result = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Result.model_json_schema(
        mode="serialization"
    )
    documents = {"openapi.json": openapi(), "result.schema.json": _open_ended(result)}
    return {name: json.dumps(document, indent=2) + "\n" for name, document in documents.items()}


def _open_ended(schema: Any) -> Any:
    """Fields may be added, so a client that validates today's answers must accept tomorrow's."""
    if isinstance(schema, dict):
        kept = (item for item in schema.items() if item != ("additionalProperties", False))
        return {name: _open_ended(value) for name, value in kept}
    return list(map(_open_ended, schema)) if isinstance(schema, list) else schema


if __name__ == "__main__":
    for name, content in schema_files().items():
        Path(sys.argv[1], name).write_text(content, encoding="utf-8")
