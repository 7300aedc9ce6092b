PYTHON ?= python3
BIN := .venv/bin
ENCOUNTER ?= ford-2e

.PHONY: run test lint bench docs

run: .venv/.run
	$(BIN)/roundkeeper play $(ENCOUNTER)

test: .venv/.dev
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.run
	$(BIN)/python benchmarks/run.py

docs: .venv/.run
	$(BIN)/python scripts/write_rules_reference.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -c constraints.txt -e ".[dev]"
	@touch $@ .venv/.run
