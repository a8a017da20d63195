# Each target needs only Python 3.11 or later, and sets up .venv for itself.
# ARGS is passed on, as in: make serve ARGS="--host 0.0.0.0"

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# The browser tests need Chromium, and axe-core from npm. Without them they are skipped.
CAN_BROWSE := $(and $(shell command -v chromium-headless-shell || command -v chromium),$(shell command -v npm))

.PHONY: serve test lint bench protocol

serve: .venv/.installed
	$(BIN)/affray serve $(ARGS)

# Tests start hundreds of processes, which find the source compiled. Many wait, so three share two cores well.
test: .venv/.installed-dev $(if $(CAN_BROWSE),node_modules/.package-lock.json)
	$(BIN)/python -m compileall -q engine plugins clients contrib_rules
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal $(or $(ARGS),-m "not long")

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

protocol: .venv/.installed
	$(BIN)/python -m tools.protocol

.venv/.created:
	$(or $(PYTHON),$(error Affray needs Python 3.11 or later. Install it, or name it: make PYTHON=/path/to/python)) -m venv .venv
	@touch $@

.venv/.installed: pyproject.toml .venv/.created
	$(INSTALL) .
	@touch $@

.venv/.installed-dev: pyproject.toml .venv/.created
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.installed

node_modules/.package-lock.json: package-lock.json
	-npm ci --no-audit --no-fund
