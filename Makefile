# Every target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
SOURCES := pyproject.toml setup.py $(shell find src -type f ! -name '*.pyc' ! -path '*.egg-info/*')

.PHONY: demo test lint installs bench pictures

demo: .venv/installed
	@$(BIN)/tilewalk demo

# The installed copy is compiled if it could be. The one in src/ never is.
test: .venv/installed .venv/extra-test
	$(BIN)/pytest -n auto $(if $(CI),--kernels compiled)
	PYTHONPATH=$(CURDIR)/src $(BIN)/pytest -n auto --kernels interpreted -m "not slow" \
		--doctest-modules --doctest-glob '*.md' --ignore src/tilewalk/__main__.py src tests docs

lint: .venv/installed .venv/extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	PYTHONPATH=src $(BIN)/lint-imports

installs: .venv/installed .venv/extra-lint
	bash .ci/installs

bench: .venv/installed .venv/extra-bench
	@$(BIN)/python benchmarks/bench.py $(ARGS)

pictures: .venv/installed
	$(BIN)/tilewalk generate pipes --family squeeze --size 12x22 --seed 2 \
		| $(BIN)/tilewalk draw --rays -o docs/maze.png
	$(BIN)/tilewalk generate garden --family scatter --size 9x11 --seed 2 \
		| $(BIN)/tilewalk draw --steps 20 --tiled -o docs/garden.png

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: $(SOURCES) | $(BIN)/python
	@echo "Building tilewalk; the first time takes about a minute."
	$(BIN)/python -m pip install --quiet .
	@touch $@

# An extra's packages alone, so that tilewalk is not built a second time.
.venv/extra-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet $$($(BIN)/python -c "import tomllib; \
		print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$*'])")
	@touch $@
