# Every target installs what it needs; only make and python3 must be there already.
export LAKEMARK_TOOLCHAIN := $(shell python3 tools/toolchain.py)
ifeq ($(LAKEMARK_TOOLCHAIN),)
$(error The toolchain could not be installed)
endif
export PATH := $(LAKEMARK_TOOLCHAIN)/bin:$(PATH)
PREFIX ?= $(HOME)/.local
ROUNDS ?= 100
SEED ?= 1
SOURCES = $(shell git ls-files '*.cc' '*.h')
# Installed before the tests, which have no network.
QUICK_ENGINES = duckdb duckdb@1.1.3 duckdb@1.5.6 sqlite postgres datafusion polars sail spark
SLOW_ENGINES = duckdb@2.0.0 chdb trino examples/daft
HOSTED_ENGINES = sail snowflake snowpark snowpark-connect databricks emr-serverless livy fabric
TEST_CACHE = LAKEMARK_CACHE=$(LAKEMARK_TOOLCHAIN)/../test-cache
define install_engines
export $(TEST_CACHE) && \
build/bin/lakemark engines $(addprefix --install=,$(1)) && \
build/bin/lakemark generate tpch --scale 0.001 --format delta -o build/delta >/dev/null && rm -r build/delta && \
python tests/support/s3_server.py
endef

.PHONY: build run test-tools test test-long test-suites test-browser test-hosted test-packages test-engines test-crashes sanitize fuzz threads lint format install wheel clean

build: build/build.ninja
	@cmake --build --preset release --target programs

build/build.ninja: environment.yml tools/charts.json CMakePresets.json
	@cmake --preset release --fresh --log-level=WARNING

run: build
	@build/bin/lakemark run tpch -e duckdb -e sqlite

test-tools: build/build.ninja
	@cmake --build --preset release
	@$(call install_engines,$(QUICK_ENGINES))
	@$(TEST_CACHE) build/bin/lakemark engines --install=duckdb --for tpcxbb
	@$(TEST_CACHE) build/bin/lakemark check tpcds >/dev/null
	@python tests/support/installations.py mcp-1.30.0 mcp-2.4.1 dbt wheels

test: test-tools
	@ctest --preset release
	@pytest -n 2 -m 'not long and not slow'

test-long: test-tools
	@pytest -n 2 -m 'long and not slow'

test-suites: build
	@$(call install_engines,$(QUICK_ENGINES))
	@$(TEST_CACHE) build/bin/lakemark engines --install=duckdb --for tpcxbb
	@$(TEST_CACHE) build/bin/lakemark check tpcds >/dev/null
	@python tests/support/clickbench_copy.py build/clickbench-data
	@$(TEST_CACHE) build/bin/lakemark check clickbench --data build/clickbench-data >/dev/null
	@pytest -n 2 tests/suites

test-browser: build
	@pytest tests/browser

# They mostly wait, so more run at once than there are CPUs.
test-hosted: build
	@$(call install_engines,postgres $(HOSTED_ENGINES))
	@python tests/support/installations.py fakesnow-0.12.1
	@python tests/hosted/isolated.py pytest -n 4 tests/hosted

test-packages: build
	@$(call install_engines,duckdb)
	@python tests/support/installations.py dataframes
	@pytest tests/packages

test-engines: build
	@$(call install_engines,$(QUICK_ENGINES) $(SLOW_ENGINES) $(HOSTED_ENGINES))
	@$(TEST_CACHE) build/bin/lakemark engines $(addprefix --install=,duckdb spark sail) --for tpcxbb
	@python tests/support/spark_cluster.py
	@python tests/support/trino_server.py
	@python tests/support/installations.py spark-3.5.6 dbt wheels
	@pytest -m slow
	@$(TEST_CACHE) build/bin/lakemark check tpcds >/dev/null
	@pytest -m slow tests/suites tests/packages
	@python tests/hosted/isolated.py pytest -m slow tests/hosted

sanitize:
	@cmake --preset sanitize --log-level=WARNING
	@cmake --build --preset sanitize $(if $(STAGES),--target $(STAGES:%=%_test))
	@ctest --preset sanitize $(if $(STAGES),-R '^($(subst $() ,|,$(STAGES)))$$')

fuzz:
	@cmake --preset sanitize --log-level=WARNING
	@cmake --build --preset sanitize --target programs commands_in_process
	@LAKEMARK_BUILD_FOLDER=build-sanitize LAKEMARK_FUZZ_ROUNDS=$(ROUNDS) LAKEMARK_FUZZ_SEED=$(SEED) \
	  ASAN_OPTIONS="suppressions='$(CURDIR)/tests/unit/asan.supp'" pytest -n 2 tests/fuzz

threads:
	@cmake --preset threads --log-level=WARNING
	@cmake --build --preset threads
	@LAKEMARK_BUILD_FOLDER=build-threads \
	  TSAN_OPTIONS="halt_on_error=1 ignore_interceptors_accesses=1 suppressions='$(CURDIR)/tests/threads/tsan.supp'" pytest -n 2 tests/threads

test-crashes: build
	@LAKEMARK_KILLS=50 pytest -n 2 tests/e2e/test_crashes.py

lint: build/build.ninja
	@clang-format --dry-run --Werror $(SOURCES)
	@ruff format --check
	@ruff check
	@mypy
	@run-clang-tidy -quiet -hide-progress -p build -extra-arg=-isystem$(LAKEMARK_TOOLCHAIN)/include

format:
	@clang-format -i $(SOURCES)
	@ruff format

install: build
	@cmake --install build --prefix "$(PREFIX)"

wheel: build
	@python tools/make_wheel.py build dist

clean:
	rm -rf build build-sanitize build-threads build-wheel dist
