import pytest

from claimstream.formats.html import html_to_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>One\n  line</p><p>Two<br>Three</p>", "One line\nTwo\nThree"),
        ("#<span>tag</span> <span>https://</span><span>a.example</span>", "#tag https://a.example"),
        ("1 &lt; 2 &amp;&nbsp;so on", "1 < 2 & so on"),
        ("<style>p {}</style>Seen<script>unseen()</script><!-- nor this -->", "Seen"),
        ("<table><tr><td>1</td><td>2</td></tr><tr><td>3</td></tr></table>", "1 2\n3"),
        ("", ""),
    ],
)
def test_the_text_is_what_a_reader_sees(html, text):
    assert html_to_text(html) == text


def test_deep_nesting_is_refused_and_a_long_page_is_not():
    assert html_to_text("<div><p>a</div>" * 6000).count("a") == 6000
    with pytest.raises(ValueError, match="nested more than 5,000 deep"):
        html_to_text("<div>" * 6000)
