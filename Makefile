PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint docs messages weights screenshots pins

demo: .venv/demo.installed
	$(BIN)/freemove demo

run: .venv/run.installed
	$(BIN)/freemove run

test: .venv/dev.installed
	$(BIN)/pytest -n auto --maxprocesses 4

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/dev.installed
	$(BIN)/python -m tools.rulebook

messages: .venv/dev.installed
	$(BIN)/python -m tools.catalogues

weights: .venv/dev.installed
	$(BIN)/python -m tools.train_ranker

# Needs chromium on the PATH.
screenshots: .venv/dev.installed
	$(BIN)/python -m tools.screenshots

# Not python: without Debian's python3-venv, that is made and pip is not.
$(BIN)/pip:
	@$(PYTHON) -c 'import bot' || { echo 'If you have one, name it: make PYTHON=python3.11'; false; }
	$(PYTHON) -m venv .venv

INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check -r $< -e . && touch $@

.venv/run.installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(INSTALL)

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(INSTALL)

# For maintainers; needs uv.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(COMPILE) --all-extras -o requirements/dev.txt
	$(COMPILE) --extra demo -c requirements/dev.txt -o requirements/demo.txt
	$(COMPILE) -c requirements/dev.txt -o requirements.txt
