"""The comment at the top of a derived table. It names the sources and the licence, so a lone copy still has them."""

import textwrap
from typing import NamedTuple


class Source(NamedTuple):
    credit: str
    licence: str  # an SPDX identifier


SHARE_ALIKE, LESSER_GPL = "CC-BY-SA-4.0", "LGPL-3.0-only"
ADDRESSES = {
    SHARE_ALIKE: "https://creativecommons.org/licenses/by-sa/4.0/",
    LESSER_GPL: "https://www.gnu.org/licenses/lgpl-3.0.html",
}
WORDFREQ = Source(
    "wordfreq, Copyright 2022 Robyn Speer, which draws on Wikipedia, OpenSubtitles, Google Books Ngrams, the freely "
    "available SUBTLEX lists of Marc Brysbaert et al., and more",
    SHARE_ALIKE,
)


def header(contents: str, script: str, *sources: Source) -> str:
    licences = sorted({source.licence for source in sources})
    paragraphs = [
        f"{contents} Made by scripts/lexicons/{script}.",
        *(f"Adapted from {source.credit}." for source in sources),
        "The pack's NOTICE has the full credits. Keep them, and these lines, with any copy.",
        f"SPDX-License-Identifier: {' AND '.join(licences)}",
        " ".join(ADDRESSES[licence] for licence in licences),
    ]
    lines = (line for text in paragraphs for line in textwrap.wrap(text, 118, break_on_hyphens=False))
    return "".join(f"# {line}\n" for line in lines)
