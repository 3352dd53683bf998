PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin
KERNEL := $(wildcard src/morphloom/kernel/*/*.py src/morphloom/kernel/*/*.pxd)

.PHONY: demo test lint install

demo: install
	$(BIN)/morphloom segment de docs/sample.de.txt

test: install
	$(BIN)/pytest -q -n auto

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

install: .venv/installed

.venv/installed: pyproject.toml setup.py $(KERNEL)
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$(EXTRAS)]'
	$(BIN)/python -m compileall -q src/morphloom  # an editable install does not, and every start would pay
	touch $@
