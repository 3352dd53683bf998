"""Fit a pack's weights to gold files, and report on words that were held back.

Gold files are those of `evaluate`. Use a tuned .far in place of LANG, or add a tuned .toml to a pack's `include`.

example:
  $ printf 'Haustür,Haus|tür\\nRathaus,Rathaus\\nBahnhof,Bahnhof\\nSeeweg,See|weg\\nEisbär,Eis|bär\\n' > gold.csv
  $ morphloom tune de gold.csv -o tuned.far
"""

import json
from argparse import ArgumentParser, Namespace

from morphloom.cli import options
from morphloom.corpus.gold import TASKS
from morphloom.corpus.tuning import DEFAULT_HELD_BACK, Change, Tuning, tune
from morphloom.guard import check_output, note_inputs
from morphloom.packs.tuned import check_target


def add_arguments(parser: ArgumentParser) -> None:
    options.add_language(parser)
    parser.add_argument("gold", metavar="GOLD", nargs="+")
    parser.add_argument("-o", "--output", metavar="FILE", help="a .far or a .toml; default: only report")
    parser.add_argument("--task", choices=TASKS, help="default: told from each file's rows and name")
    parser.add_argument(
        "--held-back", metavar="SHARE", type=float, default=DEFAULT_HELD_BACK, help="default: %(default)s of the words"
    )
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="chooses the words that are held back")
    parser.add_argument("--only", metavar="NAME", action="append", default=[], help="tune this: 'slots.*.bias'")
    parser.add_argument("--fixed", metavar="NAME", action="append", default=[], help="leave this as it is")
    parser.add_argument("--importance", metavar="N", type=float, nargs="+", help="of each file; default: all alike")
    parser.add_argument("--json", action="store_true", help="print the report as a JSON object")
    options.add_encoding(parser)


def run(arguments: Namespace) -> None:
    language = options.load_language(arguments)
    if arguments.output is not None:  # a refusal need not wait for the search
        check_target(arguments.output)
        note_inputs(arguments.gold)
        check_output(arguments.output)
    tuning = tune(
        language,
        arguments.gold,
        arguments.task,
        held_back=arguments.held_back,
        only=arguments.only,
        fixed=arguments.fixed,
        importance=arguments.importance,
        seed=arguments.seed,
        encoding=arguments.encoding,
    )
    if arguments.output is not None:
        tuning.save(arguments.output)
    print(_json(tuning) if arguments.json else _text(tuning))


def _json(tuning: Tuning) -> str:
    files = [
        report._asdict() | {"fitted": report.fitted._asdict(), "held_back": report.held_back._asdict()}
        for report in tuning.reports
    ]
    return json.dumps({"files": files, "changed": tuning.changed, "settings": tuning.settings}, ensure_ascii=False)


def _text(tuning: Tuning) -> str:
    lines = [
        f"{report.file}: {report.task}, fitted {_change(report.fitted)}, held back {_change(report.held_back)}"
        for report in tuning.reports
    ]
    for task, changed in tuning.changed.items():
        flags = " ".join(f"--set {name}={value:g}" for name, value in changed.items())
        lines.append(f"{task}: {flags or 'no change fits better'}")
    return "\n".join(lines)


def _change(change: Change) -> str:
    if not change.words:
        return "no words"
    return f"{change.before:.2%} → {change.after:.2%} of {change.words} word{'s' * (change.words > 1)}"
