"""Score a language against gold files, per distinct word.

A row is a word, a tab and a right answer: surface parts joined by |, a lemma, or a spelling.

example:
  $ printf 'Arbeitszimmer\\tArbeits|zimmer\\n' | morphloom evaluate de -
  -: segment, 1 of 1 right, accuracy 100.00%, boundary precision 100.00%, recall 100.00%
"""

import json
from argparse import ArgumentParser, Namespace

from morphloom.authoring.scoring.evaluation import Score, evaluate
from morphloom.authoring.scoring.gold import TASKS
from morphloom.cli.shared import options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_language(parser)
    parser.add_argument("gold", metavar="GOLD", nargs="+")
    parser.add_argument("--task", choices=TASKS, help="default: told from the file's rows and name")
    parser.add_argument("--errors", action="store_true", help="list each wrong word, our answer and the right ones")
    parser.add_argument("--json", action="store_true", help="print a JSON object for each file")
    options.add_encoding(parser)


def run(arguments: Namespace) -> None:
    language = options.load_language(arguments)
    for path in arguments.gold:
        score = evaluate(language, path, arguments.task, encoding=arguments.encoding)
        if not arguments.errors:
            score = score._replace(mistakes=[])
        print(
            json.dumps({"file": path, **score._asdict()}, ensure_ascii=False) if arguments.json else _text(path, score)
        )


def _text(path: str, score: Score) -> str:
    shares = {"accuracy": score.accuracy, "boundary precision": score.precision, "recall": score.recall}
    figures = [f"{name} {share:.2%}" for name, share in (shares | score.by_kind).items() if share is not None]
    mistakes = [f"{word}\t{found}\t{', '.join(expected)}" for word, found, expected in score.mistakes]
    return "\n".join([*mistakes, f"{path}: {score.task}, {score.correct} of {score.words} right, {', '.join(figures)}"])
