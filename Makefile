PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint lock

demo: .venv/installed
	$(BIN)/minoritybot demo

test: .venv/installed
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: .venv/installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.15 --no-header --no-annotate -o requirements.lock

# Only the linter needs Node.js.
node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

# mwparserfromhell has no wheel for Python 3.15, and needs no compiler without its C extension.
.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	WITH_EXTENSION=0 $(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@
