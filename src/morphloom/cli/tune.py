"""Fit a pack's weights to gold files, and report on words that were held back.

Gold files are those of `evaluate`. A tuned .far is used in place of LANG. `-o PACK/pack.toml` edits the pack's
numbers in place; any other .toml is for the pack's `include`.

example:
  $ printf 'Haustür,Haus|tür\\nRathaus,Rathaus\\nBahnhof,Bahnhof\\nSeeweg,See|weg\\nEisbär,Eis|bär\\n' > gold.csv
  $ morphloom tune de gold.csv -o tuned.far
"""

import json
from argparse import ArgumentParser, Namespace

from morphloom.authoring.scoring.gold import TASKS
from morphloom.authoring.tuning.saving import check_target
from morphloom.authoring.tuning.tuning import DEFAULT_HELD_BACK, Change, Tuning, tune
from morphloom.cli.shared import options
from morphloom.platform import command_line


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
        check_target(language, arguments.output, arguments.gold)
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
    repeat = _options_to_repeat(arguments)
    print(_json(tuning, repeat) if arguments.json else _text(tuning, repeat))


def _options_to_repeat(arguments: Namespace) -> list[str]:
    """Those that the scores depend on, and that the result does not hold."""
    given = [("--vocab", arguments.vocab), ("--protect", arguments.protect)]
    if arguments.vocab_encoding != "utf-8":
        given.append(("--vocab-encoding", arguments.vocab_encoding))
    if not (arguments.output or "").endswith(".far"):
        given.append(("--preset", arguments.preset))
    if arguments.output is None:
        given += [("--set", f"{name}={value:g}") for name, value in arguments.set]
    return [word for option, value in given if value is not None for word in (option, value)]


def _json(tuning: Tuning, repeat: list[str]) -> str:
    files = [
        report._asdict() | {"fitted": report.fitted._asdict(), "held_back": report.held_back._asdict()}
        for report in tuning.reports
    ]
    rejected = {task: change._asdict() for task, change in tuning.rejected.items()}
    numbers = {"changed": tuning.changed, "settings": tuning.settings, "rejected": rejected}
    return json.dumps({"files": files, **numbers, "repeat": repeat}, ensure_ascii=False)


def _text(tuning: Tuning, repeat: list[str]) -> str:
    lines = [
        f"{report.file}: {report.task}, fitted {_change(report.fitted)}, held back {_change(report.held_back)}"
        for report in tuning.reports
    ]
    if repeat:
        lines.append(f"Give these options again when you use the result: {command_line(repeat)}")
    for task, changed in tuning.changed.items():
        if fall := tuning.rejected.get(task):
            lines.append(
                f"{task}: the numbers stay as they were, since the fit did worse on held-back words ({_change(fall)}). "
                "Add rows, or tune fewer numbers with --only."
            )
            continue
        flags = " ".join(f"--set {name}={value:g}" for name, value in changed.items())
        lines.append(f"{task}: {flags or 'no change fits better'}")
    return "\n".join(lines)


def _change(change: Change) -> str:
    if not change.words:
        return "no words"
    return f"{change.before:.2%} → {change.after:.2%} of {change.words} word{'s' * (change.words > 1)}"
