"""pynini's composition is the oracle: list its paths, fill the slots, rank them, and compare with the kernel."""

import random
from fractions import Fraction

import pynini
import pytest
import pywrapfst

from morphloom.archive import records
from morphloom.archive.manifest import Task
from morphloom.fst.openfst import parse_fst
from morphloom.kernel import Folding, Model, Trie, build_trie
from morphloom.kernel.building import futures
from morphloom.runtime.analyzer import Analyzer
from morphloom.runtime.bindings import bind_marks
from morphloom.runtime.rule import Rule
from morphloom.runtime.rule_table import build_rule_table
from morphloom.vocabulary.folding_table import build_folding

NAMES = ["boundary", "<closed>", "</closed>", "<open>", "</open>", "<copy>", "</copy>"]
LABEL = {name: 0xF0000 + index for index, name in enumerate(NAMES)}
GENERATED = {label: name for name, label in LABEL.items()}
CHARACTERS, SEQUENCES = build_folding({}, case=True, nfc=True, letters="", joiners="")
FOLDING = Folding(CHARACTERS, Trie(SEQUENCES))


def arc(read, write, weight=0):
    fst = pynini.Fst()
    fst.add_states(2)
    fst.set_start(0)
    fst.set_final(1)
    return fst.add_arc(0, pynini.Arc(read, write, weight, 1))


def spelt(text, labels):
    return pynini.accep(text, token_type=labels)


def random_text(draw, shortest, longest):
    return "".join(draw.choices("aä", k=draw.randint(shortest, longest)))


def random_fst(draw, labels, cyclic):
    """Without `cyclic`, arcs that read nothing lead only forward."""
    fst, size = pynini.Fst(), draw.randint(1, 5)
    fst.add_states(size)
    fst.set_start(0)
    for _ in range(draw.randint(1, 14)):
        source, target, read = draw.randrange(size), draw.randrange(size), draw.choice([0, *labels])
        if read or cyclic or source < target:
            weight = draw.randint(0 if cyclic and not read else -2, 3) / 2
            fst.add_arc(source, pynini.Arc(read, draw.choice([0, *labels]), weight, target))
    for state in draw.sample(range(size), draw.randint(1, size)):
        fst.set_final(state, draw.randint(0, 2))
    return fst


def paths(lattice):
    walk = lattice.connect().paths()
    while not walk.done():
        yield (
            [label for label in walk.ilabels() if label],
            [label for label in walk.olabels() if label],
            float(walk.weight()),
        )
        walk.next()


@pytest.mark.parametrize("seed", range(150))
def test_nbest_of_a_plain_fst(seed):
    draw = random.Random(seed)
    fst = random_fst(draw, [ord("a"), ord("ä")], cyclic=False)
    stored = fst if seed % 2 else pywrapfst.convert(fst, "const")
    rule = Rule(stored.write_to_string(), labels="utf8")
    for _ in range(8):
        text = random_text(draw, 0, 4)
        costs = {}
        for _, output, weight in paths(spelt(text, "utf8") @ fst):
            output = "".join(map(chr, output))
            costs[output] = min(weight, costs.get(output, weight))
        expected = sorted(costs.items(), key=lambda item: item[::-1])
        assert rule.nbest(text, 5) == expected[:5]
        assert rule.apply(text) == (expected[0][0] if expected else None)


@pytest.mark.parametrize("seed", range(150))
def test_epsilon_cycles_keep_the_best_cost(seed):
    draw = random.Random(seed)
    fst = random_fst(draw, [ord("a"), ord("ä")], cyclic=True)
    rule = Rule(fst.write_to_string(), labels="utf8")
    for _ in range(8):
        text = random_text(draw, 0, 5)
        lattice = spelt(text, "utf8") @ fst
        best = [float(pynini.shortestdistance(lattice, reverse=True)[lattice.start()])] if lattice.num_states() else []
        for n in (1, 3):
            found = rule.nbest(text, n)
            assert [cost for _, cost in found[:1]] == best
            assert all((lattice @ spelt(output, "utf8")).num_states() for output, _ in found)


def random_rule(draw, labels):
    def part():
        letter = spelt("a", labels) | spelt("ä", labels)
        if draw.random() < 0.4:
            letter |= pynini.cross(spelt("ä", labels), spelt("a", labels)) + arc(0, 0, draw.randint(-1, 2))
        slot = draw.choice(["closed", "closed", "open", "copy"])
        edge = pynini.cross(spelt(random_text(draw, 0, 1), labels), spelt(random_text(draw, 0, 1), labels))
        inside = letter.plus + (edge.ques if draw.random() < 0.5 else "")
        body = arc(0, LABEL[f"<{slot}>"]) + inside + arc(0, LABEL[f"</{slot}>"], draw.randint(-1, 2))
        return body + edge.ques if draw.random() < 0.5 else body

    boundary = arc(LABEL["boundary"], LABEL["boundary"])
    rule = ((part() | part()) + boundary).star + (part() | part())
    return rule.optimize() if draw.random() < 0.5 else rule


def oracle(rule, word, labels, vocabulary, slots, ranking):
    """Every distinct reading, best first, as (cost, spans, lemmas, roles)."""
    marked = arc(0, 0)
    for letter in word:
        marked += arc(LABEL["boundary"], LABEL["boundary"]).ques + spelt(letter, labels)
    marked += arc(LABEL["boundary"], LABEL["boundary"]).ques
    decode = (lambda codes: bytes(codes).decode()) if labels == "byte" else lambda codes: "".join(map(chr, codes))
    best = {}
    for read, written, weight in paths(marked.rmepsilon() @ rule):
        cost, captured, lemmas, roles, start = Fraction(weight), None, [[]], [], 0
        for label in written:
            name = GENERATED.get(label)
            if name is None:
                lemmas[-1].append(label)
            elif name == "boundary":
                lemmas.append([])
            elif name[1] != "/":
                start = len(lemmas[-1])
                roles.append(name[1:-1])
            else:
                text, slot = decode(lemmas[-1][start:]), slots.get(roles[-1])
                if slot is None and text == captured:
                    continue
                if slot is None or len(text) < slot["min_length"] or not (text in vocabulary or slot["unlisted"]):
                    break
                captured = text
                own = vocabulary[text] * slot["scale"] if text in vocabulary else 2 + len(text) / 2
                cost += Fraction(own + slot["bias"])
        else:
            cuts = [
                len(decode([c for c in read[:at] if c not in GENERATED])) for at, c in enumerate(read) if c in GENERATED
            ]
            cost /= len(lemmas) if ranking == "mean" else 1
            key = (len(cuts), [-cut for cut in cuts], [decode(lemma) for lemma in lemmas], roles)
            best[repr(key)] = min((cost, key), best.get(repr(key), (cost, key)))
    return [
        (float(cost), [-cut for cut in cuts], lemmas, roles) for cost, (_, cuts, lemmas, roles) in sorted(best.values())
    ]


@pytest.mark.parametrize("labels", ["utf8", "byte"])
@pytest.mark.parametrize("ranking", ["sum", "mean"])
@pytest.mark.parametrize("seed", range(40))
def test_slots_copies_and_ties(seed, ranking, labels, monkeypatch):
    if seed % 3 == 0:  # as for a rule that is too large for them
        monkeypatch.setattr(futures, "MAX_BYTES", 0)
    draw = random.Random(seed)
    rule = random_rule(draw, labels)
    vocabulary = {random_text(draw, 1, 3): draw.randint(0, 3) for _ in range(6)}
    slot = {"vocabulary": "words", "role": None, "scale": draw.choice([1, 0.5]), "bias": draw.randint(-1, 1)}
    slots = {
        "closed": slot | {"unlisted": None, "min_length": 1},
        "open": slot | {"unlisted": {"cost": 2, "per_character": 0.5}, "min_length": draw.randint(1, 2)},
    }
    words = sorted(vocabulary)
    entries = FOLDING.fold_all(words, labels == "byte"), [vocabulary[word] for word in words], words, (), ()
    trie = Trie(build_trie([(["aa"], [9], ["other"], (), ()), entries], labels == "byte")).member(1)
    built = build_rule_table(parse_fst(memoryview(rule.write_to_string())), "rule", GENERATED, labels)
    bindings = bind_marks(
        built.marks, records.read(Task, {"grammar": "", "rule": "", "folding": "", "slots": slots}), {"words": trie}
    )
    analyzer = Analyzer(Model(built.table, bindings, FOLDING, by_mean=ranking == "mean"), built.marks)
    for _ in range(4):
        word = random_text(draw, 1, 4)
        expected = oracle(rule, word, labels, vocabulary, slots, ranking)
        for n in (1, 6):
            found = [
                (
                    cost,
                    [part.span[0] for part in parts[1:]],
                    [part.lemma for part in parts],
                    [part.role for part in parts],
                )
                for cost, parts, *_ in analyzer.analyze(word, n)
            ]
            assert found == [(pytest.approx(cost), *rest) for cost, *rest in expected[:n]]
