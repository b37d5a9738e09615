"""Web addresses as files and pages give them, which is not always well formed."""

from urllib.parse import urljoin, urlsplit


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def host_of(url: str | None) -> str | None:
    """Without `www.`, as people name a site."""
    try:
        return (urlsplit(url or "").hostname or "").removeprefix("www.") or None
    except ValueError:
        return None


def web_link(link: str | None, base: str | None = None) -> str | None:
    """The link made absolute, if it leads to the web. A `javascript:` link must not become a citation."""
    try:
        url = urljoin(base or "", link.strip()) if link else ""
    except ValueError:
        return None
    return url if is_url(url) and url.isprintable() else None
