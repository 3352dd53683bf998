"""Lists for Lucene's filters, as Solr and Elasticsearch load them: parts of words, or stemmer-override rules."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from glob import glob
from itertools import compress
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

from morphloom.errors import MorphloomError, UsageError
from morphloom.export.job import Job, Written, as_lines, run_program
from morphloom.export.search.likely_words import likely_words, ranked_entries
from morphloom.files import open_output
from morphloom.runtime.split_marks import separator

DEBIAN_JARS = "/usr/share/java/lucene-{}-[89]*.jar"
LONGEST_PART = 64
SHORTEST_UNSPLIT = 4  # a shorter word is listed only if it was seen as a part: it would turn up in too many others
LISTED_IN_CAPITALS = 50_000  # the commonest words
BATCH = 100_000
UNRANKED = "Lucene adds every listed part that it finds in a word, morphloom's among them. It cannot choose one split."
FINITE = "Lucene looks words up, so it knows only the likeliest. Add the words of your own texts with --words."


def write(job: Job) -> Written:
    if job.parts == "lemma":
        raise UsageError("Lucene's decompounder gives pieces of the text, not lemmas. Export --task lemmatize instead.")
    return _write_parts(job) if job.parts else _write_overrides(job)


def _write_parts(job: Job) -> Written:
    entries = ranked_entries(job.language, job.task)
    words = job.words_in(likely_words(job.language, job.task, entries))
    split = map(job.language.segment, [*compress(words, job.rest_on_listed_words(words)), *job.words_in(job.words)])
    pieces = {part for parts in split for part in parts if parts[1:] or len(part) >= SHORTEST_UNSPLIT}
    pieces.update(key for ranked in entries.values() for _, key in ranked if len(key) >= SHORTEST_UNSPLIT)
    path = job.save(".txt", as_lines(sorted(_terms(job, pieces))).encode())
    settings = _decompounding(job.draft(".txt"))
    solr = " ".join(f"{name}={quoteattr(str(value).lower())}" for name, value in settings.items())
    elastic = {"type": "dictionary_decompounder", "word_list_path": path.name}
    elastic |= {re.sub("([A-Z])", r"_\1", name).lower(): value for name, value in settings.items()}
    command = (
        f'Solr, after lower-casing: <filter class="solr.DictionaryCompoundWordTokenFilterFactory" '
        f"dictionary={quoteattr(path.name)} {solr}/>\n"
        f"Elasticsearch, after lower-casing: {json.dumps(elastic, ensure_ascii=False)}"
    )
    return Written([path], command, [UNRANKED, FINITE])


def _terms(job: Job, parts: Iterable[str]) -> set[str]:
    """Without their hyphens, which a tokenizer takes. Lucene lower-cases each character by itself."""
    return {"".join(letter.lower()[0] for letter in part) for part in job.words_in(parts)}


def _decompounding(path: Path) -> dict[str, Any]:
    shortest = min(map(len, path.read_text("utf-8").split()), default=1)
    return {"minWordSize": 2, "minSubwordSize": shortest, "maxSubwordSize": LONGEST_PART, "onlyLongestMatch": False}


def _write_overrides(job: Job) -> Written:
    """Case can decide a lemma, so the rules tell it apart. Elasticsearch has no way to write a comma or an arrow."""
    likely = likely_words(job.language, job.task, ranked_entries(job.language, job.task))
    in_capitals = map(str.upper, [*likely[:LISTED_IN_CAPITALS], *job.words])
    typed = sorted({*likely, *map(str.capitalize, likely), *job.words, *in_capitals})
    suffixes = ".txt", ".elasticsearch.txt"
    files, drafts = list(map(job.path, suffixes)), list(map(job.draft, suffixes))
    with open_output(drafts[0]) as solr_rules, open_output(drafts[1]) as elastic_rules:
        for word, ours in _changes(job, typed):
            solr_rules.write(f"{word}\t{ours}\n".encode())
            if "," not in word + ours and "=>" not in word + ours:
                elastic_rules.write(f"{word} => {ours}\n".encode())
    elastic = json.dumps({"type": "stemmer_override", "rules_path": files[1].name}, ensure_ascii=False)
    solr = f'<filter class="solr.StemmerOverrideFilterFactory" dictionary={quoteattr(files[0].name)}/>'
    return Written(files, f"Solr, before lower-casing: {solr}\nElasticsearch, before lower-casing: {elastic}", [FINITE])


def _changes(job: Job, texts: list[str]) -> Iterator[tuple[str, str]]:
    seen = set()
    for start in range(0, len(texts), BATCH):
        words = job.words_in(texts[start : start + BATCH])
        for word, ours in zip(words, job.our_answers(words), strict=True):
            if ours not in ("", word) and word not in seen:
                seen.add(word)
                yield word, ours


def answers(job: Job, words: Sequence[str], scratch: Path) -> list[list[str]]:
    jars = [*glob(DEBIAN_JARS.format("core")), *glob(DEBIAN_JARS.format("analy*-common"))]
    if not (class_path := os.pathsep.join(filter(None, [os.environ.get("CLASSPATH"), *jars]))):
        raise MorphloomError(
            "the export is written, but verifying it needs Lucene. "
            "Install liblucene8-java, or put its core and common analysis jars on CLASSPATH."
        )
    path = Path(
        shutil.copy(job.path(".txt"), scratch / "list.txt")
    )  # Solr would take a comma in the name for two names
    filters = [f"stemmerOverride dictionary {path.name}"]
    if job.parts:
        settings = " ".join(f"{name} {value}" for name, value in _decompounding(path).items())
        filters = ["lowercase", f"dictionaryCompoundWord dictionary {path.name} {settings}"]
    # Java would reserve a gigabyte for its classes alone, and write its crash reports into the user's folder.
    frugal = ["-XX:+UseSerialGC", "-XX:CompressedClassSpaceSize=64m", "-XX:TieredStopAtLevel=1", "-Xss512k"]
    frugal += ["-XX:ReservedCodeCacheSize=32m", f"-XX:ErrorFile={scratch}/crash", "-XX:-DumpReplayDataOnError"]
    command = ["java", *frugal, "-cp", class_path, Path(__file__).with_name("LuceneCheck.java"), scratch, *filters]
    output = run_program(*map(str, command), package="a JDK", stdin=as_lines(words))
    return [line.split("\t")[:-1] for line in output.split("\n")[:-1]]


def agrees(job: Job, word: str, ours: str, theirs: list[str]) -> bool:
    if not job.parts:
        return theirs == [ours]
    return _terms(job, ours.split(separator(job.marker))) <= set(theirs)
