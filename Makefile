# Every target sets up what it needs in .venv.
PYTHON ?= python3
PORT ?= 8000
FIREFOX ?= firefox-esr
NUMPY := numpy-2.6.0
BIN := .venv/bin
SOURCES := pyproject.toml setup.py $(shell find src -type f ! -name '*.pyc' ! -path '*.egg-info/*')
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet
# Only these tests can tell one build of the kernels from another.
KERNEL_TESTS := tests/garden tests/periodic tests/pipes tests/polygon/test_polygon.py \
	tests/polygon/test_lists.py tests/nets/test_nets.py tests/nets/test_space.py \
	tests/maps/test_reading.py tests/cli/test_generate.py
IN_ANY_BROWSER := $(addprefix tests/web/test_,other_browsers.py pasting.py javascript.py careless_solvers.py)

.PHONY: demo test test-installed test-interpreted checked lint installs bench pictures flags names mutants
.PHONY: site build/site test-site test-careless test-firefox test-webkit test-structures test-windows test-whole

demo: .venv/installed
	@$(BIN)/tilewalk demo

test: test-installed test-interpreted

# The installed copy is compiled if it could be. The one in src/ never is.
test-installed: .venv/installed .venv/extra-test .venv/extra-site
	$(BIN)/pytest -n auto --dist worksteal $(if $(CI),--kernels compiled)

# With `make -j2 test`, these use the time in which the others wait for a solver.
test-interpreted: .venv/installed .venv/extra-test
	PYTHONPATH=$(CURDIR)/src nice $(BIN)/pytest -n auto --dist worksteal --kernels interpreted -m "not slow" \
		--doctest-modules --doctest-glob '*.md' --ignore src/tilewalk/__main__.py \
		--ignore src/tilewalk/debug/check/process/sitecustomize.py src docs \
		$(if $(COVERAGE),--cov tilewalk --cov-report term:skip-covered tests,$(KERNEL_TESTS))

checked: build/checked/ready .venv/installed .venv/extra-test
	PYTHONPATH=$(CURDIR)/build/checked/site $(BIN)/pytest --kernels compiled $(KERNEL_TESTS)

# Kernels that raise IndexError on any index out of range, as a wheel that is built from the sdist.
build/checked/ready: $(SOURCES) MANIFEST.in .venv/extra-lint
	rm -rf build/checked && mkdir -p build/checked/tree
	tar -c --exclude=node_modules --exclude='*.egg-info' src web tests docs tools benchmarks *.md \
		setup.py pyproject.toml MANIFEST.in LICENSE CITATION.cff Makefile | tar -x -C build/checked/tree
	TILEWALK_BOUNDSCHECK=1 $(BIN)/python -m build --outdir build/checked build/checked/tree \
		>build/checked/log 2>&1 || { cat build/checked/log; exit 1; }
	$(PIP) install --no-deps --target build/checked/site build/checked/*.whl
	@touch $@

site: build/site
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory $< $(PORT)

build/site: .venv/installed .venv/extra-site web/node_modules/installed build/$(NUMPY)
	rm -rf $@
	$(BIN)/python web/build.py $@ build/$(NUMPY)/*.whl

test-site: build/site .venv/extra-test
	TILEWALK_SITE=$< $(BIN)/pytest tests/web --ignore tests/web/test_jobs.py \
		--ignore tests/web/test_crystals.py

test-careless: build/site .venv/extra-test
	TILEWALK_SITE=$< TILEWALK_EVERY_HABIT=1 $(BIN)/pytest --whole tests/web/test_careless_solvers.py

test-firefox: build/site .venv/extra-test .venv/extra-firefox
	TILEWALK_SITE=$< TILEWALK_BROWSER=firefox FIREFOX=$(FIREFOX) $(BIN)/pytest --whole $(IN_ANY_BROWSER)

test-webkit: build/site .venv/extra-test
	TILEWALK_SITE=$< TILEWALK_BROWSER=webkit xvfb-run -a $(BIN)/pytest --whole $(IN_ANY_BROWSER)

test-whole: build/site .venv/extra-test
	TILEWALK_SITE=$< $(BIN)/pytest -n auto --dist loadfile --whole -m sampled

test-structures: .venv/installed .venv/extra-test .venv/extra-structures
	$(BIN)/pytest tests/nets/test_structures.py

test-windows: .venv/ready
	bash .ci/windows $(ARGS)

web/node_modules/installed: web/package.json
	cd web && npm install --no-package-lock --no-audit --no-fund
	@touch $@

build/$(NUMPY): .venv/ready
	$(PIP) download --no-deps --only-binary=:all: --dest $@ \
		--python-version 3.14 --platform pyemscripten_2026_0_wasm32 $(subst -,==,$(NUMPY))
	@touch $@

lint: .venv/installed .venv/extra-lint .venv/extra-site .venv/extra-structures web/node_modules/installed
	web/node_modules/.bin/biome ci --error-on-warnings .
	web/node_modules/.bin/tsc -p web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src tools docs/*.py web/*.py web/playground
	PYTHONPATH=src:web $(BIN)/lint-imports --no-logo

installs: build/checked/ready .venv/installed .venv/extra-test
	bash .ci/installs build/checked/*.whl build/checked/*.tar.gz

bench: .venv/installed .venv/extra-bench
	@$(BIN)/python benchmarks/bench.py $(ARGS)

pictures: .venv/installed
	$(BIN)/tilewalk generate pipes --family squeeze --size 12x22 --seed 2 \
		| $(BIN)/tilewalk draw --rays -o docs/maze.png
	$(BIN)/tilewalk generate garden --family scatter --size 9x11 --seed 2 \
		| $(BIN)/tilewalk draw --steps 20 --tiled -o docs/garden.png
	$(BIN)/tilewalk draw docs/cages.cif -o docs/cages.png
	$(BIN)/tilewalk draw docs/nitrile.cif --structure --size 800 -o docs/nitrile.png

mutants: .venv/installed .venv/extra-test
	$(BIN)/python tools/mutants.py $(ARGS)

flags: .venv/installed
	$(BIN)/python docs/flags.py

names: .venv/installed
	$(BIN)/python tools/names.py src/tilewalk/periodic/names.tsv $(ARCHIVES)

# The stamp is made last, so that an environment which failed half way is made again.
.venv/ready:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "tilewalk needs Python 3.11 or newer, and $(PYTHON) is not that."; \
		echo "Name another, as in: make demo PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -m venv --clear .venv || { \
		echo "$(PYTHON) cannot make a virtual environment with pip in it."; \
		echo "On Debian or Ubuntu, install python3-venv. Then run make again."; exit 1; }
	@touch $@

.venv/installed: $(SOURCES) .venv/ready
	@echo "Building tilewalk; the first time takes up to a minute."
	$(PIP) install .
	@touch $@

# An extra's packages alone, so that tilewalk is not built a second time.
.venv/extra-%: pyproject.toml .venv/ready
	$(PIP) install --no-compile $$($(BIN)/python -c "import tomllib; \
		print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$*'])")
	@touch $@
