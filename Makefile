PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench fuzz

run: .venv/.has-app
	@$(BIN)/tactics $(ARGS)

test: .venv/.has-test
	$(BIN)/pytest --numprocesses 3 $(ARGS)

lint: .venv/.has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.has-bench
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: .venv/.has-test
	$(BIN)/pytest --hypothesis-profile=long -m hypothesis $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.has-app: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
