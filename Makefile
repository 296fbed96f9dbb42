PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check -c binder/constraints.txt
PINS := pyproject.toml binder/requirements.txt binder/constraints.txt
COPY := blackjack-lessons
SITE := blackjack-site
ANSWERS := blackjack-answers

# Each test's kernel imports the package anew: let Python keep what it compiles.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help lab site test test-site quick lint notebooks pins

help:
	@echo 'make lab        open a copy of the course in JupyterLab (in French: ARGS="--lang fr")'
	@echo 'make site       build the site that needs no server, and serve it at http://localhost:8000'
	@echo 'make test       run the tests, the examples in the docs, and the notebooks'
	@echo 'make test-site  build the site, and run every lesson on it in Chromium'
	@echo 'make quick      run the fast tests only: no browser and no notebooks'
	@echo 'make lint       check style and types'
	@echo 'make notebooks  translate the notebooks, run them and save their outputs'
	@echo 'make pins       pin versions that have wheels everywhere (the newest: ARGS=--upgrade)'

# Students work on a copy, since a second student's clean lessons come from notebooks/.
# Answers that were given in notebooks/ follow, unless the copy has some of its own.
lab: .venv/has-lab
	@if [ -f notebooks/$(ANSWERS).csv ] && [ ! -e $(COPY)/$(ANSWERS).csv ] && [ ! -e $(COPY)/$(ANSWERS) ]; then \
		mkdir -p $(COPY) && cp -pv notebooks/$(ANSWERS)*.csv $(COPY); fi
	$(BIN)/blackjack lab $(COPY) $(ARGS)

site: .venv/has-site
	$(BIN)/blackjack site $(SITE) $(ARGS)
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory $(SITE) 8000

test-site: .venv/has-test
	$(BIN)/blackjack site $(SITE) $(ARGS)
	BLACKJACK_SITE=$(SITE) $(BIN)/python -m pytest -n 2 --dist=load tests/in_site/test_*.py

test: .venv/has-test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m "not more" $(ARGS)

quick: .venv/has-test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m "not slow" $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy --strict blackjack

notebooks: .venv/has-test
	$(BIN)/python tools/translate.py --run $(ARGS)

# Without the pins, which may be what needs mending.
pins: | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check --quiet uv
	$(BIN)/python tools/pins.py $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'Python 3.11 or newer is needed. Name one: make lab PYTHON=python3.12' >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/has-lab: $(PINS) | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/has-site: $(PINS) | $(BIN)/pip
	$(INSTALL) -e '.[site]'
	@touch $@ .venv/has-lab

.venv/has-test .venv/has-dev: .venv/has-%: $(PINS) | $(BIN)/pip
	$(INSTALL) -e '.[$*]'
	@touch $@ .venv/has-lab .venv/has-test
