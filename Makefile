PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
FUZZ_SECONDS ?= 60
# The install in $(VENV) is editable, and so interpreted. This one is from a built wheel.
COMPILED := build/compiled
MUTATED := build/mutated
FAST := PYTHONPATH=$(CURDIR)/$(COMPILED)
# Tests and benchmarks start many processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint format contract fit bench fuzz mutate lock

run: $(COMPILED)
	$(FAST) $(BIN)/rummy-referee serve

test: $(VENV)/dev.installed
	$(BIN)/pytest -q -n 2 --ignore tests/system -m "not slow"

test-all: test $(VENV)/tools.installed $(COMPILED)
	$(BIN)/pytest -q -n 2 --ignore tests/system --ignore tests/conduct -m slow
	$(FAST) SEARCH=compiled $(BIN)/pytest -q -n 2 tests/hands tests/conduct tests/compatibility
	$(BIN)/pytest -q tests/system

lint: $(VENV)/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/dev.installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

contract: $(VENV)/service.installed
	$(BIN)/python -m rummy_referee.contract.openapi.generate .

WEIGHTS := service/rummy_referee/hands/weights.py

# With one thread, the sums are made in one order, and the weights do not depend on the cores.
fit: $(VENV)/dev.installed $(COMPILED)
	$(FAST) OPENBLAS_NUM_THREADS=1 $(BIN)/python -m fitting $(WEIGHTS)
	$(BIN)/ruff format $(WEIGHTS)

bench: $(VENV)/dev.installed $(COMPILED)
	$(FAST) $(BIN)/python -m benchmarks $(ONLY)

fuzz: $(VENV)/dev.installed
	$(PIP) atheris
	set -e; for reader in cards json logs exports; do \
	  $(BIN)/python -m tests.fuzz.run $$reader $(FUZZ_SECONDS); \
	done

# mutmut finds a package only in src, so it works on a copy. Its settings are in pyproject.toml.
mutate: $(VENV)/dev.installed $(COMPILED)
	$(PIP) mutmut
	rm -rf $(MUTATED) && mkdir -p $(MUTATED)/src
	cp -r $(COMPILED)/rummy_referee $(MUTATED)/src
	cp -r tests examples docs pyproject.toml $(MUTATED)
	cd $(MUTATED) && $(CURDIR)/$(BIN)/mutmut run $(ONLY) && $(CURDIR)/$(BIN)/mutmut results

COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

lock: $(VENV)/pyvenv.cfg
	$(PIP) uv
	$(COMPILE) pyproject.toml --extra cluster --group dev --group tools -o requirements/tools.txt
	$(COMPILE) pyproject.toml --extra cluster --group dev -c requirements/tools.txt -o requirements/dev.txt
	$(COMPILE) pyproject.toml -c requirements/tools.txt -o requirements/service.txt

$(COMPILED): $(VENV)/service.installed hatch_build.py $(shell find service -type f -not -name '*.pyc')
	@echo "Compiling the searches, which takes about a minute."
	@rm -rf $@
	@$(PIP) --no-deps --target $@ .
	@$(FAST) $(BIN)/rummy-referee --version

$(VENV)/pyvenv.cfg:
	@echo "Making a virtual environment in $(VENV)."
	@$(PYTHON) -m venv $(VENV)

$(VENV)/%.installed: requirements/%.txt pyproject.toml | $(VENV)/pyvenv.cfg
	@echo "Installing the packages in $<."
	@$(PIP) -r $<
	@$(PIP) --no-deps -e .
	@touch $@
