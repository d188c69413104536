# Every target makes its own .venv from the pinned versions in constraints.txt.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
PIP := "$(BIN)/python" -m pip install --quiet --constraint constraints.txt
TOUCH := "$(BIN)/python" -c "import pathlib, sys; pathlib.Path(sys.argv[1]).touch()"
# Files go in their own order: sorted by their number of tests, the long statistical ones would run last and alone.
PYTEST := "$(BIN)/pytest" --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

.PHONY: demo quick test test-long lint bench

demo: .venv/installed
	"$(BIN)/ballast" run torpedo-range --games 1000
	"$(BIN)/ballast" run card-mix --games 1000

quick: .venv/installed-dev
	$(PYTEST) -m quick

test: .venv/installed-dev
	$(PYTEST) -m "not long"

test-long: .venv/installed-dev
	$(PYTEST) -m long

lint: .venv/installed-dev
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

bench: .venv/installed-bench
	"$(BIN)/python" -m benchmarks.speed

.venv/pyvenv.cfg:
	$(PYTHON) check_machine.py
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(PIP) --editable .
	$(TOUCH) $@

.venv/installed-%: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(PIP) --editable ".[$*]"
	$(TOUCH) $@
