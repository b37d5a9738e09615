"""Small pieces of evidence about an invented town."""

import json

BRIDGE = "The Alder bridge opened to traffic in 2019."
LIBRARY = "The town library lends 40,000 books a year."
FERRY = "The harbour ferry carries 300 people a day."
RUMOUR = "The mayor has sold the Alder bridge."


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def review(claim=RUMOUR, rating="False", **fields):
    return {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "claimReviewed": claim,
        "reviewRating": {"@type": "Rating", "alternateName": rating},
        "url": "https://checks.example/bridge",
        "author": {"@type": "Organization", "name": "Town Checks"},
        "datePublished": "2026-05-30",
    } | fields


def data_feed(reviews):
    elements = [{"@type": "DataFeedItem", "item": [review]} for review in reviews]
    return {"@context": "http://schema.org", "@type": "DataFeed", "dataFeedElement": elements}


def script(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def page(*paragraphs, head=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f"<!DOCTYPE html><html><head>{head}</head><body><nav>Home</nav>{body}</body></html>"


def pdf(*pages):
    """Each page is a list of lines, or a string of drawing commands."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for lines in pages:
        text = "BT /F 10 Tf 14 TL 50 750 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        text = lines if isinstance(lines, str) else text
        objects += [
            f"<</Type/Page/Parent 2 0 R/Resources{font}/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(text)}>>stream\n{text}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    return (body + table + trailer).encode()
