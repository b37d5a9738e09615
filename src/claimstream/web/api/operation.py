"""What operators and their tools ask."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from claimstream.monitoring.metrics import REGISTRY
from claimstream.schemas.ledger import Summary
from claimstream.store.ledger.ledger import Ledger
from claimstream.web.site import Here

router = APIRouter(tags=["Operation"])


@router.get("/v1/status")
def get_status(site: Here) -> Summary:
    """The same as `claimstream status --json`."""
    return Ledger(site.database).status()


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", openapi_extra={"security": []})
def get_health(site: Here) -> dict[str, str]:
    """Needs no token. Answers 503 while the database cannot be read."""
    Ledger(site.database).pending()
    return {"status": "ok"}


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def get_metrics() -> Response:
    """For Prometheus."""
    return Response(generate_latest(REGISTRY), media_type=CONTENT_TYPE_LATEST)
