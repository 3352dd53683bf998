"""Fuzzes the grammar parser and compiler: valid and random grammars, with their tokens and tables damaged."""

import random
import re
import sys
from pathlib import Path

from driver import Case, main, mutated, refusal_allowed
from samples import FILES

import morphloom
from morphloom.compiler.options import Options
from morphloom.compiler.planning.plan import Plan
from morphloom.compiler.planning.planner import plan_exports

SHARE_COMPILED = 0.05  # starting a worker costs as much as parsing a hundred grammars
FUNCTIONS = """ArcSort AssertEmpty AssertEqual AssertNull Category CDRewrite Closure Compose Concat Determinize
Difference Expand Feature FeatureVector Invert LenientlyCompose LoadFst LoadFstFromFar Minimize Optimize PdtCompose
Project Replace Reverse Rewrite RmEpsilon RmWeight StringFile StringFst SymbolTable Union Twice other.Same"""
ATOMS = ['"a"', '"ab"', '""', '"ä".utf8', '"ä"', '"[x]"', '"[0x62]"', '"[BOS]"', '"a".byte', "sigma", "other.b"]
OPTIONS = ["'input'", "'output'", "'ltr'", "'opt'", "'table.tsv'", "'other.grm'", "'missing'", "utf8", "byte", "''"]
TOKENS = [*"()[]{}<>|@:-*+?;,.=#\"'\\\n\0\ufeffé", "export", "func", "return", "import", "as", "0", "99999999999"]
TOKENS += ['"[', '"[0x110000]"', '"[-1]"', '"[]"', '"\\', "<nan>", "<-inf>", "<1e99>", "{3,1}", "(" * 3000, *ATOMS]
PRELUDE = 'import \'other.grm\' as other;\nfunc Twice[x] { return x x; }\nsigma = ("a" | "b")*;\n'
OTHER = 'func Same[x] { return x; }\nexport b = "b";\n'
TABLE = "a\tb\t1.5\nab\n# comment\n[x]\tä\n"


def expression(chance: random.Random, depth: int) -> str:
    if not depth or chance.random() < 0.2:
        return chance.choice(ATOMS)
    operands = [expression(chance, depth - 1) for _ in range(4)]
    match chance.randrange(4):
        case 0:
            return f"({operands[0]} {chance.choice(['', '|', '@', ':', '-'])} {operands[1]})"
        case 1:
            return f"({operands[0]}{chance.choice(['*', '+', '?', '{2}', '{0,3}', ' <1.5>', ' <-1>'])})"
        case 2:
            return f"StringFile['table.tsv'{chance.choice(['', ', utf8', ', utf8, byte'])}]"
    arguments = operands[: chance.choice([0, 1, 1, 1, 2, 4])] + chance.choices(OPTIONS, k=chance.choice([0, 0, 1, 2]))
    return f"{chance.choice(FUNCTIONS.split())}[{', '.join(arguments)}]"


def prepare(folder: Path) -> Case:
    (folder / "other.grm").write_text(OTHER, encoding="utf-8")
    plan_exports(Plan(Options()), [folder / "other.grm"], None)  # so that every child inherits the parser

    def case(chance: random.Random) -> None:
        text = FILES["g.grm"] if chance.random() < 0.2 else f"{PRELUDE}export R = {expression(chance, 3)};\n"
        tokens = re.findall(r'"[^"]*"|\w+|\s+|.', text)
        for _ in range(chance.choice([0, 0, 1, 1, 3])):
            at = chance.randrange(len(tokens))
            tokens[at : at + chance.randrange(2)] = chance.choice(
                [[], [chance.choice(TOKENS)], [chance.choice(tokens)]]
            )
        for name, data in (("case.grm", "".join(tokens).encode()), ("table.tsv", TABLE.encode())):
            (folder / name).write_bytes(mutated(chance, data) if chance.random() < 0.15 else data)
        with refusal_allowed():
            plan_exports(Plan(Options()), [folder / "case.grm"], None)
            if chance.random() < SHARE_COMPILED:
                for rule in morphloom.compile(folder / "case.grm", threads=1, max_seconds=2).values():
                    rule.apply("ab")

    return case


if __name__ == "__main__":
    sys.exit(main(__doc__, prepare))
