"""The API's routes, from its OpenAPI description."""

from fastapi import APIRouter, Request, Response

from claimstream.web.api.description import openapi
from claimstream.web.rendering import render

router = APIRouter()


@router.get("/docs")
def reference(request: Request) -> Response:
    groups: dict[str, list[dict[str, object]]] = {}
    for path, methods in openapi()["paths"].items():
        for method, operation in methods.items():
            groups.setdefault(operation["tags"][0], []).append({"path": path, "method": method, **operation})
    return render(request, "reference.html", groups=groups)
