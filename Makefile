PYTHON ?= python3
VENV ?= .venv
FILE ?= examples/night-trains.txt
BIN := $(VENV)/bin

.PHONY: demo test check

# Install Gistline and summarize FILE.
demo: $(VENV)/.base
	@$(BIN)/gistline summarize "$(FILE)"

# Tests of an extra or a program that is not installed are skipped, with the reason.
test: $(VENV)/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.test $(VENV)/.dev: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
