"""Show what an archive holds: its rules, vocabularies, inventories, tasks and presets.

It also reads a .grm, another tool's FAR and a single OpenFst file.

example:
  $ morphloom info de
"""

import json
from argparse import ArgumentParser, Namespace

from morphloom.cli.shared.options import LANGUAGE_HELP
from morphloom.loading.info import info


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="LANG", help=LANGUAGE_HELP)
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    parser.add_argument("--notice", action="store_true", help="add the credits and licences of the pack's data")


def run(arguments: Namespace) -> None:
    facts = info(arguments.source)
    if arguments.json:
        print(json.dumps(facts, ensure_ascii=False, indent=2))
        return
    print(f"archive: {facts['archive']} ({facts['bytes']:,} bytes)")
    if facts["format"]:
        print(f"format: {facts['format']}, compiled by morphloom {facts['compiled_by']}, checksum correct")
    if facts["language"]:
        print(f"language: {facts['language']}")
    for preset, tasks in facts["presets"].items():
        described = [f"{name} ({task['rule']}, ranked by {task['ranking']})" for name, task in tasks.items()]
        print(f"preset {preset}: {', '.join(described)}")
    for name, rule in facts["rules"].items():
        arcs = f", {rule['arcs']:,} arcs" if "arcs" in rule else ""
        kind = f" ({rule['fst_type']}, {rule['arc_type']})"
        print(f"rule {name}: {rule['states']:,} states{arcs}{kind.replace(' (vector, standard)', '')}")
    for name, size in facts["vocabularies"].items():
        print(f"vocabulary {name}: {size:,} entries")
    for name, size in facts["inventories"].items():
        print(f"{name}: {size:,}")
    if arguments.notice:
        print(f"\n{facts['notice']}".rstrip())
