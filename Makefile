PYTHON ?= python3
BIN := .venv/bin
PINS := pyproject.toml requirements.txt constraints.txt
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt -c constraints.txt

.PHONY: run test lint soak bench

run: .venv/.has-demo
	@if $(BIN)/python -c 'from bot.config import Settings; assert not Settings().discord_token' 2>/dev/null; \
	then exec $(BIN)/bunnybot demo; else exec $(BIN)/bunnybot serve; fi

# Four workers keep two cores busy, as some tests mostly wait.
# Bytecode is kept, because many tests start a new Python.
# Plugins are named, because pytest compiles the library of each one that it finds by itself.
test: .venv/.has-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --disable-plugin-autoload -p xdist -p asyncio \
		-n 4 --dist worksteal --ignore tests/soak

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

SOAK ?= full
soak: .venv/.has-dev
	SOAK=$(SOAK) $(BIN)/pytest -s tests/soak $(if $(filter full,$(SOAK)),tests/test_simulation.py)

bench: .venv/.has-dev .venv/.has-bench
	$(BIN)/python -m benchmarks.pictures
	$(BIN)/python -m benchmarks.feeding
	$(BIN)/python -m benchmarks.words
	$(BIN)/python -m benchmarks.round_trips
	$(BIN)/python -m benchmarks.answers
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.memory
	$(BIN)/python -m benchmarks.daily
	$(BIN)/python -m benchmarks.profile
	$(BIN)/python -m benchmarks.ratings
	$(BIN)/python -m benchmarks.leagues
	$(BIN)/python -m benchmarks.midnight
	$(BIN)/python -m benchmarks.night

.venv/.has-%: $(PINS) | $(BIN)/python
	@echo "Installing into .venv ..."
	@$(INSTALL) -e ".[demo,$*]"
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Bunnybot needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
