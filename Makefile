# `make help` lists the targets.
BUILD ?= build
VENV := $(BUILD)/venv
BENCH_VENV ?= $(BUILD)/bench-venv
export PATH := $(CURDIR)/build/tools:$(PATH)
COMPILER ?= $(or $(shell scripts/compiler.sh),$(error no compiler))
# libFuzzer needs clang, which must be told where GCC keeps its standard library.
CLANG_ON_GCC = clang++-22;--gcc-install-dir=$(dir $(shell $$(scripts/compiler.sh) -print-libgcc-file-name))

.PHONY: all setup configure demo test test-sanitized lint bench clean help

all: configure ## Build the library and build/bin/ascsim
	cmake --build $(BUILD) --target ascsim_cli

setup: ## Install the system packages that are missing
	scripts/setup.sh

configure:
	@test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja -DCMAKE_CXX_COMPILER='$(COMPILER)' $(CMAKE_FLAGS)

demo: setup ## Set up, build, and run a tiled kernel
	$(MAKE) all
	$(BUILD)/bin/ascsim run examples/add.asc

test: setup ## Set up, build, and run every test
	$(MAKE) configure $(VENV)/ready
	cmake $(BUILD) -DASCSIM_PYTHON=$(abspath $(VENV))/bin/python
	cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --output-on-failure --parallel $(shell nproc)
	ASCSIM_BUILD=$(abspath $(BUILD)) $(VENV)/bin/pytest -q -n auto tests/cli tests/python

test-sanitized: ## Run the C++ tests under ASan and UBSan, and the fuzzers
	$(MAKE) configure BUILD=$(BUILD)/sanitized COMPILER='$(CLANG_ON_GCC)' CMAKE_FLAGS=-DASCSIM_SANITIZE=ON
	cmake --build $(BUILD)/sanitized
	ctest --test-dir $(BUILD)/sanitized --output-on-failure --parallel $(shell nproc)

lint: configure $(VENV)/ready ## Check formatting, clang-tidy, ruff, mypy and the generated API reference
	scripts/format.sh --check
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy bench python scripts
	$(VENV)/bin/python scripts/api_reference.py --check
	$(VENV)/bin/python scripts/tidy.py $(BUILD)

bench: ## Measure the speed targets beside their peers (downloads NumPy and PyTorch)
	scripts/setup.sh --bench
	$(MAKE) configure $(BENCH_VENV)/ready
	cmake $(BUILD) -DASCSIM_PYTHON=$(abspath $(BENCH_VENV))/bin/python
	cmake --build $(BUILD) --target ascsim_python bench_kernels bench_families
	$(BENCH_VENV)/bin/python bench/run.py $(BUILD) $(SUITES)

$(VENV)/ready: requirements-dev.txt
$(BENCH_VENV)/ready: bench/requirements.txt
$(VENV)/ready $(BENCH_VENV)/ready:
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

clean: ## Remove the build folder
	rm -rf $(BUILD)

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 16
