PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
KERNEL := $(wildcard src/morphloom/kernel/*/*.py src/morphloom/kernel/*/*.pxd)
ARCHIVES := $(patsubst build/seeds/%,src/morphloom/archives/%,$(wildcard build/seeds/*.far))
LAYOUT := $(foreach package,archive language packs runtime vocabulary,$(wildcard src/morphloom/$(package)/*.py))

.PHONY: demo test lint install seeds

demo: .venv/installed $(ARCHIVES)
	$(BIN)/morphloom segment de docs/sample.de.txt

test: install
	$(BIN)/pytest -q -n auto

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

seeds: .venv/with-$(EXTRAS)
	$(BIN)/python scripts/seeds.py

install: .venv/with-$(EXTRAS) $(ARCHIVES)

# All that runs the built-in languages. It needs no pynini.
.venv/installed: pyproject.toml setup.py $(KERNEL)
	test -d .venv || $(PYTHON) -m venv .venv
	$(PIP) --editable .
	$(BIN)/python -m compileall -q src/morphloom  # an editable install does not, and every start would pay
	touch $@

# pip reads the extras from the copy that is installed, and does not build it again.
.venv/with-%: .venv/installed
	$(PIP) 'morphloom[$*]'
	touch $@

# Installing lays these out too, so the recipe looks again at what is out of date.
src/morphloom/archives/%.far: build/seeds/%.far $(LAYOUT) | .venv/installed
	@test -f $@ && test -z "$$(find $^ -newer $@)" || $(BIN)/python -m morphloom.loading.seeds $< $@
