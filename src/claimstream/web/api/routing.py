"""What the API's routes share: how bodies are read, how lists are paged, and how files are sent."""

from collections.abc import Callable, Coroutine, Iterator
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute
from pydantic import Field

from claimstream.formats.json_cursor import JsonError, parse_json
from claimstream.schemas.values import Value

T = TypeVar("T")


class Page(Value, Generic[T]):
    items: tuple[T, ...]
    next: str | None = Field(description="Send it as `cursor` for the next page. Null on the last.")


def new_router(tag: str) -> APIRouter:
    return APIRouter(prefix="/v1", tags=[tag], route_class=_JsonRoute)


def download(chunks: Iterator[bytes], name: str, media_type: str) -> Response:
    # The first chunk may be only a preamble. Reading two now makes an outage a 503, not a truncated file.
    started = chain(list(islice(chunks, 2)), chunks)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(started, media_type=media_type, headers=headers)


class _JsonRequest(Request):
    async def json(self) -> Any:
        if not hasattr(self, "_json"):
            self._json = await run_in_threadpool(self._parse, await self.body())
        return self._json

    def _parse(self, body: bytes) -> Any:
        settings = self.app.state.site.settings
        limits = settings.model_copy(update={"max_record_bytes": settings.max_request_bytes})
        try:
            return parse_json(body.decode("utf-8-sig"), limits)
        except (JsonError, UnicodeDecodeError) as error:
            fault = error if isinstance(error, JsonError) else "not UTF-8 text"
            raise HTTPException(400, f"The body cannot be read: {fault}.") from None


class _JsonRoute(APIRoute):
    """Reads a body as files are read, within the limit on depth and with the same messages."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_json(request: Request) -> Response:
            if self.body_field and "json" not in request.headers.get("content-type", "").lower():
                raise HTTPException(415, "Send JSON, with the header `Content-Type: application/json`.")
            return await handle(_JsonRequest(request.scope, request.receive))

        return handle_json
