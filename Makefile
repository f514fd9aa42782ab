PYTHON ?= python3
BIN := .venv/bin
POT ?= .venv/messages.pot
MARKERS := -k 'Message counted:1,2 Refused BadInput IllegalMove BadRecord NotYours SeatTaken NameTaken Stale NoGame Gone NotAtTheTable'
NEW_ENOUGH := import sys; sys.version_info >= (3, 11) or sys.exit("Tactics needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")

.PHONY: run test lint bench fuzz messages

run: .venv/.has-app
	@$(BIN)/tactics $(ARGS)

# A browser test mostly waits, so a full run has more workers than cores.
test: .venv/.has-test
	$(BIN)/pytest --numprocesses $(if $(findstring --all,$(ARGS)),4,auto) --dist worksteal $(ARGS)

lint: .venv/.has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.has-bench
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: .venv/.has-test
	$(BIN)/pytest --all --hypothesis-profile=long -m hypothesis $(ARGS)

# Brings every catalogue up to date with the source. NEW=it also starts one for that language.
messages: .venv/.has-app
	$(BIN)/pybabel -q extract -F pyproject.toml $(MARKERS) --add-location=file --project=Tactics -o $(POT) .
	$(if $(NEW),$(BIN)/pybabel -q init -i $(POT) -d app/translations -l $(subst -,_,$(NEW)))
	$(BIN)/pybabel -q update -i $(POT) -d app/translations --ignore-obsolete --ignore-pot-creation-date

# An environment that an older Python left behind is made anew.
.venv/.python:
	@$(PYTHON) -c '$(NEW_ENOUGH)'
	@$(BIN)/python -c '$(NEW_ENOUGH)' 2>/dev/null || $(PYTHON) -m venv --clear .venv
	@touch $@

.venv/.has-app: pyproject.toml | .venv/.python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.has-%: pyproject.toml | .venv/.python
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
