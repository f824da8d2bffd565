# Needs only make and a Python that docs/platforms.md lists. To choose one: make serve PYTHON=python3.13
PYTHON ?= python3
REQUIREMENTS ?= requirements.txt

INSTALLED := .venv/installed
RUN := PATH="$(CURDIR)/.venv/bin:$$PATH"

.DEFAULT_GOAL := help
.PHONY: help serve book page pdf site lab quick test lint bench pins clean

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "  make %-6s %s\n", $$1, $$2}' Makefile

serve: $(INSTALLED) ## Build the book, serve it on localhost and rebuild on save
	$(RUN) python -m tools.serve

book: $(INSTALLED) ## Build the book strictly, into _build/html
	$(RUN) python -m tools.build

page: $(INSTALLED) ## Build one page: make page PAGE=book/part1/yes-or-no.md
	$(if $(PAGE),,$(error Name the page, as in: make page PAGE=book/part1/yes-or-no.md))
	$(RUN) python -m tools.build --page "$(PAGE)"

pdf: book ## Print the whole book to _build/predict-then-decide.pdf; needs Chromium
	$(RUN) python -m tools.pdf

site: pdf ## Gather what is published, with the PDF and the zip, in _build/site
	$(RUN) python -m tools.publish

lab: $(INSTALLED) ## Open the chapters as notebooks in JupyterLab
	$(RUN) python -m tools.notebooks

quick: lint ## Lint, check types and typed results, and run the fast tests
	$(RUN) pytest --quiet --numprocesses auto -m "not slow"

test: lint ## The same checks, and every test
	$(RUN) pytest --numprocesses auto

lint: $(INSTALLED)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) python -m tools.lint book slides
	$(RUN) python -m tools.credits

bench: $(INSTALLED) ## Measure each speed beside its baseline; ONLY="library files" picks some
	$(RUN) python -m tools.bench $(ONLY)

pins: $(INSTALLED) ## Pin the versions, for the book and for Binder; add UPGRADE=1 for newer versions
	$(RUN) uv pip compile requirements.in --output-file requirements.txt --quiet \
		--universal --python-version 3.11 --no-annotate --custom-compile-command "make pins" \
		$(if $(UPGRADE),--upgrade)
	sed -e '/^-e /d' -e 's/^myst-parser==/myst-docutils==/' requirements.txt | \
		$(RUN) uv pip compile pyproject.toml .binder/requirements.in --constraints - --quiet \
		--output-file .binder/requirements.txt --python-platform linux \
		--python-version $$(sed 's/python-//' .binder/runtime.txt) \
		--no-annotate --custom-compile-command "make pins" $(if $(UPGRADE),--upgrade)

clean: ## Delete the built book and the caches; keep .venv and your notebooks
	rm -rf _build dist .hypothesis .mypy_cache .pytest_cache .ruff_cache

# The marker exists only while .venv is whole, so an interrupted install starts afresh.
$(INSTALLED): $(REQUIREMENTS) pyproject.toml .venv/bin/python
	@if [ -f $@ ]; then rm $@; else rm -rf .venv; fi
	@if [ ! -x .venv/bin/python ]; then \
		command -v "$(PYTHON)" >/dev/null || { \
			echo "There is no $(PYTHON). Install a Python that docs/platforms.md lists, and name it with PYTHON=." >&2; \
			exit 1; \
		}; \
		[ -n "$(ANY_PLATFORM)" ] || "$(PYTHON)" tools/platforms.py || exit 1; \
		echo "Creating .venv. This takes a few minutes, once."; \
		"$(PYTHON)" -m venv --clear .venv; \
	fi
	.venv/bin/python -m pip install --quiet --disable-pip-version-check -r $(REQUIREMENTS)
	@touch $@

# Counts as changed when the Python that .venv links to has been removed.
.venv/bin/python:
