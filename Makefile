PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
WORKSPACE ?= $(or $(BLOGMAP_WORKSPACE),$(CURDIR)/workspace)

.PHONY: run test lint benchmark schedule

# The bundled example, or your own blog once you have crawled it here.
run: .venv/runtime
	$(BIN)/blogmap crawl archive

test: .venv/development node_modules
	$(BIN)/pytest -q -n auto

lint: .venv/development node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint data

benchmark: .venv/development
	$(BIN)/python -m benchmarks

# scrapyd on 127.0.0.1:6800, polling feeds hourly and reading the blog daily.
schedule: .venv/scheduling
	PATH="$(CURDIR)/$(BIN):$$PATH" BLOGMAP_WORKSPACE="$(abspath $(WORKSPACE))" sh scheduling/start.sh

node_modules: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

.venv/runtime: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.venv/scheduling: .venv/runtime scheduling/requirements.txt
	$(PIP) -r scheduling/requirements.txt
	touch $@

.venv/development: .venv/scheduling tests/requirements.txt
	$(PIP) -r tests/requirements.txt
	touch $@
