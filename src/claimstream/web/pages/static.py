"""Style sheets, scripts and the logo."""

from fastapi import APIRouter, HTTPException, Response

from claimstream.web.rendering import assets

router = APIRouter()


@router.get("/static/{name}")
async def static(name: str) -> Response:
    """Pages name each file with its digest, so a browser can keep it for good."""
    if name not in assets():
        raise HTTPException(404)
    content, media_type, _ = assets()[name]
    return Response(content, media_type=media_type, headers={"Cache-Control": "max-age=31536000, immutable"})
