"""Opens the HTML report in a real browser."""

import os
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from morphloom.translation.prepare import prepare

HOSTILE = ["<script>document.title='run'</script>", "<img/src=x/onerror=alert(1)>", "</table>&amp;"]
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--no-first-run"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.attributes = [], [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, text):
        self.texts.append(text)


def write_report(folder):
    folder.mkdir(exist_ok=True)
    (folder / "train").write_text("কলকাতা শহর\n" * 30, encoding="utf-8")
    (folder / "test").write_text(" ".join(["কলকাতাতে", *HOSTILE]), encoding="utf-8")
    prepare("bn", folder / "out", train=folder / "train", test=folder / "test", skip=["tokenize"])
    return folder / "out/report.html"


def check(page):
    assert {"কলকাতাতে", *HOSTILE} <= set(page.texts)
    assert page.tags.count("svg") == 3 and "circle" in page.tags
    assert not {"script", "img", "link"} & set(page.tags)
    assert not [name for name in page.attributes if name.endswith(("src", "href")) or name.startswith("on")]


def test_the_report_is_self_contained_and_repeats(tmp_path):
    first, second = (write_report(tmp_path / name).read_text("utf-8") for name in "ab")
    check(Page(first))
    assert first == second


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_a_browser_shows_the_corpus_as_text(tmp_path):
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    command = ["chromium", "--headless", *QUIET, *as_root, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    shown = subprocess.run([*command, write_report(tmp_path).as_uri()], capture_output=True, timeout=120, check=True)
    page = Page(shown.stdout.decode())
    check(page)
    assert "run" not in page.texts
